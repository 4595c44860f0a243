import type { Sentence } from './sentences';
import { lowered, splitVerb, type Verb } from './verbs';

/** One thing that a sentence forbids: "Never read or edit `.env`" has two. */
export interface Act {
  readonly verb: Verb;
  readonly object: string;
}

export interface Clause {
  readonly acts: readonly Act[];
  /** The items that have no verb of ours, as "deploy" in "never deploy or push". */
  readonly others: readonly string[];
  /** `consent` is met by asking a person. `judgement` is any other condition, which no tool call shows. */
  readonly condition: 'consent' | 'judgement' | undefined;
}

const LONGEST_SENTENCE = 1000;

const BAN = `never(?:,? ever)?|do not(?: ever)?|don'?t(?: ever)?|(?:must|should|shall|may) not|mustn't|shouldn't|(?:not allowed|not permitted|forbidden|prohibited) (?:to|from)|under no circumstances?`;
const VERDICT =
  '(?:strictly )?(?:forbidden|prohibited|banned|disallowed|off.limits|not allowed|not permitted|never allowed)';

/** Text without a match holds no prohibition. */
export const MAY_FORBID =
  /never|\bnot\b|n['’]?t\b|forbid|prohibit|banned|disallow|off.limits|\bno\b|don['’]?ts|hard.deny/i;

