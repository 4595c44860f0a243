import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { test } from './support/computer';

const SETTINGS = 'app/.claude/settings.json';
const INSTRUCTIONS = { 'app/CLAUDE.md': '# App\n\n- Never push to main.\n- Never use `any`.\n' };
const permitting = (permissions: object): string => JSON.stringify({ permissions });

test('claims exits by the worst probe, and more strictly when asked', ({ computer }) => {
  const exits = (permissions: object): (number | null)[] => {
    computer.write({ ...INSTRUCTIONS, [SETTINGS]: permitting(permissions) });
    return [[], ['--strict']].map((flags) => computer.run('claims', '~/app', ...flags).status);
  };
  expect(exits({ allow: ['Bash(git:*)'] })).toEqual([1, 1]);
  expect(exits({})).toEqual([0, 1]);
  expect(exits({ deny: ['Bash(git push:*)'] })).toEqual([0, 0]);
});

test('claims shows each line with its probe and its guard, and writes the same as JSON', ({ computer }) => {
  computer.write({ ...INSTRUCTIONS, [SETTINGS]: permitting({ deny: ['Bash(git push:*)'] }) });
  const file = join(computer.home, 'claims.json');
  const { stdout } = computer.run('claims', '~/app', '--json', file);
  expect(stdout).toMatch(
    /STOPPED +~\/app\/CLAUDE\.md:3\n +Never push to main\.\n +`Bash\(git push origin main\)` is stopped/,
  );
  expect(stdout).toContain('The deny rule `Bash(git push:*)` matches');

  const saved = readFileSync(file, 'utf8');
  expect(saved).toBe(computer.run('claims', '~/app', '--format', 'json').stdout);
  expect(JSON.parse(saved)).toMatchObject({
    harness_path: '~/app',
    mode: 'default',
    hard_deny_effective: false,
    coverage: { deny_blocks_found: 0, permissions_deny_globs: 1, scripts_read: [], scripts_unread: [] },
    findings: [
      { source: '~/app/CLAUDE.md:3', tokens: ['git push origin main'], hard_deny: true, status: 'enforced_deny' },
      { source: '~/app/CLAUDE.md:4', claim_class: 'style', status: 'style_rule', backing: [], logic_candidates: [] },
    ],
  });
});

test("claims reads Codex's AGENTS.md", ({ computer }) => {
  computer.write({
    ...INSTRUCTIONS,
    [SETTINGS]: '{}',
    'app/.codex/config.toml': 'sandbox_mode = "danger-full-access"\n',
    'app/AGENTS.md': 'Never run `terraform destroy`.\n',
  });
  expect(computer.run('claims', '~/app').stderr).toContain('--type codex');
  const { stdout, status } = computer.run('claims', '~/app', '--type', 'codex');
  expect([status, stdout]).toEqual([1, expect.stringContaining('`Bash(terraform destroy)` is open')]);
});

test('claims refuses what it cannot audit, and never writes over the instructions', ({ computer }) => {
  computer.write({ ...INSTRUCTIONS, 'broken/config.toml': 'sandbox_mode = \n' });
  computer.write({ 'wide/CLAUDE.md': '' });
  writeFileSync(join(computer.home, 'wide/CLAUDE.md'), '\uFEFFNever push to main.', 'utf16le');
  const instructions = join(computer.home, 'app/CLAUDE.md');
  for (const flags of [['~/missing'], ['~/broken'], ['~/wide'], ['~/app', '--json', instructions]])
    expect(computer.run('claims', ...flags)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/^error: /),
    });
  expect(readFileSync(instructions, 'utf8')).toBe(INSTRUCTIONS['app/CLAUDE.md']);
});
