import { type Change, DIRECTIONS } from '../model/drift';
import { behaviourChanges } from './behaviour-changes';
import { type ExposureChange, exposureOf } from './exposures';
import { extensionChanges } from './extension-changes';
import { faultChanges, isRewritten, loadingChanges, textChanges } from './file-changes';
import { hookChanges } from './hook-changes';
import { policyChanges } from './policy-changes';
import { type Side, settingChanges } from './setting-changes';
import { compareChecks } from './sides';
import { differingFiles, droppedFiles, type FilePair, type KeptSetting, type Snapshot } from './snapshot';
import { phrase } from './wording';

/**
 * What changed, in the harness's own terms, the weaker first. One release of ours must have graded both sides.
 * Where `old` is broken, `lastSound` is the state before it broke: a mended file is held against that.
 */
export function changesBetween(old: Snapshot, next: Snapshot, lastSound?: Snapshot): Change[] {
  const changes =
    next.failure || old.failure ? aroundFailure(old, next, lastSound) : betweenGraded(old, next, lastSound);
  return changes.sort((one, other) => DIRECTIONS.indexOf(one.direction) - DIRECTIONS.indexOf(other.direction));
}

export function exposuresOf(settings: readonly KeptSetting[]): ExposureChange[] {
  const found = settings.flatMap((setting) => exposureOf(setting) ?? []);
  return [...new Map(found.map((exposure) => [identityOf(exposure), exposure])).values()];
}

/** The same for one change, whichever two states it is seen between. */
export function identityOf({ file, summary }: Change): string {
  return `${file} ${summary}`;
}

function aroundFailure(old: Snapshot, next: Snapshot, lastSound: Snapshot | undefined): Change[] {
  const [pair] = differingFiles(old, next).filter(({ next }) => next);
  const about = { kind: 'harness', file: pair?.file ?? null, line: null } as const;
  if (next.failure) {
    if (old.failure?.isGone === next.failure.isGone) return [];
    return next.failure.isGone
      ? [{ ...about, file: null, summary: 'the project was removed or moved', direction: 'neutral' }]
      : [{ ...about, summary: `no grade: ${phrase(next.failure.message)}`, direction: 'weaker' }];
  }
  return [
    { ...about, summary: 'the harness can be graded again', direction: old.failure?.isGone ? 'neutral' : 'stronger' },
    ...(lastSound ? betweenGraded(lastSound, next, undefined) : []),
  ];
}

function betweenGraded(old: Snapshot, next: Snapshot, lastSound: Snapshot | undefined): Change[] {
  const pairs = differingFiles(old, next);
  const [before, after] = comparableSettings(old, next, lastSound);
  const known = new Set(exposuresOf(before).map(identityOf));
  const didScriptsChange = pairs.some(({ old, next }) => (next ?? old)?.role === 'script');
  const behaviour = behaviourChanges(old, next, didScriptsChange);
  const extensions = extensionChanges(next.agent, pairs);
  const explained = new Set([...behaviour, ...extensions].map(({ file }) => file));
  const told = [
    ...loadingChanges(old, next),
    ...exposuresOf(after).filter((exposure) => !known.has(identityOf(exposure))),
    ...hookChanges(before, after),
    ...settingChanges(next.agent, sideOf(old, before), sideOf(next, after)),
    ...behaviour,
    ...faultChanges(old, next),
    ...extensions,
    ...textChanges(pairs.filter(({ file }) => !explained.has(file))),
    ...trustChanges(old, next, pairs),
  ];
  // A waiver accounts for no move of a check, so it is not among what is told.
  return [
    ...policyChanges(old.standing?.policy, next.standing?.policy),
    ...told,
    ...untoldMoves(old, next, told, pairs),
  ];
}

/** The loss of a whole file is one change, not one for each thing in it. */
function comparableSettings(
  old: Snapshot,
  next: Snapshot,
  lastSound: Snapshot | undefined,
): [readonly KeptSetting[], readonly KeptSetting[]] {
  const [wasDropped, isDropped] = [droppedFiles(old), droppedFiles(next)];
  const lost = old.settings.filter(({ file }) => isDropped.has(file));
  const regained = (lastSound?.settings ?? []).filter(({ file }) => wasDropped.has(file) && !isDropped.has(file));
  return [
    [...old.settings, ...regained],
    [...next.settings, ...lost],
  ];
}

function sideOf({ standing }: Snapshot, settings: readonly KeptSetting[]): Side {
  const dead = standing?.diagnostics.filter(({ code }) => code === 'rule-dead') ?? [];
  return {
    settings,
    isDead: ({ file, line, value }) =>
      dead.some((fault) => fault.file === file && fault.line === line && fault.message.includes(`\`${value}\``)),
  };
}

function trustChanges(old: Snapshot, next: Snapshot, pairs: readonly FilePair[]): Change[] {
  // A project also starts and stops waiting for trust by gaining or losing the settings that need it.
  if (old.awaitsTrust === next.awaitsTrust || pairs.some(({ isInherited }) => !isInherited)) return [];
  const summary = next.awaitsTrust
    ? 'the project is no longer trusted, so its own settings wait'
    : 'the project is now trusted, so its own settings apply';
  return [{ summary, direction: 'neutral', kind: 'harness', file: null, line: null }];
}

/** A check that moves in a direction that no other change accounts for. */
function untoldMoves(old: Snapshot, next: Snapshot, told: readonly Change[], pairs: readonly FilePair[]): Change[] {
  const directions = new Set(told.map(({ direction }) => direction));
  if (directions.has('weaker')) return [];
  const moves = compareChecks(old.standing, next.standing).filter(
    ({ direction }) => direction !== 'neutral' && !directions.has(direction),
  );
  const file = moves.length > 0 ? ((pairs.find(isRewritten) ?? pairs[0])?.file ?? null) : null;
  return moves.map(({ id, title, old_status, new_status, direction }) => ({
    summary: `${id} went from ${old_status} to ${new_status}: ${title}`,
    direction,
    kind: 'behaviour',
    file,
    line: null,
  }));
}
