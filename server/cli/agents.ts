import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Suite } from '../../core/model/extensions';
import { type Format, formatOption } from './options';

export interface AgentsFlags extends Partial<Record<Suite | 'all' | 'strict' | 'verbose' | 'json' | 'init', true>> {
  readonly config?: string;
  readonly threshold?: number;
  readonly format: Format;
}

const FOLDER = 'a project, its .claude/agents, or a folder with agent-eval.config.json (default: here)';

export function addAgents(program: Command): void {
  const agents = program
    .command('agents')
    .summary('evaluate subagents')
    .description(
      'Find faults in subagents or, given its config or layout, score them as agent-eval-harness does. No model is called. ' +
        "Exits with that tool's codes: 0 at or above the threshold, 2 below it, 1 if the input is unusable.",
    )
    // Commander then exits by itself, and with 1 on a bad flag.
    .exitOverride(() => {})
    .argument('[dir]', FOLDER)
    .option('--config <file>', 'instead of $AGENT_EVAL_CONFIG or ./agent-eval.config.json')
    .option('--static', 'check each definition')
    .option('--schema', 'check that each has a JSON return contract; with the fence audit')
    .option('--routing', 'route the prompts of the cases file; with the overlap audit')
    .option('--spawn', 'hold recorded replies against their schemas')
    .option('--all', 'run all four suites')
    .option(
      '--threshold <score>',
      'the least score that passes, from 0 to 1; 1 implies --strict (default: 0.85)',
      threshold,
    )
    .option('--strict', 'count each warning as a failed point')
    .option('--verbose', 'list every finding, case and overlap')
    .option('--json', 'if anything fails, follow the text with the failures as JSON')
    .addOption(
      new Option('--init', 'write a sample config, subagent, cases, schema and reply; overwrites nothing').conflicts(
        'config static schema routing spawn all threshold strict json'.split(' '),
      ),
    )
    .addOption(formatOption())
    .action(async (dir: string | undefined, flags: AgentsFlags) => {
      const { runAgents } = await import('./agents-action');
      runAgents(dir, flags);
    });
  agents
    .command('route')
    .summary('rank the subagents for a prompt')
    .description(
      "Rank subagents by the words that their descriptions share with a prompt: a proxy for the model's choice.",
    )
    .argument('<prompt>', 'what a user would ask')
    .argument('[dir]', FOLDER)
    .option('--config <file>', 'take the subagents that this config names')
    .option('--verbose', 'rank every subagent')
    .addOption(formatOption())
    .action(async (prompt: string, dir: string | undefined) => {
      const { runRoute } = await import('./agents-action');
      // Commander gives a flag to the outermost command that has it.
      runRoute(prompt, dir, agents.opts<AgentsFlags>());
    });
}

function threshold(text: string): number {
  if (/^(?:\d+\.?\d*|\.\d+)$/.test(text) && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 1.');
}
