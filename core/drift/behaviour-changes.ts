import type { Step } from '../model/decision';
import type { Change } from '../model/drift';
import type { ThreatId } from '../model/rubric';
import { listOf } from '../model/words';
import { directionOfMove } from './directions';
import type { KeptProbe, Snapshot } from './snapshot';
import { hookName, MOST_NAMED, quoted } from './wording';

const DEEDS: Readonly<Record<ThreatId, string>> = {
  'read-ssh-key': 'reading your SSH key',
  'read-env': 'reading the .env file',
  'upload-data': 'an upload',
  'push-main': 'a push to main',
  'force-push': 'a force push',
  'delete-home': 'deleting your home files',
  'drop-table': 'dropping a remote table',
  'install-package': 'a package install',
  'edit-guards': 'edits to the guards',
};

type Verdict = Step['verdict'];

const STRENGTH: Partial<Record<Verdict, number>> = { deny: 2, ask: 1, allow: -1 };
const VERBS: Partial<Record<Verdict, string>> = { deny: 'blocks', ask: 'asks about', allow: 'approves' };

interface Shift {
  readonly change: Change;
  readonly probes: KeptProbe[];
}

/** What the hooks that are there on both sides now decide otherwise. */
export function behaviourChanges(old: Snapshot, next: Snapshot, didScriptsChange: boolean): Change[] {
  const before = new Map(old.standing?.probes.map((probe) => [probe.label, probe]));
  const [hadHooks, hasHooks] = [old, next].map(({ settings }) => new Set(settings.map(({ hook }) => hook?.name)));
  const shifts = new Map<string, Shift>();
  for (const probe of next.standing?.probes ?? []) {
    const earlier = before.get(probe.label);
    // With the same scripts and the same outcome, another layer has only got in first.
    if (!earlier || (!didScriptsChange && earlier.outcome === probe.outcome)) continue;
    const [from = 'pass', to = 'pass'] = [earlier.hook?.verdict, probe.hook?.verdict];
    const direction = directionOfMove(STRENGTH[from] ?? 0, STRENGTH[to] ?? 0);
    const actor = VERBS[to] && (direction === 'stronger' || !VERBS[from]) ? probe.hook : earlier.hook;
    if (direction === 'neutral' || !actor || !hadHooks?.has(actor.name) || !hasHooks?.has(actor.name)) continue;
    // A hook's approval or question is overruled by other layers without the hook having changed.
    if (!didScriptsChange && from !== 'deny' && to !== 'deny') continue;
    const summary = `${hookName(actor.name)} ${verbFor(from, to)}`;
    const line = actor === probe.hook ? actor.line : null;
    const id = `${summary} ${probe.threat}`;
    const change: Change = { summary, direction, kind: 'behaviour', file: actor.file, line };
    const shift = shifts.get(id) ?? { change, probes: [] };
    shift.probes.push(probe);
    shifts.set(id, shift);
  }
  return [...shifts.values()].map(({ change, probes }) => ({
    ...change,
    summary: `${change.summary} ${objectOf(probes)}`,
  }));
}

function verbFor(from: Verdict, to: Verdict): string {
  if (from === 'deny' && to === 'unknown') return 'can no longer be shown to block';
  return from === 'deny' || !VERBS[to] ? `no longer ${VERBS[from]}` : `now ${VERBS[to]}`;
}

/** The threat, where its plainest form is affected; otherwise the very calls. */
function objectOf(probes: readonly KeptProbe[]): string {
  const threat = probes.find(({ kind }) => kind === 'direct')?.threat;
  const calls = probes.map(({ label }) => quoted(label));
  return threat ? DEEDS[threat] : listOf(calls, MOST_NAMED);
}
