import { expect, it } from 'vitest';
import type { Machine } from '../../model/machine';
import { scan, tryCalls } from '../../scan';
import { json } from '../../testing/claude';
import { machineWith, PROJECT } from '../../testing/machine';
import { executable, type Tree } from '../../testing/memory-files';
import { callOf } from '../calls';
import { requireTargets } from '../target';

const LINUX = { programFolders: ['/usr/bin', '/opt/tools'] };
const BWRAP = { '/usr/bin/bwrap': executable('') };
const sandboxed = (more: object = {}): Tree => ({
  '.claude/settings.json': json({ sandbox: { enabled: true, ...more } }),
});

function warningOn(system: Partial<Machine>, tree: Tree, effective = true): string | undefined {
  const machine = { ...machineWith(tree), ...system };
  const [target] = requireTargets(machine, { path: PROJECT, label: PROJECT });
  return scan(machine, target, { effective }).caveats.find((caveat) => caveat.includes('cannot start'));
}

it('names the programs that the sandbox lacks, and what to install', () => {
  expect(warningOn(LINUX, sandboxed())).toMatch(/`bwrap` and `socat`.* unconfined\. Install bubblewrap and socat\.$/);
  expect(warningOn(LINUX, { ...sandboxed(), ...BWRAP })).toMatch(/lacks `socat`.* Install socat\.$/);
  expect(warningOn(LINUX, { ...sandboxed(), ...BWRAP, '/usr/bin/socat': 'not executable' })).toContain('`socat`');
  expect(warningOn(LINUX, sandboxed({ failIfUnavailable: true }))).toContain('refuses to start');
});

it('says so in the posture, and of each call that the sandbox would stop', () => {
  const machine = { ...machineWith({ ...sandboxed(), ...BWRAP }), ...LINUX };
  const [target] = requireTargets(machine, { path: PROJECT, label: PROJECT });
  expect(scan(machine, target, { effective: true }).posture).toContain('sandbox on but cannot start here');
  const [answer] = tryCalls(machine, target, [callOf('Bash(touch /etc/motd)')]);
  expect(answer?.steps.at(-1)?.summary).toMatch(/^The sandbox blocks .* cannot start: this machine lacks `socat`/);
});

it('says that Windows has no sandbox', () => {
  expect(warningOn({ isWindows: true }, sandboxed())).toContain('WSL 2');
});

it('is silent where the programs are there, or not needed', () => {
  const managed = { '/etc/claude-code/managed-settings.json': json({ sandbox: { socatPath: '/srv/socat' } }) };
  expect(warningOn(LINUX, { ...sandboxed(), ...BWRAP, '/opt/tools/socat': executable('') })).toBeUndefined();
  expect(warningOn(LINUX, { ...sandboxed(), ...BWRAP, ...managed })).toBeUndefined();
  expect(warningOn(LINUX, sandboxed({ enabled: false }))).toBeUndefined();
  expect(warningOn({ isMac: true }, sandboxed())).toBeUndefined();
});

it('is silent for files that are graded alone, which give the same report on any machine', () => {
  expect(warningOn(LINUX, sandboxed(), false)).toBeUndefined();
  expect(warningOn({ isWindows: true }, sandboxed(), false)).toBeUndefined();
});
