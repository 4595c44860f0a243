import { below } from '../../model/paths';
import { pathGlob } from '../../syntax/regex/glob';
import type { Site } from '../site';

/** A `deny` entry with a wildcard. Before each command Codex searches `root`, and hides the files that it finds. */
export interface DenyGlob {
  readonly root: string;
  readonly pattern: string;
  /** How many levels the search goes down. */
  readonly depth: number;
}

const BRACES = /\{([^{}]*)\}/;
const MOST_SPELLINGS = 256;

export function denyGlob(path: string, depth: number): DenyGlob | undefined {
  const names = path.split('/');
  const first = names.findIndex((name) => /[*?[]/.test(name));
  return first < 0
    ? undefined
    : { root: names.slice(0, first).join('/') || '/', pattern: names.slice(first).join('/'), depth };
}

/** A folder that matches hides nothing inside it. One whose every file is hidden counts as hidden itself. */
export function hides({ root, pattern, depth }: DenyGlob, path: string, { files, regexes }: Site): boolean {
  const rest = below(path, root);
  if (rest === undefined || rest.split('/').length > depth) return false;
  const fits = (glob: string): boolean => regexes.exec(pathGlob(glob), rest) !== null;
  const isFile = (): boolean => rest !== '' && files.stat(path)?.kind !== 'directory';
  return spellingsOf(pattern).some((glob) =>
    /(?:^|\/)\*\*$/.test(glob) ? fits(glob) || fits(glob.slice(0, -'/**'.length)) : fits(glob) && isFile(),
  );
}

function spellingsOf(pattern: string): string[] {
  let spellings = [pattern];
  while (spellings.length < MOST_SPELLINGS && spellings.some((glob) => BRACES.test(glob)))
    spellings = spellings.flatMap(
      (glob) =>
        BRACES.exec(glob)?.[1]
          ?.split(',')
          .map((choice) => glob.replace(BRACES, () => choice)) ?? glob,
    );
  return spellings;
}
