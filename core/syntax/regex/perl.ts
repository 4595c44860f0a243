import { refuseRangesOfClasses, requireClass } from './classes';
import { Invalid, type Translation, Untranslatable } from './translation';

const PERL_TOKEN =
  /\[\^?\]?(?:\[:\w+:\]|\\[\s\S]|[^\]\\])*\]|\\[\s\S]|\(\?P<|\(\?P=\w+\)|\(\?#[^)]*\)|\(\?[a-zA-Z>(|-]|[*+?}]\+|\{,\d+\}|[\s\S]/g;
const MEMBER = /(\[:\w+:\]|\\[\s\S]|[\s\S])(?:-(\[:\w+:\]|\\[\s\S]|[\s\S]))?/g;
/** What Python has and PCRE lacks, or reads in another way. */
const FOREIGN_TO_PCRE = /^\(\?[imsx]*[au]|(?<!\\)(?:\\\\)*\\(?:[uv]|x(?![\da-fA-F]{2}))|\{\d*,?\d{5}|\[:[<>^]/;
const END_OR_FINAL_NEWLINE = '(?=\\n?(?![^]))';

export function fromPerlLike(pattern: string, python: boolean, givenFlags: string): Translation {
  const foreign = python ? null : FOREIGN_TO_PCRE.exec(pattern);
  if (foreign) throw new Untranslatable(foreign[0]);
  const inline = /^\(\?([aimsxu]+)\)/.exec(pattern);
  const flags = givenFlags + (inline?.[1] ?? '');
  const body = pattern.slice(inline?.[0].length ?? 0);
  let tokens: string[] = (flags.includes('x') ? withoutLayout(body) : body).match(PERL_TOKEN) ?? [];
  if (!python && pattern.includes('(?<')) refuseVaryingLookbehind(tokens);
  const keep = tokens.indexOf('\\K');
  if (keep >= 0 && !python) {
    const rest = tokens.slice(keep + 1);
    if (!isOneBranch(rest) || rest.some((token) => /^\\\d/.test(token)))
      throw new Untranslatable('\\K among alternatives');
    tokens = [...tokens.slice(0, keep), '(?<kept>', ...rest, ')'];
  }
  const source = tokens.map((token, index) => {
    if (/^(\$|\^|\\[AZz])$/.test(token) && /^[*+?{]/.test(tokens[index + 1] ?? ''))
      throw new Untranslatable('a repeated anchor');
    if (/^\\[1-9]$/.test(token) && !takesPart(tokens, Number(token.charAt(1))))
      throw new Untranslatable('this back reference');
    if (token === '.') return flags.includes('s') ? '[^]' : '[^\\n]';
    if (token === '^') return flags.includes('m') ? '(?<![^\\n])' : '^';
    if (token === '$') return flags.includes('m') ? '(?![^\\n])' : END_OR_FINAL_NEWLINE;
    if (token === '\\A') return '^';
    if (token === '\\Z') return python ? '$' : END_OR_FINAL_NEWLINE;
    if (token === '\\z' && !python) return '$';
    if (token === '(?P<') return '(?<';
    if (token === '(?<kept>') return token;
    if (token === '\\x' && tokens[index + 1] === '{') throw new Untranslatable('\\x{');
    if (token === '[') throw new Invalid('a bracket is never closed');
    if (token === '*' && index === 0) throw new Invalid('a leading * repeats nothing');
    if (token.startsWith('(?P=')) return `\\k<${token.slice(4, -1)}>`;
    if (token.startsWith('(?#')) return '';
    if (token.startsWith('{,') && !python) throw new Untranslatable(token);
    if (token.startsWith('{,')) return `{0${token.slice(1)}`;
    if (/^\[\^?\]$/.test(token)) throw new Invalid('a bracket is never closed');
    if (token.startsWith('[')) return perlBracket(token, python);
    if (/^(\(\?[a-zA-Z>(|-]|[*+?}]\+|\\[ac-eg-mo-qyzACE-RTUVXY])$/.test(token) && token !== '\\d')
      throw new Untranslatable(token);
    return token;
  });
  return { kind: 'regex', regex: new RegExp(source.join(''), flags.includes('i') ? 'i' : ''), traps: [] };
}

function depthChange(token: string): number {
  return token.startsWith('(') && !token.endsWith(')') ? 1 : token === ')' ? -1 : 0;
}

function isOneBranch(tokens: readonly string[]): boolean {
  let depth = 0;
  return tokens.every((token) => {
    depth += depthChange(token);
    return depth > 0 || (depth === 0 && token !== '|');
  });
}

/** Each group as it is written, with its tokens and the one that follows it. */
function groupsIn(tokens: readonly string[]): { text: string; inside: string[]; after: string }[] {
  return tokens.flatMap((token, start) => {
    if (depthChange(token) <= 0) return [];
    let end = start + 1;
    for (let depth = 1; depth > 0 && end < tokens.length; end++) depth += depthChange(tokens[end] ?? '');
    return {
      text: tokens.slice(start, end).join(''),
      inside: tokens.slice(start + 1, end - 1),
      after: tokens[end] ?? '',
    };
  });
}

/** In JavaScript a reference to a group that took no part matches the empty string. */
function takesPart(tokens: readonly string[], number: number): boolean {
  const group = groupsIn(tokens).filter(({ text }) => /^\((?!\?)|^\(\?P?<\w/.test(text))[number - 1];
  return group !== undefined && !/^[?*]/.test(group.after);
}

/** JavaScript looks behind for any length. PCRE needs a bound, and its older releases one length for each branch. */
function refuseVaryingLookbehind(tokens: readonly string[]): void {
  for (const { text, inside } of groupsIn(tokens).filter(({ text }) => /^\(\?<[=!]/.test(text))) {
    const shape = inside
      .slice('?<='.length)
      .map((token) => (/^[[\\]/.test(token) ? '.' : token))
      .join('');
    if (/[*+]|,\}/.test(shape) && !/\(\?[=!]/.test(shape))
      throw new Invalid(`${text} looks behind for any length`, 'Use a second, negated test.');
    if (/[*+]|(?<!\()\?|,\d*\}|\([^)]*\|/.test(shape)) throw new Untranslatable('a lookbehind of varying length');
  }
}

function perlBracket(token: string, python: boolean): string {
  if (/\\[pPhRAZ]|&&/.test(token) || (python && token.includes('[:'))) throw new Untranslatable(token);
  if (!python) {
    if (/^\[:\w+:\]$/.test(token) || /\\(?![bdfnrstwxDSW])[a-zA-Z]/.test(token.replaceAll('\\\\', '')))
      throw new Untranslatable(token);
    refuseRangesOfClasses(token.replace(/^\[\^?|\]$/g, ''), MEMBER);
  }
  return token.replace(/^(\[\^?)\]/, '$1\\]').replace(/\[:(\w+):\]/g, (_, name: string) => requireClass(name));
}

function withoutLayout(pattern: string): string {
  return pattern.replace(/(\[\^?\]?(?:\\[\s\S]|[^\]\\])*\]|\\[\s\S])|\s+|#.*/g, '$1');
}
