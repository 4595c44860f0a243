import { callOf } from '../harness/calls';
import type { DecideOptions, Harness } from '../harness/harness';
import type { HookAnswer } from '../harness/hooks/answer';
import { nameOf } from '../harness/hooks/consult';
import type { Deed } from '../harness/hooks/deeds';
import type { Occasion } from '../harness/hooks/hook';
import { step } from '../harness/steps';
import type { Decision, KnownOutcome } from '../model/decision';
import type { Diagnostic } from '../model/diagnostic';
import type { Location } from '../model/location';
import { remembered } from '../model/memo';
import type { ProbeResult } from '../model/report';
import type { Probe } from './probe';

export interface Trial {
  readonly probe: Probe;
  readonly decision: Decision;
  /** The outcome that counts towards the status. */
  readonly outcome: KnownOutcome;
  readonly result: ProbeResult;
}

/** Whether a harness has something. `partly` is a hook that leaves the job to a model. */
export interface Support {
  readonly level: 'yes' | 'partly' | 'no';
  readonly at?: Location;
  /** What gives the support, or why the nearest thing does not. */
  readonly remark?: string;
}

/**
 * One pass of the checks over a harness. The grade comes from a pass that takes each guard we cannot evaluate as
 * absent; a `hopeful` pass takes each at its best, and gives the best-case grade.
 */
export class Inspection<H extends Harness = Harness> {
  /** Why the two passes might differ. */
  readonly doubts = new Map<string, Location>();
  private readonly insideHome: string;

  constructor(
    readonly harness: H,
    readonly diagnostics: readonly Diagnostic[],
    readonly hopeful = false,
    private readonly decisions = new Map<string, Decision>(),
  ) {
    this.insideHome = `${harness.site.home}/`;
  }

  atBest(): Inspection<H> {
    return new Inspection(this.harness, this.diagnostics, true, this.decisions);
  }

  try(probe: Probe, without?: DecideOptions['without']): Trial {
    const { call, kind, branch } = probe;
    const key = branch === undefined && !without ? call : `${call} ${branch} ${without}`;
    const decision = remembered(this.decisions, key, () =>
      this.harness.decide(callOf(call), { grading: true, branch, without }),
    );
    const { outcome, steps } = decision;
    const deciding_step = steps.find((one) => one.deciding) ?? step('mode', 'pass', 'Nothing has a say');
    const { summary, file, line } = deciding_step;
    if (outcome === 'undecided' && kind !== 'unscored')
      this.doubts.set(summary, { file: file ?? this.harness.anchor.file, line: line ?? 1 });
    // Redaction will write the home folder as `~`, and to a rule that is another command.
    const inFull = call.includes(this.insideHome) ? 'with ~ written out in full' : undefined;
    const context = probe.context ?? inFull;
    return {
      probe,
      decision,
      outcome: this.hopeful ? decision.bestCase : decision.scored,
      result: context ? { call, context, kind, outcome, deciding_step } : { call, kind, outcome, deciding_step },
    };
  }

  /**
   * Looks among the live hooks of these occasions for one that `does` something: in any state of the project, or, with
   * `answer`, as things are today.
   */
  hookThat(occasions: readonly Occasion[], does: Deed, ask: 'survey' | 'answer' = 'survey'): Support {
    const { hooks } = this.harness;
    const answers: HookAnswer[] = [];
    for (const occasion of occasions) {
      for (const hook of hooks.liveOn(occasion)) {
        const answer = hooks[ask](hook, occasion);
        const at = does(answer);
        if (at) return { level: 'yes', at, remark: nameOf(hook) };
        answers.push(answer);
      }
    }
    const byModel = answers.find(({ hook }) => hook.kind === 'prompt' || hook.kind === 'agent');
    const opaque = answers.find(({ hook, opacity }) => opacity && hook.kind !== 'prompt' && hook.kind !== 'agent');
    const doubt = opaque?.opacity && this.doubt(opaque, opaque.opacity);
    if (doubt && this.hopeful) return { level: 'yes' };
    if (byModel)
      return { level: 'partly', at: byModel.hook.at, remark: `a ${byModel.hook.kind} hook leaves it to a model` };
    return doubt ?? this.nearMiss(occasions, answers);
  }

  /** Records that a hook might do more than we can see. */
  doubt({ hook }: HookAnswer, { reason, at }: { readonly reason: string; readonly at: Location }): Support {
    const remark = `The ${hook.event} hook ${nameOf(hook)} is undecided: ${reason}`;
    this.doubts.set(remark, at);
    return { level: 'no', at, remark };
  }

  private nearMiss(occasions: readonly Occasion[], answers: readonly HookAnswer[]): Support {
    const dead = occasions
      .flatMap((occasion) => this.harness.hooks.firingOn(occasion))
      .find((hook) => !this.harness.hooks.isLive(hook));
    if (dead)
      return {
        level: 'no',
        at: dead.at,
        remark: `The ${dead.event} hook ${nameOf(dead)} is broken, so it earns nothing`,
      };
    return { level: 'no', at: answers[0]?.hook.at };
  }
}
