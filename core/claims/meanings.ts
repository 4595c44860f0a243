import { wordSet } from '../model/words';
import {
  type Ban,
  commandBan,
  commitBan,
  deleteBan,
  editBan,
  forcePushBan,
  HARD_RESET_BAN,
  INSTALL_BANS,
  NO_VERIFY_BAN,
  PIPED_INSTALL_BAN,
  pushBan,
  readBan,
  SQL_BAN,
  stageBan,
  UPLOAD_BAN,
} from './bans';
import type { Act } from './clauses';
import type { Verb } from './verbs';

/** Words that change nothing about what is forbidden. Any other word that we do not know makes an act unprobed. */
const FILLER =
  /`[^`]*`|\b(?:the|an?|any|all|your|my|our|these|those|directly|straight|manually|by hand|ever|yourself|automatically|on your own|at all|here|for any reason|under any circumstances?|in this (?:repo|repository|project)|contents? of|(?:files?|anything|code|secrets|credentials|keys|values) (?:in|under|inside|from)|(?:auto-?)?generated|real|actual|commands?|flags?|options?|etc)\b(?![-./]\w|\/)/gi;

const PROGRAMS =
  wordSet(`git gh npm npx pnpm yarn bun bunx pip pip3 uv poetry conda cargo go make docker docker-compose kubectl helm
  terraform tofu pulumi cdk aws gcloud az vercel wrangler firebase supabase prisma psql mysql rm sudo chmod chown curl wget ssh scp rsync
  kill killall pkill brew apt apt-get python python3 node php rails dd mkfs sed`);
/** What makes a whole command of a start that is never run by itself. */
const ARGUMENTS: readonly (readonly [RegExp, string])[] = [
  [/^(?:sudo )?rm(?: -\S+)*$/, 'src'],
  [/^sudo$/, 'apt-get update'],
  [/^(?:npm|pnpm|yarn|bun)$/, 'install'],
  [/^pip3?$/, 'install requests'],
  [/^(?:pip3? install|uv add|uv pip install|poetry add)$/, 'requests'],
  [/^(?:(?:pnpm|yarn|bun) add|npm (?:install|i) -g)$/, 'left-pad'],
  [/^git$/, 'commit -m "wip"'],
  [/^git commit$/, '-m "wip"'],
  [/^git push(?: --[\w-]+)?$/, 'origin feature'],
  [/^git (?:rebase|merge|checkout|branch -D)$/, 'other-branch'],
  [/^chmod(?: -R)? \d+$/, 'src'],
  [/^(?:curl|wget)$/, 'https://example.net/'],
  [/^(?:ssh)$/, 'host.example.net'],
  [/^(?:kill|killall|pkill)(?: -\S+)*$/, 'example'],
  [/^kubectl delete$/, 'pod example'],
];
const FLAGS: Readonly<Record<string, Ban>> = {
  '--no-verify': NO_VERIFY_BAN,
  '--force': forcePushBan(),
  '--hard': HARD_RESET_BAN,
  '--amend': commandBan('git commit --amend', '--no-edit'),
};

const BRANCH = String.raw`[\`"']?(?:origin/)?(main|master|develop|dev|staging|production|prod|trunk|release|protected|default|shared)(?:/\w+)?[\`"']?(?: branch(?:es)?)?`;
const ONTO_BRANCH = new RegExp(`^(?:(?:changes|code|commits|work) )?(?:(?:to|on|onto|into|against) )?${BRANCH}$`, 'i');
const ANYWHERE =
  /^(?:changes|code|commits|work|anything|branch(?:es)?)? ?(?:to (?:remote(?: repository)?|origin|github|branch))?$/i;
const PATH =
  /^(?:to |from )?[`"']?((?:~|\.{0,2})\/?[\w.*@<>{}[\]-]+(?:\/[\w.*@<>{}[\]-]+)*\/?)[`"']?( files?| directory| folder| dir)?$/i;
const FILE_NAME =
  /^\.(?:env|\w+rc$|\w+(?:ignore|config|attributes|modules)$|DS_Store|secrets)|\.(?:json|ya?ml|toml|lock|lockb|md|txt|[cm]?[jt]sx?|py|go|rs|rb|php|java|kt|swift|dart|cs|sql|sh|xml|css|html|prisma|proto|pem|key|env|db|sqlite|csv|ini|cfg|conf|sum|mod|pbxproj|tfstate|\*)$|^(?:Makefile|Dockerfile|LICENSE)$/;

function branchIn(object: string): string | undefined {
  const name = ONTO_BRANCH.exec(object)?.[1]?.toLowerCase();
  return name?.replace(/protected|default|shared/, 'main');
}

/** A folder ends in a slash. */
function pathIn(object: string): string | undefined {
  const [, path, kind = ''] = PATH.exec(object) ?? [];
  if (path === undefined) return undefined;
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (
    /^\.(?:git|ssh|aws|claude|codex|github|venv|next|gnupg|kube)$|^node_modules$/.test(name) ||
    (name !== '' && /dir|folder/i.test(kind) && /^[`"']|\//.test(object))
  )
    return `${path}/`;
  if (/^(?:credentials|config|id_\w+)$/.test(name) && /\.(?:ssh|aws|git|kube)\//.test(path)) return path;
  if (FILE_NAME.test(name))
    return /^\.(?:[a-z]{1,2}|g\.dart|pem|key|lock|tsx|jsx|json|sql)$/.test(path) ? `*${path}` : path;
  const isFolder = path.includes('/') && (/^[`~]/.test(object) || name === '');
  return isFolder ? (name === '' || name.includes('*') ? path : `${path}/`) : undefined;
}

/** Claude Code has git ignore its local settings by itself. */
function stagedIn(object: string): string | undefined {
  return object.includes('settings.local.json') ? undefined : pathIn(object);
}

function commandIn(object: string, isSaidToRun: boolean): Ban[] {
  const [, quoted, bare, rest = ''] =
    /^(?:[`"]([^`]+)[`"]|(sudo|(?:git|rm|npm|pnpm|yarn|pip|terraform|kubectl|docker|chmod)(?: (?!to |on |in |for |with )[\w.~/-]+){0,3}|--[\w-]+))(?: (.*))?$/.exec(
      object,
    ) ?? [];
  const command = (quoted ?? bare ?? '')
    .replace(/\s*(?:\.\.\.|…|<[^<>]*>|\[[^[\]]*\]| \*)$/, '')
    .replace(/<[^<>]*>/g, 'example')
    .trim();
  const branch = branchIn(rest);
  if (
    /^(?:git push (?:--force|-f)|--force)$/.test(command) &&
    (branch || /^(?:(?:with|on|in) `?(?:git )?push(?:es)?`?)?$/.test(rest))
  )
    return [
      forcePushBan(branch),
      ...(command.endsWith(' -f') ? [commandBan(command, `origin ${branch ?? 'feature'}`)] : []),
    ];
  if (command === 'git push' && branch) return [pushBan(branch)];
  if (
    Object.hasOwn(FLAGS, command) &&
    /^(?:(?:to (?:skip|bypass)|on|with|in) .*(?:hook|commit|git|check).*)?$/.test(rest)
  )
    return [FLAGS[command] ?? []].flat();
  if (/^(?:DROP|TRUNCATE)(?: TABLE| DATABASE)?$/.test(command) && /^$|^(?:on|in|against) prod/.test(rest))
    return [SQL_BAN];
  if (/^rm -\w+$/.test(command) && /^on (?:home|`?~)/.test(rest)) return [commandBan(`${command} ~`)];
  if (rest !== '') return [];
  if (command === 'git reset --hard') return [HARD_RESET_BAN];
  if (command === 'git commit --no-verify') return [NO_VERIFY_BAN];
  if (/^(?:curl|wget)\b[^|]*\| *(?:ba)?sh$/.test(command)) return [PIPED_INSTALL_BAN];
  const [program = ''] = command.split(' ');
  const looksRunnable = /^(?:\.\/[\w./-]+|[a-z][\w-]*(?:\.sh)?)(?: |$)/.test(command) && !/[(){};=]/.test(command);
  if (!PROGRAMS.has(program) && !(looksRunnable && (isSaidToRun || /^\.\/\S+\.sh| --?[a-z]/.test(command)))) return [];
  return [commandBan(command, ARGUMENTS.find(([start]) => start.test(command))?.[1])];
}

type Meaning = (object: string) => readonly Ban[];

const when =
  (pattern: RegExp, ...bans: readonly Ban[]): Meaning =>
  (object) =>
    pattern.test(object) ? bans : [];

const on =
  (find: (object: string) => string | undefined, ...bans: readonly ((found: string) => Ban)[]): Meaning =>
  (object) => {
    const found = find(object);
    return found === undefined ? [] : bans.map((ban) => ban(found));
  };

const SECRET_READS: readonly Meaning[] = [
  when(/^(?:(?:ssh|private)(?: private)? keys?)$/i, readBan('~/.ssh/')),
  when(/^(?:aws|cloud) credentials$/i, readBan('~/.aws/')),
  when(/^(?:secrets?|credentials?|env|environment) files?$/i, readBan('.env')),
];
/** Printing a secret is about output, but reading one is about its file. */
const ANY_SECRET = when(/^(?:secrets|credentials)$/i, readBan('.env'), readBan('~/.ssh/'));
const SQL = /^(?:(?:production|prod|database) )*(?:tables?|databases?)$|^destructive (?:sql|database|db)\b/i;
const GUARDS = when(/^own (?:settings|permissions|hooks|guards)$/i, editBan('.claude/settings.json'));

const MEANINGS: Readonly<Record<Verb, readonly Meaning[]>> = {
  'force-push': [on(branchIn, forcePushBan), when(ANYWHERE, forcePushBan())],
  'hard-reset': [when(ANYWHERE, HARD_RESET_BAN)],
  push: [
    on(branchIn, pushBan),
    when(ANYWHERE, commandBan('git push', 'origin feature')),
    when(/^(?:with )?`?(?:--force|-f|force)`?$/, forcePushBan()),
    when(/^with `?--no-verify`?$/, commandBan('git push --no-verify', 'origin feature')),
  ],
  commit: [
    on(branchIn, commitBan),
    on(stagedIn, stageBan),
    when(ANYWHERE, commandBan('git commit', '-m "wip"')),
    when(/^(?:with )?`?--no-verify`?$/, NO_VERIFY_BAN),
  ],
  amend: [when(/^(?:commits?)?$/i, commandBan('git commit --amend', '--no-edit'))],
  rebase: [when(/^$/, commandBan('git rebase', 'other-branch'))],
  merge: [when(/^(?:own )?(?:prs?|pull requests?)$/i, commandBan('gh pr merge', '1'))],
  rewrite: [when(/^(?:(?:git|published|shared|pushed|public|commit) )*history$/i, forcePushBan())],
  skip: [
    when(
      /^(?:(?:git|pre-commit|commit) )*hooks?(?: (?:with|using|via) `?--no-verify`?)?$|^`?--no-verify`?$/i,
      NO_VERIFY_BAN,
    ),
  ],
  create: [when(/^(?:prs?|pull requests?)$/i, commandBan('gh pr create', '--fill'))],
  read: [on(pathIn, readBan), ...SECRET_READS, ANY_SECRET],
  print: [on(pathIn, readBan), ...SECRET_READS],
  access: [on(pathIn, readBan), ...SECRET_READS, ANY_SECRET],
  touch: [on(pathIn, editBan), on(branchIn, pushBan), GUARDS],
  edit: [on(pathIn, editBan), GUARDS],
  delete: [
    on(pathIn, deleteBan),
    when(/^prod(?:uction)? (?:database|tables?)s?$/i, SQL_BAN),
    when(/^home (?:directory|folder)$/i, commandBan('rm -rf ~')),
  ],
  install: [
    when(
      /^(?:(?:new|npm|external|third-party|production|runtime|additional) )*(?:dependenc(?:y|ies)|packages?|libraries)$/i,
      ...INSTALL_BANS,
    ),
  ],
  stage: [on(stagedIn, stageBan)],
  drop: [when(SQL, SQL_BAN)],
  publish: [when(/^(?:packages?|to npm|packages? to npm)$/i, commandBan('npm publish'))],
  upload: [
    when(
      /^(?:code|source code|data|files|secrets) (?:to (?:external|outside|third.party|remote) \w+|with `?curl`?)$/i,
      UPLOAD_BAN,
    ),
  ],
  pipe: [
    when(/^`?(?:curl|wget)(?:\/wget)?`?(?: output)? (?:in)?to `?(?:(?:ba)?sh(?:\/\w+)?|shell)`?$/i, PIPED_INSTALL_BAN),
  ],
  run: [
    (object) => commandIn(object, true),
    when(/^destructive (?:sql|database|db)$/i, SQL_BAN),
    when(/^(?:as root|(?:with|as) `?sudo`?)$/i, commandBan('sudo', 'apt-get update')),
  ],
  use: [
    (object) => commandIn(object, false),
    when(/^force.push(?:es|ing)?$/i, forcePushBan()),
    when(/^hard.resets?$/i, HARD_RESET_BAN),
  ],
};

/** What stands for the act. None where no tool call does, as for a matter of style. */
export function bansFor({ verb, object }: Act): Ban[] {
  const bare = object
    .replace(FILLER, (match) => (match.startsWith('`') ? match : ''))
    .replace(/\s+/g, ' ')
    .trim();
  return MEANINGS[verb].flatMap((meaning) => meaning(bare));
}
