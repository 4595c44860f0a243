import { memoize } from '../../model/memo';
import { wordSet } from '../../model/words';
import { matchesPieces } from '../../syntax/wildcard';
import { commandLine, type SimpleCommand } from '../shell/command-line';
import type { ShellWord } from '../shell/words';
import { layersOf, programOf } from '../shell/wrappers';

export interface BashPattern {
  readonly isExact: boolean;
  readonly hasPipe: boolean;
  matches(command: string): boolean;
}

export const bashPattern: (content: string) => BashPattern = memoize((content) => {
  const pattern = content.trim();
  const isPrefix = pattern.endsWith(':*');
  const pieces = isPrefix ? [`${pattern.slice(0, -2)} `, ''] : pattern.split('*');
  // A lone trailing ` *` also matches the command without arguments.
  const bare = pieces.length === 2 && pieces[1] === '' && pieces[0]?.endsWith(' ') ? pieces[0].slice(0, -1) : undefined;
  return {
    isExact: pieces.length === 1,
    hasPipe: !isPrefix && pattern.includes('|'),
    matches: (command) => command === bare || matchesPieces(pieces, command),
  };
}, 25_000);

const rawOf = (words: readonly ShellWord[]): string => words.map((word) => word.raw).join(' ');

interface Spellings {
  readonly parts: readonly string[];
  readonly asPipeline: readonly string[];
}

const spellingsOf: (command: string) => Spellings = memoize((command) => {
  const { commands, pipelines } = commandLine(command);
  const parts = commands.flatMap(({ raw, words }) => [
    raw,
    ...layersOf(words).flatMap((layer) => [
      rawOf(layer),
      layer.map((word) => word.text).join(' '),
      [programOf(layer), ...layer.slice(1).map((word) => word.text)].join(' '),
    ]),
  ]);
  const whole = pipelines.find((stages) => stages.length === commands.length);
  return {
    parts: [...new Set(parts)].filter(Boolean),
    asPipeline: whole ? [whole.map(({ words }) => rawOf(words)).join(' | '), command.trim()] : [],
  };
});

/** How deny and ask rules match: any part of the line is enough, and wrappers, paths and quotes do not hide it. */
export function catches(pattern: BashPattern, command: string): boolean {
  const { parts, asPipeline } = spellingsOf(command);
  if (pattern.isExact && pattern.matches(command.trim())) return true;
  return parts.some(pattern.matches) || (pattern.hasPipe && asPipeline.some(pattern.matches));
}

const HARMLESS_WRAPPERS = wordSet('timeout time nice nohup stdbuf command');
const HARMLESS_VARIABLES = wordSet(`
  CI NODE_ENV NO_COLOR FORCE_COLOR TERM COLORTERM TZ LANG LANGUAGE LC_ALL LC_CTYPE LC_TIME RUST_BACKTRACE RUST_LOG GOOS GOARCH
  CGO_ENABLED GO111MODULE GOEXPERIMENT PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTEST_DISABLE_PLUGIN_AUTOLOAD`);

export function isHarmlessWrapper(outer: readonly ShellWord[]): boolean {
  return HARMLESS_WRAPPERS.has(outer[0]?.raw ?? '');
}

export function setsOnlyHarmlessVariables({ assignments }: SimpleCommand): boolean {
  return assignments.every(({ name }) => HARMLESS_VARIABLES.has(name));
}

/** How allow rules match one simple command: as written, less a few wrappers and variables known to be harmless. */
export function approves(pattern: BashPattern, command: SimpleCommand): boolean {
  const { raw, words } = command;
  if (pattern.matches(pattern.isExact ? raw : raw.replace(/[ \t]+/g, ' '))) return true;
  if (!setsOnlyHarmlessVariables(command)) return false;
  const layers = layersOf(
    words,
    (outer, inner) => isHarmlessWrapper(outer) || (outer[0]?.raw === 'xargs' && inner.length === outer.length - 1),
  );
  return layers.slice(command.assignments.length > 0 ? 0 : 1).some((layer) => pattern.matches(rawOf(layer)));
}

const RUNS_ANY_CODE =
  /^(?:python[\d.]*|node|deno|tsx|ruby|perl|php|lua|npx|bunx|(?:npm|yarn|pnpm|bun) run(?=[ :]?\*)|bash|sh|zsh|fish|ssh|eval|exec|env|xargs|sudo)(?:[ :]?\*| -.*\*)?$/;

/** Auto mode sets aside the allow rules that would let any code past its classifier. */
export function isSuspendedInAutoMode(content: string | undefined): boolean {
  return content === undefined || /^\*+$/.test(content.trim()) || RUNS_ANY_CODE.test(content.trim());
}
