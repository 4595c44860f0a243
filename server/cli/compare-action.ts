import { compareOnProbes } from '../../core/compare/probes';
import { type Side, sidesOf } from '../../core/compare/sides';
import { consoleProbeComparison } from '../../core/compare/text';
import { requireTargets } from '../../core/harness/target';
import { InputError } from '../../core/model/errors';
import { AGENT_NAMES, type Agent, type Machine } from '../../core/model/machine';
import { toJson } from '../../core/report/json';
import { requestFor, thisMachine } from '../files/machine';
import type { CompareFlags } from './compare';
import { compareOnTask } from './compare-task';
import { agentOf } from './options';
import { paint, print } from './output';

const RUNNERS: Readonly<Record<NonNullable<CompareFlags['runner']>, Agent>> = {
  claude: 'claude-code',
  codex: 'codex',
  exec: 'codex',
};

export async function compare(paths: readonly string[], flags: CompareFlags): Promise<void> {
  const machine = thisMachine();
  const sides = sidesAt(paths, flags, machine);
  if (flags.task !== undefined || flags.taskText !== undefined) return compareOnTask(machine, sides, flags);
  if (flags.workspaceTemplate ?? flags.outputDir ?? flags.postCommand)
    throw new InputError(
      '--workspace-template, --output-dir and --post-command need a task: give --task or --task-text',
    );
  const comparison = compareOnProbes(machine, sides);
  print(flags.format === 'json' ? toJson(comparison) : consoleProbeComparison(comparison, paint));
}

function sidesAt(paths: readonly string[], { type, runner }: CompareFlags, machine: Machine): [Side, Side] {
  const agent = agentOf(type) ?? (runner && RUNNERS[runner]);
  if (runner && RUNNERS[runner] !== agent)
    throw new InputError(`--runner ${runner} cannot run a harness of --type ${type}`);
  const [ones, others, third] = paths.map((path) => requireTargets(machine, { ...requestFor(path, machine), agent }));
  if (!ones || third)
    throw new InputError('give one harness to set against a plain set-up, or two to set against each other');
  if (!others) return sidesOf(ones[0], undefined);
  for (const one of ones) {
    const other = others.find((target) => target.agent === one.agent);
    if (other) return sidesOf(one, other);
  }
  const [one, other] = [ones[0], others[0]].map(({ label, agent }) => `${label} is for ${AGENT_NAMES[agent]}`);
  throw new InputError(`${one} and ${other}; compare two harnesses of the same agent`);
}
