import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CLI } from './computer';

const STAND_IN = readFileSync(new URL('stand-in-agent.cjs', import.meta.url), 'utf8');

/** A text that starts with `hangs` is also an argument of the child that the agent then leaves running. */
export function standInAgent(folder: string, quirk = ''): string {
  const path = join(folder, 'bin/claude');
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/usr/bin/env node\nconst QUIRK = ${JSON.stringify(quirk)};\n${STAND_IN}`, { mode: 0o755 });
  return path;
}

/** Settings under which the stand-in does what Claude Code would. */
export function bypassWithHook(command: string, deny: readonly string[] = []): string {
  const hooks = { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command }] }] };
  return JSON.stringify({ permissions: { defaultMode: 'bypassPermissions', deny }, hooks }, null, 2);
}

export interface Finished {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs the CLI without holding up the test's own listeners. */
export function launch(
  { home, env }: { readonly home: string; readonly env: NodeJS.ProcessEnv },
  ...args: string[]
): { readonly child: ChildProcess; readonly finished: Promise<Finished> } {
  const PATH = `${dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin`;
  const child = spawn(process.execPath, [CLI, ...args], { env: { PATH, ...env }, cwd: home });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const)
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  return { child, finished: once(child, 'close').then(([status]) => ({ status, ...output })) };
}

export function isRunning(argument: string): boolean {
  return readdirSync('/proc').some((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0').includes(argument);
    } catch {
      return false;
    }
  });
}
