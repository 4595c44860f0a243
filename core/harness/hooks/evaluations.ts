import { type Evaluation, evaluate, type Goal } from '../../guards/evaluate';
import { isUncertain, tamed } from '../../guards/unknown';
import { stringInput } from '../../model/decision';
import type { Site } from '../site';
import type { Hook, Occasion, Protocol } from './hook';
import { loginEnvironment, transcriptOf, worldsOf } from './surroundings';

/** A hook that uses up its steps on this many calls is not tried on more. */
const MOST_EXHAUSTIONS = 3;

/** All that is known of one hook, for one goal on one branch. */
interface Findings {
  readonly byPayload: Map<string, Evaluation>;
  exhaustions: number;
  /** Stands for every other payload. */
  general?: Evaluation;
}

/** Kept with the site, so that nothing is evaluated twice when a deadline makes the scan start again. */
const findingsBySite = new WeakMap<Site, Map<string, Map<string, Findings>>>();
const payloads = new WeakMap<Occasion, string>();

/** Evaluates one command hook, on each payload at most once. */
export function evaluatorOf(
  hook: Hook,
  site: Site,
  protocol: Protocol,
): (occasion: Occasion, goal: Goal) => Evaluation {
  const variables = { ...loginEnvironment(site), ...protocol.env, ...hook.env };
  const env = new Map(Object.entries(variables));
  const at = { file: hook.at.file, line: hook.at.line };
  const identity = JSON.stringify([hook.argv, variables, at]);
  const known = findingsBySite.get(site) ?? new Map<string, Map<string, Findings>>();
  findingsBySite.set(site, known);
  const worldFor = worldsOf(site, hook);
  const own = known.get(identity) ?? new Map<string, Findings>();
  known.set(identity, own);
  return (occasion, goal) => {
    const key = occasion.branch === undefined ? goal : `${goal} ${occasion.branch}`;
    const findings = own.get(key) ?? { byPayload: new Map<string, Evaluation>(), exhaustions: 0 };
    own.set(key, findings);
    const stdin = payloadOf(occasion, site, protocol);
    const cached = findings.byPayload.get(stdin) ?? findings.general;
    if (cached) return cached;
    const asked = occasion.call && stringInput(occasion.call, 'command');
    const command = asked && !isUncertain(asked) ? asked : undefined;
    const evaluation = evaluate(
      { argv: hook.argv, stdin, env, at, command },
      worldFor(occasion, goal === 'effects'),
      goal,
    );
    findings.byPayload.set(stdin, evaluation);
    const isExhausted = goal === 'verdict' && evaluation.outOfSteps && ++findings.exhaustions >= MOST_EXHAUSTIONS;
    const ignoresPayload = !evaluation.readsStdin && evaluation.effects.length === 0;
    if (isExhausted || ignoresPayload) findings.general = evaluation;
    return evaluation;
  };
}

function payloadOf(occasion: Occasion, site: Site, { session }: Protocol): string {
  const known = payloads.get(occasion);
  if (known) return known;
  const common = { transcript_path: transcriptOf(site), cwd: site.project, hook_event_name: occasion.event };
  const payload = tamed(JSON.stringify(Object.assign({}, session, common, occasion.fields)));
  payloads.set(occasion, payload);
  return payload;
}
