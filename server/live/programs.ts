import { closeSync, openSync, readSync } from 'node:fs';
import { delimiter } from 'node:path';
import { basename, dirname, resolve } from 'pathe';
import { InputError } from '../../core/model/errors';
import { throughLinks } from '../../core/model/files';
import { isJsonObject, tryParseJson } from '../../core/model/json';
import { AGENT_NAMES, type Agent } from '../../core/model/machine';
import { expandHome } from '../../core/model/paths';
import { diskFiles } from '../files/disk';
import { run } from './process';

export interface Mount {
  readonly from: string;
  readonly at: string;
}

const AGENT_PROGRAMS = { 'claude-code': 'claude', codex: 'codex' } as const satisfies Record<Agent, string>;
const PACKAGES: Readonly<Record<Agent, string>> = {
  'claude-code': '@anthropic-ai/claude-code',
  codex: '@openai/codex',
};

/** Each answers `which NAME` with the program behind its shim. */
const VERSION_MANAGER = /\b(asdf|mise|volta|nodenv|pyenv|rbenv)(?:-shim$|$|["']? (?:exec|x) )/m;
/** The program that a wrapper such as pnpm's hands all its arguments to. */
const HANDOVER = /^\s*exec\s.*?"?((?:\$basedir|\$HOME|~)?\/[^"\s]+|(?<=")\/[^"]+)"?\s+"\$@"\s*$/m;
const MOST_HANDOVERS = 5;
const HEAD_BYTES = 4096;

export function findProgram(name: string, env: NodeJS.ProcessEnv): string | undefined {
  const folders = (env.PATH ?? '/usr/local/bin:/usr/bin:/bin').split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, name)).find(isProgram);
}

function isProgram(path: string): boolean {
  const stat = diskFiles.stat(path);
  return stat?.kind === 'file' && stat.executable;
}

/** The agent's real program: the one given with its flag, or the one on the PATH. Throws `InputError` without one. */
export async function locateAgent(agent: Agent, given: string | undefined, env: NodeJS.ProcessEnv): Promise<string> {
  const name = AGENT_PROGRAMS[agent];
  const path = given?.includes('/') ? resolve(expandHome(given, env.HOME ?? '~')) : findProgram(given ?? name, env);
  if (path !== undefined && isProgram(path)) return behindShims(path, env);
  const why = path !== undefined && diskFiles.stat(path) ? 'is not an executable file' : 'was not found';
  const problem = given === undefined ? `there is no "${name}" on the PATH` : `--${name}-bin ${given} ${why}`;
  throw new InputError(
    `${AGENT_NAMES[agent]} is needed, and ${problem}. Install it with "npm install -g ${PACKAGES[agent]}", or name it with --${name}-bin FILE.`,
  );
}

/** A shim needs its user's home folder, which neither the sandbox nor a trial has. */
export async function behindShims(path: string, env: NodeJS.ProcessEnv, handovers = MOST_HANDOVERS): Promise<string> {
  const real = throughLinks(diskFiles, path);
  const head = headOf(real);
  const script = /^#!.*sh\b/.test(head) ? head : '';
  const manager = VERSION_MANAGER.exec(basename(real))?.[1] ?? VERSION_MANAGER.exec(script)?.[1];
  const command = manager && (findProgram(manager, env) ?? `${dirname(real)}/${manager}`);
  const next = command
    ? (await run({ command, args: ['which', basename(path)], env, timeoutMs: 30_000 })).stdout.trim()
    : HANDOVER.exec(script)?.[1]
        ?.replace('$basedir', dirname(real))
        .replace(/^(?:\$HOME|~)/, env.HOME ?? '');
  const isFile = next && diskFiles.stat(next)?.kind === 'file';
  return isFile && handovers > 0 ? behindShims(resolve(next), env, handovers - 1) : real;
}

export function isNative(path: string): boolean {
  return headOf(path).startsWith('\x7fELF');
}

function headOf(path: string): string {
  const head = Buffer.alloc(HEAD_BYTES);
  try {
    const file = openSync(path, 'r');
    const length = readSync(file, head);
    closeSync(file);
    return head.toString('utf8', 0, length);
  } catch {
    return '';
  }
}

/** What a program needs in order to run from `folder`: its package and those that it depends on, or itself alone. */
export function broughtTo(folder: string, program: string): { readonly command: string; readonly mounts: Mount[] } {
  const root = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+(?=\/)/.exec(program)?.[0];
  // Codex's own installer keeps the helpers of its sandbox beside `bin`.
  const release = diskFiles.stat(`${dirname(program)}/../codex-package.json`) && dirname(dirname(program));
  const from = root ?? release ?? program;
  const at = `${folder}/${root ? root.replace(/^.*\/(?=node_modules\/)/, '') : basename(from)}`;
  const mounts = new Map([[at, from]]);
  if (root) addDependencies(root, folder, mounts);
  return { command: at + program.slice(from.length), mounts: Array.from(mounts, ([at, from]) => ({ from, at })) };
}

function addDependencies(root: string, folder: string, mounts: Map<string, string>): void {
  const content = diskFiles.read(`${root}/package.json`);
  const manifest = content.kind === 'text' ? tryParseJson(content.text) : undefined;
  if (!isJsonObject(manifest)) return;
  const lists = [manifest.dependencies, manifest.optionalDependencies].filter(isJsonObject);
  const stores = Array.from(root.matchAll(/\/node_modules\//g), ({ index }) => `${root.slice(0, index)}/node_modules`);
  for (const name of lists.flatMap((list) => Object.keys(list))) {
    const at = `${folder}/node_modules/${name}`;
    const from = stores.map((store) => diskFiles.stat(`${store}/${name}`)?.realPath).findLast(Boolean);
    if (!from || mounts.has(at)) continue;
    mounts.set(at, from);
    addDependencies(from, folder, mounts);
  }
}
