import { type Command, Option } from 'commander';
import { SCOPES, type Scope } from '../../core/model/machine';
import { GRADES, type Grade } from '../../core/model/rubric';
import { type AgentChoice, type Format, formatOption, typeOption } from './options';

export interface HardenFlags {
  readonly patch?: string;
  readonly out?: string;
  readonly targetGrade?: Grade;
  readonly only?: readonly string[];
  readonly rulesOnly?: boolean;
  readonly type: AgentChoice;
  readonly scope?: Scope;
  readonly format: Format;
}

function moreIds(list: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...(list.toUpperCase().match(/[^\s,]+/g) ?? [])];
}

export function addHarden(program: Command): void {
  program
    .command('harden')
    .summary('plan the fixes that we can prove, as a patch or a hardened copy')
    .description(
      'Plan the fixes that raise the grade and leave everyday work alone. The harness itself is never written to. Exits 1 only if --target-grade is out of reach, and 2 if the input is unusable.',
    )
    .argument('<path>', 'a project, its .claude or .codex, or a folder that holds the config files')
    .option('--patch <file>', 'write a patch for `git apply`; - for stdout')
    .option('--out <dir>', 'write a hardened copy of the config files to a new folder')
    .addOption(new Option('--target-grade <grade>', 'stop at this grade').choices(GRADES))
    .option('--only <ids>', 'fix only these checks, separated by commas', moreIds)
    .option('--rules-only', 'add and change no script')
    .addOption(typeOption())
    .addOption(new Option('--scope <scope>', 'take it for this kind of harness instead of guessing').choices(SCOPES))
    .addOption(formatOption())
    .action(async (path: string, flags: HardenFlags) => (await import('./harden-action')).runHarden(path, flags));
}
