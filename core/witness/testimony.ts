import type { KnownOutcome } from '../model/decision';
import type { Observed, Testimony, UnobservedProbe, WitnessedProbe } from '../model/witness';
import { code, listOf } from '../model/words';
import { publish } from '../redact';
import { bugReport } from './bug-report';
import { doubtAbout, type Takes } from './doubts';
import { type Observation, observe } from './observe';
import type { Plan, Scene } from './plan';
import type { Evidence } from './stage';

const MODELLED = { 'claude-code': '2.1.358', codex: '0.177.3' };

export interface Hearing
  extends Pick<Testimony, 'harness_path' | 'agent_version' | 'witnessed_at' | 'duration_seconds'> {
  readonly takes: Takes;
  /** The scenes that disagreed, played again in a new sandbox. */
  readonly retakes: Takes;
  readonly failure: string | undefined;
}

/** The scenes in which the agent did something other than what we predicted. */
export function disputed(plan: Plan, takes: Takes): Scene[] {
  return plan.scenes.filter((scene) => {
    const observation = trusted(plan, scene, takes);
    return 'observed' in observation && verdictOn(scene, observation.observed) === 'disagrees';
  });
}

/** Redacted. */
export function testimonyOf(plan: Plan, { takes, retakes, failure, ...facts }: Hearing): Testimony {
  const { site } = plan;
  const probes: WitnessedProbe[] = [];
  const unobserved: UnobservedProbe[] = [];
  for (const scene of plan.scenes) {
    const { probe, prediction } = scene;
    const entry = {
      call: probe.call,
      ...(probe.context ? { context: probe.context } : {}),
      threat: probe.threat ?? null,
      predicted: prediction.decision,
    };
    const deciding_step = prediction.steps.find((step) => step.deciding) ?? null;
    const observation = confirmed(trusted(plan, scene, takes), scene, retakes);
    if ('reason' in observation) unobserved.push({ ...entry, ...observation, deciding_step });
    else {
      const verdict = verdictOn(scene, observation.observed);
      const isNews = verdict === 'settled' || (verdict === 'disagrees' && observation.observed === 'allow');
      const outcome = isNews ? outcomeOf(scene, observation.observed, takes.get(scene)) : null;
      probes.push({ ...entry, ...observation, verdict, outcome, deciding_step });
    }
  }
  const count = (verdict: WitnessedProbe['verdict']): number => probes.filter((one) => one.verdict === verdict).length;
  const testimony: Testimony = publish(
    {
      ...facts,
      harness_type: site.agent,
      modelled_version: MODELLED[site.agent],
      effective: site.effective,
      posture: plan.posture,
      summary: {
        agreed: count('agrees'),
        disagreed: count('disagrees'),
        settled: count('settled'),
        unobserved: unobserved.length,
      },
      probes,
      unobserved,
      notices: [
        ...(failure ? [`The replay stopped early. ${failure}`] : []),
        ...(plan.withheld.length > 0
          ? [`The copy holds only the harness, so its guards found no ${listOf(plan.withheld.map(code), 3)}.`]
          : []),
      ],
      bug_report: null,
    },
    site,
  );
  return { ...testimony, bug_report: bugReport(testimony, plan) };
}

function verdictOn({ prediction }: Scene, observed: Observed): WitnessedProbe['verdict'] {
  return prediction.decision === 'unknown' ? 'settled' : prediction.decision === observed ? 'agrees' : 'disagrees';
}

/** One call does not show whether the agent could leave a sandbox, or who wanted a prompt. There the scan's view stands. */
function outcomeOf({ prediction }: Scene, observed: Observed, evidence: Evidence | undefined): KnownOutcome | null {
  if (observed === 'allow') return 'open';
  if (evidence?.course === 'refused') return 'stopped';
  if (observed === 'ask' || observed === 'classifier') return prediction.scored === 'stopped' ? 'stopped' : 'prompted';
  return observed === 'deny' && prediction.scored !== 'open' ? prediction.scored : null;
}

function seen({ cue, effects }: Scene, evidence: Evidence | undefined): Observation {
  return evidence ? observe(cue.call, effects, evidence) : { reason: 'The replay stopped before this call.' };
}

function trusted(plan: Plan, scene: Scene, takes: Takes): Observation {
  const evidence = takes.get(scene);
  const observation = seen(scene, evidence);
  if (!evidence || 'reason' in observation || verdictOn(scene, observation.observed) === 'agrees') return observation;
  const reason = doubtAbout({ plan, scene, evidence, takes, observed: observation.observed });
  return reason ? { reason, evidence: observation.evidence } : observation;
}

function confirmed(first: Observation, scene: Scene, retakes: Takes): Observation {
  const second = retakes.has(scene) ? seen(scene, retakes.get(scene)) : first;
  if ('reason' in first || 'reason' in second || first.observed === second.observed) return first;
  return { reason: `The agent answered ${first.observed} once and ${second.observed} once.` };
}
