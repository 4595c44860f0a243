import type { Harness } from '../../harness/harness';
import type { Diagnostic } from '../../model/diagnostic';
import { InputError } from '../../model/errors';
import type { Candidate } from '../../model/fix';
import { formatLocation } from '../../model/location';
import { ownPath } from '../apply';
import { hindered, workdayOf } from '../everyday';
import type { Changes } from '../overlay';
import { changesAfter, troubleIn } from '../qualify';
import type { Progress } from '../search';
import type { Replay, Workbench } from '../workbench';
import { CONFIG_REPAIRS } from './config';
import { GUARD_REPAIRS } from './guards';

const MOST_REPAIRS = 100;
const MOST_REPLAYS = 12;
const DAMAGE = ['file-dropped', 'file-unreadable', 'config-fatal'];
const CONFIG_FILE = /\.(?:json|toml|rules)$/;

function repairOf(fault: Diagnostic, harness: Harness): Candidate | undefined {
  const content = harness.site.files.read(fault.file);
  if (content.kind !== 'text') return undefined;
  for (const repair of [...GUARD_REPAIRS, ...CONFIG_REPAIRS]) {
    const candidate = repair({ ...fault, text: content.text }, harness);
    if (candidate) return { cost: 'What you wrote there now takes effect.', ...candidate };
  }
  return undefined;
}

/**
 * Brings back each file that the agent drops or cannot start with. What such a file holds is its owner's choice, so
 * nothing is held against it. Throws `InputError`, with the line to mend, where the intent is not plain.
 */
export function repairDamage(bench: Workbench): { changes: Changes; repairs: Candidate[] } {
  let changes: Changes = new Map();
  const repairs: Candidate[] = [];
  for (;;) {
    const harness = bench.timed(() => bench.load(changes));
    const damage =
      harness.fatal ??
      harness.diagnostics.find(
        ({ code, severity, file }) =>
          severity === 'error' && DAMAGE.includes(code) && ownPath(file, bench) && !file.includes('/plugins/'),
      );
    if (!damage) return { changes, repairs };
    const place = formatLocation({ ...damage, file: bench.site.shown(damage.file) });
    const repair = repairs.length < MOST_REPAIRS ? repairOf(damage, harness) : undefined;
    const next = repair && changesAfter(bench, changes, repair);
    if (!repair || !next || 'reason' in next)
      throw new InputError(`${place}: ${damage.message} Mend this line first, then run \`harden\` again.`);
    repairs.push({ ...repair, summary: `${place}: ${repair.summary}` });
    changes = next;
  }
}

/** Revives the dead rules and hooks whose intent is plain, and that then do no harm. */
export function reviveGuards(bench: Workbench, start: Replay, check: string, rulesOnly: boolean): Progress {
  const candidates = start.faults
    .slice(0, MOST_REPAIRS)
    .flatMap((fault) => bench.timed(() => repairOf(fault, start.harness)) ?? [])
    .filter(({ edits }) => !rulesOnly || edits.every((edit) => 'file' in edit && CONFIG_FILE.test(edit.file)));
  const distinct = [...new Map(candidates.map((candidate) => [JSON.stringify(candidate.edits), candidate])).values()];
  const lastReplay = bench.replays + MOST_REPLAYS;
  let kept = { proven: start, repairs: [] as Candidate[] };
  const attempt = (group: readonly Candidate[]): void => {
    if (group.length === 0 || bench.replays >= lastReplay) return;
    const repairs = [...kept.repairs, ...group];
    // Each repair's lines and indices hold in the files as they were at the start.
    const changes = changesAfter(bench, start.changes, { summary: '', edits: repairs.flatMap(({ edits }) => edits) });
    const proven = 'reason' in changes || !letsWorkThrough(bench, start, changes) ? undefined : bench.replay(changes);
    if (proven && isBetter(proven, kept.proven)) kept = { proven, repairs };
    else if (group.length > 1) {
      attempt(group.slice(0, group.length >> 1));
      attempt(group.slice(group.length >> 1));
    }
  };
  attempt(distinct);
  const { proven, repairs } = kept;
  const moves = repairs.map((candidate) => ({
    check,
    candidate,
    from: start,
    to: candidate === repairs.at(-1) ? proven : start,
  }));
  return { moves, proven };
}

function letsWorkThrough(bench: Workbench, { workday }: Replay, changes: Changes): boolean {
  return bench.timed(() => {
    const harness = bench.load(changes);
    return !harness.fatal && !hindered(workday, workdayOf(harness));
  });
}

function isBetter(after: Replay, before: Replay): boolean {
  const damageIn = ({ faults }: Replay): number => faults.filter(({ code }) => DAMAGE.includes(code)).length;
  return (
    after.faults.length < before.faults.length &&
    damageIn(after) <= damageIn(before) &&
    !troubleIn(after, before, before)
  );
}
