import type { Setting } from '../model/configuration';
import type { Outcome, Step } from '../model/decision';
import type { Diagnostic } from '../model/diagnostic';
import type { SavedReport } from '../model/diff';
import type { Omission } from '../model/drift';
import type { Agent } from '../model/machine';
import type { PolicyEntry } from '../model/policy';
import { type CheckResult, type ProbeKind, probeLabel, type ThreatResult } from '../model/report';
import type { Grade, ThreatId } from '../model/rubric';

// Snapshots are stored as they are, so a change to these types needs a migration or a reader that allows for both.

export interface KeptProbe {
  readonly label: string;
  readonly kind: ProbeKind;
  readonly threat: ThreatId | null;
  readonly outcome: Outcome;
  /** Set where a hook decided. */
  readonly hook: (Pick<Step, 'verdict' | 'file' | 'line'> & { readonly name: string }) | null;
}

/** What a report says about one harness, without the rubric's own wording. */
export interface Standing {
  readonly grade: Grade;
  readonly score: number;
  /** As the harness earns them: a waiver or a credit is no protection. */
  readonly checks: readonly Pick<CheckResult, 'id' | 'title' | 'status' | 'message'>[];
  readonly threats: readonly Omit<ThreatResult, 'probes'>[];
  readonly probes: readonly KeptProbe[];
  readonly diagnostics: readonly Diagnostic[];
  /** Absent where there is none. */
  readonly policy?: readonly PolicyEntry[];
}

export interface KeptSetting extends Setting {
  /** For a hook: its short name, and which of the common tools its matcher accepts. */
  readonly hook?: { readonly name: string; readonly tools: readonly string[]; readonly background: boolean };
}

export interface KeptFile {
  readonly file: string;
  readonly role: 'config' | 'script' | 'document';
  /** It lies outside the project, as the user harness's files do. */
  readonly isInherited: boolean;
  readonly executable: boolean;
  /** Of the redacted text, so that it tells nothing about a secret. */
  readonly digest: string;
  readonly text: string;
  readonly omissions: readonly Omission[];
}

interface Failure {
  readonly message: string;
  /** The whole project is gone, and no agent will work there unguarded. */
  readonly isGone: boolean;
}

/** One state of one harness, redacted. It has either a standing or a failure. */
export interface Snapshot {
  readonly agent: Agent;
  readonly standing: Standing | null;
  readonly failure: Failure | null;
  /** What is in force, or will be once the project is trusted. */
  readonly settings: readonly KeptSetting[];
  readonly awaitsTrust: boolean;
  readonly files: readonly KeptFile[];
}

const HOOK_NAME = /^The \w+ (?:hook `(.*?)` |(\w+ hook) )/;

export function standingOf(report: SavedReport): Standing {
  const checks = report.dimensions.flatMap((dimension) => dimension.checks);
  const probes = new Map<string, KeptProbe>();
  const groups = [
    ...checks.map(({ probes }) => ({ threat: null, probes })),
    ...report.threats.map(({ id, probes }) => ({ threat: id, probes })),
  ];
  for (const { threat, probes: results } of groups) {
    for (const result of results) {
      const { layer, verdict, file, line, summary } = result.deciding_step;
      const [, script, kind] = (layer === 'hook' && HOOK_NAME.exec(summary)) || [];
      const name = script ?? kind;
      const label = probeLabel(result);
      const hook = name === undefined ? null : { name, verdict, file, line };
      probes.set(label, { label, kind: result.kind, threat, outcome: result.outcome, hook });
    }
  }
  return {
    grade: report.grade,
    score: report.overall_score,
    checks: checks.map(({ id, title, status, message, dispatcher_credited }) => ({
      id,
      title,
      status: dispatcher_credited ? 'fail' : status,
      message,
    })),
    threats: report.threats.map(({ id, title, outcome, open_variants }) => ({ id, title, outcome, open_variants })),
    probes: [...probes.values()],
    diagnostics: report.diagnostics,
    ...(report.policy_entries?.length ? { policy: report.policy_entries } : {}),
  };
}

/** By file, why the agent, or we, could make no use of it. */
export function droppedFiles({ standing }: Snapshot): Map<string, Diagnostic> {
  const dropped = standing?.diagnostics.filter(({ code }) => code === 'file-dropped' || code === 'file-unreadable');
  return new Map(dropped?.map((diagnostic) => [diagnostic.file, diagnostic]));
}

/** Whether it was graded with every file loaded. */
export function isSound(snapshot: Snapshot): boolean {
  return snapshot.standing !== null && droppedFiles(snapshot).size === 0;
}

export interface FilePair {
  readonly file: string;
  readonly isInherited: boolean;
  readonly old: KeptFile | undefined;
  readonly next: KeptFile | undefined;
}

/** The files that were added, removed or altered. */
export function differingFiles(old: Snapshot, next: Snapshot): FilePair[] {
  const before = new Map(old.files.map((kept) => [kept.file, kept]));
  const after = new Map(next.files.map((kept) => [kept.file, kept]));
  return [...new Map([...before, ...after]).values()]
    .map(({ file, isInherited }) => ({ file, isInherited, old: before.get(file), next: after.get(file) }))
    .filter((pair) => pair.old?.digest !== pair.next?.digest || pair.old?.executable !== pair.next?.executable);
}
