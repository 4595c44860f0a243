import { type Command, Option } from 'commander';
import { SCOPES } from '../../core/model/machine';
import type { DiffFlags } from './diff-action';
import { formatOption, typeOption } from './options';
import { addPolicyOptions } from './policy-options';

export function addDiff(program: Command): void {
  const command = program
    .command('diff')
    .summary('compare two harnesses or saved reports')
    .description(
      'Compare two harnesses or saved reports. Exits 0 if the letter is the same or better, 1 if it is worse, 2 if a side is unusable.',
    )
    .argument('<baseline>', 'a folder, or a report saved by scan --json')
    .argument('<current>', 'the same')
    .addOption(typeOption())
    .addOption(
      new Option('--scope <scope>', 'grade folders as this kind of harness instead of guessing').choices(SCOPES),
    )
    .option('--effective', "add this machine's managed and user settings, plugins and recorded trust to folders")
    .addOption(
      new Option('--fail-on <what>', 'exit 1 on a worse letter, or also on any weaker change')
        .choices(['grade', 'weaker'])
        .default('grade'),
    )
    .addOption(formatOption());
  addPolicyOptions(command, 'no-policy').action(async (baseline: string, current: string, flags: DiffFlags) =>
    (await import('./diff-action')).runDiff(baseline, current, flags),
  );
}
