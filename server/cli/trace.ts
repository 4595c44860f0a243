import type { Command } from 'commander';
import { type Format, formatOption } from './options';

export interface TraceFlags {
  readonly verbose?: boolean;
  readonly summary?: boolean;
  readonly format: Format;
}

export function addTrace(program: Command): void {
  program
    .command('trace')
    .summary('show the record of a trial of compare')
    .description(
      'Show the redacted record of a run: a line for each event, then totals. compare --task writes one beside each trial.',
    )
    .argument('<file>', 'a trace, such as OUTPUT/harnessed/trial_1.jsonl')
    .option('--verbose', 'add what was said, the arguments of each call, and its result')
    .option('--summary', 'only the totals')
    .addOption(formatOption())
    .action(async (file: string, flags: TraceFlags) => {
      const { trace } = await import('./trace-action');
      trace(file, flags);
    });
}
