import { parseDocument } from 'yaml';
import { isJsonObject, type JsonObject } from '../model/json';
import { MAX_NESTING } from '../model/limits';
import { memoize } from '../model/memo';
import { ConfigNode, type KeyPath, nestingExceeds } from './config-node';
import { withoutByteOrderMark } from './source';

/** Where a header is not valid YAML. Claude Code reads past every kind but `broken`. */
export interface Flaw {
  readonly kind: 'unquoted' | 'repeated' | 'tab' | 'broken';
  readonly line: number;
  /** The key that the line belongs to. */
  readonly key: string;
}

export interface FrontMatter {
  /** Of a `broken` header, what can be made of it line by line. */
  readonly header: ConfigNode;
  readonly flaws: readonly Flaw[];
  readonly body: string;
  readonly bodyLine: number;
}

interface Reading {
  readonly value: JsonObject;
  readonly flaws: readonly Flaw[];
  readonly lines: readonly string[];
}

const FENCED = /^---[ \t]*(?:\r\n?|\n)([\s\S]*?)^---[ \t]*$(?:\r\n?|\n)?/my;
const KEY_LINE = /^([\w-]+):(?:[ \t]+(.*))?$/;
const FIRST_LINE = 2;
/** The parser takes seconds over megabytes, and no real header comes near this. */
const LONGEST_HEADER = 100_000;

/** The YAML header of a Markdown file and what follows it, or undefined if it has none. */
export function readFrontMatter(file: string, text: string): FrontMatter | undefined {
  const content = withoutByteOrderMark(text);
  FENCED.lastIndex = 0;
  const [whole, yaml] = FENCED.exec(content) ?? [];
  if (whole === undefined || yaml === undefined) return undefined;
  const { value, flaws, lines } = readHeader(yaml);
  const lineOf = ([key]: KeyPath): number => lines.findLastIndex((line) => line.startsWith(`${key}:`)) + FIRST_LINE;
  return {
    header: new ConfigNode(value, { file, lineOf }),
    flaws,
    body: content.slice(whole.length),
    bodyLine: lines.length + FIRST_LINE,
  };
}

/** Every project inherits the user's skills and subagents, so a header is read once. */
const readHeader = memoize((yaml): Reading => {
  const lines = yaml.split(/\r\n?|\n/);
  const strict = asSimplePairs(lines) ?? asYaml(lines);
  if (typeof strict !== 'number') return { value: strict, flaws: [], lines };
  const { mended, flaws } = mend(lines);
  const lenient = flaws.length > 0 ? asYaml(mended, false) : strict;
  if (typeof lenient !== 'number') return { value: lenient, flaws, lines };
  const pairs = lines.map((line) => KEY_LINE.exec(line)).filter((match) => match !== null);
  const value = Object.fromEntries(pairs.map(([, key = '', written = '']) => [key, written.trim()]));
  return { value, flaws: [flawAt('broken', lines, lenient)], lines };
});

const NOT_TEXT = /^(?:true|false|null)$/i;

/** Most headers are one line of text for each key, and are read without the parser, which is a hundred times slower. */
function asSimplePairs(lines: readonly string[]): JsonObject | undefined {
  // Building a Unicode class takes V8 long enough to slow every start, so it waits until here.
  const simplePair = /^([a-zA-Z][\w-]{0,99}): +(?:"([^"\\\p{C}]*)"|([a-zA-Z][^\p{C}]*))$/u;
  const pairs = new Map<string, string>();
  for (const line of lines.filter(Boolean)) {
    const [, key, quoted, plain = ''] = simplePair.exec(line) ?? [];
    if (key === undefined || pairs.has(key) || NOT_TEXT.test(key) || NOT_TEXT.test(plain)) return undefined;
    if (/: | #|[:\s]$/.test(plain)) return undefined;
    pairs.set(key, quoted ?? plain);
  }
  return Object.fromEntries(pairs);
}

/** The keys and values, or the index of the line on which they stop making sense. */
function asYaml(lines: readonly string[], uniqueKeys = true): JsonObject | number {
  const yaml = lines.join('\n');
  if (yaml.length > LONGEST_HEADER) return 0;
  try {
    const document = parseDocument(yaml, { logLevel: 'silent', prettyErrors: false, uniqueKeys });
    const [error] = document.errors;
    if (error) return yaml.slice(0, error.pos[0]).split('\n').length - 1;
    const value: unknown = document.toJS() ?? {};
    return isJsonObject(value) && !nestingExceeds(value, MAX_NESTING) ? value : 0;
  } catch {
    // Unresolved aliases and alias bombs throw.
    return 0;
  }
}

const MOST_LINES_TO_MEND = 500;

/** As Claude Code does: quotes a one-line value that YAML trips over, takes a tab for spaces, and lets a later key win. */
function mend(lines: readonly string[]): { readonly mended: readonly string[]; readonly flaws: readonly Flaw[] } {
  const flaws: Flaw[] = [];
  const keys = new Set<string>();
  const mended = lines.map((line, index) => {
    if (index > MOST_LINES_TO_MEND) return line;
    if (line.startsWith('\t')) flaws.push(flawAt('tab', lines, index));
    const [, key, value = ''] = KEY_LINE.exec(line) ?? [];
    if (key === undefined) return line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length));
    if (keys.has(key)) flaws.push(flawAt('repeated', lines, index));
    keys.add(key);
    if (!/[{}[\]*&#!|>%@`]|: /.test(value) || typeof asYaml([line]) !== 'number') return line;
    if (/^(["']).*\1$/.test(value.trim())) return line;
    flaws.push(flawAt('unquoted', lines, index));
    return `${key}: ${JSON.stringify(value.trim())}`;
  });
  return { mended, flaws };
}

function flawAt(kind: Flaw['kind'], lines: readonly string[], index: number): Flaw {
  const owner = lines.slice(0, index + 1).findLastIndex((line) => KEY_LINE.test(line));
  const last = Math.max(0, lines.length - 2);
  return { kind, line: Math.min(index, last) + FIRST_LINE, key: KEY_LINE.exec(lines[owner] ?? '')?.[1] ?? '' };
}
