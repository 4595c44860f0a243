import { wordSet } from '../../model/words';
import { hasOption, operandsOf } from '../shell/operands';
import type { ShellWord } from '../shell/words';

const ANY_ARGUMENTS = wordSet(`
  basename cal cat cmp column comm cut df diff dirname du echo egrep expand expr false fgrep fmt fold free grep groups head help
  hexdump id locale ls lsof md5sum netstat nl nproc numfmt od paste pgrep pr pwd readlink realpath rev seq sha1sum sha256sum
  sleep ss stat strings tac tail test tput tr true tsort type uname unexpand uptime wc which`);

/** Whole commands, for programs that change things when given other arguments. */
const WHOLE_COMMANDS = /^(?:arch|whoami|history(?: \d+)?|ifconfig(?: \w+)?|ip addr|claude (?:-h|--help))$/;

const GIT_VIEWS = wordSet(
  'blame cat-file describe diff for-each-ref grep log ls-files ls-tree merge-base rev-list rev-parse shortlog show status',
);
const GIT_LISTINGS =
  /^(?:remote(?: -v| show -n \S+)?|stash (?:list|show)\b.*|worktree list\b.*|reflog(?: show\b.*| -.*)?|ls-remote(?: -\S+)*|config --get \S+)$/;
const REF_FILTER = /^--(?:contains|no-contains|merged|no-merged|points-at)$/;
const REF_LISTING_OPTION =
  /^(?:-[alrv]+|--(?:all|list|remotes|verbose|show-current|no-color|(?:sort|format|color)=.*))$/;

/** `git branch` and `git tag` create what they are given, unless it is a pattern or the value of a filter. */
function listsRefs(words: readonly ShellWord[]): boolean {
  const [verb = '', ...rest] = words.slice(1).map((word) => word.text);
  const takesPatterns = hasOption(words, /^(-l|--list)$/);
  return (
    /^(branch|tag)$/.test(verb) &&
    rest.every((text, index) =>
      text.startsWith('-')
        ? REF_LISTING_OPTION.test(text) || REF_FILTER.test(text)
        : takesPatterns || REF_FILTER.test(rest[index - 1] ?? ''),
    )
  );
}

type Test = (words: readonly ShellWord[], rest: string) => boolean;

const lacks =
  (option: RegExp): Test =>
  (words) =>
    !hasOption(words, option);

export const FIND_ACTIONS = /^-(?:exec|execdir|ok|okdir|delete|fls|fprint\w*)$/;

const SOME_ARGUMENTS: ReadonlyMap<string, Test> = new Map(
  Object.entries<Test>({
    base64: lacks(/^(-o|--output)/),
    date: (words) =>
      words.every(
        ({ text }, index) =>
          index === 0 || /^(\+|-(?!s|-set))/.test(text) || /^(-[dr]|--date)$/.test(words[index - 1]?.text ?? ''),
      ),
    docker: (_, rest) => /^(ps|images|logs|inspect)\b/.test(rest),
    fd: lacks(/^(-[a-zA-Z]*[xX]|--exec)/),
    file: () => true,
    find: lacks(FIND_ACTIONS),
    git: (words, rest) =>
      (GIT_VIEWS.has(words[1]?.text ?? '') && !hasOption(words, /^(--output|--ext-diff|-O)/)) ||
      GIT_LISTINGS.test(rest) ||
      listsRefs(words),
    hostname: (words) => operandsOf(words).length === 0,
    jq: (words, rest) =>
      operandsOf(words).length > 0 &&
      !hasOption(words, /^(-f|--from-file|--rawfile|--slurpfile)$/) &&
      !/\benv\b|\$ENV/.test(rest),
    man: lacks(/^-[PH]|^--(pager|html)/),
    node: (_, rest) => /^(-v|--version)$/.test(rest),
    printf: lacks(/^-v/),
    ps: (words) => !operandsOf(words).some(({ text }) => /^[a-z]*e[a-z]*$/.test(text)),
    python: (_, rest) => rest === '--version',
    python3: (_, rest) => rest === '--version',
    rg: lacks(/^(--pre|--hostname-bin|--search-zip|-z$)/),
    sed: (words, rest) =>
      /^(-[Er]*n[Er]*|--quiet|--silent) (-[Er] )?\d*(,\d+)?p\b/.test(rest) ||
      (operandsOf(words).length === 1 && /^(-E )?s\/[^/]*\/[^/]*\/[gi]*$/.test(rest)),
    sort: lacks(/^(-\w*o|--output|--compress-program)/),
    tree: lacks(/^-o$/),
    uniq: (words) => operandsOf(words).length === 0,
    xargs: (_, rest) => /^(echo|printf|wc|grep|head|tail)\b/.test(rest),
  }),
);

/** Whether the agent runs a command without any rule, so long as it may read its paths. */
export function isReadOnly(words: readonly ShellWord[]): boolean {
  const [program = '', ...rest] = words.map((word) => word.text);
  return (
    ANY_ARGUMENTS.has(program) ||
    (program === 'cd' && rest.length === 1) ||
    WHOLE_COMMANDS.test([program, ...rest].join(' ')) ||
    // A wildcard could turn into any option.
    (!words.some(({ hasGlob }) => hasGlob) && (SOME_ARGUMENTS.get(program)?.(words, rest.join(' ')) ?? false))
  );
}
