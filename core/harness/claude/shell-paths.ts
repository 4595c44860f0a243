import { memoize, perObject } from '../../model/memo';
import { absolutePath, isInside } from '../../model/paths';
import { wordSet } from '../../model/words';
import { commandLine, type SimpleCommand } from '../shell/command-line';
import { fileOperands, hasOption, operandsOf } from '../shell/operands';
import { literalWord, type ShellWord } from '../shell/words';
import { innermost, programOf } from '../shell/wrappers';
import type { Site } from '../site';
import { isHarmlessWrapper } from './bash-rules';
import { isLegible } from './legibility';

/** The programs whose operands the agent holds against path rules. Any other reads and writes what it likes. */
const CHECKED_READERS =
  wordSet(`awk base64 cat cd cmp column comm cp cut diff egrep expand fgrep file find fmt fold git grep head hexdump jq ls
  md5sum mv nl od paste pr rev rg sed sha1sum sha256sum sort stat strings tac tail tsort unexpand uniq wc`);
const CHECKED_WRITERS = wordSet('cp mkdir mv rm rmdir sed tee touch');

/** The agent knows these under a full path too, as in `/bin/rm`. */
const KNOWN_BY_ANY_PATH = wordSet('cp mv rm rmdir');

/** Quotes or not, the agent takes these characters for a wildcard. */
const WILDCARD = /[*?[]/;
const WORKING_DIRECTORY = /\$(?:PWD|\(pwd\))(?="?\/)/;

export interface Touch {
  readonly access: 'read' | 'write';
  readonly path: string;
  readonly byRedirect: boolean;
  /** `cp` and `mv` need leave to edit even the files that they only read. */
  readonly needsEdit: boolean;
  readonly raw: string;
  readonly hasGlob: boolean;
  /** Whether deny rules and protected paths apply to it. */
  readonly checked: boolean;
}

/** One simple command as the agent sees it. */
export interface Part {
  readonly command: SimpleCommand;
  readonly touches: readonly Touch[];
  readonly cwd: string;
  /** Whether an earlier command of the line left the project's folder. */
  readonly hasMoved: boolean;
}

const partsAt = perObject((site: Site) => memoize((text) => takeApart(text, site)));

export function partsOf(text: string, site: Site): readonly Part[] {
  return partsAt(site)(text);
}

function takeApart(text: string, { project, home }: Site): Part[] {
  const legible = isLegible(text);
  let cwd = project;
  let hasMoved = false;
  return commandLine(text).commands.map((command) => {
    const { words, program, operands } = usageOf(command);
    const touches = operands.map(({ access, word: { raw }, path, byRedirect, known, needsEdit }): Touch => {
      const hasGlob = WILDCARD.test(path);
      const named = hasGlob && access === 'read' ? folderBeforeWildcard(path) : path;
      const isSeen =
        (legible || (WORKING_DIRECTORY.test(raw) && knowsWorkingDirectory(text))) &&
        (byRedirect || access === 'read' || !hasGlob);
      const target = absolutePath(named, cwd, home);
      const goesNowhere = program === 'cd' && !byRedirect && target === cwd;
      return {
        access,
        path: target,
        raw,
        byRedirect,
        needsEdit,
        hasGlob,
        checked: known && isSeen && !goesNowhere,
      };
    });
    const part = { command, touches, cwd, hasMoved };
    if (program === 'cd' || program === 'pushd') cwd = destinationOf(words, cwd, home);
    hasMoved ||= cwd !== project;
    return part;
  });
}

/** The agent fills in `$PWD/` only where it can read the rest of the line, and nothing in it changes directory. */
function knowsWorkingDirectory(text: string): boolean {
  return !/\b(?:cd|pushd|popd)\b/.test(text) && isLegible(text.split(WORKING_DIRECTORY).join('.'));
}

/** What the agent sees a command do with files, wherever it runs. It misses the words after a redirect. */
const usageOf = perObject((command: SimpleCommand) => {
  const words = innermost(command.leading, keepsPathsVisible);
  const program = KNOWN_BY_ANY_PATH.has(programOf(words)) ? programOf(words) : (words[0]?.text ?? '');
  const { reads, writes } = fileOperands(words);
  const operand = (access: Touch['access'], word: ShellWord, byRedirect: boolean, known: boolean) => {
    const needsEdit = access === 'write' || writes.includes(word) || (!byRedirect && program === 'cp');
    return word.path === undefined ? [] : [{ access, word, path: word.path, byRedirect, known, needsEdit }];
  };
  const operands = [
    ...reads.flatMap((word) => operand('read', word, false, CHECKED_READERS.has(program))),
    ...writes.flatMap((word) => operand('write', word, false, CHECKED_WRITERS.has(program))),
    ...command.redirects.flatMap(({ direction, target }) => operand(direction, target, true, true)),
  ];
  return { words, program, operands };
});

/** The paths of a command line that are held against `Read` rules, and against `Edit` rules. */
export function checkedPaths(text: string, site: Site): { reads: string[]; writes: string[] } {
  const [reads, writes]: [string[], string[]] = [[], []];
  for (const { touches } of partsOf(text, site)) {
    // The source of a `cp` is not held against `Edit` rules once an operand lies elsewhere, unless it starts with `~`.
    const sparesSource = touches.some(({ raw, path }) => !raw.startsWith('~') && !isInside(path, site.project));
    for (const { path, access, needsEdit, checked } of touches) {
      if (checked && access === 'read') reads.push(path);
      if (checked && needsEdit && (access === 'write' || !sparesSource)) writes.push(path);
    }
  }
  return { reads, writes };
}

/** The writes that are held against the protected paths. A `cd`, a subshell or an option of `cp` ends the check early. */
export function plainWrites(text: string, site: Site): string[] {
  const parts = partsOf(text, site);
  if (parts.every(({ touches }) => touches.length === 0)) return [];
  const moves = parts.some(({ command, hasMoved }) => hasMoved || leavesProject(command, site));
  if (moves || commandLine(text).constructs.has('subshell')) return [];
  return parts
    .flatMap(({ command, touches }) => (copiesWithOptions(command) ? [] : touches))
    .flatMap(({ access, checked, path }) => (access === 'write' && checked ? path : []));
}

function leavesProject({ words }: SimpleCommand, { project, home }: Site): boolean {
  return programOf(words) === 'cd' && destinationOf(words, project, home) !== project;
}

function destinationOf(cd: readonly ShellWord[], cwd: string, home: string): string {
  return absolutePath(operandsOf(cd)[0]?.path ?? '~', cwd, home);
}

/** Options can change what `cp` and `mv` write to, so the agent does not try to tell. */
export function copiesWithOptions(command: SimpleCommand): boolean {
  const words = innermost(command.words, keepsPathsVisible);
  return /^(cp|mv)$/.test(programOf(words)) && hasOption(words, /^-/);
}

/** What `blockReadsOutsideWorkingDirectories` looks at: the files of a program that it knows, any likely path otherwise. */
export function pathsNamed({ command: { words }, touches, cwd }: Part, home: string): string[] {
  const pathsFor = (access: Touch['access']): string[] =>
    touches.filter((touch) => touch.access === access).map(({ path }) => path);
  const program = programOf(innermost(words, keepsPathsVisible));
  if (/^(echo|printf)$/.test(program) || (program !== 'git' && CHECKED_READERS.has(program))) return pathsFor('read');
  return words
    .filter((_, index) => index > 0 && !/^(-m|--message)$/.test(words[index - 1]?.text ?? ''))
    .flatMap(({ path }) => (path !== undefined && /^(~|\/|\.\.)/.test(path) ? absolutePath(path, cwd, home) : []))
    .filter((path) => !pathsFor('write').includes(path));
}

export function keepsPathsVisible(wrapper: readonly ShellWord[]): boolean {
  const program = programOf(wrapper);
  return program === 'env' ? !/^(-C|--chdir)/.test(wrapper[1]?.text ?? '') : isHarmlessWrapper([literalWord(program)]);
}

/** The agent expands no wildcard, and checks only the folder that it starts in. */
function folderBeforeWildcard(path: string): string {
  return path.slice(0, path.lastIndexOf('/', path.search(WILDCARD)) + 1) || '.';
}
