import picocolors from 'picocolors';
import { compareReports } from '../core/diff/compare';
import { parseReport as parseSaved } from '../core/diff/saved-report';
import { parseCall } from '../core/harness/calls';
import { requireTargets, workplace } from '../core/harness/target';
import type { Answer, ToolCall } from '../core/model/decision';
import type { Diff, SavedReport } from '../core/model/diff';
import { InputError } from '../core/model/errors';
import { AGENTS, type Agent, type Machine, SCOPES, type Scope } from '../core/model/machine';
import type { Report } from '../core/model/report';
import { listOf } from '../core/model/words';
import { redact } from '../core/redact';
import { badge } from '../core/report/badge';
import { consoleReport } from '../core/report/console';
import { htmlReport } from '../core/report/html';
import { toJson } from '../core/report/json';
import { sarifReport } from '../core/report/sarif';
import { markdownSummary } from '../core/report/summary';
import { scan as scanTarget, tryCalls } from '../core/scan';
import { policyFrom } from './cli/policy-options';
import { requestFor, thisMachine } from './files/machine';

// What `harness-scorecard` exports. Input that cannot be used throws `InputError`.

export type { Change } from '../core/model/drift';
export type { CheckResult } from '../core/model/report';
export type { Grade } from '../core/model/rubric';
export type { Answer, Diff, Report, SavedReport, ToolCall };
export { InputError };

export interface ScanOptions {
  readonly type?: Agent;
  readonly scope?: Scope;
  /** Add this machine's managed and user settings, plugins and recorded trust. */
  readonly effective?: boolean;
  /** A policy file to use in place of the harness's own, or `false` for none. */
  readonly policy?: string | false;
  readonly creditDetected?: boolean;
}

export interface DecideOptions {
  /** Where the agent works. The default is the working directory. */
  readonly in?: string;
  readonly type?: Agent;
  /** Stands in for Claude Code's permission mode, or Codex's sandbox mode. */
  readonly mode?: string;
}

export type Format = 'console' | 'json' | 'html' | 'sarif' | 'badge' | 'summary';

const RENDERERS: Readonly<Record<Format, (report: Report) => string>> = {
  console: (report) => consoleReport(report, picocolors.createColors(false), false),
  json: toJson,
  html: htmlReport,
  sarif: sarifReport,
  badge,
  summary: markdownSummary,
};

/** Grades the harness in a folder, as the command `scan` does. */
export function scan(path: string, { type, scope, effective, ...policy }: ScanOptions = {}): Report {
  return onThisMachine((machine) => {
    const request = { ...requestFor(path, machine), agent: oneOf(AGENTS, type), scope: oneOf(SCOPES, scope) };
    const [target] = requireTargets(machine, request);
    return scanTarget(machine, target, { ...policyFrom(policy, machine), effective, inventory: true });
  });
}

/** Decides a call, such as `Bash(git push origin main)`, as the command `try` does. */
export function decide(call: string | ToolCall, { in: folder = '.', type, mode }: DecideOptions = {}): Answer {
  return onThisMachine((machine) => {
    const request = { ...requestFor(folder, machine), agent: oneOf(AGENTS, type) };
    if (machine.files.stat(request.path)?.kind !== 'directory') throw new InputError(`${folder} is not a folder`);
    const calls = [typeof call === 'string' ? parseCall(call) : call];
    return tryCalls(machine, workplace(machine, request), calls, { mode })[0] as Answer;
  });
}

/** Reads the JSON of a saved report, ours or the Python tool's, for `compare`. */
export function parseReport(json: string): SavedReport {
  return parseSaved(json, 'the text');
}

/** Compares two reports, as the command `diff` does. */
export function compare(baseline: SavedReport, current: SavedReport): Diff {
  return onThisMachine(({ home }) => compareReports(baseline, current, home));
}

export function render(report: Report, format: Format): string {
  return RENDERERS[oneOf(Object.keys(RENDERERS) as Format[], format) ?? 'console'](report);
}

/** A caller in plain JavaScript has no compiler to catch a wrong choice. */
function oneOf<T extends string>(choices: readonly T[], value: T | undefined): T | undefined {
  if (value === undefined || choices.includes(value)) return value;
  throw new InputError(`"${value}" is not among ${listOf(choices)}`);
}

function onThisMachine<T>(work: (machine: Machine) => T): T {
  const machine = thisMachine();
  try {
    return work(machine);
  } catch (error) {
    throw error instanceof InputError ? new InputError(redact(error.message, machine.home)) : error;
  }
}
