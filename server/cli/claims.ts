import type { Command } from 'commander';
import { type AgentChoice, type Format, formatOption, typeOption } from './options';

export interface ClaimsFlags {
  readonly type: AgentChoice;
  readonly effective?: boolean;
  readonly strict?: boolean;
  readonly json?: string;
  readonly format: Format;
}

export function addClaims(program: Command): void {
  program
    .command('claims')
    .summary('check each written "never" against what is enforced')
    .description(
      'List each prohibition in CLAUDE.md, rules/ and AGENTS.md, with the probe that stands for it and what enforces it. Exits 1 if such a probe is open, 2 if the input is unusable.',
    )
    .argument('<path>', 'a project, its .claude or .codex, or a folder that holds the config files')
    .addOption(typeOption())
    .option('--effective', "add this machine's managed and user settings and instructions")
    .option('--strict', 'also exit 1 if a probe is only prompted, or undecided')
    .option('--json <file>', 'also write the JSON to this file')
    .addOption(formatOption())
    .action(async (path: string, flags: ClaimsFlags) => (await import('./claims-action')).runClaims(path, flags));
}
