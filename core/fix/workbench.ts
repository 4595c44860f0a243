import { ADAPTERS } from '../agents';
import type { Check, Finding } from '../checks/check';
import { Inspection } from '../checks/inspection';
import { rounded, scoreOf } from '../grade/score';
import type { Harness } from '../harness/harness';
import { type Site, siteOf } from '../harness/site';
import { withoutCredentials } from '../harness/site-files';
import type { Target } from '../harness/target';
import type { Diagnostic } from '../model/diagnostic';
import type { Files } from '../model/files';
import type { Edit, Standing } from '../model/fix';
import type { Machine } from '../model/machine';
import { perObject } from '../model/memo';
import type { Status } from '../model/rubric';
import { readPolicy } from '../policy/read';
import { RegexRunner } from '../syntax/regex/runner';
import { applyEdits, type Ground } from './apply';
import { hookObjections, type Workday, workdayOf } from './everyday';
import { type Changes, overlay } from './overlay';
import { Patcher } from './patch';

export type Findings = ReadonlyMap<string, Finding>;

/** The harness with some changes, and what is known of it. */
export interface Version {
  readonly changes: Changes;
  readonly harness: Harness;
  readonly findings: Findings;
  readonly workday: Workday;
}

/** A version on which every check has been run. */
export interface Replay extends Version {
  readonly faults: readonly Diagnostic[];
  readonly hookObjections: ReadonlyMap<string, number>;
}

const RANKS: Readonly<Record<Status, number>> = { fail: 0, partial: 1, pass: 2, not_applicable: 2 };

export function rankOf(finding: Finding | undefined): number {
  return RANKS[finding?.status ?? 'not_applicable'];
}

export function fallsShort(finding: Finding | undefined): boolean {
  return rankOf(finding) < RANKS.pass;
}

/** Loads and grades one harness as it would be after changes. Nothing that it returns is redacted yet. */
export class Workbench implements Ground {
  readonly disk: Files;
  readonly site: Site;
  readonly checks: readonly Check[];
  readonly patcher: Patcher;
  replays = 0;
  private readonly regexes: RegexRunner;

  constructor(
    private readonly machine: Machine,
    readonly target: Target,
    private readonly effective: boolean,
  ) {
    this.disk = withoutCredentials(machine.files);
    this.regexes = new RegexRunner(machine.deadline);
    this.site = this.siteWith(new Map());
    // The adapter's list hides `judge`, which takes only a harness that this same adapter loaded.
    this.checks = ADAPTERS[target.agent].checks as readonly Check[];
    this.patcher = new Patcher(this.disk);
  }

  apply(changes: Changes, edits: readonly Edit[]): Changes {
    return applyEdits(changes, edits, this);
  }

  /** Runs work under the deadline that stops a runaway regex. The work may be started twice, and must not nest. */
  timed<T>(work: () => T): T {
    return this.regexes.supervise(work);
  }

  /** As if Codex had been told to trust the hooks and the project. Call it within `timed`. */
  load(changes: Changes): Harness {
    const site = this.siteWith(changes);
    return ADAPTERS[site.agent].load(site.agent === 'codex' ? { ...site, usesRecordedTrust: false } : site, {});
  }

  replay(changes: Changes): Replay {
    const harness = this.timed(() => this.load(changes));
    const everyday = this.timed(() => ({ workday: workdayOf(harness), hookObjections: hookObjections(harness) }));
    return { changes, harness, ...everyday, ...this.graded(harness.site) };
  }

  /** With only the trust that this machine records. */
  asRecorded(changes: Changes): Findings {
    return this.graded(this.siteWith(changes)).findings;
  }

  standingOf(findings: Findings): Standing {
    const { grade, overall } = scoreOf(
      this.checks.map(({ id, weight, gate }) => ({
        id,
        weight,
        status: findings.get(id)?.status ?? 'not_applicable',
        gate_cap: gate?.cap ?? null,
      })),
    );
    return { grade, overall_score: rounded(overall) };
  }

  private graded(site: Site): Pick<Replay, 'findings' | 'faults'> {
    this.replays += 1;
    const policy = readPolicy(this.machine, this.target, site, { policy: false });
    const report = this.timed(() => ADAPTERS[site.agent].report(site, this.target.label, policy, false));
    return {
      findings: new Map(report.dimensions.flatMap(({ checks }) => checks).map((check) => [check.id, check])),
      faults: report.diagnostics.filter(({ severity }) => severity === 'error'),
    };
  }

  private siteWith(changes: Changes): Site {
    const machine = { ...this.machine, files: overlay(this.disk, changes) };
    return siteOf(machine, this.target, this.effective, this.regexes);
  }
}

/** It lacks the faults of hook scripts, which only a replay looks for. */
export const inspectionOf = perObject((harness: Harness) => new Inspection(harness, harness.diagnostics));
