import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { constants, devNull, setPriority } from 'node:os';
import { delimiter } from 'node:path';
import { dirname, isAbsolute, parse } from 'pathe';
import type { Commit } from '../../core/model/drift';
import type { Files } from '../../core/model/files';

const READ_MILLISECONDS = 5000;
const WALK_MILLISECONDS = 60_000;
const MOST_OUTPUT_BYTES = 32 * 1024 * 1024;
const HASH = /^[\da-f]{40,64}$/;

export const NO_GIT = 'git is not installed, so past commits are not graded';

/** Its message is written for the user. */
export class GitError extends Error {}

export interface Repository {
  readonly root: string;
  /** The user's own git config is read from here, since it may say which repositories are safe. */
  readonly home: string;
}

export interface LoggedCommit extends Commit {
  /** The nearest ancestors that touched the same paths. */
  readonly parents: readonly string[];
  readonly committedAt: number;
}

/**
 * Only plumbing is run, which reads no index or work tree, applies no filter or diff driver and checks no signature.
 * These switches close what is left for a repository's config: pagers, hooks, the file monitor, and the fetch that a
 * partial clone makes for a missing object.
 */
function invocation(
  { root, home }: Repository,
  args: readonly string[],
): [string[], { cwd: string; env: NodeJS.ProcessEnv }] {
  const settings = [`core.hooksPath=${devNull}`, 'core.fsmonitor=false', 'protocol.allow=never', 'gc.auto=0'];
  const switches = ['--no-pager', '--no-replace-objects', '--literal-pathspecs', '--no-optional-locks'];
  const env = {
    // A relative entry could lead to a `git` that the repository ships.
    PATH: process.env.PATH?.split(delimiter).filter(isAbsolute).join(delimiter) || undefined,
    HOME: home,
    SYSTEMROOT: process.env.SYSTEMROOT,
    LC_ALL: 'C',
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: 'none',
    GIT_TERMINAL_PROMPT: '0',
    GIT_GRAFT_FILE: devNull,
  };
  const all = [...switches, ...settings.flatMap((setting) => ['-c', setting]), '-C', root, ...args];
  return [all, { cwd: parse(root).root, env }];
}

/** The nearest folder at or above a real path that has a `.git`, which in a worktree is a file. */
export function repositoryRootOf(files: Files, path: string): string | undefined {
  if (files.stat(`${path}/.git/objects`) || files.stat(`${path}/.git`)?.kind === 'file') return path;
  return dirname(path) === path ? undefined : repositoryRootOf(files, dirname(path));
}

/** For reading one object, which is quick. Undefined if git fails or gives more than `mostBytes`. */
export function gitSync(
  repository: Repository,
  args: readonly string[],
  mostBytes = MOST_OUTPUT_BYTES,
): Buffer | undefined {
  const [all, options] = invocation(repository, args);
  const limits = { timeout: READ_MILLISECONDS, killSignal: 'SIGKILL', maxBuffer: mostBytes } as const;
  const { status, error, stdout } = spawnSync('git', all, {
    ...options,
    ...limits,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  return status === 0 && !error ? stdout : undefined;
}

interface Output {
  readonly text: string;
  /** Git's first line of complaint, where it did not finish. */
  readonly problem: string | undefined;
}

async function git(repository: Repository, args: readonly string[], signal?: AbortSignal): Promise<Output> {
  const [all, options] = invocation(repository, args);
  const child = spawn('git', all, { ...options, signal, killSignal: 'SIGKILL', stdio: ['ignore', 'pipe', 'pipe'] });
  const timer = setTimeout(() => child.kill('SIGKILL'), WALK_MILLISECONDS);
  const said = { stdout: '', stderr: '' };
  try {
    if (child.pid !== undefined) lowerPriority(child.pid);
    for (const name of ['stdout', 'stderr'] as const)
      child[name]?.setEncoding('utf8').on('data', (chunk: string) => {
        said[name] += chunk;
        if (said[name].length > MOST_OUTPUT_BYTES) child.kill('SIGKILL');
      });
    const [status] = await once(child, 'close');
    const complaint = /^(?:fatal|error): (.*)/m.exec(said.stderr)?.[1] ?? (status === null ? 'it took too long' : '');
    return { text: said.stdout, problem: status === 0 ? undefined : complaint };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new GitError(code === 'ENOENT' ? NO_GIT : `git could not be started (${code})`);
  } finally {
    clearTimeout(timer);
  }
}

function lowerPriority(pid: number): void {
  try {
    setPriority(pid, constants.priority.PRIORITY_LOW);
  } catch {
    // It has already ended.
  }
}

/** Undefined for a repository without a commit. */
export async function headOf(
  repository: Repository,
  signal?: AbortSignal,
): Promise<{ readonly hash: string; readonly isShallow: boolean } | undefined> {
  const args = ['rev-parse', '--is-shallow-repository', '--verify', '--quiet', 'HEAD'];
  const { text, problem } = await git(repository, args, signal);
  if (problem?.startsWith('not a git repository')) return undefined;
  if (problem) throw new GitError(`git refuses the repository: ${problem}`);
  const [shallow, hash = ''] = text.split('\n');
  return HASH.test(hash) ? { hash, isShallow: shallow === 'true' } : undefined;
}

interface Walk {
  readonly head: string;
  /** Relative to the root. */
  readonly paths: readonly string[];
  readonly most: number;
  /** Leave out this commit and its ancestors. */
  readonly after?: string;
  readonly signal?: AbortSignal;
}

/** The commits that touched the paths, each before its parents. After a `problem`, they are those found until then. */
export async function commitsOf(
  repository: Repository,
  { head, paths, most, after, signal }: Walk,
): Promise<{ readonly commits: LoggedCommit[]; readonly problem: string | undefined }> {
  const format = '--format=%x00%H%x00%P%x00%at%x00%ct%x00%an%x00%s';
  const range = [head, ...(after !== undefined && HASH.test(after) ? [`^${after}`] : [])];
  const options = ['--parents', '--topo-order', '--ignore-missing', '--encoding=UTF-8', `--max-count=${most}`, format];
  const { text, problem } = await git(repository, ['rev-list', ...options, ...range, '--', ...paths], signal);
  const commits = text.split('\n').flatMap((line): LoggedCommit | [] => {
    const [lead, hash = '', parents = '', authored, committed, author = '', subject = ''] = line.split('\0');
    if (lead !== '' || !HASH.test(hash)) return [];
    const time = (seconds = ''): number => (/^\d{1,11}$/.test(seconds) ? Number(seconds) * 1000 : 0);
    return {
      ...{ hash, author, subject },
      date: new Date(time(authored)).toISOString(),
      parents: parents.split(' ').filter((parent) => HASH.test(parent)),
      committedAt: time(committed),
    };
  });
  return { commits, problem };
}

/** Which of the paths, given from the root, the current commit has. */
export async function committedAmong(repository: Repository, paths: readonly string[]): Promise<Set<string>> {
  const { text } = await git(repository, ['ls-tree', '-z', '--name-only', 'HEAD', '--', ...paths]);
  return new Set(text.split('\0'));
}
