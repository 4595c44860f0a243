import type { Command, Option } from 'commander';
import { listOf } from '../../core/model/words';

/**
 * The prefixes that the Python tool accepts and that a flag of ours has made ambiguous. Scripts that use them go on
 * working.
 */
const ESTABLISHED: Readonly<Record<string, readonly string[]>> = {
  scan: ['--explain', '--format'],
  diff: ['--format'],
  fleet: ['--format'],
};

/** Spells out each flag that is given by an unambiguous prefix, such as `--min` for `--min-grade`. */
export function withFullFlags(program: Command, args: readonly string[]): readonly string[] {
  const full = [...args];
  let command = program;
  for (let index = 0; index < full.length && full[index] !== '--'; index++) {
    const word = full[index] ?? '';
    const [, typed, value = ''] = /^(-[^=]+)(=.*)?$/s.exec(word) ?? [];
    if (typed === undefined) {
      command = command.commands.find((sub) => [sub.name(), ...sub.aliases()].includes(word)) ?? command;
      continue;
    }
    const option = optionFor(command, typed);
    if (option?.long && typed.startsWith('--')) full[index] = option.long + value;
    // A flag's value is left as it is, whatever it looks like.
    if (option?.required && !value) index++;
  }
  return full;
}

function optionFor(command: Command, typed: string): Option | undefined {
  const options = command.createHelp().visibleOptions(command);
  const exact = [...command.options, ...options].find(({ long, short }) => long === typed || short === typed);
  if (exact || !typed.startsWith('--')) return exact;
  const matches = options.filter(({ long }) => long?.startsWith(typed));
  if (matches.length <= 1) return matches[0];
  return (
    matches.find(({ long = '' }) => ESTABLISHED[command.name()]?.includes(long)) ??
    command.error(
      `error: ambiguous option '${typed}': it could be any of ${listOf(matches.map(({ long = '' }) => long))}`,
    )
  );
}
