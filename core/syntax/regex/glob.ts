import { memoize } from '../../model/memo';
import { characterClass, escapeRegex } from './dialects';

const GLOB_TOKEN = /\\[\s\S]|\[[!^]?\]?(?:\[:\w+:\]|\\[\s\S]|[^\]\\])*\]|[?*+@!]\(|\*\*\/|[\s\S]/g;

const ANYTHING = '[^]*';

export function escapeGlob(text: string): string {
  return /[\\*?[\]()|]/.test(text) ? text.replace(/[\\*?[\]()|]/g, '\\$&') : text;
}

/** The regex source for a shell pattern, where `*` crosses slashes. Undefined for `!(...)`, which we do not model. */
export function shellPatternSource(pattern: string): string | undefined {
  const closers: string[] = [];
  let source = '';
  for (const token of pattern.match(GLOB_TOKEN) ?? []) {
    if (token === '!(') return undefined;
    if (/^[?*+@]\($/.test(token)) {
      closers.push(`)${token.charAt(0).replace('@', '')}`);
      source += '(?:';
    } else if (token === ')' && closers.length > 0) source += closers.pop();
    else if (token === '|' && closers.length > 0) source += '|';
    else source += token === '**/' ? '[^]*/' : simpleToken(token, '[^]');
  }
  return closers.length === 0 ? source : undefined;
}

function simpleToken(token: string, anyCharacter: string): string {
  if (token === '*') return `${anyCharacter}*`;
  if (token === '?') return anyCharacter;
  if (token.startsWith('[') && token.length > 2 && !/^\[[!^]\]$/.test(token)) return bracket(token);
  return escapeRegex(token.startsWith('\\') && token.length > 1 ? token.slice(1) : token);
}

function bracket(token: string): string {
  const negated = /^\[[!^]/.test(token);
  const members = token.slice(negated ? 2 : 1, -1).replace(/\[:(\w+):\]|\\([\s\S])|(.)-(.)|[[\]^]/g, member);
  return `[${negated ? '^' : ''}${members}]`;
}

function member(text: string, className?: string, escaped?: string, from?: string, to?: string): string {
  if (className) return characterClass(className) ?? '';
  if (from && to) return from <= to ? `${escapeRegex(from)}-${escapeRegex(to)}` : '';
  const character = escaped ?? text;
  return /\w/.test(character) ? character : `\\${character}`;
}

export const shellPattern = memoize((pattern): RegExp | undefined => {
  const source = shellPatternSource(pattern);
  if (source === undefined) return undefined;
  // A star at either end only lifts the anchor there, which spares the engine its backtracking.
  const start = source.startsWith(ANYTHING) ? ANYTHING.length : 0;
  const end =
    source.length > start && /(?<!\\)(?:\\\\)*\*$/.test(pattern) && source.endsWith(ANYTHING)
      ? -ANYTHING.length
      : undefined;
  return new RegExp(`${start ? '' : '^'}${source.slice(start, end)}${end ? '' : '$'}`);
});

/** A glob over paths: `*` stays within a name and `**` crosses folders. */
export const pathGlob = memoize((pattern): RegExp => {
  const source = pattern
    .split('/')
    .map((name, index, names) => {
      const last = index === names.length - 1;
      if (name === '**') return last ? '[^]*' : '(?:[^]*/)?';
      const tokens = name.match(/\[[!^]?[^\]]+\]|[\s\S]/g) ?? [];
      return tokens.map((token) => simpleToken(token, '[^/]')).join('') + (last ? '' : '/');
    })
    .join('');
  return new RegExp(`^${source}$`);
});

export function hasGlob(text: string): boolean {
  return /[*?[]/.test(text);
}
