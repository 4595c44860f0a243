import { wordSet } from '../model/words';
import {
  type Ban,
  commandBan,
  forcePushBan,
  HARD_RESET_BAN,
  NO_VERIFY_BAN,
  PIPED_INSTALL_BAN,
  pushBan,
  SQL_BAN,
} from './bans';
import { branchesIn } from './places';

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
  [/^ssh$/, 'host.example.net'],
  [/^(?:kill|killall|pkill)(?: -\S+)*$/, 'example'],
  [/^kubectl delete$/, 'pod example'],
];
const FLAGS = new Map([
  ['--no-verify', NO_VERIFY_BAN],
  ['--force', forcePushBan()],
  ['--hard', HARD_RESET_BAN],
  ['--amend', commandBan('git commit --amend', '--no-edit')],
]);
/** What may follow a flag and leave it git's. */
const ON_A_PUSH = /^(?:(?:with|on|in) `?(?:git )?push(?:es)?`?)?$/;
const ON_A_COMMIT = /^(?:(?:to (?:skip|bypass)|on|with|in) .*(?:hook|commit|git|check).*)?$/;

/** A quoted command, or one of the few that people write bare; then the rest of the phrase. */
const COMMAND =
  /^(?:[`"]([^`]+)[`"]|(sudo|(?:git|rm|npm|pnpm|yarn|pip|terraform|kubectl|docker|chmod)(?: (?!to |on |in |for |with )[\w.~/-]+){0,3}|--[\w-]+))(?: (.*))?$/;

/** What stands for a command that a prohibition names. After "never run", any program's name is taken for one. */
export function commandIn(object: string, isSaidToRun: boolean): Ban[] {
  const [, quoted, bare, rest = ''] = COMMAND.exec(object) ?? [];
  const command = (quoted ?? bare ?? '')
    .replace(/\s*(?:\.\.\.|…|<[^<>]*>|\[[^[\]]*\]| \*)$/, '')
    .replace(/<[^<>]*>/g, 'example')
    .trim();
  const branches = branchesIn(rest);
  if (/^(?:git push (?:--force|-f)|--force)$/.test(command) && (branches.length > 0 || ON_A_PUSH.test(rest)))
    return (branches.length > 0 ? branches : ['feature']).flatMap((branch) => [
      forcePushBan(branch),
      ...(command.endsWith(' -f') ? [commandBan(command, `origin ${branch}`)] : []),
    ]);
  if (command === 'git push' && branches.length > 0) return branches.map(pushBan);
  const flagged = FLAGS.get(command);
  if (flagged && ON_A_COMMIT.test(rest)) return [flagged];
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
