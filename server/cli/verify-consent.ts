import { createInterface } from 'node:readline';
import { InputError } from '../../core/model/errors';
import { wrapped } from '../../core/report/terminal';

/** Says what is about to run, and throws `InputError` unless its user agrees. */
export async function requireConsent(statement: readonly string[], isGiven: boolean | undefined): Promise<void> {
  const lines = statement.flatMap((line) => wrapped(line, line.startsWith(' ') ? 2 : 0));
  process.stderr.write(`${lines.join('\n')}\n`);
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
