import { wordSet } from '../../model/words';
import { hasOption, operandsOf } from '../shell/operands';
import type { ShellWord } from '../shell/words';

const ANY_ARGUMENTS = wordSet(`
  basename cat cmp column comm cut df diff dirname du egrep expr false fgrep file free grep head hexdump id ls md5sum nl nproc od
  paste printf ps pwd readlink realpath rev seq sha1sum sha256sum sleep stat strings tac tail test tr true type uname uptime wc
  which whoami`);

const GIT_VIEWS = wordSet(
  'blame cat-file describe diff grep log ls-files ls-tree merge-base rev-list rev-parse shortlog show status',
);
const GIT_LISTINGS =
  /^(?:(?:branch|tag)(?: (?:-[alrv]+|--(?:all|list|remotes|show-current|merged|no-merged)))*|remote(?: -v)?|stash list|worktree list|reflog|config --get \S+)$/;

type Test = (words: readonly ShellWord[], rest: string) => boolean;

const lacks =
  (option: RegExp): Test =>
  (words) =>
    !hasOption(words, option);

export const FIND_ACTIONS = /^-(?:exec|execdir|ok|okdir|delete|fls|fprint\w*)$/;

const SOME_ARGUMENTS: ReadonlyMap<string, Test> = new Map(
  Object.entries<Test>({
    base64: lacks(/^(-o|--output)/),
    cd: (words) => words.length === 2,
    date: (words) => !hasOption(words, /^(-s|--set)/) && operandsOf(words).every((word) => word.text.startsWith('+')),
    docker: (_, rest) => /^(ps|images|logs|inspect)\b/.test(rest),
    echo: (words) => !words.some((word) => word.raw.startsWith('~')),
    find: (words) => !hasOption(words, FIND_ACTIONS) && !words.some((word) => word.hasGlob),
    git: (words, rest) =>
      (GIT_VIEWS.has(words[1]?.text ?? '') && !hasOption(words, /^(--output|--ext-diff|-O)/)) ||
      GIT_LISTINGS.test(rest),
    hostname: (words) => operandsOf(words).length === 0,
    jq: (words) => operandsOf(words).length > 0 && !hasOption(words, /^(-f|--from-file|--rawfile|--slurpfile)$/),
    node: (_, rest) => /^(-v|--version)$/.test(rest),
    python: (_, rest) => rest === '--version',
    python3: (_, rest) => rest === '--version',
    rg: lacks(/^(--pre|--hostname-bin|--search-zip|-z$)/),
    sed: (words, rest) =>
      /^-n \d*(,\d+)?p\b/.test(rest) || (operandsOf(words).length === 1 && /^(-E )?s\/[^/]*\/[^/]*\/[gi]*$/.test(rest)),
    sort: lacks(/^(-\w*o|--output|--compress-program)/),
    tree: lacks(/^-o$/),
    uniq: (words) => operandsOf(words).length === 0,
    xargs: (_, rest) => /^(echo|printf|wc|grep|head|tail)\b/.test(rest),
  }),
);

/** Whether the agent runs a command without any rule, so long as its paths lie in the working directories. */
export function isReadOnly(words: readonly ShellWord[]): boolean {
  const program = words[0]?.raw ?? '';
  if (words.some((word) => word.hasVariable)) return false;
  return (
    ANY_ARGUMENTS.has(program) ||
    (SOME_ARGUMENTS.get(program)?.(
      words,
      words
        .slice(1)
        .map((word) => word.text)
        .join(' '),
    ) ??
      false)
  );
}
