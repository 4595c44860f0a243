import { type Check, candidatesOf } from '../checks/check';
import type { Candidate } from '../model/fix';
import { remembered } from '../model/memo';
import { type Grade, isWorse } from '../model/rubric';
import { type Move, NO_EDIT, needsScript, qualify, type Refusal, troubleIn } from './qualify';
import { fallsShort, inspectionOf, type Replay, type Version, type Workbench } from './workbench';

export interface Limits {
  /** The checks to fix, where not all. */
  readonly only?: readonly string[];
  /** Stop at this grade. */
  readonly targetGrade?: Grade;
  /** Add or change no script. */
  readonly rulesOnly?: boolean;
}

export interface Progress {
  readonly moves: readonly Move[];
  readonly proven: Replay;
}

/** Finds the fixes that hold. They are drafted one by one and replayed together, so that a plan takes few replays. */
export class Search {
  /** By check, why its last candidate was not kept. */
  readonly refusals = new Map<string, Refusal>();
  /** Candidates that a replay disproved. */
  private readonly disproven = new Map<string, Refusal>();
  private readonly means = new Map<Check, string[]>();

  constructor(
    private readonly bench: Workbench,
    private readonly limits: Limits,
  ) {}

  from(start: Replay): Progress {
    const draft = this.draft(start);
    let [sound, proven] = [0, start];
    let [flawed, trouble]: [number, Refusal | undefined] = [draft.length + 1, undefined];
    // The whole draft first; on trouble, halve it down to the first move that has it.
    for (let count = draft.length; count > sound; count = (sound + flawed) >> 1) {
      const { to } = draft[count - 1] as Move;
      const replay = this.bench.replay(to.changes);
      const found = troubleIn(replay, start, to);
      if (found) [flawed, trouble] = [count, found];
      else [sound, proven] = [count, replay];
    }
    const moves = draft.slice(0, sound).map((move, index) => (index === sound - 1 ? { ...move, to: proven } : move));
    const culprit = draft[sound];
    if (!culprit || !trouble) return { moves, proven };
    this.disproven.set(keyOf(culprit.check, culprit.candidate), trouble);
    const rest = this.from(proven);
    return { moves: [...moves, ...rest.moves], proven: rest.proven };
  }

  hasArrived({ findings }: Version): boolean {
    const { targetGrade } = this.limits;
    return targetGrade !== undefined && !isWorse(this.bench.standingOf(findings).grade, targetGrade);
  }

  /** The agent's own rules, modes and sandbox get their turn before any script. */
  private draft(start: Version): Move[] {
    const moves: Move[] = [];
    const checks = this.mostValuableFirst(start);
    for (const withScripts of [false, true]) {
      // One fix can open the way for another, as a sandbox does for a permission profile.
      for (let known = -1; known < moves.length; ) {
        known = moves.length;
        for (const check of checks) {
          const last = moves.at(-1)?.to ?? start;
          if (!fallsShort(last.findings.get(check.id)) || this.hasArrived(last)) continue;
          const move = this.bench.timed(() => this.next(last, check, withScripts));
          if (move) moves.push(move);
        }
      }
    }
    return moves;
  }

  private mostValuableFirst({ findings }: Version): Check[] {
    const value = ({ id, gate }: Check): number =>
      this.bench.standingOf(new Map(findings).set(id, { status: 'pass', message: '' })).overall_score + (gate ? 1 : 0);
    return this.bench.checks
      .filter(({ id }) => this.limits.only?.includes(id) ?? true)
      .map((check) => ({ check, value: value(check) }))
      .sort((one, other) => other.value - one.value)
      .map(({ check }) => check);
  }

  private next(last: Version, check: Check, withScripts: boolean): Move | undefined {
    const candidates = candidatesFor(check, last).filter((one) => withScripts || !needsScript(one));
    if (candidates.length === 0) return undefined;
    // An earlier move may have helped this check without being related to it.
    const finding = check.judge(inspectionOf(last.harness));
    if (!fallsShort(finding)) return undefined;
    const from = { ...last, findings: new Map(last.findings).set(check.id, finding) };
    const refusals: Refusal[] = [];
    const halves: Candidate[] = [];
    for (const candidate of candidates) {
      const result = this.attempt(from, check, candidate);
      if ('to' in result) return result;
      refusals.push(result);
      if (result.kind === 'too-little') halves.push(candidate);
    }
    const together = halves.length > 1 && this.attempt(from, check, combined(halves));
    if (together && 'to' in together) return together;
    const telling = refusals.find(({ kind }) => !kind) ?? refusals.find(({ kind }) => kind === 'too-little');
    if (telling) this.refusals.set(check.id, telling);
    else this.refusals.delete(check.id);
    return undefined;
  }

  private attempt(from: Version, check: Check, candidate: Candidate): Move | Refusal {
    const { edits, steps } = candidate;
    if (edits.length === 0) return { reason: NO_EDIT, steps, kind: steps?.length ? undefined : 'in-place' };
    if (needsScript(candidate) && this.limits.rulesOnly) return { reason: 'Its fix needs a script.', steps: [] };
    const related = this.relatedTo(candidate, from).filter((other) => other !== check);
    return this.disproven.get(keyOf(check.id, candidate)) ?? qualify(this.bench, from, check, candidate, related);
  }

  /** The checks that may improve too: those that the same script mends, or for a config edit, those with probes or edits. */
  private relatedTo(candidate: Candidate, from: Version): Check[] {
    const means = meansOf(candidate);
    return this.bench.checks.filter((check) => {
      const finding = from.findings.get(check.id);
      if (!fallsShort(finding)) return false;
      const own = remembered(this.means, check, () => candidatesFor(check, from).flatMap(meansOf));
      return [...own, ...(finding?.probes?.length ? [CONFIG] : [])].some((one) => means.includes(one));
    });
  }
}

function candidatesFor(check: Check, { harness }: Version): readonly Candidate[] {
  return candidatesOf(check, inspectionOf(harness));
}

const CONFIG = 'config';

function meansOf({ edits }: Candidate): string[] {
  return edits.map((edit) => (edit.kind === 'guard' ? edit.name : CONFIG));
}

/** A check with two halves may improve only once both are mended. */
function combined(candidates: readonly Candidate[]): Candidate {
  return {
    summary: candidates.map(({ summary }) => summary).join('. '),
    cost: candidates.flatMap(({ cost }) => cost ?? []).join(' ') || undefined,
    edits: candidates.flatMap(({ edits }) => edits),
    steps: candidates.flatMap(({ steps }) => steps ?? []),
    changesPosture: candidates.some(({ changesPosture }) => changesPosture),
  };
}

function keyOf(check: string, { edits }: Candidate): string {
  return `${check} ${JSON.stringify(edits[0])}`;
}
