import { type Command, Option } from 'commander';
import { AGENTS, type Agent } from '../../core/model/machine';
import { GRADES, type Grade } from '../../core/model/rubric';
import { appendTo } from './serve';

export interface FleetFlags {
  readonly type: Agent | 'auto';
  readonly format: 'console' | 'json';
  readonly minGrade: Grade;
  readonly root?: readonly string[];
  readonly dataDir?: string;
}

export function addFleet(program: Command): void {
  program
    .command('fleet')
    .summary('grade many harnesses at once')
    .description(
      'Grade each path by its own files alone. With no path, find every harness on this machine, as the dashboard does, and grade what the agent would really load there.',
    )
    .argument('[paths...]', 'folders that hold a harness')
    .addOption(new Option('--type <agent>', 'the agent to grade for').choices(['auto', ...AGENTS]).default('auto'))
    .addOption(
      new Option('--format <format>', 'the form of the output').choices(['console', 'json']).default('console'),
    )
    .addOption(new Option('--min-grade <grade>', 'exit with 1 if any is below this').choices(GRADES).default('B'))
    .option('--root <dir>', 'with no path: search this folder as well as your home (may be repeated)', appendTo)
    .option('--data-dir <dir>', "with no path: where the dashboard's added folders and hidden harnesses are kept")
    .action(async (paths: string[], flags: FleetFlags) => {
      const { fleet } = await import('./fleet-action');
      await fleet(paths, flags);
    });
}
