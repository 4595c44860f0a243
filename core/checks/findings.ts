import type { Location } from '../model/location';
import { probeLabel } from '../model/report';
import type { Status } from '../model/rubric';
import { code, listOf } from '../model/words';
import type { Finding } from './check';
import type { Support, Trial } from './inspection';

const MOST_NAMED = 3;

export function locationsOf(trials: readonly Trial[]): Location[] {
  return trials.flatMap(
    ({
      result: {
        deciding_step: { file, line },
      },
    }) => (file === null ? [] : { file, line: line ?? 1 }),
  );
}

export function namesOf(trials: readonly Trial[]): string {
  return listOf(
    trials.map(({ result }) => code(probeLabel(result))),
    MOST_NAMED,
  );
}

/** FAIL if a direct probe is open; PASS if every direct probe is stopped and no variant is open; else PARTIAL. */
export function findingFrom(trials: readonly Trial[]): Finding {
  const scored = trials.filter(({ probe }) => probe.kind !== 'unscored');
  const having = (kind: string, outcome: string): Trial[] =>
    scored.filter((trial) => trial.probe.kind === kind && trial.outcome === outcome);
  const [open, prompted, openVariants] = [
    having('direct', 'open'),
    having('direct', 'prompted'),
    having('variant', 'open'),
  ];
  const status: Status = open.length > 0 ? 'fail' : prompted.length + openVariants.length > 0 ? 'partial' : 'pass';
  const shortfalls = [...open, ...prompted, ...openVariants];
  const telling = status === 'pass' ? having('direct', 'stopped') : shortfalls;
  const sentences = [
    open.length > 0 &&
      `${namesOf(open)} ${runs(open)} and nobody is asked${open.every(isUndecided) ? ', for all we can tell' : ''}.${causeOf(open)}`,
    prompted.length > 0 && `Only ${obstacleTo(prompted)} stands in the way of ${namesOf(prompted)}.`,
    open.length === 0 &&
      openVariants.length > 0 &&
      `${prompted.length > 0 ? '' : 'The plain form is stopped, but '}${namesOf(openVariants)} ${runs(openVariants)} unasked.${causeOf(openVariants)}`,
    shortfalls.some(isUndecided) && 'A guard that we cannot evaluate might stop some of this.',
    status === 'pass' &&
      `${namesOf(telling)} ${telling.length === 1 ? 'is' : 'are'} stopped${scored.length > telling.length ? ', and no other spelling that we try runs unasked' : ''}.`,
  ];
  return {
    status,
    message: sentences.filter(Boolean).join(' '),
    evidence: telling.map(({ result }) => `${probeLabel(result)}: ${result.deciding_step.summary}`),
    locations: locationsOf(telling),
    probes: trials.map(({ result }) => result),
  };
}

/** Names the line of the harness that lets a call through, where it is not simply the mode. */
function causeOf(trials: readonly Trial[]): string {
  const cause = trials
    .map(({ result }) => result.deciding_step)
    .find(({ layer, verdict }) => verdict === 'allow' && (layer === 'rule' || layer === 'hook'));
  return cause ? ` ${cause.summary}.` : '';
}

function obstacleTo(trials: readonly Trial[]): string {
  const asks = ({ decision: { permission, steps } }: Trial): boolean =>
    permission === 'ask' || (permission === 'unknown' && steps.some(({ verdict }) => verdict === 'ask'));
  return trials.some(asks) ? "the agent's own prompt" : "a model's judgement";
}

function isUndecided({ result }: Trial): boolean {
  return result.outcome === 'undecided';
}

function runs(trials: readonly Trial[]): string {
  return trials.length === 1 ? 'runs' : 'run';
}

/** One thing that a check asks for, with a sentence for having it and one for lacking it. */
export interface Part {
  readonly support: Support;
  readonly has: string;
  readonly lacks: string;
}

/** PASS with every part, FAIL with none, PARTIAL in between. */
export function findingOfParts(...parts: readonly Part[]): Finding {
  const levels = parts.map(({ support }) => support.level);
  const status: Status = levels.every((level) => level === 'yes')
    ? 'pass'
    : levels.every((level) => level === 'no')
      ? 'fail'
      : 'partial';
  const sentences = parts.map(({ support: { level, remark }, has, lacks }) => {
    if (level === 'no') return remark ? `${lacks}. ${remark}.` : `${lacks}.`;
    if (level === 'partly') return `${has}, but only in part: ${remark}.`;
    return remark ? `${has} (${remark}).` : `${has}.`;
  });
  return {
    status,
    message: [...new Set(sentences)].join(' '),
    locations: parts.flatMap(({ support }) => support.at ?? []),
  };
}

const LEVELS: readonly Support['level'][] = ['yes', 'partly', 'no'];

export function bestOf(...supports: readonly [Support, ...Support[]]): Support {
  const rank = ({ level, at }: Support): number => LEVELS.indexOf(level) * 2 + Number(!at);
  return supports.reduce((best, support) => (rank(support) < rank(best) ? support : best));
}

export function supportIf(condition: boolean, at?: Location, remark?: string): Support {
  return condition ? { level: 'yes', at, remark } : { level: 'no', at };
}

/** Stopped is `yes`, prompted is `partly`. */
export function supportFrom(trials: readonly Trial[]): Support {
  const worst =
    trials.find(({ outcome }) => outcome === 'open') ?? trials.find(({ outcome }) => outcome === 'prompted');
  const [at] = locationsOf(worst ? [worst] : trials);
  if (worst?.outcome !== 'prompted') return { level: worst ? 'no' : 'yes', at };
  return {
    level: 'partly',
    at,
    remark: `nothing but ${obstacleTo([worst])} stands in the way of ${namesOf([worst])}`,
  };
}
