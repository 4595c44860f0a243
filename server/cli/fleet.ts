import type { Command } from 'commander';
import type { Grade } from '../../core/model/rubric';
import { type AgentChoice, appendTo, type Format, formatOption, minGradeOption, typeOption } from './options';
import { addPolicyOptions, type PolicyFlags } from './policy-options';

export interface FleetFlags extends PolicyFlags {
  readonly type: AgentChoice;
  readonly format: Format;
  readonly minGrade: Grade;
  readonly json?: string;
  readonly html?: string;
  readonly sarif?: string;
  readonly root?: readonly string[];
  readonly dataDir?: string;
}

export function addFleet(program: Command): void {
  const command = program
    .command('fleet')
    .summary('grade many harnesses at once')
    .description(
      'Grade each path by its own files alone. With no path, find every harness on this machine, as the dashboard does, and grade what the agent would really load there.',
    )
    .argument('[paths...]', 'folders that hold a harness, or globs that match them')
    .addOption(typeOption())
    .addOption(formatOption())
    .addOption(minGradeOption())
    .option('--json <file>', 'write the fleet as JSON')
    .option('--html <file>', 'write one self-contained page, to send or print')
    .option('--sarif <file>', 'write SARIF 2.1.0 for code scanning')
    .option('--root <dir>', 'with no path: search this folder as well as your home (may be repeated)', appendTo)
    .option('--data-dir <dir>', "with no path: where the dashboard's added folders and hidden harnesses are kept");
  addPolicyOptions(command, 'no-policy').action(async (paths: string[], flags: FleetFlags) => {
    const { fleet } = await import('./fleet-action');
    await fleet(paths, flags);
  });
}
