import { dirname, join } from 'pathe';
import { changesBetween } from '../drift/changes';
import { type Snapshot, type Standing, standingOf } from '../drift/snapshot';
import type { SavedReport } from '../model/diff';
import type { Change, ThreatComparison } from '../model/drift';
import { below } from '../model/paths';
import type { PolicyEntry } from '../model/policy';
import { code, listOf } from '../model/words';

/** What changed in the harness's own terms, as far as both reports can tell. */
export function changesOf(baseline: SavedReport, next: SavedReport, threats: readonly ThreatComparison[]): Change[] {
  if (baseline.harness_type !== next.harness_type) return [];
  const old = moved(baseline, rootOf(baseline), rootOf(next));
  const hasSettings = old.inventory !== undefined && next.inventory !== undefined;
  const snapshotOf = (report: SavedReport, other: SavedReport): Snapshot => {
    const { settings = [], scripts = [], awaits_trust = false } = (hasSettings && report.inventory) || {};
    // Another rubric may find other things in the same files.
    const findings: Partial<Standing> =
      old.rubric_version === next.rubric_version ? {} : { checks: [], probes: [], diagnostics: [] };
    return {
      agent: report.harness_type,
      standing: { ...standingOf(report), ...findings, policy: report.policy_entries ?? impliedPolicy(report, other) },
      failure: null,
      settings,
      awaitsTrust: awaits_trust,
      files: scripts.map(({ file, digest }) => ({
        file,
        digest,
        // Texts are only compared, so the digest stands in.
        text: digest,
        role: 'script',
        isInherited: false,
        executable: true,
        omissions: [],
      })),
    };
  };
  const changes = changesBetween(snapshotOf(old, next), snapshotOf(next, old));
  const isTold = changes.some(({ direction, kind }) => direction === 'weaker' && kind !== 'policy');
  return [...(isTold ? [] : threats.filter(({ direction }) => direction === 'weaker').map(threatChange)), ...changes];
}

function threatChange(threat: ThreatComparison): Change {
  const { title, old_outcome, new_outcome, old_open_variants, new_open_variants } = threat;
  const opened = new_open_variants.filter((call) => !old_open_variants.includes(call));
  const summary =
    old_outcome === new_outcome
      ? `"${title}" is now open as ${listOf(opened.map(code), 3)}`
      : `"${title}" went from ${old_outcome} to ${new_outcome}`;
  return { summary, direction: 'weaker', kind: 'behaviour', file: null, line: null };
}

/** The folder below which a report names the harness's own files. */
function rootOf({ inventory, scope, harness_path }: SavedReport): string {
  if (!inventory) return harness_path;
  return scope === 'project' ? dirname(inventory.folder) : inventory.folder;
}

/** The report as it would read at another path, so that a baseline may come from another checkout. */
function moved(report: SavedReport, from: string, to: string): SavedReport {
  if (from === to) return report;
  const move = (file: string): string => {
    const rest = from === '.' ? (/^(?:[/~]|\.\.\/)/.test(file) ? undefined : file) : below(file, from);
    return rest === undefined ? file : join(to, rest);
  };
  return JSON.parse(JSON.stringify(report), (key, value: unknown) =>
    key === 'file' && typeof value === 'string' ? move(value) : value,
  ) as SavedReport;
}

/**
 * The Python tool records only the waivers and credits that took effect. One that it had no need of may have been
 * there all along, so the other side's entry stands in for it.
 */
function impliedPolicy({ dimensions, harness_path }: SavedReport, other: SavedReport): PolicyEntry[] {
  const checks = dimensions.flatMap((dimension) => dimension.checks);
  const wouldShow = ({ kind, check }: PolicyEntry): boolean => {
    const { status, waived, dispatcher_credited = false } = checks.find(({ id }) => id === check) ?? {};
    if (kind === 'waiver') return status === 'fail' || status === 'partial';
    return dispatcher_credited || (status === 'fail' && !waived);
  };
  const shown = checks.flatMap(
    ({ id, waived, waiver_reason, dispatcher_credited, credit_source }): PolicyEntry | [] => {
      if (!waived && !dispatcher_credited) return [];
      const kind = waived ? 'waiver' : credit_source === 'detected' ? 'detection' : 'credit';
      return { kind, check: id, reason: waiver_reason, expires: null, state: 'applied', file: harness_path, line: 1 };
    },
  );
  return [...(other.policy_entries ?? []).filter((entry) => !wouldShow(entry)), ...shown];
}
