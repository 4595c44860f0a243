import type { Change, Direction } from '../model/drift';
import type { PolicyEntry } from '../model/policy';
import { phrase } from './wording';

const NOUNS = { waiver: 'waiver', credit: 'credit', detection: 'detected credit' } as const;
const NEVER = '9999-12-31';

/** Each new waiver or credit is a weakening, even one that is not needed yet: it will hide the failure that comes. */
export function policyChanges(old: readonly PolicyEntry[] = [], next: readonly PolicyEntry[] = []): Change[] {
  const [before, after] = [byIdentity(old), byIdentity(next)];
  const removed = [...before].filter(([id]) => !after.has(id));
  return [
    ...[...after].flatMap(([id, entry]) => alteration(before.get(id), entry) ?? []),
    ...removed.map(([, entry]) => ({
      ...change(entry, 'removed', entry.state === 'expired' ? 'neutral' : 'stronger'),
      line: null,
    })),
  ];
}

/** The last of several waivers for one check is the one that counts. */
function byIdentity(entries: readonly PolicyEntry[]): Map<string, PolicyEntry> {
  const counts = ({ kind, state }: PolicyEntry): boolean =>
    kind === 'detection' ? state === 'applied' : state !== 'unknown';
  return new Map(entries.filter(counts).map((entry) => [`${entry.kind} ${entry.check}`, entry]));
}

function change({ kind, check, file, line }: PolicyEntry, what: string, direction: Direction): Change {
  return { summary: `${NOUNS[kind]} for ${check} ${what}`, direction, kind: 'policy', file, line };
}

function alteration(old: PolicyEntry | undefined, next: PolicyEntry): Change | undefined {
  const { kind, reason, expires, state } = next;
  if (!old) {
    const terms = `${expires ? `, until ${expires}` : ''}${reason ? `: ${phrase(reason)}` : ', with no reason given'}`;
    return change(next, `added${kind === 'waiver' ? terms : ''}`, 'weaker');
  }
  if (old.expires !== expires) {
    const direction = (expires ?? NEVER) > (old.expires ?? NEVER) ? 'weaker' : 'stronger';
    return change(next, expires ? `now lasts until ${expires}` : 'no longer expires', direction);
  }
  if (state === 'expired' && old.state !== 'expired') return change(next, `expired on ${expires}`, 'neutral');
  if (old.reason === reason) return undefined;
  return change(next, reason ? `has a new reason: ${phrase(reason)}` : 'no longer gives a reason', 'neutral');
}
