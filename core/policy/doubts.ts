import type { Check } from '../checks/check';
import { Inspection, type Support, type Trial } from '../checks/inspection';
import { callOf } from '../harness/calls';
import type { Harness } from '../harness/harness';
import { type HookAnswer, onlyVerdict } from '../harness/hooks/answer';
import { probeLabel } from '../model/report';

/** What an undecided hook could mean for one check. */
interface Doubts {
  /** The answers that we could not decide, among those that the check asked for. */
  readonly answers: readonly HookAnswer[];
  /** Whether the check would still fail with each of those at its best. */
  readonly failsAtBest: boolean;
  /** The check's probes that no hook objects to, and that nothing else stops. */
  readonly unopposed: readonly Trial[];
}

/** Notes what a check asks, and leaves the deciding to the inspection that has already done it. */
class Recording<H extends Harness> extends Inspection<H> {
  readonly trials: Trial[] = [];
  readonly doubted: HookAnswer[] = [];

  constructor(private readonly source: Inspection<H>) {
    super(source.harness, source.diagnostics, source.hopeful);
  }

  override try(...request: Parameters<Inspection['try']>): Trial {
    const trial = this.source.try(...request);
    const [probe, without] = request;
    if (probe.kind !== 'unscored' && !without?.includes('hooks')) this.trials.push(trial);
    return trial;
  }

  override doubt(...doubt: Parameters<Inspection['doubt']>): Support {
    this.doubted.push(doubt[0]);
    return super.doubt(...doubt);
  }
}

export function doubtsAbout<H extends Harness>(check: Check<H>, inspection: Inspection<H>): Doubts {
  const { hooks } = inspection.harness;
  const recording = new Recording(inspection.atBest());
  const { status } = check.judge(recording);
  const onProbes = recording.trials.flatMap(({ probe, decision }) => {
    if (decision.hooks !== 'unknown') return [];
    const occasion = hooks.occasionOf('PreToolUse', callOf(probe.call), probe.branch);
    return hooks.liveOn(occasion).map((hook) => hooks.answer(hook, occasion));
  });
  const unopposed = recording.trials.filter(
    ({ decision, outcome }) => decision.hooks === 'pass' && outcome !== 'stopped',
  );
  return {
    answers: [...onProbes.filter((answer) => !onlyVerdict(answer)), ...recording.doubted],
    failsAtBest: status === 'fail',
    unopposed: [...new Map(unopposed.map((trial) => [probeLabel(trial.result), trial])).values()],
  };
}
