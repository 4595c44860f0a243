import { createInterface } from 'node:readline';
import { InputError } from '../../core/model/errors';
import { redact } from '../../core/redact';
import { wrapped } from '../../core/report/terminal';

const MOST_LISTED_HOOKS = 20;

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

/** As `confirm`, for lines that are not yet redacted or wrapped. One that starts with a space is indented. */
export async function requireConsent(
  statement: readonly string[],
  isGiven: boolean | undefined,
  home: string,
): Promise<void> {
  const lines = statement.flatMap((line) => wrapped(redact(line, home), line.startsWith(' ') ? 2 : 0));
  await confirm(lines.join('\n'), isGiven);
}

export function hookLines(commands: readonly string[], heading: string): string[] {
  const lines = [...new Set(commands)].map((command) => ` ${command}`);
  const unlisted = lines.length - MOST_LISTED_HOOKS;
  if (lines.length === 0) return ['There are no hooks to run.'];
  return [heading, ...lines.slice(0, MOST_LISTED_HOOKS), ...(unlisted > 0 ? [` and ${unlisted} more`] : [])];
}
