import { describe, expect, it } from 'vitest';
import { json } from '../../testing/claude';
import { tryIn } from '../../testing/machine';
import { escapesOfPrefix, escapesOfRule } from './escapes';

const list = (table: string): string[] => table.split(/\s*[|\n]\s*/).filter(Boolean);

const SHELLS = list(`
  * | bash * | bash:* | /bin/sh -c * | zsh -lc:* | python* | python3.12 * | .venv/bin/python * | python3 -u * | python -m *
  python3 -c ":* | python3 -c 'import json* | node -e * | bash | python3 - | * --version | FOO=1 node * | deno * | bun *
  env * | xargs * | xargs -I {} * | sudo * | sudo -u postgres psql * | timeout * | timeout 30 * | timeout 30 python *
  npx * | npx -y * | npx tsx * | npm * | pnpm exec* | uv * | uv run * | uv run --with rich python * | poetry run *
  git * | git -C * | git -C app * | git -C * status | git * main | git config * | git config --global * | git rebase*
  git diff* | git fetch origin * | git push * | git submodule * | gh * | docker * | docker run --rm * | docker compose *
  docker exec app bash * | kubectl * | sed -n * | awk * | awk -F, * | rg * | fd * | sort * | tar -xzf * | psql -h db * | ssh prod *`);

const NO_SHELLS = list(`
  npm test | npm test * | npm run * | npm run build* | npm install * | make * | cargo * | go test * | pytest * | ls* | cat *
  env | python3 --version | python3 --version * | python -m pytest* | python scripts/* | python3 manage.py * | bash -n *
  bash scripts/test.sh * | node --test * | node -e "console.log(1)" | bun test* | bun run * | npx tsc * | npx vitest*
  uv run pytest * | uv sync * | timeout 30 npm test * | sudo systemctl status * | xargs grep * | command -v * | php -l *
  git status* | git log * | git diff * | git commit * | git -C app status * | git config --get * | git config user.name *
  git rebase --continue * | git push origin main | git --version * | gh pr * | docker ps * | docker compose up * | kubectl get *
  docker run --rm app pytest * | awk '{print $1}' * | find * | eval * | source * | curl * | constructor *`);

describe('a Claude Code allow rule', () => {
  it.each(SHELLS)('Bash(%s) hands out a shell, by a command that the agent runs unasked', (content) => {
    const rule = `Bash(${content})`;
    const [first] = escapesOfRule(rule);
    const tree = { '~/.claude/settings.json': json({ permissions: { allow: [rule] } }), 'README.md': '' };
    expect(first?.command).toMatch(/any[-_./]/);
    expect(tryIn(tree, `Bash(${first?.command})`).decision, first?.command).toBe('allow');
  });

  it.each(NO_SHELLS)('Bash(%s) does not', (content) => expect(escapesOfRule(`Bash(${content})`)).toEqual([]));

  it('is judged only where it names the shell tool', () => {
    expect(escapesOfRule('Bash')).toHaveLength(1);
    expect(['Read(*)', 'Bash(', 'bash(*)'].flatMap(escapesOfRule)).toEqual([]);
  });

  it('says why', () =>
    expect(escapesOfRule('Bash(git diff*)')[0]).toEqual({
      command: 'git difftool --extcmd=any-command -y',
      why: '`git difftool` runs any command through `--extcmd`',
    }));
});

describe('a Codex prefix', () => {
  const escapes = (prefix: string): number =>
    escapesOfPrefix(prefix.split(' ').map((choices) => choices.split(','))).length;

  it.each(list('bash -lc | python3 | find . | git | git status,fetch | ls,node -e | uv run | sed -n | /usr/bin/env'))(
    '%s hands out a shell',
    (prefix) => expect(escapes(prefix)).toBeGreaterThan(0),
  );

  it.each(list('bash -lc make | python3 -m pytest | git status,log | npm run test | cargo test | uv run pytest'))(
    '%s does not',
    (prefix) => expect(escapes(prefix)).toBe(0),
  );
});
