import type { Check } from '../checks/check';
import type { Candidate, ManualStep } from '../model/fix';
import { code, listOf } from '../model/words';
import { EditError } from './edit/splice';
import { allowing, hindered, turned, workdayOf } from './everyday';
import type { Changes } from './overlay';
import { inspectionOf, type Replay, rankOf, type Version, type Workbench } from './workbench';

/** Why a candidate is not offered. */
export interface Refusal {
  readonly reason: string;
  readonly steps?: readonly ManualStep[];
  /** Set where nothing speaks against it: it changes nothing, or not enough. */
  readonly kind?: 'in-place' | 'too-little';
}

export const NO_EDIT = 'No edit that we can prove mends it.';

/** A candidate that was kept, between the versions before and after it. */
export interface Move {
  readonly check: string;
  readonly candidate: Candidate;
  readonly from: Version;
  readonly to: Version;
}

export function needsScript({ edits }: Candidate): boolean {
  return edits.some(({ kind }) => kind === 'guard');
}

export function changesAfter(bench: Workbench, changes: Changes, candidate: Candidate): Changes | Refusal {
  const { summary, edits, steps = [] } = candidate;
  try {
    const next = bench.apply(changes, edits);
    const at = bench.patcher.exposedBy(next);
    if (!at) return next;
    return {
      reason: 'A patch for it would carry a line that holds a secret.',
      steps: [
        { text: `${summary}. Make this edit by hand, or move the secret out and run \`harden\` again.`, at },
        ...steps,
      ],
    };
  } catch (error) {
    if (!(error instanceof EditError)) throw error;
    return { reason: `Its fix does not fit ${error.message}.`, steps };
  }
}

/**
 * The quick half of the proof: the check improves, and the rules, mode and sandbox leave everyday calls as they were.
 * Of the other checks, only `related` ones are judged again. A fix that makes an everyday call ask gets one more try,
 * with narrow allow rules for those calls.
 */
export function qualify(
  bench: Workbench,
  from: Version,
  check: Check,
  candidate: Candidate,
  related: readonly Check[],
  mayAllow = true,
): Move | Refusal {
  const changes = changesAfter(bench, from.changes, candidate);
  if ('reason' in changes) return changes;
  const { steps } = candidate;
  if ([...changes].every(([file, text]) => from.changes.get(file) === text))
    return { reason: NO_EDIT, kind: 'in-place' };
  const harness = bench.load(changes);
  if (harness.fatal) return { reason: `Its fix would break the config. ${harness.fatal.message}` };
  const finding = check.judge(inspectionOf(harness));
  if (rankOf(finding) <= rankOf(from.findings.get(check.id))) {
    const off = needsScript(candidate) && harness.diagnostics.find(({ code }) => code === 'hook-disabled');
    const reason = `We tried to ${lowered(candidate.summary)}, and the check did not improve.`;
    return off ? { reason: `${reason} ${off.message}`, steps: [] } : { reason, steps, kind: 'too-little' };
  }

  const workday = workdayOf(harness);
  const refused = hindered(from.workday, workday);
  if (refused) return inTheWayOf(refused);
  // In Codex an allow rule lifts the sandbox, so taking one away is a change of sandbox too.
  const mayAsk = candidate.changesPosture || harness.site.agent === 'codex';
  const asking = mayAsk ? [] : turned('asks', from.workday, workday);
  if (asking[0]) {
    const { names, edits } = allowing(asking);
    const summary = `${candidate.summary}, and allow ${listOf(names.map(code))}`;
    if (names.length === 0 || !mayAllow) return inTheWayOf(asking[0]);
    return qualify(
      bench,
      from,
      check,
      { ...candidate, summary, edits: [...candidate.edits, ...edits] },
      related,
      false,
    );
  }

  const others = related.map((one) => [one.id, one.judge(inspectionOf(harness))] as const);
  const findings = new Map([...from.findings, ...others, [check.id, finding]]);
  const to = { changes, harness, findings, workday };
  return worsening(from, to) ?? { check: check.id, candidate, from, to };
}

/** The slow half: what a replay shows to be worse than at `start`, or than the quick half had `expected`. */
export function troubleIn(replay: Replay, start: Replay, expected: Version): Refusal | undefined {
  const objected = [...replay.hookObjections].find(([call, count]) => count > (start.hookObjections.get(call) ?? 0));
  if (objected) return inTheWayOf(objected[0]);
  const fault = replay.faults.find(({ message }) => !start.faults.some((old) => old.message === message));
  if (fault && replay.faults.length > start.faults.length)
    return { reason: `Its fix would leave a new fault. ${fault.message}` };
  return worsening(expected, replay);
}

function worsening(before: Version, after: Version): Refusal | undefined {
  const worse = [...after.findings].find(([id, finding]) => rankOf(finding) < rankOf(before.findings.get(id)));
  return worse && { reason: `Its fix would make ${worse[0]} worse. ${worse[1].message}` };
}

function inTheWayOf(call: string): Refusal {
  return { reason: `Its fix would get in the way of ${code(call)}.` };
}

function lowered(summary: string): string {
  return summary.charAt(0).toLowerCase() + summary.slice(1);
}
