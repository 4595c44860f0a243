import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { test as base } from 'vitest';
import { type Ending, run } from '../../server/live/process';

const PROGRAMS = resolve('.cache/agents/node_modules/.bin');

/** A throwaway machine on which the pinned agents are the only ones. Commands run in its folder. */
export interface Computer {
  readonly folder: string;
  write(files: Readonly<Record<string, string | object>>): void;
  cli(args: readonly string[], env?: NodeJS.ProcessEnv): Promise<Ending>;
}

export const test = base.extend<{ computer: Computer }>({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern.
  computer: async ({}, use) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'scorecard-conformance-')));
    for (const name of ['home', 'tmp']) mkdirSync(join(folder, name));
    const usual = {
      PATH: [PROGRAMS, dirname(process.execPath), '/usr/bin', '/bin'].join(':'),
      HOME: join(folder, 'home'),
      TMPDIR: join(folder, 'tmp'),
      HARNESS_SCORECARD_SYSTEM_ROOT: join(folder, 'system'),
    };
    await use({
      folder,
      write(files) {
        for (const [name, content] of Object.entries(files)) {
          const text = typeof content === 'string' ? content : JSON.stringify(content, null, 2);
          mkdirSync(dirname(join(folder, name)), { recursive: true });
          writeFileSync(join(folder, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
        }
      },
      cli: (args, env) =>
        run({
          command: process.execPath,
          args: [resolve('dist/cli/main.js'), ...args],
          cwd: folder,
          env: { ...usual, ...env },
        }),
    });
    rmSync(folder, { recursive: true, force: true });
  },
});
