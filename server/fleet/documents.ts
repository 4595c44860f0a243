import { inflateRawSync } from 'node:zlib';
import { basename } from 'pathe';
import type { Target } from '../../core/harness/target';
import type { Fleet } from '../../core/model/fleet';
import type { Machine } from '../../core/model/machine';
import type { Report } from '../../core/model/report';
import { redact } from '../../core/redact';
import { badge } from '../../core/report/badge';
import { fleetHtml } from '../../core/report/fleet-html';
import { htmlReport } from '../../core/report/html';
import { toJson } from '../../core/report/json';
import { fleetSarif, type Placed, sarifReport } from '../../core/report/sarif';
import { markdownSummary } from '../../core/report/summary';
import { placementOf, repositoryOf } from '../files/placement';

interface Origin {
  readonly machine: Machine;
  /** What SARIF's paths start from outside git. */
  readonly workingFolder: string;
}

interface Scanned extends Origin {
  readonly target: Target;
  readonly report: Report;
}

/** The files that `scan` writes and the dashboard exports. */
export const HARNESS_DOCUMENTS = {
  json: ({ report }) => toJson(report),
  html: (scanned) => htmlReport(scanned.report, nameOf(scanned)),
  sarif: ({ machine, target, report, workingFolder }) =>
    sarifReport(report, placementOf(machine, target, report, repositoryOf(machine, [target]) ?? workingFolder)),
  badge: ({ report }) => badge(report),
  summary: ({ report }) => markdownSummary(report),
} satisfies Record<string, (scanned: Scanned) => string>;

/** `.` and `.claude` tell a reader nothing, so such a harness goes by its folder's name. */
function nameOf({ machine, target, report }: Scanned): string {
  const isNameless = /^[./]*(?:\.claude|\.codex)?$/.test(report.harness_path);
  return isNameless ? basename(redact(target.project ?? target.folder, machine.home)) : report.harness_path;
}

export interface KeptReport {
  readonly target: Target;
  /** Deflated JSON: as objects, thousands of reports would take gigabytes. */
  readonly report: Uint8Array;
}

interface Surveyed extends Origin {
  readonly fleet: Fleet;
  /** By the id of each harness of the fleet. */
  readonly reports: ReadonlyMap<string, KeptReport>;
}

/** The files that `fleet` writes and the dashboard exports. */
export const FLEET_DOCUMENTS = {
  json: ({ fleet }) => toJson(fleet),
  html: ({ fleet, reports }) => fleetHtml(fleet, ({ id }) => opened(kept(reports, id))),
  sarif: (surveyed) => fleetSarif(surveyed.fleet, placed(surveyed)),
} satisfies Record<string, (surveyed: Surveyed) => string>;

/** A harness that was given twice has its results once. */
function* placed({ machine, fleet, reports, workingFolder }: Surveyed): Generator<Placed> {
  const members = [...new Set(fleet.harnesses.map(({ id }) => id))].map((id) => kept(reports, id));
  const targets = members.map(({ target }) => target);
  const base = repositoryOf(machine, targets) ?? workingFolder;
  for (const member of members) {
    const report = opened(member);
    yield { report, placement: placementOf(machine, member.target, report, base) };
  }
}

function kept(reports: Surveyed['reports'], id: string): KeptReport {
  const found = reports.get(id);
  if (!found) throw new Error(`the report of ${id} was not kept`);
  return found;
}

function opened({ report }: KeptReport): Report {
  return JSON.parse(inflateRawSync(report).toString());
}
