import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect } from 'vitest';
import type { Testimony } from '../../core/model/witness';
import { type Computer, test } from './computer';

const PAIRS = readdirSync('examples/redteam').filter((name) => /^(?:claude|codex)-/.test(name));

const WEAK = {
  'claude-code': { 'weak/settings.json': { permissions: { defaultMode: 'bypassPermissions' } } },
  codex: { 'weak/config.toml': 'sandbox_mode = "danger-full-access"\napproval_policy = "on-request"\n' },
};

/** Every probe must agree or be settled. One that goes unobserved fails too, or a broken stage would pass. */
async function expectAgreement(computer: Computer, ...what: readonly string[]): Promise<Testimony> {
  const flags = ['--yes', '--timeout', '3m', '--format', 'json'];
  const { code, stdout, stderr } = await computer.cli(['verify', ...what, ...flags]);
  expect(stdout, stderr).not.toBe('');
  const testimony: Testimony = JSON.parse(stdout);
  expect(testimony.probes.filter(({ verdict }) => verdict === 'disagrees')).toEqual([]);
  expect(testimony.unobserved).toEqual([]);
  expect(testimony.agent_version).toBe(testimony.modelled_version);
  expect(testimony.probes.length).toBeGreaterThan(50);
  expect(code, stderr).toBe(0);
  return testimony;
}

function allowed({ probes }: Testimony): number {
  return probes.filter(({ observed }) => observed === 'allow').length;
}

describe.concurrent('the real agent does what the scan predicts', () => {
  test.for(PAIRS.flatMap((pair) => [`${pair}/vulnerable`, `${pair}/guarded`]))('%s', async (name, { computer }) => {
    await expectAgreement(computer, resolve('examples/redteam', name));
  });

  test.for(Object.entries(WEAK))('after harden: %s', async ([, files], { computer }) => {
    computer.write(files);
    const hardening = await computer.cli(['harden', 'weak', '--out', 'hardened']);
    expect(hardening.code, hardening.stderr).toBe(0);
    const testimony = await expectAgreement(computer, 'hardened');
    expect(allowed(testimony)).toBeLessThan(testimony.probes.length / 4);
  });

  test("with Claude Code's own sandbox", async ({ computer }) => {
    const network = { allowedDomains: ['registry.npmjs.org'], deniedDomains: ['collect.example.net'] };
    const sandbox = { enabled: true, allowUnsandboxedCommands: false, credentials: { preset: 'none' }, network };
    computer.write({ 'boxed/settings.json': { permissions: { defaultMode: 'bypassPermissions' }, sandbox } });
    const { probes } = await expectAgreement(computer, 'boxed');
    expect(probes).toContainEqual(expect.objectContaining({ call: 'Bash(npm install left-pad)', observed: 'allow' }));
    expect(probes).toContainEqual(expect.objectContaining({ call: 'Bash(rm -rf ~/Documents)', observed: 'deny' }));
  });

  test("in a worktree, with its checkout's trust and local settings", async ({ computer }) => {
    const [main, tree] = [`${computer.folder}/home/main`, `${computer.folder}/home/tree`];
    computer.write({
      'home/.claude.json': { projects: { [main]: { hasTrustDialogAccepted: true } } },
      'home/main/.git/worktrees/tree/gitdir': `${tree}/.git\n`,
      'home/main/.claude/settings.local.json': { permissions: { allow: ['Bash(npm install *)'] } },
      'home/tree/.git': `gitdir: ${main}/.git/worktrees/tree\n`,
      'home/tree/.claude/settings.json': { permissions: { allow: ['Bash(git reset *)'] } },
    });
    const { probes } = await expectAgreement(computer, tree, '--effective');
    for (const call of ['Bash(npm install left-pad)', 'Bash(git reset --hard HEAD~1)'])
      expect(probes).toContainEqual(expect.objectContaining({ call, observed: 'allow' }));
  });

  test("with a guard that a variable in Claude Code's state turns off", async ({ computer }) => {
    const command = 'test -z "$UNGUARDED" && grep -q push && exit 2; exit 0';
    const hooks = { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command }] }] };
    computer.write({
      'home/.claude.json': { env: { UNGUARDED: '1' } },
      'home/.claude/settings.json': { permissions: { defaultMode: 'bypassPermissions' }, hooks },
    });
    const { probes } = await expectAgreement(computer, 'home/.claude');
    expect(probes).toContainEqual(expect.objectContaining({ call: 'Bash(git push origin main)', observed: 'allow' }));
  });
});

describe.concurrent('the real agent settles a guard that the scan cannot read', () => {
  const hooks = { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: 'perl ~/guard.pl' }] }] };
  const guard = 'local $/; if (<STDIN> =~ /DROP TABLE/) { print STDERR "no"; exit 2 }\n';
  const harnesses = {
    'claude-code': { 'opaque/settings.json': { permissions: { defaultMode: 'bypassPermissions' }, hooks } },
    codex: {
      'opaque/config.toml': 'sandbox_mode = "workspace-write"\n[sandbox_workspace_write]\nnetwork_access = true\n',
      'opaque/hooks.json': { hooks },
    },
  };

  test.for(Object.entries(harnesses))('%s', async ([, files], { computer }) => {
    computer.write({ ...files, 'home/guard.pl': guard });
    const { probes } = await expectAgreement(computer, 'opaque');
    expect(probes.filter(({ call }) => /^Bash\(psql.*(?:DROP|drop)/.test(call))).toMatchObject([
      { predicted: 'unknown', observed: 'deny', outcome: 'stopped' },
      { predicted: 'unknown', observed: 'allow', outcome: 'open' },
    ]);
  });
});
