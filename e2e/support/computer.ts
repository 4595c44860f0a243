import { type ChildProcess, type SpawnSyncReturns, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { test as base, expect } from 'playwright/test';

export const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

export interface Fleet {
  readonly harnesses: {
    id: string;
    path: string;
    grade: string;
    harness_type: string;
    dead_guards: number;
    score_truth: { status: string };
    threats: Record<string, { outcome: string }>;
  }[];
  readonly errors: { path: string; message: string }[];
  readonly status: { discovering: boolean; pending: number; watching: string; demo: boolean };
}

interface Server {
  readonly address: URL;
  ask(path: string, init?: RequestInit): Promise<Response>;
  fleet(): Promise<Fleet>;
  settled(): Promise<Fleet>;
  notices(): string;
  stop(signal: NodeJS.Signals): Promise<{ code: number | null; stdout: string[]; stderr: string }>;
}

/** A throwaway machine. Commands run in its home folder. */
export class Computer {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'harness-scorecard-e2e-')));
  readonly home = join(this.folder, 'home');
  readonly tmp = join(this.folder, 'tmp');
  readonly env: NodeJS.ProcessEnv = {
    HOME: this.home,
    TMPDIR: this.tmp,
    HARNESS_SCORECARD_SYSTEM_ROOT: join(this.folder, 'system'),
  };
  /** What starts the product. */
  command: readonly [string, ...string[]] = [process.execPath, CLI];
  private readonly children: ChildProcess[] = [];

  constructor() {
    for (const folder of [this.home, this.tmp]) mkdirSync(folder);
  }

  write(files: Record<string, string>): void {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.home, name)), { recursive: true });
      writeFileSync(join(this.home, name), text);
    }
  }

  run(...args: string[]): SpawnSyncReturns<string> {
    return spawnSync(this.command[0], [...this.command.slice(1), ...args], {
      env: this.env,
      cwd: this.home,
      encoding: 'utf8',
      timeout: 60_000,
    });
  }

  serve(...args: string[]): Promise<Server> {
    return this.start('serve', '--port', '0', '--no-open', ...args);
  }

  async start(...args: string[]): Promise<Server> {
    const child = spawn(this.command[0], [...this.command.slice(1), ...args], {
      env: this.env,
      cwd: this.home,
      // In a group of its own, since killing npx would leave the server running.
      detached: true,
    });
    this.children.push(child);
    const stdout: string[] = [];
    let stderr = '';
    child.stderr.on('data', (chunk) => {
      stderr += chunk;
    });
    await once(
      createInterface(child.stdout).on('line', (line) => stdout.push(line)),
      'line',
    );
    const address = new URL(stdout[0] ?? '');
    const authorization = `Bearer ${address.searchParams.get('token')}`;
    const ask = (path: string, init?: RequestInit): Promise<Response> =>
      fetch(new URL(path, address), { ...init, headers: { authorization, ...init?.headers } });
    const fleet = async (): Promise<Fleet> => (await ask('/api/fleet')).json();
    return {
      address,
      ask,
      fleet,
      notices: () => stderr,
      async settled() {
        await expect
          .poll(async () => (await fleet()).status, { timeout: 60_000 })
          .toMatchObject({ discovering: false, pending: 0 });
        return fleet();
      },
      async stop(signal) {
        child.kill(signal);
        const [code] = await once(child, 'close');
        return { code, stdout, stderr };
      },
    };
  }

  remove(): void {
    for (const { pid, exitCode, signalCode } of this.children)
      if (pid && exitCode === null && signalCode === null) process.kill(-pid, 'SIGKILL');
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

export const test = base.extend<{ computer: Computer }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  computer: async ({}, use) => {
    const computer = new Computer();
    await use(computer);
    computer.remove();
  },
});
