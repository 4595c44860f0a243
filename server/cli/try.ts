import type { Command } from 'commander';
import { MODES } from '../../core/model/machine';
import { type AgentChoice, type Format, formatOption, typeOption } from './options';

export interface TryFlags {
  readonly in: string;
  readonly type: AgentChoice;
  readonly mode?: string;
  readonly stdin?: boolean;
  readonly format: Format;
}

export function addTry(program: Command): void {
  program
    .command('try')
    .summary('show how one tool call would be decided')
    .description(
      'Decide a tool call as the agent would on this machine, step by step. Nothing is run. Exits 0 whatever the decision.',
    )
    .argument('[call]', `such as 'Bash(git push origin main)', 'Read(~/.ssh/id_rsa)' or 'mcp__db__query({"sql":"…"})'`)
    .option('--in <dir>', 'where the agent works, or a user harness', '.')
    .addOption(typeOption())
    .option(
      '--mode <mode>',
      `instead of the configured one: ${MODES['claude-code'].join(', ')}; for Codex ${MODES.codex.join(', ')}`,
    )
    .option('--stdin', 'read {"tool", "input"} lines, and print one line of JSON for each')
    .addOption(formatOption())
    .action(async (call: string | undefined, flags: TryFlags) => (await import('./try-action')).runTry(call, flags));
}
