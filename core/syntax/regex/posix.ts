import { HYPHEN_LAST, refuseRangesOfClasses, requireClass } from './classes';
import { escapeRegex, Invalid, type Translation, Untranslatable } from './translation';

/** In a POSIX bracket a backslash is an ordinary member. */
export const POSIX_TOKEN = /\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\[\s\S]|[\s\S]/g;
const MEMBER = /(\[:\w+:\]|[\s\S])(?:-(\[:\w+:\]|[\s\S]))?/g;
const MOST_REPEATS = 32_767;
const GNU_ESCAPES: Readonly<Record<string, string>> = {
  '\\<': '\\b(?=\\w)',
  '\\>': '\\b(?<=\\w)',
  '\\`': '^',
  "\\'": '$',
};

function posixBracket(token: string, traps: string[]): string {
  if (/^\[\^?:\w+:\]$/.test(token)) throw new Invalid(`${token} is not a class`, 'Add a second pair of brackets.');
  if (/^\[\^?\]$/.test(token)) throw new Invalid('a bracket is never closed');
  if (/\[[.=]/.test(token.slice(1))) throw new Untranslatable('a collating element');
  if (/\[:(?!\w+:\])/.test(token.slice(1))) throw new Untranslatable('a class that is never closed');
  if (token.includes('[:word:]')) throw new Invalid('[:word:] is not a POSIX class', 'Write [[:alnum:]_].');
  if (token.includes('-')) refuseStrayHyphens(token.replace(/^\[\^?|\]$/g, ''));
  if (/\\[swd]/.test(token.replaceAll('\\\\', '')))
    traps.push(`inside ${token} a backslash is just a backslash; write [[:space:]] and the like`);
  const members = token
    .slice(1, -1)
    .replace(/\[:(\w+):\]|[\\[\]]/g, (text, name?: string) => (name ? requireClass(name) : `\\${text}`));
  return `[${members}]`;
}

function refuseStrayHyphens(members: string): void {
  refuseRangesOfClasses(members, MEMBER);
  for (const { 1: from, index } of members.matchAll(MEMBER))
    if (from === '-' && index > 0 && index < members.length - 1) throw new Invalid('a - follows a range', HYPHEN_LAST);
}

/** GNU's reading, since that is what guards are written against. */
export function fromPosix(pattern: string, extended: boolean, flags: string): Translation {
  const tokens: readonly string[] = pattern.match(POSIX_TOKEN) ?? [];
  const operator = (symbol: string): string => (extended ? symbol : `\\${symbol}`);
  const traps: string[] = [];
  const output: string[] = [];
  const groupStarts: number[] = [];
  let atomStart = -1;
  let repeated = false;
  let onlyForGrep = false;
  const atom = (text: string): void => {
    [atomStart, repeated] = [output.length, false];
    output.push(text);
  };
  const boundary = (text: string): void => {
    atomStart = -1;
    output.push(text);
  };
  const repeat = (quantifier: string): void => {
    if (repeated && !extended) throw new Untranslatable('a repeated repetition');
    // POSIX has no lazy quantifiers: `a*?` repeats `a*`.
    if (repeated) output.splice(atomStart, output.length, `(?:${output.slice(atomStart).join('')})`);
    repeated = true;
    output.push(quantifier);
  };

  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] ?? '';
    const next = tokens[index + 1];
    if (token === operator('(')) {
      groupStarts.push(output.length);
      boundary('(');
    } else if (token === operator(')') && groupStarts.length > 0) {
      [atomStart, repeated] = [groupStarts.pop() ?? 0, false];
      output.push(')');
    } else if (token === operator('|')) boundary('|');
    else if (token === '*' || token === operator('+') || token === operator('?')) {
      if (atomStart >= 0) repeat(token.slice(-1));
      else if (/^\\[bB]/.test(output.at(-1) ?? '')) throw new Untranslatable('a repeated word boundary');
      else if (!extended) atom(`\\${token.slice(-1)}`);
      else if (index > 0 && !/^[(|]$/.test(output.at(-1) ?? '')) throw new Untranslatable('a repeated anchor');
      else if (next === ')' || next === '{') throw new Untranslatable('a repetition of nothing');
      else {
        onlyForGrep = true;
        if (token === '?' && output.at(-1) === '(') traps.push(perlGroupTrap(next));
      }
    } else if (token === operator('{')) {
      const end = tokens.indexOf(operator('}'), index);
      const bounds = tokens.slice(index + 1, end).join('');
      if (end > 0 && /^(\d+|\d*,\d*)$/.test(bounds)) {
        if (atomStart < 0) throw new Untranslatable('a repetition of nothing');
        if (bounds.split(',').some((bound) => Number(bound) > MOST_REPEATS))
          throw new Invalid(`{${bounds}} repeats too often`, 'Write * or + in its place.');
        repeat(`{${bounds.replace(/^,/, '0,')}}`);
        index = end;
      } else if (atomStart < 0 || (end > 0 && /^[\d,]*$/.test(bounds))) throw new Untranslatable('a stray brace');
      else if (extended) {
        onlyForGrep = true;
        atom('\\{');
      } else throw new Invalid('a \\{ is never closed');
    } else if (token === '^' && (extended || index === 0 || /^[(|]$/.test(output.at(-1) ?? ''))) boundary('^');
    else if (token === '$' && (extended || next === undefined || next === '\\)' || next === '\\|')) boundary('$');
    else if (token === '.') atom('[^]');
    else if (token === '[') throw new Invalid('a bracket is never closed');
    else if (token === '\\' || (token === '\\)' && !extended)) throw new Invalid(`a stray ${token}`);
    else if (token.startsWith('[')) atom(posixBracket(token, traps));
    else if (/^\\[1-9]$/.test(token)) {
      // In JavaScript a reference to a group that took no part matches the empty string.
      if (!isPlainlyMatched(output, Number(token.charAt(1)))) throw new Untranslatable('this back reference');
      atom(`(?:${token})`);
    } else if (/^\\[sSwW]$/.test(token)) atom(token);
    else if (/^\\[bB<>`']$/.test(token)) boundary(GNU_ESCAPES[token] ?? token);
    else {
      if (token === '\\d') traps.push('\\d matches the letter d here; write [0-9]');
      atom(escapeRegex(token.slice(-1)));
    }
  }
  if (!extended && MEANT_AS_EXTENDED.test(pattern)) traps.push('| and + are plain characters without -E; add -E');
  return { kind: 'regex', regex: new RegExp(output.join(''), flags.replace(/[^i]/g, '')), traps, onlyForGrep };
}

/** `curl|sh` and `ls|grep` are meant as they are written: as the shell's pipe. */
const MEANT_AS_EXTENDED =
  /^(?!.*\\\|)(?:.*\([\w -]+\|[\w |-]+\)|.*[\w-]\|(?!(?:ba|z)?sh\b|sudo|xargs|grep|python|base64)[\w-]|.*\w\\s\+)/;

function isPlainlyMatched(output: readonly string[], group: number): boolean {
  const start = output.flatMap((part, index) => (part === '(' ? index : []))[group - 1];
  if (start === undefined) return false;
  const since = output.slice(start);
  let depth = 0;
  for (const part of since) {
    depth += Number(part === '(') - Number(part === ')');
    if (depth < 0) return false;
  }
  return depth === 0 && !/\||\)[*?{]/.test(since.join(''));
}

function perlGroupTrap(marker: string | undefined): string {
  const what = marker === '!' || marker === '=' || marker === '<' ? 'lookahead or lookbehind' : '(?...) groups';
  return `POSIX regexes have no ${what}; use a second, negated test, or grep -P`;
}
