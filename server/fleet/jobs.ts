import { setImmediate as breathe } from 'node:timers/promises';
import { deflateRawSync } from 'node:zlib';
import { capture } from '../../core/drift/capture';
import { extensionsOf, routeIn } from '../../core/extensions';
import { harden } from '../../core/fix/harden';
import { type HarnessSummary, summarise } from '../../core/grade/fleet';
import { parseCall } from '../../core/harness/calls';
import { stateFileOn } from '../../core/harness/claude/layout';
import type { Target } from '../../core/harness/target';
import { listServers } from '../../core/mcp/listing';
import type { TryRequest } from '../../core/model/api';
import type { Setting } from '../../core/model/configuration';
import type { Answer } from '../../core/model/decision';
import { InputError } from '../../core/model/errors';
import type { ExtensionsAnswer, Routing } from '../../core/model/extensions';
import type { PlanWithPatch } from '../../core/model/fix';
import type { Machine } from '../../core/model/machine';
import type { ServerListing } from '../../core/model/mcp';
import { isInside } from '../../core/model/paths';
import type { Report } from '../../core/model/report';
import { redact } from '../../core/redact';
import { effectiveConfiguration, scan, tryCalls } from '../../core/scan';
import { planOf } from '../../core/witness/plan';
import type { Scanned } from '../history/history';
import { type PastJobs, pastJobsOn } from '../history/jobs';
import { pack as packSnapshot } from '../history/packing';
import { fingerprintOf, readCopy } from '../live/staging';
import type { Provenance } from '../store/grade-cache';
import { type PackedObservations, pack } from '../watch/footprints';
import { type Observation, record } from '../watch/observations';
import { namesSecret } from '../watch/secret-paths';
import { type Appraisal, appraiseBatch, type Subject, type Terms } from './appraisal';
import { grade } from './grade';

export type Verdict =
  /** The report is deflated JSON: as objects, a thousand of them would take hundreds of megabytes. */
  { readonly summary: HarnessSummary; readonly report: Uint8Array } | { readonly failure: string };

export interface Grading {
  readonly verdict: Verdict;
  readonly footprints: readonly PackedObservations[];
  readonly milliseconds: number;
  /** Undefined where the verdict must not be kept for a later run. */
  readonly provenance?: Provenance;
}

/** The work that runs the engine. Arguments and results can cross between threads. */
export interface Jobs extends PastJobs {
  grade(id: string, target: Target): Grading & Scanned;
  appraise(subjects: readonly Subject[], terms: Terms): Appraisal[];
  /** The report with its `inventory`, which a fleet does not keep. */
  baseline(target: Target): Report;
  configuration(target: Target): Setting[];
  tryCall(target: Target, request: TryRequest): Answer;
  /** Graded with every layer of the machine, as the dashboard grades. The patch is for the target's own files. */
  planFixes(target: Target, only: readonly string[] | undefined): PlanWithPatch;
  extensions(target: Target): ExtensionsAnswer;
  route(target: Target, prompt: string): Routing;
  listServers(target: Target): ServerListing;
  /** Of what `verify` would give the agent now. Undefined where it would refuse the harness. */
  fingerprint(target: Target, effective: boolean): string | undefined;
}

export interface Engine {
  run<Name extends keyof Jobs>(name: Name, ...args: Parameters<Jobs[Name]>): Promise<ReturnType<Jobs[Name]>>;
  /** Gets ready for so many scans, and tells how many to run at once. */
  lanesFor?(backlog: number): number;
  close(): Promise<void>;
}

export function jobsOn(machine: Machine): Jobs {
  return {
    ...pastJobsOn(machine),
    grade(id, target) {
      const [start, startedAt, day] = [performance.now(), Date.now(), machine.today()];
      const file = stateFileOn(machine);
      const { files, observations } = record(machine.files, { file, project: target.project ?? '' });
      const { graded, snapshot } = capture({ ...machine, files }, target, {
        effective: true,
        grade: (watched) => grade(watched, target, { effective: true }),
      });
      const seen = observations();
      const rest = {
        packed: packSnapshot(snapshot),
        startedAt,
        at: Date.now(),
        footprints: footprintsOf(seen, target),
        milliseconds: performance.now() - start,
      };
      if ('failure' in graded) return { verdict: graded, ...rest };
      // The copy leaves zlib's larger buffer behind.
      const report = new Uint8Array(deflateRawSync(JSON.stringify(graded.report)));
      const kept = snapshot.files.map(({ text }) => text);
      const provenance = namesSecret(seen, { ...machine, files }, kept)
        ? undefined
        : { day, snapshot: rest.packed.digest };
      return { verdict: { summary: summarise(id, graded.report), report }, provenance, ...rest };
    },
    appraise: (subjects, terms) => appraiseBatch(machine, subjects, terms),
    baseline: (target) => scan(machine, target, { effective: true, inventory: true }),
    configuration: (target) => effectiveConfiguration(machine, target),
    tryCall: (target, { call, mode }) => tryCalls(machine, target, [parseCall(call)], { mode })[0] as Answer,
    planFixes(target, only) {
      const { plan, patch } = harden(machine, target, { effective: true, only });
      return { ...plan, patch };
    },
    extensions: (target) => extensionsOf(machine, target),
    // Cut into words, a secret would no longer be seen for one.
    route: (target, prompt) => routeIn(machine, target, redact(prompt, machine.home)),
    listServers: (target) => listServers(machine, target),
    fingerprint(target, effective) {
      try {
        const plan = planOf(machine, target, effective);
        return fingerprintOf(plan, readCopy(plan));
      } catch (error) {
        if (error instanceof InputError) return undefined;
        throw error;
      }
    },
  };
}

/** Apart: the harness's own files, those that it shares with other harnesses, and the ever-changing state file. */
function footprintsOf(observations: readonly Observation[], target: Target): PackedObservations[] {
  const parts: [Observation[], Observation[], Observation[]] = [[], [], []];
  const [own, shared, state] = parts;
  for (const observation of observations) {
    const [kind, path] = observation;
    (kind === 'state' ? state : isInside(path, target.project ?? target.folder) ? own : shared).push(observation);
  }
  return parts.filter((part) => part.length > 0).map(pack);
}

/** Runs jobs on this thread, each in a turn of its own. */
export function inlineEngine(jobs: Jobs): Engine {
  return {
    async run(name, ...args) {
      await breathe();
      return runJob(jobs, name, args);
    },
    close: async () => {},
  };
}

export function runJob<Name extends keyof Jobs>(
  jobs: Jobs,
  name: Name,
  args: Parameters<Jobs[Name]>,
): ReturnType<Jobs[Name]> {
  return Reflect.apply(jobs[name], jobs, args);
}
