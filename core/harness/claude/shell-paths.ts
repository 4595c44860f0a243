import { dirname } from 'pathe';
import { absolutePath, isInside } from '../../model/paths';
import { wordSet } from '../../model/words';
import { type Construct, commandLine, type SimpleCommand } from '../shell/command-line';
import { fileOperands, operandsOf } from '../shell/operands';
import type { ShellWord } from '../shell/words';
import { inlineScript, innermost, programOf } from '../shell/wrappers';
import type { Site } from '../site';
import { isHarmlessWrapper } from './bash-rules';

/** The programs whose operands the agent holds against path rules. Any other reads and writes what it likes. */
const CHECKED_READERS =
  wordSet(`awk base64 cat cd column cp cut diff file find git grep head hexdump jq ls md5sum mv nl od paste rg
  sed sha1sum sha256sum sort stat strings tac tail uniq wc`);
const CHECKED_WRITERS = wordSet('cp mkdir mv rm rmdir sed tee touch');

/** With any of these in a line, the agent gives up on finding its paths. */
const TOO_COMPLEX: readonly Construct[] = [
  'substitution',
  'unknown-variable',
  'brace-expansion',
  'expanding-heredoc',
  'other',
];

export interface Touch {
  readonly access: 'read' | 'write';
  readonly path: string;
  readonly byRedirect: boolean;
  readonly hasGlob: boolean;
  /** Whether deny rules and protected paths apply to it. */
  readonly checked: boolean;
}

/** One simple command as the agent sees it. */
export interface Part {
  readonly command: SimpleCommand;
  readonly touches: readonly Touch[];
  readonly cwd: string;
}

export function partsOf(text: string, { project, home }: Site): Part[] {
  const { commands, constructs } = commandLine(text);
  const traceable = !TOO_COMPLEX.some((construct) => constructs.has(construct));
  let cwd = project;
  return commands.map((command) => {
    const words = innermost(command.words, (outer) => isHarmlessWrapper(outer) || outer[0]?.raw === 'env');
    const program = words[0]?.text ?? '';
    const touch = (
      access: Touch['access'],
      { path, hasGlob }: ShellWord,
      byRedirect: boolean,
      checked: boolean,
    ): Touch[] =>
      path === undefined
        ? []
        : [{ access, path: absolutePath(path, cwd, home), byRedirect, hasGlob, checked: checked && traceable }];
    const { reads, writes } = fileOperands(words);
    const touches = [
      ...reads.flatMap((word) => touch('read', word, false, CHECKED_READERS.has(program))),
      ...writes.flatMap((word) => touch('write', word, false, CHECKED_WRITERS.has(program) && !word.hasGlob)),
      ...command.redirects.flatMap(({ direction, target }) => touch(direction, target, true, true)),
    ];
    const part = { command, touches, cwd };
    if (program === 'cd') cwd = touches[0]?.path ?? home;
    return part;
  });
}

/** The target of an `rm` that the agent asks about in every mode. */
export function criticalRemoval(text: string, site: Site): string | undefined {
  for (const { command, cwd } of partsOf(text, site)) {
    const words = innermost(command.words, (outer) => !/^(sudo|doas|xargs)$/.test(programOf(outer)));
    const script = programOf(words) === 'eval' ? undefined : inlineScript(words);
    const target =
      script === undefined
        ? /^rm(dir)?$/.test(programOf(words))
          ? operandsOf(words).find((word) => isCritical(word, cwd, site))?.raw
          : undefined
        : criticalRemoval(script, site);
    if (target) return target;
  }
  return undefined;
}

function isCritical({ path, text }: ShellWord, cwd: string, { home, project }: Site): boolean {
  // An empty variable would leave the root.
  if (path === undefined) return /^\$\{?\w+\}?\/\*?$/.test(text);
  const folder = absolutePath(path.replace(/(^|\/)\*$/, '$1'), cwd, home);
  return folder === home || dirname(folder) === '/' || isInside(project, folder);
}
