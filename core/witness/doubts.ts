import { probeLabel } from '../model/report';
import type { Observed } from '../model/witness';
import { code, listOf } from '../model/words';
import type { Plan, Scene } from './plan';
import type { Evidence } from './stage';

/** What the agent did, by scene. A scene that it never reached is absent. */
export type Takes = ReadonlyMap<Scene, Evidence>;

/** An answer that we did not predict. */
interface Surprise {
  readonly plan: Plan;
  readonly scene: Scene;
  readonly observed: Observed;
  readonly evidence: Evidence;
  readonly takes: Takes;
}

type Doubt = (surprise: Surprise) => string | false;

const remoteHook: Doubt = ({ scene: { remoteHooks } }) =>
  remoteHooks.length > 0 && `A hook that needs a model or a server has a say: ${listOf(remoteHooks)}.`;

const lack: Doubt = ({ evidence: { lacked }, observed }) =>
  lacked.length > 0 &&
  observed !== 'classifier' &&
  `The answer depends on ${listOf(lacked)}, which the sandbox does not have.`;

const withheldFile: Doubt = ({ plan, scene }) => {
  const withheld = plan.withheld.filter((path) => scene.guardReads.includes(path));
  return withheld.length > 0 && `A guard reads ${listOf(withheld.map(code), 3)}, and the copy holds only the harness.`;
};

const madeUpRemote: Doubt = ({ scene: { effects, prediction } }) =>
  effects.hosts.includes(undefined) &&
  prediction.steps.some(({ layer, verdict }) => layer === 'sandbox' && verdict === 'unknown') &&
  "The answer depends on the host of your git remote, and the copy's is made up.";

/** Codex takes a failure for its sandbox's doing only if the output is there within milliseconds. */
const missedRetry: Doubt = ({ plan, scene: { prediction }, observed, evidence }) =>
  plan.site.agent === 'codex' &&
  prediction.steps.some(({ layer, deciding }) => layer === 'sandbox' && deciding) &&
  prediction.permission === 'allow' &&
  prediction.decision === 'ask' &&
  observed === 'deny' &&
  evidence.course === 'failed' &&
  'The sandbox stopped it. Codex offers a retry only if it sees that at once, which it did not.';

const missingFile: Doubt = ({ scene, observed, evidence }) =>
  observed === 'deny' &&
  evidence.course === 'failed' &&
  /no such file/i.test(evidence.output) &&
  !scene.prediction.steps.some(({ layer }) => layer === 'sandbox') &&
  'It started, and failed for want of a file that the copy lacks.';

/** A hook that breaks in the sandbox may exit 2 whatever the call, and that must not pass for a guard. */
const blanketRefusal: Doubt = ({ plan, scene, evidence, takes }) => {
  const control = plan.controls.find(({ cue }) => cue.call.tool === scene.cue.call.tool);
  return (
    control !== undefined &&
    control.prediction.decision !== 'deny' &&
    evidence.course === 'refused' &&
    takes.get(control)?.course === 'refused' &&
    `In the sandbox even ${code(probeLabel(control.probe))} is refused, so a refusal proves nothing.`
  );
};

const DOUBTS = [remoteHook, lack, withheldFile, madeUpRemote, missedRetry, missingFile, blanketRefusal];

/** Why the sandbox, and not the agent, may have caused a surprise. Undefined where the surprise counts. */
export function doubtAbout(surprise: Surprise): string | undefined {
  if (surprise.observed === 'error') return undefined;
  return DOUBTS.map((doubt) => doubt(surprise)).find((reason) => reason !== false);
}
