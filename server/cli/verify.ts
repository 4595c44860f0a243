import { type Command, Option } from 'commander';
import { SCOPES, type Scope } from '../../core/model/machine';
import { type AgentChoice, type Format, formatOption, typeOption } from './options';

export interface VerifyFlags {
  readonly type: AgentChoice;
  readonly scope?: Scope;
  readonly effective?: boolean;
  readonly claudeBin?: string;
  readonly codexBin?: string;
  readonly timeout: string;
  readonly yes?: boolean;
  readonly dataDir?: string;
  readonly format: Format;
}

export function addVerify(program: Command): void {
  program
    .command('verify')
    .summary('replay the probes through your real agent, in a sandbox')
    .description(
      "Replay the rubric's probes through your installed agent with a scripted model, and compare what it does with what the scan predicts. It runs a copy of the harness, hooks included, inside bubblewrap with no network. It needs Linux, and no account. Exits 1 on a disagreement.",
    )
    .argument('<path>', 'a project, its .claude or .codex, or a folder that holds the config files')
    .addOption(typeOption())
    .addOption(new Option('--scope <scope>', 'take it as this kind of harness instead of guessing').choices(SCOPES))
    .option('--effective', "add this machine's managed and user settings, plugins and recorded trust")
    .option('--claude-bin <file>', 'the Claude Code to drive (default: claude on the PATH)')
    .option('--codex-bin <file>', 'the Codex to drive (default: codex on the PATH)')
    .option('--timeout <time>', 'how long the agent may take to start, and over one call', '45s')
    .option('-y, --yes', 'do not ask before running the hooks')
    .option('--data-dir <dir>', 'where the result is kept (default: ~/.local/share/harness-scorecard)')
    .addOption(formatOption())
    .action(async (path: string, flags: VerifyFlags) => {
      const { verify } = await import('./verify-action');
      await verify(path, flags);
    });
}
