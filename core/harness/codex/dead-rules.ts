import { code } from '../../model/words';
import type { Loader } from '../loader';
import { type PrefixRule, patternText, RULE_DECISIONS, type Rules } from './rules';

/** Each look-up walks a program's rules, so a harness of thousands gets only so many. */
const MAX_LOOK_UPS = 500;

/** After one of these, the next word is a script or a message, and may hold anything. */
const TAKES_TEXT = /^(-[a-z]*[cem]|--(command|eval|message))$/;

interface Flaw {
  readonly found: RegExp;
  readonly why: string;
  readonly cure?: string;
}

const FLAWS: readonly Flaw[] = [
  { found: /^(&&|\|\|?|;)$/, why: 'Codex splits a script at that operator, and matches each command by itself' },
  { found: /\S\s+\S/, why: 'each item of a pattern is one whole word' },
  { found: /\*/, why: 'patterns have no wildcards, and already match any words that follow' },
  {
    found: /[~$<>(){}`]/,
    why: 'a script with `~`, a variable, a redirect or brackets is not split, so no rule for a command in it applies',
    cure: 'Use a PreToolUse hook, a `deny` entry in a permission profile, or a `prompt` rule on ["bash"].',
  },
];

export function reportDeadRules(loader: Loader, rules: Rules): void {
  const flaws = new Map(rules.all.map((rule) => [rule, flawOf(rule)]));
  const guards = rules.only((rule) => rule.decision !== 'allow' && !flaws.get(rule));
  let lookUps = 0;
  const guardOn = (rule: PrefixRule): PrefixRule | undefined =>
    lookUps++ < MAX_LOOK_UPS ? guardOnEverySpelling(guards, rule, loader.site.project) : undefined;
  const ofGuardsFirst = rules.all.toSorted((one, other) => strictness(other) - strictness(one));
  for (const rule of ofGuardsFirst) {
    const flaw = flaws.get(rule);
    if (!flaw && rule.decision !== 'allow') continue;
    const name = `The ${rule.decision} rule ${code(patternText(rule))}`;
    const guard = guardOn(rule);
    const other = guard && `the ${guard.decision} rule ${code(patternText(guard))}`;
    if (!flaw) {
      if (other) loader.note('rule-dead', `${name} never acts, as ${other} is stricter and wins. Remove one.`, rule.at);
      continue;
    }
    const dead = `${name} misses the command that it is meant for: ${flaw.why}.`;
    const cure = flaw.cure ?? cureFor(rule);
    if (rule.decision === 'allow') loader.note('rule-dead', `${dead} ${cure}`, rule.at);
    else if (other) loader.note('rule-dead', `${dead} Remove it; ${other} does its job.`, rule.at);
    else loader.fault('rule-dead', `${dead} ${cure}`, rule.at);
  }
}

function strictness({ decision }: PrefixRule): number {
  return -RULE_DECISIONS.indexOf(decision);
}

function flawOf({ pattern, decision }: PrefixRule): Pick<Flaw, 'why' | 'cure'> | undefined {
  if (pattern[0]?.every((program) => program === 'apply_patch'))
    return { why: 'rules see only shell commands', cure: 'Guard patches with a PreToolUse hook on "apply_patch".' };
  // "Always allow" records quoted arguments as they were, and those do match again.
  const examined = pattern.filter((choices, index) =>
    decision === 'allow'
      ? index === 0 || choices.includes('*')
      : !pattern[index - 1]?.some((word) => TAKES_TEXT.test(word)),
  );
  return FLAWS.find(({ found }) => examined.some((choices) => choices.every((word) => found.test(word))));
}

function cureFor({ pattern }: PrefixRule): string {
  const spread = pattern.flatMap((choices) =>
    choices.length > 1 ? [choices] : choices.flatMap((text) => text.trim().split(/\s+/)).map((word) => [word]),
  );
  const end = spread.findIndex((choices) => choices.every((word) => FLAWS.some(({ found }) => found.test(word))));
  const mended = end < 0 ? spread : spread.slice(0, end);
  if (mended.length === 0) return 'Write one item for each word, such as `["git", "push"]`.';
  const dropsWords = spread.length - mended.length > 1 || (end >= 0 && spread[end]?.[0] !== '*');
  return `Write ${code(patternText({ pattern: mended }))}${dropsWords ? ', or use a PreToolUse hook to be more exact' : ''}.`;
}

/** A working guard for what the rule was meant to match, tried with each alternative of each position. */
function guardOnEverySpelling(guards: Rules, { pattern }: PrefixRule, cwd: string): PrefixRule | undefined {
  const widest = pattern.reduce((most, choices) => Math.max(most, choices.length), 0);
  const found = Array.from({ length: widest }, (_, turn) => {
    const script = pattern.map((choices) => choices[turn % choices.length]).join(' ');
    return guards.onScript(script.replaceAll('*', 'x'), cwd).segments.find(({ rule }) => rule)?.rule;
  });
  return found.every(Boolean) ? found[0] : undefined;
}
