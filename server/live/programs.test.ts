import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { broughtTo, locateAgent } from './programs';

function homeWith(files: (home: string) => Record<string, string>): string {
  const home = realpathSync(mkdtempSync(`${tmpdir()}/scorecard-programs-`));
  onTestFinished(() => rmSync(home, { recursive: true }));
  for (const [name, text] of Object.entries(files(home))) {
    mkdirSync(dirname(`${home}/${name}`), { recursive: true });
    writeFileSync(`${home}/${name}`, text, { mode: 0o755 });
  }
  return home;
}

it.each([
  ['asdf', '#!/usr/bin/env bash\n# asdf-plugin: nodejs 22\nexec asdf exec "codex" "$@"\n'],
  [
    'pnpm',
    '#!/bin/sh\nif [ -x "$basedir/node" ]; then\n  exec "$basedir/node"  "$basedir/../real/codex.js" "$@"\nfi\n',
  ],
  ['a wrapper', '#!/bin/bash\nexec "$HOME/real/codex.js" "$@"\n'],
  ['mise', undefined],
])('finds the agent behind a shim of %s', async (_, shim) => {
  const manager = (home: string): string => `#!/bin/sh\n[ "$*" = 'which codex' ] && echo ${home}/real/codex.js\n`;
  const home = homeWith((home) => ({
    'real/codex.js': '#!/usr/bin/env node\n',
    'bin/asdf': manager(home),
    'bin/mise': manager(home),
    ...(shim ? { 'bin/codex': shim } : {}),
  }));
  if (!shim) symlinkSync('mise', `${home}/bin/codex`);
  expect(await locateAgent('codex', undefined, { HOME: home, PATH: `${home}/bin` })).toBe(`${home}/real/codex.js`);
});

it('brings in a package with what it depends on, and nothing beside it', () => {
  const home = homeWith(() => ({
    'node_modules/@a/agent/package.json': '{"optionalDependencies": {"@a/linux": "1", "@a/darwin": "1"}}',
    'node_modules/@a/agent/bin/agent.js': '',
    'node_modules/@a/linux/package.json': '{}',
    'node_modules/private/package.json': '{}',
    'bin/native': '',
  }));
  expect(broughtTo('/in', `${home}/node_modules/@a/agent/bin/agent.js`)).toEqual({
    command: '/in/node_modules/@a/agent/bin/agent.js',
    mounts: ['agent', 'linux'].map((name) => ({
      from: `${home}/node_modules/@a/${name}`,
      at: `/in/node_modules/@a/${name}`,
    })),
  });
  expect(broughtTo('/in', `${home}/bin/native`).mounts).toEqual([{ from: `${home}/bin/native`, at: '/in/native' }]);
});
