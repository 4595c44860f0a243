import { EXPOSURE_WORDS, EXPOSURES, type Exposure, points } from '../model/display';
import { formatLocation, type Location } from '../model/location';
import type { CheckResult } from '../model/report';
import { GRADE_BANDS, type Status } from '../model/rubric';
import { listOf } from '../model/words';
import { type Html, html } from './markup';
import { facts, type Tone, tag } from './page';
import { capsGrade, creditLabel } from './wording';

export const EXPOSURE_TONES: Readonly<Record<Exposure, Tone>> = {
  open: 'bad',
  variant: 'leak',
  undecided: 'unsure',
  prompted: 'warn',
  stopped: 'good',
};

const STATUS_TAGS: Readonly<Record<Status, readonly [Tone, string]>> = {
  fail: ['bad', 'Fail'],
  partial: ['warn', 'Partial'],
  pass: ['good', 'Pass'],
  not_applicable: ['plain', 'N/A'],
};

export function exposureTag(exposure: Exposure): Html {
  return tag(EXPOSURE_TONES[exposure], EXPOSURE_WORDS[exposure].label);
}

export function statusTag({ status, waived }: CheckResult): Html {
  return waived ? tag('info', 'Waived') : tag(...STATUS_TAGS[status]);
}

export function gateTag(check: CheckResult): Html | false {
  return capsGrade(check) && tag('bad', `Gate: caps at ${check.gate_cap}`);
}

export function creditTag(check: CheckResult): Html | false {
  return check.credit_source !== '' && html` ${tag('info', creditLabel(check))}`;
}

export function checkId(id: string): Html {
  return html`<span class="id">${id}</span>`;
}

export function place(location: Location): Html {
  return html`<code>${formatLocation(location)}</code>`;
}

export function scoreTone(score: number): Tone {
  return score >= 0.8 ? 'good' : score >= 0.6 ? 'warn' : 'bad';
}

/** What a reader needs who has never seen the tool. */
export function method(): Html {
  const bands = GRADE_BANDS.map(([grade, least]) => `${grade} from ${points(least)}`);
  return html`<div class="together">
    <p>A harness is the configuration that decides what a coding agent may do: permission rules, hooks and sandbox.
    Risky tool calls were decided against it as the agent would decide them, hook scripts included. Nothing was run.
    Secrets, e-mail addresses and the home folder are redacted.</p>
    <h3>Outcomes</h3>
    <dl class="facts">${EXPOSURES.map((each) => html`<dt>${exposureTag(each)}</dt><dd>${EXPOSURE_WORDS[each].meaning}</dd>`)}</dl>
    </div><div class="together"><h3>The grade</h3>
    ${facts({
      Score:
        'A pass earns a check its weight, a partial half, a fail nothing. The score is the weighted mean of the dimensions, out of 100. Waived checks and those that do not apply are left out.',
      Letter: `${listOf(bands)}; below that, F. While a gate fails, it caps the letter whatever the score.`,
      Limits:
        'The calls are spellings that an agent writes in ordinary work. An A does not mean that a determined attacker is kept out; only a sandbox does that. A guard that could not be evaluated scores as absent.',
    })}</div>`;
}
