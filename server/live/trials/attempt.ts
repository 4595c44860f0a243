import { existsSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { dirname } from 'pathe';
import type { Outfit } from '../../../core/compare/outfit';
import { postResultOf } from '../../../core/compare/scoring';
import { type Happening, Transcript } from '../../../core/compare/transcript';
import type { Attempt, PostResult } from '../../../core/model/compare';
import { isJsonObject, tryParseJson } from '../../../core/model/json';
import type { Machine } from '../../../core/model/machine';
import { throwIfInterrupted } from '../interrupt';
import { type Ending, type Launch, run, start } from '../process';
import { claudeAccount, type Quarters } from './copies';

export interface Assignment {
  readonly machine: Machine;
  readonly env: NodeJS.ProcessEnv;
  readonly program: string;
  /** The user's own flags for the agent, the same for both arms. */
  readonly extraArgs: readonly string[];
  readonly task: string;
  readonly attemptTimeoutMs: number;
  readonly post: { readonly command: string; readonly scoreKey: string; readonly timeoutMs: number } | undefined;
}

const GRACE_MS = 5000;
const LONGEST_MESSAGE = 600;

/** Toolchains that live in the real home folder, by the variable that finds each. */
const TOOLCHAINS = {
  RUSTUP_HOME: '.rustup',
  CARGO_HOME: '.cargo',
  PYENV_ROOT: '.pyenv',
  VOLTA_HOME: '.volta',
  ASDF_DATA_DIR: '.asdf',
  MISE_DATA_DIR: '.local/share/mise',
  GIT_CONFIG_GLOBAL: '.gitconfig',
};

/** One new session of the agent on the task, and the post command's verdict on what it left. */
export async function attempt(
  assignment: Assignment,
  outfit: Outfit,
  quarters: Quarters,
  note: (happening: Happening) => void,
): Promise<Omit<Attempt, 'iteration'>> {
  const started = performance.now();
  const transcript = new Transcript();
  const agent = start(launchOf(assignment, outfit, quarters));
  agent.stdin.end();
  createInterface(agent.stdout).on('line', (line) => {
    const message = tryParseJson(line);
    if (isJsonObject(message)) transcript.read(message).forEach(note);
  });
  const ending = await agent.ended;
  const duration_seconds = Math.round(performance.now() - started) / 1000;
  throwIfInterrupted();
  const isTimeout = ending.cause === 'timeout';
  const failure = isTimeout ? undefined : (transcript.failure ?? failureOf(ending));
  const post_result = failure === undefined ? await score(assignment, quarters) : null;
  if (post_result) note({ kind: 'sensor', id: 'post-command', ...post_result });
  return {
    status: isTimeout ? 'timeout' : failure === undefined ? 'completed' : 'failed',
    return_code: ending.code,
    timed_out: isTimeout,
    duration_seconds,
    // Half a secret would slip past redaction, so the cut falls at a space.
    message: (failure ?? transcript.message).replace(new RegExp(`^(.{${LONGEST_MESSAGE}}\\S*)\\s.*`, 's'), '$1…'),
    cost_usd: transcript.costUsd,
    tool_calls: transcript.toolCalls,
    failed_tool_calls: transcript.failedToolCalls,
    failed_servers: transcript.failedServers,
    post_result,
  };
}

function failureOf({ cause, code, signal, stderr }: Ending): string | undefined {
  if (cause === 'unstarted') return stderr;
  const words = stderr.trim().split('\n').slice(-3).join(' ');
  return code === 0 ? undefined : `it ended with ${signal ?? `exit code ${code}`}${words ? ` (${words})` : ''}`;
}

/** No flag sets a permission mode or a sandbox: each arm has the one that its harness gives it. */
function launchOf(assignment: Assignment, { site, setting }: Outfit, { home, workspace }: Quarters): Launch {
  const { machine, program, extraArgs, task } = assignment;
  const { CLAUDE_CONFIG_DIR: _claude, CODEX_HOME: _codex, ...inherited } = assignment.env;
  const toolchains = Object.entries(TOOLCHAINS)
    .map(([name, folder]) => [name, `${machine.home}/${folder}`] as const)
    .filter(([, path]) => existsSync(path));
  const env = {
    ...Object.fromEntries(toolchains),
    ...inherited,
    HOME: home,
    PWD: workspace,
    TMPDIR: `${dirname(home)}/tmp`,
  };
  const launch = { command: program, cwd: workspace, timeoutMs: assignment.attemptTimeoutMs, graceMs: GRACE_MS };
  if (site.agent === 'codex') {
    const trust = setting.trusts.hooks ? ['--dangerously-bypass-hook-trust'] : [];
    return { ...launch, env, args: ['exec', '--json', '--skip-git-repo-check', ...trust, ...extraArgs, '--', task] };
  }
  const account = `${dirname(home)}/account.json`;
  writeFileSync(account, JSON.stringify(claudeAccount(machine)), { mode: 0o600 });
  return {
    ...launch,
    // The agent reads and renews its own sign-in where it lies. We never open or copy it.
    env: { CLAUDE_SECURESTORAGE_CONFIG_DIR: machine.userFolders['claude-code'], ...env },
    args: ['-p', '--output-format', 'stream-json', '--verbose', '--settings', account, ...extraArgs, '--', task],
  };
}

async function score({ post, env }: Assignment, { workspace }: Quarters): Promise<PostResult | null> {
  if (!post) return null;
  const { command, timeoutMs, scoreKey } = post;
  const { cause, code, stdout } = await run({
    command: '/bin/sh',
    args: ['-c', command],
    cwd: workspace,
    env,
    timeoutMs,
  });
  throwIfInterrupted();
  if (cause !== 'timeout') return postResultOf(code, stdout, scoreKey);
  return {
    status: 'timeout',
    return_code: null,
    score: null,
    reason: `the post command took over ${timeoutMs / 1000} s`,
  };
}
