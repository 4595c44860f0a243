// Measures, on harnesses that you name, how many probes their hooks leave undecided and what a scan costs once warm.
// Usage: npm run bench harnesses -- PATH[::user|::project]... With no path, it takes generated ones.

import { ADAPTERS } from '../core/agents';
import { parseCall } from '../core/harness/calls';
import { siteOf } from '../core/harness/site';
import { requireTargets, type Target } from '../core/harness/target';
import { InputError } from '../core/model/errors';
import { SCOPES } from '../core/model/machine';
import { scan } from '../core/scan';
import { RegexRunner } from '../core/syntax/regex/runner';
import { requestFor, thisMachine } from '../server/files/machine';
import { writeProjects } from './support/projects';
import { scratchMachine } from './support/scratch';
import { cpuMilliseconds, median, quantile } from './support/timing';

const ROUNDS = 5;
const GENERATED = 20;
const MOST_REASONS = 12;
const machine = thisMachine();

function targetOf(argument: string): Target[] {
  const [path = '', scope] = argument.split('::');
  try {
    const [target] = requireTargets(machine, {
      ...requestFor(path, machine),
      scope: SCOPES.find((name) => name === scope),
    });
    scan(machine, target);
    return [target];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.error(`left out: ${error.message}`);
    return [];
  }
}

/** For each of the rubric's probes that reaches a live PreToolUse hook: why it is undecided, or undefined. */
function doubtsOf(target: Target): (string | undefined)[] {
  const calls = new Set(
    scan(machine, target).dimensions.flatMap(({ checks }) =>
      checks.flatMap(({ probes }) => probes.map(({ call }) => call)),
    ),
  );
  const regexes = new RegexRunner(machine.deadline);
  return regexes.supervise(() => {
    const harness = ADAPTERS[target.agent].load(siteOf(machine, target, false, regexes), {});
    return [...calls].flatMap((call) => {
      const { hooks, steps } = harness.decide(parseCall(call), { grading: true });
      const answers = steps.filter(({ layer, summary }) => layer === 'hook' && summary.startsWith('The PreToolUse'));
      if (answers.length === 0) return [];
      return [
        hooks === 'unknown'
          ? answers.find(({ verdict }) => verdict === 'unknown')?.summary.replace(/^.*? is undecided: /, '')
          : undefined,
      ];
    });
  });
}

const named = process.argv.slice(2);
const targets = (named.length > 0 ? named : writeProjects(scratchMachine().home, GENERATED)).flatMap(targetOf);
const doubts = targets.map(doubtsOf).filter((found) => found.length > 0);
const reached = doubts.flat();
const reasons = new Map<string, number>();
for (const reason of reached) if (reason !== undefined) reasons.set(reason, (reasons.get(reason) ?? 0) + 1);
const decided = reached.filter((reason) => reason === undefined).length;
const times = targets.map((target) => cpuMilliseconds(() => scan(machine, target), ROUNDS));

console.log(`${targets.length} harnesses, ${doubts.length} with a live hook that a probe reaches`);
console.log(`decided: ${decided} of ${reached.length} probes (${((100 * decided) / reached.length).toFixed(1)}%)`);
for (const [reason, count] of [...reasons].sort((one, other) => other[1] - one[1]).slice(0, MOST_REASONS))
  console.log(`${String(count).padStart(6)}  ${reason}`);
console.log(`CPU per warm scan: median ${median(times).toFixed(1)} ms, slowest ${quantile(times, 1).toFixed(1)} ms`);
