import { redact } from '../../core/redact';
import { wrapped } from '../../core/report/terminal';
import { confirm } from './confirm';

const MOST_LISTED_HOOKS = 20;

export function hookLines(commands: readonly string[], heading: string): string[] {
  const lines = [...new Set(commands)].map((command) => ` ${command}`);
  const unlisted = lines.length - MOST_LISTED_HOOKS;
  if (lines.length === 0) return ['There are no hooks to run.'];
  return [heading, ...lines.slice(0, MOST_LISTED_HOOKS), ...(unlisted > 0 ? [` and ${unlisted} more`] : [])];
}

/** Says what is about to run, and throws `InputError` unless its user agrees. */
export async function requireConsent(
  statement: readonly string[],
  isGiven: boolean | undefined,
  home: string,
): Promise<void> {
  const lines = statement.flatMap((line) => wrapped(redact(line, home), line.startsWith(' ') ? 2 : 0));
  await confirm(lines.join('\n'), isGiven);
}
