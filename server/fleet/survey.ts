import { fleetOf, rowOf, summarise } from '../../core/grade/fleet';
import { findTargets, requireTargets, type TargetRequest } from '../../core/harness/target';
import type { Fleet, FleetError, FleetHarness } from '../../core/model/fleet';
import type { Agent, Machine } from '../../core/model/machine';
import { redact } from '../../core/redact';
import type { ScanOptions } from '../../core/scan';
import { discover } from '../files/discovery';
import { harnessId, idOf } from '../files/discovery-places';
import type { Preferences } from '../store/preferences';
import { checksByAgent } from './checks';
import { failureOf, grade } from './grade';
import { type Member, rosterOf } from './roster';

/** Grades each path by its own files alone, in the order given and as often as given. */
export function surveyPaths(machine: Machine, requests: readonly TargetRequest[], policy: ScanOptions): Fleet {
  const harnesses: FleetHarness[] = [];
  const errors: FleetError[] = [];
  for (const request of requests) {
    const path = redact(request.label, machine.home);
    try {
      const [target] = requireTargets(machine, request);
      const id = harnessId(machine, target);
      const graded = grade(machine, target, { ...policy, effective: false });
      if ('report' in graded) harnesses.push(rowOf(summarise(id, graded.report)));
      else errors.push({ path, message: graded.failure, id });
    } catch (error) {
      errors.push({ path, message: failureOf(error, machine.home), id: idOf(request.path) });
    }
  }
  return fleetOf(harnesses, errors, checksByAgent());
}

export interface SurveyOptions {
  /** To search beside the home folder. */
  readonly roots: readonly string[];
  readonly preferences: Preferences;
  readonly agent: Agent | undefined;
  readonly policy: ScanOptions;
  onNotice(notice: string): void;
  onProgress(done: number, total: number): void;
}

/** The fleet that the dashboard would show, graded once. */
export async function surveyMachine(machine: Machine, options: SurveyOptions): Promise<Fleet> {
  const { folders, hidden } = options.preferences;
  const added = folders.flatMap((path) => findTargets(machine, { path, label: path }));
  const { targets, notices } = await discover(
    machine,
    [...new Set([machine.home, ...options.roots, ...folders])],
    added,
  );
  for (const notice of notices) options.onNotice(notice);
  const wanted = [...targets].filter(([, target]) => (options.agent ?? target.agent) === target.agent);
  const members = new Map<string, Member>();
  for (const [id, target] of wanted) {
    const graded = grade(machine, target, { ...options.policy, effective: true });
    members.set(id, { id, target, verdict: 'report' in graded ? { summary: summarise(id, graded.report) } : graded });
    options.onProgress(members.size, wanted.length);
  }
  const { harnesses, errors } = rosterOf(machine, members, new Set(hidden.map(({ id }) => id)));
  return fleetOf(harnesses, errors, checksByAgent());
}
