import { deflateRawSync } from 'node:zlib';
import { fleetOf, type HarnessSummary, rowOf, summarise } from '../../core/grade/fleet';
import { findTargets, requireTargets, type Target, type TargetRequest } from '../../core/harness/target';
import type { Fleet, FleetError, FleetHarness } from '../../core/model/fleet';
import type { Agent, Machine } from '../../core/model/machine';
import type { Report } from '../../core/model/report';
import { redact } from '../../core/redact';
import type { ScanOptions } from '../../core/scan';
import { discover } from '../files/discovery';
import { harnessId, idOf } from '../files/discovery-places';
import type { Preferences } from '../store/preferences';
import { checksByAgent } from './checks';
import type { KeptReport } from './documents';
import { failureOf, grade } from './grade';
import { type Member, rosterOf } from './roster';

export interface Grading {
  readonly agent: Agent | undefined;
  readonly policy: ScanOptions;
  /** Where to keep each report, if more than its summary is needed. */
  readonly reports: Map<string, KeptReport> | undefined;
}

function summaryOf(id: string, target: Target, report: Report, { reports }: Grading): HarnessSummary {
  // The copy leaves zlib's larger buffer behind.
  reports?.set(id, { target, report: new Uint8Array(deflateRawSync(JSON.stringify(report))) });
  return summarise(id, report);
}

/** Grades each path by its own files alone, in the order given and as often as given. */
export function surveyPaths(machine: Machine, requests: readonly TargetRequest[], grading: Grading): Fleet {
  const harnesses: FleetHarness[] = [];
  const errors: FleetError[] = [];
  for (const request of requests) {
    const path = redact(request.label, machine.home);
    try {
      const [target] = requireTargets(machine, { ...request, agent: grading.agent });
      const id = harnessId(machine, target);
      const graded = grade(machine, target, { ...grading.policy, effective: false });
      if ('failure' in graded) errors.push({ path, message: graded.failure, id });
      // What `scan` would refuse to stand by is not graded here either.
      else if (graded.report.score_truth.status === 'insufficient')
        errors.push({ path, message: graded.report.score_truth.reasons.join(' '), id });
      else harnesses.push(rowOf(summaryOf(id, target, graded.report, grading)));
    } catch (error) {
      errors.push({ path, message: failureOf(error, machine.home), id: idOf(request.path) });
    }
  }
  return fleetOf(harnesses, errors, checksByAgent());
}

export interface SurveyOptions extends Grading {
  /** To search beside the home folder. */
  readonly roots: readonly string[];
  readonly preferences: Preferences;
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
    members.set(id, {
      id,
      target,
      verdict: 'report' in graded ? { summary: summaryOf(id, target, graded.report, options) } : graded,
    });
    options.onProgress(members.size, wanted.length);
  }
  const { harnesses, errors } = rosterOf(machine, members, new Set(hidden.map(({ id }) => id)));
  return fleetOf(harnesses, errors, checksByAgent());
}
