export const FLAGS = { IGNORECASE: 2, MULTILINE: 8, DOTALL: 16, UNICODE: 32, VERBOSE: 64, ASCII: 256 };

const TOKEN =
  /\[\^?\]?(?:\\[\s\S]|[^\]\\])*\]|\\x[\da-fA-F]{2}|\\u[\da-fA-F]{4}|\\[\s\S]|\(\?(?:P<\w+>|<[=!]|[:=!<])?|\{\d*,?\d*\}\??|[*+?]\??|[\s\S]/g;
const CLASS_MEMBER = /\\[\s\S]|[\s\S]/g;
const CAPTURE = /(?<!\\)\((?!\?[:=!]|\?<[=!])/;
const VARIABLE = Number.NaN;

interface Group {
  readonly opener: string;
  /** The width of each alternative, the current one last. */
  readonly widths: number[];
}

function problemInClass(token: string): string | undefined {
  const members = token.slice(token.startsWith('[^') ? 2 : 1, -1).match(CLASS_MEMBER) ?? [];
  const badEscape = members.find((member) => /^\\[ceg-mo-qyzA-CE-MO-RTVX-Z89]/.test(member));
  if (badEscape) return `bad escape ${badEscape}`;
  for (let index = 0; index + 2 < members.length; index++) {
    if (members[index + 1] !== '-') continue;
    const range = members.slice(index, index + 3);
    if (range.some((end) => /^\\[dswDSW]/.test(end))) return `bad character range ${range.join('')}`;
    index += 2;
  }
  return undefined;
}

function repetitions(quantifier: string): number {
  const [, least, most] = /^\{(\d+)(?:,(\d*))?\}/.exec(quantifier) ?? [];
  return least !== undefined && (most ?? least) === least ? Number(least) : VARIABLE;
}

/** What Python's `re` rejects although JavaScript accepts it. The pattern must be without layout. */
export function problemInPattern(pattern: string): string | undefined {
  const groups: Group[] = [{ opener: '', widths: [0] }];
  let [lastWidth, captures] = [0, 0];
  let previous = '';
  const add = (width: number): void => {
    const widths = groups.at(-1)?.widths ?? [];
    widths.push((widths.pop() ?? 0) + width);
  };
  for (const token of pattern.match(TOKEN) ?? []) {
    if (token === '(?<') return 'a named group is written (?P<name>...)';
    if (token === '\\x' || token === '\\u') return `incomplete escape ${token}`;
    if (token.startsWith('(')) {
      captures += Number(token === '(' || token.startsWith('(?P'));
      groups.push({ opener: token, widths: [0] });
    } else if (token === '|') groups.at(-1)?.widths.push(0);
    else if (/^(?:[*+?]|\{(?!\}).)/.test(token)) {
      if (/^(?:[$^]|\\[bBAZ])$/.test(previous)) return 'nothing to repeat';
      add(lastWidth === 0 ? 0 : lastWidth * (repetitions(token) - 1));
    } else {
      const group = token === ')' && groups.length > 1 ? groups.pop() : undefined;
      const width = group?.widths.reduce((left, right) => (left === right ? left : VARIABLE));
      if (group?.opener.startsWith('(?<') && Number.isNaN(width)) return 'look-behind requires fixed-width pattern';
      if (/^\\[1-9]$/.test(token) && Number(token[1]) > captures) return `invalid group reference ${token[1]}`;
      const problem = token.length > 2 && token.startsWith('[') ? problemInClass(token) : undefined;
      if (problem) return problem;
      lastWidth = /^\(\?<?[=!]/.test(group?.opener ?? '') || /^(?:[$^]|\\[bBAZ])$/.test(token) ? 0 : (width ?? 1);
      add(lastWidth);
    }
    previous = token;
  }
  return undefined;
}

/**
 * Whether groups may capture other text in Python than in this JavaScript regex. JavaScript forgets captures on each
 * round of a repetition, and refuses a round that matches nothing.
 */
export function capturesDiffer(source: string): boolean {
  const starts: number[] = [];
  for (const { 0: token, index } of source.matchAll(/\[(?:\\[\s\S]|[^\]\\])*\]|\\[\s\S]|[()]/g)) {
    if (token === '(') starts.push(index);
    if (token !== ')') continue;
    const [group, quantifier] = [source.slice(starts.pop(), index + 1), source.charAt(index + 1)];
    if (!/[*+?{]/.test(quantifier) || !CAPTURE.test(group)) continue;
    if (quantifier !== '?' && CAPTURE.test(group.slice(1)) && /[|*?{]/.test(group.slice(3))) return true;
    if (/\(\?<?[=!]|\\[bB\dk]/.test(group) || new RegExp(group).test('')) return true;
  }
  return false;
}

/** Python has no POSIX classes, so `[`, `:` and `&` in brackets are ordinary members, as in `[:=]`. */
export function withPlainBrackets(pattern: string): string {
  return pattern.replace(/\\[\s\S]|\[(\^?\]?(?:\\[\s\S]|[^\]\\])*)\]/g, (token, members?: string) =>
    members === undefined
      ? token
      : `[${members.replace(/(\\[\s\S])|[[:&]/g, (member, escaped) => escaped ?? `\\${member}`)}]`,
  );
}