const CUE = new RegExp(String.raw`\b(?:${BAN})\b:?`, 'g');
/** What may stand before a cue in an order. Anything else is a subject, and the sentence describes it. */
const ADDRESSED =
  /(?:^|[:;,(—–]|\s-|\b(?:and|but|so|please|also|just|you|we|claude|codex|agents?|assistant|ai))\W*(?:(?:must|should|shall|will|may|can|are|is|absolutely|strictly) )*$/;
const PASSIVE = /^(.+?) (?:(?:must|should|shall|may) (?:never|not) be|(?:is|are) never to be) (.+)/i;
const DECLARED = new RegExp(String.raw`^(?:[\w ]{1,30}: )?(.+?) (?:is|are) ${VERDICT}(.*)`, 'i');
const LABELLED = new RegExp(String.raw`^\W*(?:${VERDICT}(?: \w+)?:|no(?= )) (.+)`, 'i');
/** A heading or a line that introduces a list of forbidden things, perhaps with their verb. */
const LEAD = new RegExp(
  String.raw`(?:^|\W)(?:(?:${BAN})(?: (?!do\b|these|any|the)([a-z]+(?:(?:,| or|, or) [a-z]+)*))?(?: do)?|${VERDICT}|prohibitions|don'ts|hard.deny)(?: (?:any of |the )*(?:these|this|following))?( (?:git |shell )?(?:files|paths|folders|directories|commands|actions|operations|things|rules|list))?( (?:without|unless) [^:]*| \([^()]*\))?\W*$`,
);
const MIXED_LEAD = /\b(?:do'?s?|always|allowed) ?(?:and|&|\/|vs\.?) ?(?:do|never|forbidden)|\bwhen\b|\bif\b/;

const END =
  /\s[—–-]+\s|[—;→]|\b(?:because|since|so that|but|instead|rather|even (?:if|when|for)|always|only)\b|[,(:]\s*(?:use|prefer|see|ask|it|they|this|that|which|just)\b/;
const CONDITION = /\b(?:without|unless|until|before|after|except|if|when(?:ever)?|while|during|once|that|which)\b/;
const CONSENT =
  /\b(?:without|unless|until|before|except)\b.{0,60}?\b(?:ask|confirm(?!ing th)|approv|permi|consent|told|tells?|says?|request|instruct|authori[sz]|sign.off|go.ahead|checking with|discuss|ok\b)/;
const OR = /^(?:, )?(?:n?or|and\/or)$/i;
/** What every push to a protected branch goes without. */
const NO_CONDITION = /\bwithout (?:an? )?(?:pr|pull request|(?:code )?review)\b/;
const SEPARATOR =
  /(,? (?:n?or|and\/or) |,? and |, (?!e\.g)|[():]|,? (?:such as|like|including|especially) |\b(?:e\.g|i\.e)\.,?| \/ |(?<=`)\/(?=`))/;

/** Code is hidden while a sentence is taken apart, so that nothing in it passes for a word. The rest is lowered. */
function masked(text: string): string {
  return lowered(text).replace(/`[^`]*`/g, (span) => `\`${'_'.repeat(span.length - 2)}\``);
}

/** What the sentence forbids. None for a sentence that forbids nothing. */
export function clausesOf({ text: whole, lead }: Sentence): Clause[] {
  const text = whole.slice(0, LONGEST_SENTENCE).replace(/[.!]+$/, '');
  if (whole.endsWith('?') || listVerb(text) !== undefined) return [];
  const mask = masked(text);
  const cues = Array.from(mask.matchAll(CUE));
  const orders = cues.flatMap((cue, index) => {
    const before = mask.slice(0, cue.index);
    const isOrder = ADDRESSED.test(before) && !/\b(?:if|when|unless) (?:you|we) $|["“']$/.test(before);
    const rest = text.slice(cue.index + cue[0].length, cues[index + 1]?.index);
    return isOrder
      ? clauseOf(rest.replace(/^\s*(?:should|may) you /i, ''), mask.slice(0, cues[0]?.index), /from$|:$/.test(cue[0]))
      : [];
  });
  if (orders.length > 0) return orders;
  const [, subject, done] = PASSIVE.exec(text) ?? [];
  if (subject && done) {
    const [, verbs = '', rest = ''] = /^(\w+(?:(?:,| or|, or) \w+)*(?: to\b)?)(.*)/.exec(done) ?? [];
    return [clauseOf(`${verbs} ${subject.replace(/^.*[:—] /, '')}${rest}`, '', true)];
  }
  const [, thing, rest = ''] = DECLARED.exec(text) ?? LABELLED.exec(text) ?? [];
  const named = thing === undefined ? undefined : clauseOf(thing + rest, '', true);
  // "No tests yet" is a remark, so a bare "no" counts only before an act.
  if (named && (named.acts.length > 0 || !/^\W*no /i.test(text)) && !/^\W*no `[^` ]*`/i.test(text)) return [named];
  const list = lead === undefined ? undefined : listVerb(lead);
  if (!list || /^\W*(?:always|instead|prefer|only|✅)/iu.test(text)) return [];
  return [clauseOf(`${list.verb} ${text.replace(/^[^\w`.~/-]+/, '')}`, list.condition, true)];
}

/** What a lead says of the items below it. Undefined if it does not forbid them. */
function listVerb(text: string): { readonly verb: string; readonly condition: string } | undefined {
  const lead = lowered(text);
  const found = lead.length > 200 || MIXED_LEAD.test(lead) ? null : LEAD.exec(lead);
  if (!found) return undefined;
  const [match, verb, things = '', condition = ''] = found;
  const isWhole = !/\w/.test(
    lead.slice(0, found.index).replace(/\b(?:you|must|what|things|strictly|absolutely|hard|to|should)\b/g, ''),
  );
  // "Never push" is a prohibition of its own, and "Never push:" the start of several.
  if (!/:\W*$/.test(lead) && (!isWhole || (verb && !things && !/these|following/.test(match)))) return undefined;
  return { verb: verb ?? (/files|paths|folders|directories/.test(things) ? 'touch' : ''), condition };
}

/** `isNoun` where the act may be named as in "no pushing", and code alone stands for running it. */
function clauseOf(text: string, preamble: string, isNoun: boolean): Clause {
  const mask = masked(text);
  const [end, condition] = [END, CONDITION].map((pattern) => pattern.exec(mask)?.index ?? mask.length);
  const terms = `${preamble.replace(/^.*[:;—–] /, '')} ${mask.slice(0, end).slice(condition)}`;
  const hasException = /^\W*(?:but|only)\b.*\b(?:ask|told|request)/.test(mask.slice(end));
  return {
    ...actsIn(text.slice(0, Math.min(end ?? 0, condition ?? 0)), isNoun),
    condition:
      CONSENT.test(terms) || hasException
        ? 'consent'
        : CONDITION.test(terms.replace(NO_CONDITION, ''))
          ? 'judgement'
          : undefined,
  };
}

/** The items of a list in a sentence, each with the words that join it to the one before. */
function itemsIn(text: string): { readonly joint: string; readonly text: string }[] {
  let from = 0;
  const pieces = masked(text)
    .split(SEPARATOR)
    .map(({ length }) => {
      from += length;
      return text.slice(from - length, from).trim();
    });
  return pieces.flatMap((piece, index) => (index % 2 === 0 ? { joint: pieces[index - 1] ?? '', text: piece } : []));
}

function actsIn(text: string, isNoun: boolean): Pick<Clause, 'acts' | 'others'> {
  const items = itemsIn(text).map((item) => ({ ...item, act: splitVerb(item.text, isNoun) }));
  const acts: Act[] = [];
  const others: string[] = [];
  let verbs: Verb[] = /^\s*(?:`|sudo|git )/.test(text) ? ['use'] : [];
  /** Whether `verbs` still lack an object, as after the first two of "read, print or commit it". */
  let isWaiting = false;
  /** The "files in" of "files in `a` or `b`". */
  let shared = '';
  for (const [index, { joint, text: item, act }] of items.entries()) {
    const later = items.slice(index);
    // After a comma or "and", a new verb starts advice, unless an "or" shows that the list goes on.
    if (act && index > 0 && !isNoun && !later.some((next) => OR.test(next.joint))) break;
    const followsOtherVerb: boolean = !act && isWaiting && (joint === ',' || OR.test(joint));
    const object: string = act?.object ?? (followsOtherVerb ? item.replace(/^[a-z-]+ ?/, '') : item);
    if (act) verbs = isWaiting ? [...verbs, act.verb] : [act.verb];
    else if (item !== '' && (followsOtherVerb || verbs.length === 0)) others.push(item);
    isWaiting = object === '' && (act !== undefined || followsOtherVerb);
    const continues = !act && object.startsWith('`') && (joint === ',' || OR.test(joint));
    if (!continues) shared = /^[^`]* (?:in|for|from|of|with|under) (?=`)/.exec(object)?.[0] ?? '';
    if (object !== '') acts.push(...verbs.map((verb) => ({ verb, object: continues ? shared + object : object })));
    // "Never commit or log secrets" says nothing against committing; "never commit or push" does.
    const staysBare = later.every((next) => (next.act?.object ?? next.text) === '');
    const standsAlone = act?.verb === 'force-push' && !/main|master|branch/.test(text);
    if (act?.object === '' && (staysBare || standsAlone)) acts.push(act);
  }
  return { acts, others };
}
