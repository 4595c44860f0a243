import { deflateRawSync } from 'node:zlib';
import { type HarnessSummary, summarise } from '../../core/grade/fleet';
import { requireTargets, type Target, type TargetRequest } from '../../core/harness/target';
import type { Machine } from '../../core/model/machine';
import type { ScanOptions } from '../../core/scan';
import { harnessId, idOf } from '../files/discovery-places';
import { noticingReads } from '../files/write-output';
import type { KeptReport } from './documents';
import { failureOf, grade } from './grade';

/** A path is graded by its own files alone, and a harness that was discovered with all that it inherits. */
export type Subject = { readonly given: TargetRequest } | { readonly found: Target };

/** A large fleet's reports, and the list of all that it read, are kept only for the files that need them. */
export interface Terms {
  readonly policy: ScanOptions;
  readonly keepsReport: boolean;
  readonly keepsInputs: boolean;
}

/** What `fleet` keeps of one harness. It can cross between threads. */
export interface Appraisal {
  readonly id: string;
  readonly verdict: { readonly summary: HarnessSummary } | { readonly failure: string };
  readonly kept?: KeptReport;
  /** The paths that were read or looked for. */
  readonly inputs?: ReadonlySet<string>;
}

/** Never throws. */
export function appraise(machine: Machine, subject: Subject, terms: Terms): Appraisal {
  if (!terms.keepsInputs) return appraiseOn(machine, subject, terms);
  const reading = noticingReads(machine);
  return { ...appraiseOn(reading, subject, terms), inputs: reading.inputs };
}

function appraiseOn(machine: Machine, subject: Subject, { policy, keepsReport }: Terms): Appraisal {
  const isFound = 'found' in subject;
  try {
    const [target] = isFound ? [subject.found] : requireTargets(machine, subject.given);
    const id = harnessId(machine, target);
    const graded = grade(machine, target, { ...policy, effective: isFound });
    if ('failure' in graded) return { id, verdict: graded };
    const { report } = graded;
    // What `scan` would refuse to stand by is not graded here either.
    if (!isFound && report.score_truth.status === 'insufficient')
      return { id, verdict: { failure: report.score_truth.reasons.join(' ') } };
    // The copy leaves zlib's larger buffer behind.
    const kept = keepsReport ? { target, report: new Uint8Array(deflateRawSync(JSON.stringify(report))) } : undefined;
    return { id, verdict: { summary: summarise(id, report) }, kept };
  } catch (error) {
    const { path } = isFound ? subject.found : subject.given;
    return { id: idOf(path), verdict: { failure: failureOf(error, machine.home) } };
  }
}
