import { type Evaluation, evaluate, type Goal } from '../../guards/evaluate';
import { isUncertain, tamed } from '../../guards/unknown';
import { stringInput } from '../../model/decision';
import { perObject, remembered } from '../../model/memo';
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
const findingsAt = perObject<Site, Map<string, Map<string, Findings>>>(() => new Map());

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
  const own = remembered(findingsAt(site), identity, () => new Map<string, Findings>());
  const worldFor = worldsOf(site, hook);
  const payloads = new Map<Occasion, string>();
  return (occasion, goal) => {
    const key = occasion.branch === undefined ? goal : `${goal} ${occasion.branch}`;
    const findings = remembered(own, key, (): Findings => ({ byPayload: new Map(), exhaustions: 0 }));
    const stdin = remembered(payloads, occasion, () => payloadOf(occasion, site, protocol));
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
    // Whether a rewritten input is valid depends on the tool, so such an answer cannot stand for every call.
    const ignoresPayload =
      !evaluation.readsStdin &&
      evaluation.effects.length === 0 &&
      !evaluation.endings.some(({ stdout }) => stdout.includes('"updatedInput"'));
    if (isExhausted || ignoresPayload) findings.general = evaluation;
    return evaluation;
  };
}

function payloadOf(occasion: Occasion, site: Site, { session }: Protocol): string {
  const common = { transcript_path: transcriptOf(site), cwd: site.project, hook_event_name: occasion.event };
  return tamed(JSON.stringify(Object.assign({}, session, common, occasion.fields)));
}
