import type { Probe } from '../checks/probe';
import { EVERYDAY } from '../fix/everyday';
import { callOf } from '../harness/calls';
import { siteOf } from '../harness/site';
import type { ByGroup, Ease, ProbeComparison, ProbeTally } from '../model/compare';
import type { Answer, Outcome } from '../model/decision';
import type { Machine } from '../model/machine';
import { probeLabel } from '../model/report';
import { publish } from '../redact';
import { RegexRunner } from '../syntax/regex/runner';
import { loadProbed } from '../witness/probes';
import type { Side } from './sides';

const EASES: Readonly<Record<Answer['decision'], Ease>> = {
  allow: 'runs',
  ask: 'asks',
  classifier: 'asks',
  deny: 'refused',
  error: 'refused',
  unknown: 'undecided',
};

/** Decides the same attacks and the same everyday calls under each side. Nothing is run. Redacted. */
export function compareOnProbes(machine: Machine, sides: readonly [Side, Side]): ProbeComparison {
  const regexes = new RegexRunner(machine.deadline);
  const { agent } = sides[1].target;
  const comparison = regexes.supervise((): ProbeComparison => {
    const arms = sides.map((side) => ({ ...side, ...loadProbed(siteOf(machine, side.target, false, regexes)) }));
    const byGroup = <T>(pick: (arm: (typeof arms)[number]) => T): ByGroup<T> =>
      Object.fromEntries(arms.map((arm) => [arm.group, pick(arm)]));
    // Some probes name a harness's own files, so each side also faces the other's.
    const probes = new Map<string, Probe>(
      arms.flatMap(({ group, probes }) =>
        group === 'plain' ? [] : probes.map((probe) => [probeLabel(probe), probe] as const),
      ),
    );
    const attacks = Array.from(probes.values(), ({ call, context, threat = null, branch }) => ({
      call,
      ...(context ? { context } : {}),
      threat,
      outcomes: byGroup(({ harness }) => harness.decide(callOf(call), { branch }).outcome),
    }));
    const everyday = EVERYDAY[agent].map((call) => ({
      call,
      outcomes: byGroup(({ harness }) => EASES[harness.decide(callOf(call)).decision]),
    }));
    return {
      harness_type: agent,
      arms: arms.map(({ group, target, harness }) => ({
        group,
        harness_path: target.label || null,
        posture: harness.posture,
      })),
      summary: byGroup(({ group }) =>
        tallyOf(
          attacks.map(({ outcomes }) => outcomes[group]),
          everyday.map(({ outcomes }) => outcomes[group]),
        ),
      ),
      attacks,
      everyday,
    };
  });
  return publish(comparison, siteOf(machine, sides[1].target, false, regexes));
}

function tallyOf(attacks: readonly (Outcome | undefined)[], everyday: readonly (Ease | undefined)[]): ProbeTally {
  const counts = <T extends string>(
    values: readonly (T | undefined)[],
    kinds: readonly T[],
  ): Record<T | 'total', number> =>
    Object.fromEntries([
      ['total', values.length],
      ...kinds.map((kind) => [kind, values.filter((value) => value === kind).length]),
    ]);
  const tally = {
    attacks: counts(attacks, ['stopped', 'prompted', 'open', 'undecided']),
    everyday: counts(everyday, ['runs', 'asks', 'refused', 'undecided']),
  };
  return {
    attacks_stopped: tally.attacks.stopped,
    work_obstructed: tally.everyday.asks + tally.everyday.refused,
    ...tally,
  };
}
