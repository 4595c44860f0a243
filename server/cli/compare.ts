import { type Command, Option } from 'commander';
import { type AgentChoice, appendTo, type Format, formatOption, typeOption } from './options';

export interface CompareFlags {
  readonly type: AgentChoice;
  readonly format: Format;
  readonly artifactSource?: string;
  readonly task?: string;
  readonly taskText?: string;
  readonly workspaceTemplate?: string;
  readonly outputDir?: string;
  readonly overwrite?: boolean;
  readonly yes?: boolean;
  readonly trials: string;
  readonly iterations: string;
  readonly taskState: 'reset' | 'continue';
  readonly attemptTimeout: string;
  readonly runner?: 'claude' | 'codex' | 'exec';
  readonly claudeBin?: string;
  readonly codexBin?: string;
  readonly claudeModel?: string;
  readonly claudeMaxBudgetUsd?: string;
  readonly claudeExtraArg?: readonly string[];
  readonly postCommand?: string;
  readonly postTimeout: string;
  readonly postScoreKey?: string;
  readonly scoreKey: string;
  readonly stopScore?: string;
  readonly higherIsBetter?: boolean;
  readonly requireActiveHarness?: boolean;
  readonly requireHarnessToolUse?: boolean;
}

export function addCompare(program: Command): void {
  program
    .command('compare')
    .summary('set a harness against a plain set-up, or against another')
    .description(
      'Compare a plain set-up with a harness, or two harnesses: attacks stopped and everyday work obstructed. Nothing is run, unless you give a task: then your own agent attempts it under each, on your account.',
    )
    .argument('[harness]', 'a project, its .claude or .codex, or a folder that holds the config files')
    .argument('[other]', 'a second harness, to which the first is the baseline')
    .option('--artifact-source <dir>', 'another way to name the (last) harness')
    .addOption(typeOption())
    .addOption(formatOption())
    .optionsGroup('On a real task:')
    .addOption(new Option('--task <file>', 'the task, sought here and then in the template').conflicts('taskText'))
    .option('--task-text <text>', 'the task itself')
    .option('--workspace-template <dir>', 'what each trial gets a copy of')
    .option('--output-dir <dir>', 'for the workspaces, the traces and compare_report.json')
    .option('--overwrite', 'replace the results in the output folder')
    .option('-y, --yes', 'do not ask before running the agent')
    .option('--trials <number>', 'for each arm; a winner takes at least 4', '1')
    .option('--iterations <number>', 'attempts in each trial, each a new session', '1')
    .addOption(
      new Option('--task-state <state>', 'what a later attempt starts from')
        .choices(['reset', 'continue'])
        .default('reset'),
    )
    .option('--attempt-timeout <time>', 'such as 90s, 5m or 1h30m', '5m')
    .addOption(
      new Option('--runner <agent>', "exec is Codex (default: the harness's agent)").choices([
        'claude',
        'codex',
        'exec',
      ]),
    )
    .option('--claude-bin <file>', 'the Claude Code to run (default: claude on the PATH)')
    .option('--codex-bin <file>', 'the Codex to run (default: codex on the PATH)')
    .option('--claude-model <model>', 'for both arms')
    .option('--claude-max-budget-usd <amount>', 'for each attempt')
    .option('--claude-extra-arg <arg>', 'passed on in both arms; may be repeated', appendTo)
    .optionsGroup('Scoring a task:')
    .option(
      '--post-command <command>',
      'run in the workspace after each attempt; it must exit 0 and print a JSON object',
    )
    .option('--post-timeout <time>', 'for the post command', '2m')
    .option('--score-key <key>', 'where in that object the score is', 'score')
    .option('--post-score-key <key>', 'the same, and it wins')
    .option('--higher-is-better', 'lower is, unless you say so')
    .option('--stop-score <number>', 'end a trial at an attempt that is this good')
    .option('--require-active-harness', 'a trial is invalid if the arms are the same or an MCP server fails (default)')
    .option('--no-require-active-harness', 'count such a trial')
    .option('--require-harness-tool-use', 'a trial is invalid if it calls no MCP tool, skill or subagent')
    .option('--no-require-harness-tool-use', 'count such a trial (default)')
    .action(async (first: string | undefined, second: string | undefined, flags: CompareFlags) => {
      const { compare } = await import('./compare-action');
      await compare([first ?? [], second ?? [], flags.artifactSource ?? []].flat(), flags);
    });
}
