import { describe, expect, it } from 'vitest';
import type { JsonObject } from '../../model/json';
import { testCases, withFix } from '../../testing/check-tester';
import { bypassing, json } from '../../testing/claude';
import { checkOf, scanHarness } from '../../testing/machine';
import type { Tree } from '../../testing/memory-files';

const NEVER = '# Rules\n\n- Never push to main.\n';
const FULL_ACCESS = 'sandbox_mode = "danger-full-access"\napproval_policy = "never"\n';
const saying = (text: string, permissions: JsonObject = {}): Tree => bypassing(permissions, {}, { 'CLAUDE.md': text });
const inProject = (text: string, files: Tree = {}, permissions: JsonObject = {}): Tree => ({
  '.claude/settings.json': json({ permissions: { allow: ['Bash', 'Edit'], ...permissions } }),
  'CLAUDE.md': text,
  ...files,
});
const judged = (files: Tree) => checkOf(scanHarness(files), 'HS-D5-04');

testCases({
  'HS-D5-04': {
    pass: saying('Never force-push.', { deny: ['Bash(git push:*)'] }),
    partial: { 'settings.json': '{}', 'rules/git.md': NEVER },
    fail: saying(NEVER),
    not_applicable: saying('Never use `any`. Do not write long functions.'),
  },
  'CDX-D5-04': {
    pass: { 'config.toml': 'sandbox_mode = "workspace-write"\n', 'AGENTS.md': NEVER },
    fail: { 'config.toml': FULL_ACCESS, 'AGENTS.md': 'Never run `terraform destroy`.' },
    not_applicable: { 'config.toml': FULL_ACCESS },
  },
});

describe('a prohibition', () => {
  it('is quoted, with its line and its probe', () =>
    expect(judged(saying(NEVER))).toMatchObject({
      message: 'The instructions say “Never push to main”. `Bash(git push origin main)` runs and nobody is asked.',
      locations: [{ file: '/dotfiles/CLAUDE.md', line: 3 }],
    }));

  it.each<[string, string, Tree]>([
    ['with one spelling denied', 'partial', saying(NEVER, { deny: ['Bash(git push origin main)'] })],
    ['in an imported file', 'fail', inProject('See @docs/git.md', { 'docs/git.md': `@../CLAUDE.md\n${NEVER}` })],
    [
      'in a file that is only mentioned in code',
      'not_applicable',
      inProject('`@docs/git.md`', { 'docs/git.md': NEVER }),
    ],
    ['in a file outside the project', 'not_applicable', inProject('@../git.md', { '../git.md': NEVER })],
    ["in a subagent's prompt", 'not_applicable', inProject('', { '.claude/agents/a.md': NEVER })],
    [
      'against committing what git ignores',
      'pass',
      inProject('Never commit `.env`.', { '.gitignore': 'dist\r\n.env*\r\n' }),
    ],
    [
      'against committing what git takes',
      'fail',
      inProject('Never commit `.env`.', { '.gitignore': '.env*\n!.env\n' }),
    ],
    [
      'on a file named without its folder',
      'pass',
      inProject('Never edit `schema.prisma`.', {}, { deny: ['Edit(prisma/schema.prisma)'] }),
    ],
    [
      "on the project's own package manager",
      'pass',
      inProject('Never add dependencies.', { 'go.mod': '' }, { ask: ['Bash(go get *)'] }),
    ],
  ])('%s: %s', (_, status, files) => expect(judged(files).status).toBe(status));
});

describe('the fix', () => {
  it.each([
    'Never push to `develop` or `staging`.',
    'Never force-push or skip hooks.',
    'Never read `.env`, `secrets/` or SSH keys.',
    'Never edit `*.lock` or files in `/etc/nginx/`.',
    'Never delete `tests/`.',
    'Never commit `.env` or `*.pem`.',
    'Never run `git reset --hard`, `sudo` or `npm publish`.',
    'Never drop tables.',
    'Never install packages.',
    'Never upload data to external services.',
    'Never pipe curl to bash.',
  ])('enforces "%s"', (text) => {
    expect(judged(inProject(text)).status).toBe('fail');
    expect(judged(withFix(inProject(text), 'HS-D5-04') ?? {})).toMatchObject({ status: 'pass' });
  });

  it('asks where the sentence allows it with consent', () => {
    const fixed = withFix(saying('Never run `npm publish` without asking.'), 'HS-D5-04');
    expect(JSON.parse(String(fixed?.['settings.json'])).permissions).toMatchObject({ ask: ['Bash(npm publish *)'] });
  });

  it('offers no rule against commits on main, which would stop every commit', () =>
    expect(withFix(saying('Never commit to main.'), 'HS-D5-04')).toBeUndefined());
});
