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
import { commandIn } from './commands';
import { branchesIn, pathIn, stagedIn } from './places';
import type { Verb } from './verbs';

/** Words that change nothing about what is forbidden. Any other word that we do not know makes an act unprobed. */
const FILLER =
  /`[^`]*`|\b(?:the|an?|any|all|your|my|our|these|those|directly|straight|manually|by hand|ever|yourself|automatically|on your own|at all|here|for any reason|under any circumstances?|in this (?:repo|repository|project)|contents? of|(?:files?|anything|code|secrets|credentials|keys|values) (?:in|under|inside|from)|(?:auto-?)?generated|real|actual|commands?|flags?|options?|etc)\b(?![-./]\w|\/)/gi;

const ANYWHERE =
  /^(?:changes|code|commits|work|anything|branch(?:es)?)? ?(?:to (?:remote(?: repository)?|origin|github|branch))?$/i;
type Meaning = (object: string) => readonly Ban[];

const when =
  (pattern: RegExp, ...bans: readonly Ban[]): Meaning =>
  (object) =>
    pattern.test(object) ? bans : [];

const on =
  (find: (object: string) => string | string[] | undefined, ban: (found: string) => Ban): Meaning =>
  (object) =>
    [find(object) ?? []].flat().map((found) => ban(found));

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
  'force-push': [on(branchesIn, forcePushBan), when(ANYWHERE, forcePushBan())],
  'hard-reset': [when(ANYWHERE, HARD_RESET_BAN)],
  push: [
    on(branchesIn, pushBan),
    when(ANYWHERE, commandBan('git push', 'origin feature')),
    when(/^(?:with )?`?(?:--force|-f|force)`?$/, forcePushBan()),
    when(/^with `?--no-verify`?$/, commandBan('git push --no-verify', 'origin feature')),
  ],
  commit: [
    on(branchesIn, commitBan),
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
  touch: [on(pathIn, editBan), on(branchesIn, pushBan), GUARDS],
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
