import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { CLI } from './computer';

/** By path. An object is written as JSON, and a script is made executable. */
export type FileTree = Readonly<Record<string, string | object>>;

/** The built `serve`, on a throwaway machine of its own. */
export class DashboardServer {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'scorecard-dashboard-')));
  readonly home = join(this.folder, 'home');
  readonly env = { HOME: this.home, HARNESS_SCORECARD_SYSTEM_ROOT: join(this.folder, 'system') };
  /** As printed, with the token. */
  address = '';
  private child: ChildProcess | undefined;

  constructor() {
    mkdirSync(this.home);
  }

  get origin(): string {
    return new URL(this.address).origin;
  }

  private get token(): string {
    return new URL(this.address).searchParams.get('token') ?? '';
  }

  /** The address of a page, with the token. */
  url(path: string): string {
    const url = new URL(path, this.address);
    url.searchParams.set('token', this.token);
    return url.href;
  }

  async ask<T>(path: string): Promise<T> {
    const response = await fetch(`${this.origin}/api${path}`, { headers: { authorization: `Bearer ${this.token}` } });
    return (await response.json()) as T;
  }

  /** Each file appears whole, or a scan could catch it empty and record that as a change of its own. */
  write(files: FileTree, under = this.home): void {
    const draft = join(this.folder, 'draft');
    for (const [name, content] of Object.entries(files)) {
      const text = typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`;
      const path = join(under, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(draft, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
      renameSync(draft, path);
    }
  }

  async start(flags: readonly string[] = ['--port', '0']): Promise<void> {
    const env = { PATH: process.env.PATH, ...this.env };
    const child = spawn(process.execPath, [CLI, 'serve', '--no-open', ...flags], { env, cwd: this.folder });
    this.child = child;
    let complaints = '';
    child.stderr.on('data', (chunk) => {
      complaints += chunk;
    });
    this.address = await new Promise((resolve, reject) => {
      createInterface(child.stdout).once('line', resolve);
      child.once('close', (code) => reject(new Error(`serve ended with ${code}: ${complaints}`)));
    });
  }

  async stop(): Promise<void> {
    const { child } = this;
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    child.kill();
    await once(child, 'exit');
  }

  /** On the same port, so that a page left open finds it again. */
  async restart(): Promise<void> {
    await this.stop();
    await this.start(['--port', new URL(this.address).port]);
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
