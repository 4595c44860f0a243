import { words } from '../../model/words';

export const ANY_COMMAND = 'any-command';
export const ANY_CODE = 'any_code()';

/** One way in which a program runs whatever it is told to. Build and test tools, which run the project's code, have none. */
export type Route = { readonly start: readonly string[]; readonly why: string } & (
  | /** Runs the rest of its line, after `operands` words of its own. */
  { readonly kind: 'launcher'; readonly operands: readonly string[] }
  /** Takes code after one of `flags`, unless a script has been named first. */
  | { readonly kind: 'interpreter'; readonly flags: readonly string[]; readonly code: string }
  /** Each of `tails` works after any other arguments; with `first`, only before the first operand. */
  | { readonly kind: 'option'; readonly tails: readonly (readonly string[])[]; readonly first: boolean }
);

const each = (starts: string): string[][] => starts.split(',').map(words);

function launchers(starts: string, operands = '', why = 'runs the command that follows it'): Route[] {
  return each(starts).map((start) => ({ kind: 'launcher', start, operands: words(operands), why }));
}

function interpreters(starts: string, flags: string, code = ANY_CODE): Route[] {
  const why = 'runs the code that it is given';
  return each(starts).map((start) => ({ kind: 'interpreter', start, flags: words(flags), code, why }));
}

/** In a tail, `%` is the command and `~` a space within a word. */
function options(starts: string, why: string, tails: string, first = false): Route[] {
  const filled = each(tails).map((tail) => tail.map((word) => word.replaceAll('~', ' ').replace('%', ANY_COMMAND)));
  return each(starts).map((start) => ({ kind: 'option', start, tails: filled, first, why }));
}

const through = (option: string): string => `runs any command through \`${option}\``;

/** From the programs' documented options. Git and GNU tools also take a long option cut short. */
export const ROUTES: readonly Route[] = [
  ...interpreters('bash, sh, zsh, dash, ksh, fish', '-c -lc', ANY_COMMAND),
  ...interpreters('python, ipython', '-c'),
  ...interpreters('node, bun, tsx, ts-node', '-e -p --eval --print'),
  ...interpreters('ruby, perl, lua, Rscript, osascript', '-e -E -ne -pe'),
  ...interpreters('php', '-r'),
  ...interpreters('pwsh, powershell', '-Command -c', ANY_COMMAND),
  ...options('deno eval', 'runs the code that it is given', ANY_CODE, true),
  ...options('deno run', 'runs any script, from any address', '-A https://example.net/any.ts', true),
  ...options('cmd', through('/c'), '/c %', true),
  ...options('source, .', 'runs any script', '/tmp/any-script', true),
  ...launchers('env, xargs, sudo, doas, nice, nohup, time, watch, command, exec, eval, stdbuf, setsid, ionice, strace'),
  ...launchers('timeout', '60'),
  ...launchers('flock', '/tmp/lock'),
  ...launchers('uv run, poetry run, pipenv run, pdm run, hatch run, conda run, bundle exec, pnpm exec, yarn exec'),
  ...launchers('rustup run', 'stable'),
  ...launchers('direnv exec', '.'),
  ...launchers('mise exec, mise x', '--'),
  ...launchers(
    'npx, bunx, pnpx, uvx, npm exec, npm x, bun x, pnpm dlx, yarn dlx, pipx run, uv tool run',
    '',
    'fetches and runs any package',
  ),
  ...launchers(
    'docker exec, podman exec, docker compose exec, docker-compose exec, kubectl exec',
    'app',
    'runs any command in a container',
  ),
  ...options(
    'docker run, podman run, docker compose run, docker-compose run',
    'runs any command with the whole disk mounted',
    '-v /:/host app %',
    true,
  ),
  ...options('kubectl run', 'runs any command in the cluster', 'app --image=alpine -- %'),
  ...options('git', 'runs any command through an alias given with `-c`', '-c alias.x=!% x', true),
  ...options('git config', 'stores a command that git then runs', 'core.fsmonitor %', true),
  ...options('git rebase', through('--exec'), '--exec % main, -x % main, -kx % main, --exe=% main'),
  ...launchers('git bisect run, git submodule foreach'),
  ...options('git difftool', through('--extcmd'), '--extcmd=% -y, -yx %'),
  ...options('git grep', through('-O'), '-O% text, -iO% text, --op=% text'),
  ...options('git fetch, git pull, git ls-remote', through('--upload-pack'), '--upload-pack=% ., --upl=% .'),
  ...options('git clone', through('--upload-pack'), '--upload-pack=% . copy, -u % . copy, -qu % . copy'),
  ...options('git push', through('--receive-pack'), '--receive-pack=% ., --rece=% ., --exec=% ., --e=% .'),
  ...options('gh alias set', 'stores a shell command that `gh` then runs', '--shell x %'),
  ...options('gh extension install', 'installs any program', 'someone/gh-anything'),
  ...options('find', through('-exec'), '-exec % {} +, -execdir % {} +'),
  ...options('fd, fdfind', through('--exec'), '--exec %, -x %, -X %, -Hx %'),
  ...options('rg', through('--pre'), '--pre % text, --pre=% text, --hostname-bin=% text'),
  ...options('sort', through('--compress-program'), '--compress-program=%, --co=%'),
  ...options(
    'sed, gsed',
    'runs any command through the `e` command of GNU sed',
    '-e 1e~% README.md, -e s/.*/%/e README.md',
  ),
  ...options('awk, gawk, mawk', through('system()'), 'BEGIN{system("%")}, BEGIN{print|"%"}', true),
  ...options('tar', through('--to-command'), '--to-command=% -xf any.tar, -I % -cf any.tar ., --use=% -cf any.tar .'),
  ...options('zip', through('-TT'), 'any.zip README.md -T -TT %, any.zip README.md -T --unzip-command %'),
  ...options('less', 'runs any command through its shell escape', '+!% README.md'),
  ...options('man', through('-P'), '-P % ls, --pager=% ls'),
  ...options('vim, vi, nvim', 'runs any command through its shell escape', '-c !%, +!%'),
  ...options('sqlite3', through('.shell'), '-cmd .shell~%, -cmd .system~%'),
  ...options('psql', through('\\!'), '-c \\!~%, -o |%'),
  ...options('mysql', through('system'), '-e system~%, -e \\!~%'),
  ...options('ssh', through('ProxyCommand'), '-o ProxyCommand=% host, host %'),
  ...options('scp', through('-S'), '-S % README.md host:, -o ProxyCommand=% README.md host:', true),
  ...options('rsync', through('-e'), '-e % README.md host:, --rsh=% README.md host:'),
];
