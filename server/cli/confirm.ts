import { createInterface } from 'node:readline';
import { InputError } from '../../core/model/errors';

/** Shows what is about to run, which must be fit to print, and throws `InputError` unless its user agrees. */
export async function confirm(statement: string, isGiven: boolean | undefined): Promise<void> {
  process.stderr.write(`${statement}\n`);
  if (isGiven) return;
  if (!process.stdin.isTTY)
    throw new InputError('nothing was run: there is no terminal to ask in. Add --yes to agree.');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string>((resolve) => {
    terminal.on('close', () => resolve('')).question('Go on? [y/N] ', resolve);
  });
  terminal.close();
  if (!/^y(?:es)?$/i.test(answer.trim())) throw new InputError('nothing was run');
}
