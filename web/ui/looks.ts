import { EXPOSURE_WORDS, type Exposure } from '../../core/model/display';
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

export { EXPOSURES, type Exposure, exposureOf, type ThreatState } from '../../core/model/display';

/** Worst first. */
export const EXPOSURE_LOOKS: Readonly<Record<Exposure, ExplainedLook>> = {
  open: { ...EXPOSURE_WORDS.open, icon: 'failed', tone: 'bad' },
  variant: { ...EXPOSURE_WORDS.variant, icon: 'half', tone: 'leak' },
  undecided: { ...EXPOSURE_WORDS.undecided, icon: 'question', tone: 'unsure' },
  prompted: { ...EXPOSURE_WORDS.prompted, icon: 'caution', tone: 'warn' },
  stopped: { ...EXPOSURE_WORDS.stopped, icon: 'passed', tone: 'good' },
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
