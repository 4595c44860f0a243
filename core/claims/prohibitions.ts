import { memoize } from '../model/memo';
import type { Ban } from './bans';
import { type Clause, clausesOf, MAY_FORBID } from './clauses';
import { bansFor } from './meanings';
import { sentencesIn } from './sentences';

/** A sentence that forbids something. */
export interface Prohibition {
  readonly line: number;
  readonly text: string;
  /** None for a matter of style, or one that hangs on a condition. */
  readonly bans: readonly Ban[];
  /** Beside `bans`, the things that it names and that no ban stands for. */
  readonly unprobed: readonly string[];
  readonly condition: Clause['condition'];
}

export const prohibitionsIn: (markdown: string) => readonly Prohibition[] = memoize((markdown) => {
  if (!MAY_FORBID.test(markdown)) return [];
  return sentencesIn(markdown).flatMap((sentence) => {
    const { line, text, lead = '' } = sentence;
    const clauses = MAY_FORBID.test(text) || MAY_FORBID.test(lead) ? clausesOf(sentence) : [];
    if (clauses.length === 0) return [];
    const acts = clauses.flatMap(({ acts, condition }) =>
      acts.map((act) => ({ ...act, condition, bans: bansFor(act) })),
    );
    const meant = acts.filter(({ bans }) => bans.length > 0);
    const probed = meant.filter(({ condition }) => condition !== 'judgement');
    const isAbsolute = probed.some(({ condition }) => condition === undefined);
    const left = acts
      .filter((act) => !probed.includes(act))
      // Of "read or upload `.env`", it is the upload that has no probe, and not the file.
      .map(({ verb, object }) =>
        object && !probed.some((act) => act.object === object) ? object : `${verb} ${object}`.trim(),
      )
      .concat(clauses.flatMap(({ others }) => others));
    return {
      line,
      text,
      bans: probed.flatMap(({ bans }) => bans),
      unprobed: probed.length > 0 ? [...new Set(left)] : [],
      condition: isAbsolute ? undefined : (probed[0] ?? meant[0])?.condition,
    };
  });
});
