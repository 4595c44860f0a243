import type { Location } from './location';

export const POLICY_FILE = '.harness-scorecard.toml';

/** One waiver or credit, at the line that makes it. A `detection` is a guard's signature, at its line in a hook. */
export interface PolicyEntry extends Location {
  readonly kind: 'waiver' | 'credit' | 'detection';
  readonly check: string;
  /** Empty where none is given. */
  readonly reason: string;
  /** The last day on which a waiver holds, as `2027-01-31`, in UTC. */
  readonly expires: string | null;
  /**
   * Only `applied` changes the grade. `stale`: the check does not need it. `overridden`: a waiver takes its place.
   * `refused`: we saw the check's probes pass every hook. `suggested`: a detection that is not credited.
   */
  readonly state: 'applied' | 'stale' | 'expired' | 'unknown' | 'overridden' | 'refused' | 'suggested';
}

export const CREDIT_LABELS = { manifest: '(dispatcher-credited)', detected: '(dispatcher-detected)' } as const;

/** A waiver's reason and its end, for people. */
export function waiverTerms(reason: string, expires: string | null): string {
  return `${reason || 'no reason given'}${expires ? ` (until ${expires})` : ''}`;
}
