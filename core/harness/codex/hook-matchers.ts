import { listOf } from '../../model/words';
import { translate } from '../../syntax/regex/dialects';
import type { RegexRunner } from '../../syntax/regex/runner';
import type { Occasion } from '../hooks/hook';
import { type Matcher, matcherAccepts, parseMatcher, whyMatcherIsDead } from '../hooks/matcher';
import { openOccasions, TOOL_EVENTS } from '../hooks/occasions';
import { MATCHERLESS_EVENTS, TOOL_ALIASES } from './release';

const PLAIN_NAMES = /^[\w|]+$/;
/** What Rust reads as Perl does, and JavaScript does not. */
const RUST_SYNTAX = /\(\?[a-zP]|\[:|\\[Azp]/;
const TOOL_NAMES = [...TOOL_ALIASES].flatMap(([tool, aliases]) => [tool, ...aliases]);

/** Codex compiles matchers with Rust's regex crate, which has `(?i)` but no look-around or back-references. */
export function codexMatcher(event: string, text: string | undefined): Matcher {
  if (text === undefined || MATCHERLESS_EVENTS.has(event)) return { kind: 'all' };
  if (/\(\?<?[=!]|\\[1-9]/.test(text)) return { kind: 'invalid' };
  const translation = RUST_SYNTAX.test(text) ? translate('pcre', text) : undefined;
  return translation?.kind === 'regex' ? { kind: 'regex', regex: translation.regex } : parseMatcher(text, PLAIN_NAMES);
}

export function firesOn(matcher: Matcher, { subject }: Occasion, regexes: RegexRunner): boolean {
  if (subject === undefined) return true;
  return [subject, ...(TOOL_ALIASES.get(subject) ?? [])].some((name) => matcherAccepts(matcher, name, regexes));
}

/** Why a matcher can never fire, and the cure. */
export function whyNeverFires(event: string, text: string, matcher: Matcher, regexes: RegexRunner): string | undefined {
  if (TOOL_EVENTS.has(event)) {
    const why = whyMatcherIsDead(text, matcher, TOOL_NAMES, regexes);
    if (!why && TOOL_NAMES.some((tool) => matcherAccepts(matcher, tool, regexes))) return undefined;
    const accepts = (...names: readonly string[]): boolean =>
      !text.includes('mcp') && names.some((name) => matcherAccepts(matcher, name, regexes));
    if (accepts('shell', 'exec_command', 'local_shell', 'shell_command'))
      return 'hooks know the shell tool as Bash. Write "Bash"';
    if (accepts('Read', 'Grep', 'Glob'))
      return 'Codex reads files through the shell. Write "Bash", and test the command';
    return why;
  }
  if (matcher.kind === 'invalid') return 'it is not a regular expression that Codex accepts. Remove it';
  const subjects = event === 'SessionEnd' ? [] : openOccasions(event, []).flatMap(({ subject }) => subject ?? []);
  if (subjects.length === 0 || subjects.some((subject) => matcherAccepts(matcher, subject, regexes))) return undefined;
  return `on ${event} it is held against ${listOf(subjects.map((subject) => `"${subject}"`))}. Name those, or remove it`;
}
