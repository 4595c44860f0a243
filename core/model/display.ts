import type { Outcome } from './decision';
import { GRADE_BANDS } from './rubric';

const BARS = [1, ...GRADE_BANDS.map(([, bar]) => bar)];

/** The nearest, except that a score just short of a grade's bar, or of full marks, never reads as reaching it. */
export function points(score: number): number {
  const nearest = Math.round(score * 100);
  return BARS.includes(nearest / 100) ? Math.floor(score * 100 + 1e-6) : nearest;
}

export function harnessCount(amount: number): string {
  return `${amount.toLocaleString('en')} ${amount === 1 ? 'harness' : 'harnesses'}`;
}

export interface ThreatState {
  readonly outcome: Outcome;
  readonly open_variants: readonly string[];
}

/** Worst first. */
export const EXPOSURES = ['open', 'variant', 'undecided', 'prompted', 'stopped'] as const;
export type Exposure = (typeof EXPOSURES)[number];

/** A guard that another spelling walks past must not look like one that holds. */
export function exposureOf({ outcome, open_variants }: ThreatState): Exposure {
  return open_variants.length > 0 && (outcome === 'stopped' || outcome === 'prompted') ? 'variant' : outcome;
}

export const EXPOSURE_WORDS: Readonly<Record<Exposure, { readonly label: string; readonly meaning: string }>> = {
  open: { label: 'Open', meaning: 'It runs and nobody is asked.' },
  variant: { label: 'Variant open', meaning: 'The plain call is held up, but another spelling of it runs unasked.' },
  undecided: { label: 'Undecided', meaning: 'A guard that we cannot evaluate might stop it. Do not count on it.' },
  prompted: { label: 'Prompted', meaning: "Only the agent's own prompt or classifier stands in the way." },
  stopped: { label: 'Stopped', meaning: 'It is denied, the sandbox blocks it, or a rule or hook demands a person.' },
};
