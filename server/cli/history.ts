import type { Command } from 'commander';
import { type AgentChoice, type Format, formatOption, typeOption } from './options';

export interface HistoryFlags {
  readonly since?: string;
  readonly weaker?: boolean;
  readonly limit?: string;
  readonly scan: boolean;
  readonly type: AgentChoice;
  readonly format: Format;
  readonly dataDir?: string;
}

export function addHistory(program: Command): void {
  program
    .command('history')
    .summary('show what changed in your harnesses, when, and which way')
    .description(
      'Show the drift timeline, newest first. It first records how things stand, and grades the commits that it has not read yet.',
    )
    .argument('[path]', 'one harness (default: every harness on this machine)')
    .option('--since <when>', 'an age such as 12h, 7d or 2w, or a date')
    .option('--weaker', 'only the events that weakened something')
    .option('--limit <number>', 'show at most this many events')
    .option('--no-scan', 'show only what is already recorded')
    .addOption(typeOption())
    .addOption(formatOption())
    .option('--data-dir <dir>', 'where the history is kept (default: ~/.local/share/harness-scorecard)')
    .action(async (path: string | undefined, flags: HistoryFlags) => {
      const { history } = await import('./history-action');
      await history(path, flags);
    });
}
