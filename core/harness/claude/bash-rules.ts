import { memoize, perObject } from '../../model/memo';
import { wordSet } from '../../model/words';
import { matchesPieces } from '../../syntax/wildcard';
import { commandLine, type SimpleCommand } from '../shell/command-line';
import { literalWord, type ShellWord } from '../shell/words';
import { layersOf, programOf } from '../shell/wrappers';
import { isLegible } from './legibility';

export interface BashPattern {
  readonly isExact: boolean;
  readonly isPrefix: boolean;
  readonly hasPipe: boolean;
  matches(command: string): boolean;
}

export const bashPattern: (content: string) => BashPattern = memoize((content) => {
  const pattern = content.trim();
  const isPrefix = pattern.endsWith(':*');
  const pieces = isPrefix ? [`${pattern.slice(0, -2)} `, ''] : piecesBetweenWildcards(pattern);
  // A lone trailing ` *` also matches the command without arguments.
  const bare = pieces.length === 2 && pieces[1] === '' && pieces[0]?.endsWith(' ') ? pieces[0].slice(0, -1) : undefined;
  return {
    isExact: pieces.length === 1,
    isPrefix,
    hasPipe: /(?<!\|)\|(?!\|)/.test(pattern),
    matches: (command) => command === bare || matchesPieces(pieces, command),
  };
}, 25_000);

/** `\*` is a literal star, but only in a pattern that also has a wildcard. Any other is taken letter for letter. */
function piecesBetweenWildcards(pattern: string): string[] {
  const pieces = pattern.replace(/[ \t]+/g, ' ').split(/(?<!\\)\*/);
  return pieces.length === 1 ? [pattern] : pieces.map((piece) => piece.replaceAll('\\*', '*'));
}

const rawOf = (words: readonly ShellWord[]): string => words.map((word) => word.raw).join(' ');

const textOf = (words: readonly ShellWord[]): string => words.map((word) => word.text).join(' ');

/** Who does the matching. The three see slightly different things in a line. */
export type Reader = 'deny' | 'ask' | 'condition';

interface Spellings {
  readonly parts: Readonly<Record<Reader, readonly string[]>>;
  readonly asPipeline: readonly string[];
}

const spellingsOf: (command: string) => Spellings = memoize((command) => {
  const { commands, pipelines, constructs } = commandLine(command);
  const legible = isLegible(command);
  const spell = (word: ShellWord): ShellWord =>
    !legible && word.raw.includes('$') ? { ...word, text: word.raw.replaceAll('"', '') } : word;
  const plain = ({ raw, words }: SimpleCommand): string[] => [
    raw,
    ...layersOf(words.map(spell)).flatMap((layer) => [rawOf(layer), textOf(layer)]),
  ];
  const withoutFolders = (part: SimpleCommand): string[] => [
    ...plain(part),
    ...layersOf(part.words.map(spell)).map((layer) => `${programOf(layer)} ${textOf(layer.slice(1))}`.trim()),
  ];
  // Only a deny rule joins up the words on both sides of a redirect.
  const asked = (part: SimpleCommand): string[] => (isCutByRedirect(part) ? [part.raw] : withoutFolders(part));
  const all = (spellings: (part: SimpleCommand) => string[]): string[] =>
    [...new Set(commands.flatMap(spellings))].filter(Boolean);
  const isOnePipeline = pipelines[0]?.length === commands.length && !constructs.has('subshell') && !/\|&/.test(command);
  return {
    parts: { deny: all(withoutFolders), ask: all(asked), condition: all(plain) },
    asPipeline: [
      ...(pipelines.length > 0
        ? [
            command
              .trim()
              .replace(/(?<!\|)\|(?![|&])/g, ' | ')
              .replace(/[ \t]+/g, ' '),
          ]
        : []),
      ...(isOnePipeline ? [commands.map(({ words }) => rawOf(words)).join(' | ')] : []),
    ],
  };
});

function isCutByRedirect({ raw, words }: SimpleCommand): boolean {
  const arrows = (text: string): number => text.split(/[<>]/).length;
  return /^\S+\s+\d?[<>]/.test(raw) && arrows(raw) > arrows(rawOf(words));
}

/** How deny and ask rules match: any part of the line is enough, and wrappers, paths and quotes do not hide it. */
export function catches(pattern: BashPattern, command: string, reader: Reader): boolean {
  const { parts, asPipeline } = spellingsOf(command);
  if (parts[reader].some(pattern.matches)) return true;
  if (reader === 'condition') return false;
  const readsWholeLine = pattern.isExact ? reader === 'deny' : pattern.isPrefix && pattern.hasPipe;
  return (readsWholeLine && pattern.matches(command.trim())) || (pattern.hasPipe && asPipeline.some(pattern.matches));
}

/** A removal gets a second look with its variables left as written, though not behind `sudo`. */
export function catchesRemoval(pattern: BashPattern, command: string): boolean {
  return commandLine(command).commands.some(
    ({ words }) => /^rm(dir)?$/.test(words[0]?.text ?? '') && [rawOf(words), textOf(words)].some(pattern.matches),
  );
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

const approvableForms = perObject((command: SimpleCommand) => ({
  spaced: command.raw.replace(/[ \t]+/g, ' '),
  unwrapped: harmlesslyUnwrapped(command),
}));

/** How allow rules match one simple command: as written, less a few wrappers and variables known to be harmless. */
export function approves(pattern: BashPattern, command: SimpleCommand): boolean {
  const forms = approvableForms(command);
  return pattern.matches(pattern.isExact ? command.raw : forms.spaced) || forms.unwrapped.some(pattern.matches);
}

function harmlesslyUnwrapped(command: SimpleCommand): string[] {
  if (!setsOnlyHarmlessVariables(command)) return [];
  const layers = layersOf(
    command.words,
    (outer, inner) => isHarmlessWrapper(outer) || (outer[0]?.raw === 'xargs' && inner.length === outer.length - 1),
  );
  // Quotes around the program's name do not count, though those around an argument do.
  return layers.flatMap(([program, ...rest], index) =>
    program && (index > 0 || command.assignments.length > 0 || program.raw !== program.text)
      ? [rawOf([program, ...rest]), rawOf([literalWord(program.text), ...rest])]
      : [],
  );
}
