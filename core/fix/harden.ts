import { join } from 'pathe';
import { isInForceCheck } from '../checks/self-protection/in-force';
import { isSameFolder, type Target } from '../harness/target';
import { InputError } from '../model/errors';
import { realPathOf } from '../model/files';
import type { Plan } from '../model/fix';
import { AGENT_NAMES, type Machine } from '../model/machine';
import { below } from '../model/paths';
import { listOf } from '../model/words';
import { publish, redact } from '../redact';
import type { Changes } from './overlay';
import { rootOf } from './patch';
import { fixOf, shortfallsOf, standingBeforeTrust, stepsOf } from './plan';
import type { Move } from './qualify';
import { repairDamage, reviveGuards } from './repairs/repairs';
import { type Limits, type Progress, Search } from './search';
import { type Replay, Workbench } from './workbench';

export interface HardenOptions extends Limits {
  /** Grade what the agent would really load here. The edits still go to the target's own files. */
  readonly effective?: boolean;
}

export interface Hardening {
  /** Redacted. */
  readonly plan: Plan;
  /** It holds no secret, but is not redacted: it must match the files. */
  readonly patch: string;
  readonly changes: Changes;
}

/** The folder that a patch or a copy stands for. */
export function extentOf({ files, home }: Machine, target: Target): string {
  return isSameFolder(files, target.path, home) ? target.folder : target.path;
}

/** Plans the fixes that can be proven. Writes nothing. Throws `InputError` for a config that it cannot repair. */
export function harden(machine: Machine, target: Target, options: HardenOptions = {}): Hardening {
  try {
    return hardening(machine, new Workbench(machine, target, options.effective === true), options);
  } catch (error) {
    throw error instanceof InputError ? new InputError(redact(error.message, machine.home)) : error;
  }
}

function hardening(machine: Machine, bench: Workbench, limits: Limits): Hardening {
  const { site, target, checks } = bench;
  const unknown = limits.only?.filter((id) => !checks.some((check) => check.id === id)) ?? [];
  if (unknown.length > 0)
    throw new InputError(`${AGENT_NAMES[target.agent]} has no check ${listOf(unknown)}. \`scan\` shows the ids.`);
  const inForce = checks.find(({ id }) => isInForceCheck(id))?.id ?? '';
  const search = new Search(bench, limits);

  const mended = repairDamage(bench);
  const whole = bench.replay(mended.changes);
  const repairs = mended.repairs.map((candidate): Move => ({ check: inForce, candidate, from: whole, to: whole }));
  const { moves: fixes, proven } = improve(bench, search, whole, inForce, limits);
  const moves = [...repairs, ...fixes];

  const waitsOnRecords = site.agent === 'codex' && site.usesRecordedTrust;
  const original = (): Plan['before'] =>
    bench.timed(() => bench.load(new Map())).fatal ? null : bench.standingOf(bench.asRecorded(new Map()));
  const before = mended.repairs.length > 0 || waitsOnRecords ? original() : bench.standingOf(whole.findings);
  const beforeTrust = standingBeforeTrust(bench, moves, proven);
  const extent = extentOf(machine, target);
  const realExtent = realPathOf(bench.disk, extent);
  const root = rootOf(proven.changes, realExtent);
  const plan: Plan = {
    harness_path: target.label,
    harness_type: target.agent,
    scope: target.scope,
    before,
    after: bench.standingOf(proven.findings),
    before_trust: beforeTrust,
    fixes: moves.map((move) => fixOf(bench, move)),
    steps: stepsOf(bench, moves, beforeTrust !== null),
    remaining: shortfallsOf(bench, proven, search, limits),
    apply_in: root === realExtent ? join(target.label, below(extent, target.path) ?? '') : root,
    files: Array.from(proven.changes.keys(), (file) => below(file, root) ?? file),
    replays: bench.replays,
  };
  return { plan: publish(plan, site), patch: bench.patcher.patchOf(proven.changes, root), changes: proven.changes };
}

/** Takes turns at reviving dead guards and adding new ones, since either can open the way for the other. */
function improve(bench: Workbench, search: Search, start: Replay, inForce: string, limits: Limits): Progress {
  const moves: Move[] = [];
  let proven = start;
  const advance = (progress: Progress): boolean => {
    moves.push(...progress.moves);
    proven = progress.proven;
    return progress.moves.length > 0;
  };
  const revive = (): boolean =>
    (limits.only?.includes(inForce) ?? true) &&
    !search.hasArrived(proven) &&
    advance(reviveGuards(bench, proven, inForce, limits.rulesOnly === true));
  revive();
  while (advance(search.from(proven)) && revive());
  return { moves, proven };
}
