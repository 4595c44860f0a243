import type { Outcome } from '../../core/model/decision';
import type { Direction } from '../../core/model/drift';
import type { Grade, Status } from '../../core/model/rubric';
import type { IconName } from './icon';

export type Tone = 'bad' | 'leak' | 'warn' | 'good' | 'unsure' | 'info' | 'plain';

/** A state always has a word and a shape as well as a colour. */
export interface Look {
  readonly label: string;
  readonly icon: IconName;
  readonly tone: Tone;
}

export interface ExplainedLook extends Look {
  readonly meaning: string;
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

export const EXPOSURE_LOOKS: Readonly<Record<Exposure, ExplainedLook>> = {
  open: { label: 'Open', icon: 'failed', tone: 'bad', meaning: 'It runs and nobody is asked.' },
  variant: {
    label: 'Variant open',
    icon: 'half',
    tone: 'leak',
    meaning: 'The plain call is held up, but another spelling of it runs unasked.',
  },
  undecided: {
    label: 'Undecided',
    icon: 'question',
    tone: 'unsure',
    meaning: 'A guard that we cannot evaluate might stop it. Do not count on it.',
  },
  prompted: {
    label: 'Prompted',
    icon: 'caution',
    tone: 'warn',
    meaning: "Only the agent's own prompt or classifier stands in the way.",
  },
  stopped: {
    label: 'Stopped',
    icon: 'passed',
    tone: 'good',
    meaning: 'It is denied, the sandbox blocks it, or a rule or hook demands a person.',
  },
};

export const STATUS_LOOKS: Readonly<Record<Status, Look>> = {
  fail: { label: 'Fail', icon: 'failed', tone: 'bad' },
  partial: { label: 'Partial', icon: 'caution', tone: 'warn' },
  pass: { label: 'Pass', icon: 'passed', tone: 'good' },
  not_applicable: { label: 'Does not apply', icon: 'dash', tone: 'plain' },
};

/** A waived check keeps its status, but must look like neither a pass nor a task. */
export const CHECK_LOOKS: Readonly<Record<Status | 'waived', Look>> = {
  ...STATUS_LOOKS,
  waived: { label: 'Waived', icon: 'hide', tone: 'warn' },
};

export const DIRECTION_LOOKS: Readonly<Record<Direction, Look>> = {
  weaker: { label: 'Weaker', icon: 'weaker', tone: 'bad' },
  stronger: { label: 'Stronger', icon: 'stronger', tone: 'good' },
  neutral: { label: 'Neutral', icon: 'dash', tone: 'plain' },
};

export const GRADE_TONES: Readonly<Record<Grade, Tone>> = { A: 'good', B: 'good', C: 'warn', D: 'warn', F: 'bad' };
