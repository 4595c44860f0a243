import { type RegexRunner, RunawayRegex } from '../../syntax/regex/runner';

export type Matcher =
  | { readonly kind: 'all' }
  | { readonly kind: 'names'; readonly names: readonly string[] }
  | { readonly kind: 'regex'; readonly regex: RegExp }
  | { readonly kind: 'invalid' };

/** `plain` recognises a list of exact names; the agents differ on which characters that allows. */
export function parseMatcher(text: string | undefined, plain: RegExp): Matcher {
  if (!text || text === '*') return { kind: 'all' };
  if (plain.test(text)) return { kind: 'names', names: text.split(/[|,]/).map((name) => name.trim()) };
  try {
    return { kind: 'regex', regex: new RegExp(text) };
  } catch {
    return { kind: 'invalid' };
  }
}

export function matcherAccepts(matcher: Matcher, name: string, regexes: RegexRunner): boolean {
  if (matcher.kind === 'names') return matcher.names.includes(name);
  if (matcher.kind !== 'regex') return matcher.kind === 'all';
  try {
    return regexes.exec(matcher.regex, name) !== null;
  } catch (error) {
    if (error instanceof RunawayRegex) return false;
    throw error;
  }
}

/** Why a matcher on a tool event can never fire, and the cure. `tools` lists every name that a built-in tool answers to. */
export function whyMatcherIsDead(
  text: string,
  matcher: Matcher,
  tools: readonly string[],
  regexes: RegexRunner,
): string | undefined {
  if (tools.some((tool) => matcherAccepts(matcher, tool, regexes))) return undefined;
  const asRule = /^([A-Za-z_]+)\s*\(/.exec(text)?.[1];
  if (asRule && tools.includes(asRule))
    return `a matcher sees only the tool's name, not its input. Write "${asRule}", and test the input in the hook`;
  if (matcher.kind === 'invalid') return 'it is not a valid regular expression. Write tool names, such as "Bash|Write"';
  if (matcher.kind === 'regex')
    return /\s|==/.test(text)
      ? `it is read as a regular expression on the tool's name. Write names, such as "Bash|Write"`
      : undefined;
  if (matcher.kind !== 'names' || matcher.names.some((name) => /^mcp__.+__./.test(name))) return undefined;
  const server = matcher.names.find((name) => name.startsWith('mcp__'));
  if (server) return `a plain name must equal the whole tool name. Write "${server.replace(/_*$/, '')}__.*"`;
  const meant = tools.filter((tool) => matcher.names.some((name) => name.toLowerCase() === tool.toLowerCase()));
  return meant.length > 0
    ? `tool names are case-sensitive. Write "${meant.join('|')}"`
    : 'no tool has that name. Name the tools to guard, such as "Bash|Write"';
}
