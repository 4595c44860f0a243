import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { deadline } from '../../server/files/deadline';
import { type Evaluation, evaluate, type Goal } from '../guards/evaluate';
import { writeJson } from '../guards/json-text';
import { isUncertain } from '../guards/unknown';
import type { World } from '../guards/world';
import { isJsonObject, type JsonObject, tryParseJson } from '../model/json';
import { RegexRunner } from '../syntax/regex/runner';
import { memoryFiles } from './memory-files';

/** A hook command and the executable files it needs, by their path in the project. */
export interface Guard {
  readonly command: string;
  readonly files?: Readonly<Record<string, string>>;
}

export interface Exit {
  readonly status: number;
  readonly stdout: string;
}

export function payloadOf(tool: string, input: JsonObject): JsonObject {
  return { session_id: 's1', hook_event_name: 'PreToolUse', tool_name: tool, tool_input: input };
}

function environment(project: string): Record<string, string> {
  return { HOME: `${project}/home`, CLAUDE_PROJECT_DIR: project, LANG: 'C.UTF-8' };
}

function commandIn(stdin: string): string | undefined {
  const payload = tryParseJson(stdin);
  const command = isJsonObject(payload) && isJsonObject(payload.tool_input) ? payload.tool_input.command : undefined;
  return typeof command === 'string' ? command : undefined;
}

export function evaluateGuard(
  { command, files = {} }: Guard,
  stdin: string,
  project = '/work/app',
  surroundings: Partial<World> = {},
  goal?: Goal,
): Evaluation {
  const tree = Object.fromEntries(
    Object.entries(files).map(([name, text]) => [`${project}/${name}`, { text, executable: true }]),
  );
  const regexes = new RegexRunner(deadline);
  const world = {
    files: memoryFiles(tree),
    regexes,
    home: `${project}/home`,
    project,
    branch: 'feature',
    assumedFiles: [],
    reaches: () => true,
    mightAppear: () => false,
    ...surroundings,
  };
  const invocation = {
    argv: ['bash', '-c', command],
    stdin,
    env: new Map(Object.entries(environment(project))),
    at: { file: 'settings.json', line: 1 },
    command: commandIn(stdin),
  };
  return regexes.supervise(() => evaluate(invocation, world, goal));
}

/** Evaluates a bash script, stored as `guard.sh`, on a call to run `command`. */
export function evaluateScript(
  script: string,
  command = 'git push --force origin main',
  files: Guard['files'] = {},
): Evaluation {
  const stdin = writeJson(payloadOf('Bash', { command }));
  return evaluateGuard({ command: 'bash guard.sh', files: { ...files, 'guard.sh': script } }, stdin);
}

/** The one exit that all paths agree on, or undefined where the evaluator says unknown. */
export function certainExit({ endings, complete }: Evaluation): Exit | undefined {
  const [first] = endings;
  if (!complete || first?.status === undefined) return undefined;
  const agree = endings.every(
    (ending) => !ending.clouded && ending.status === first.status && ending.stdout === first.stdout,
  );
  return agree && !isUncertain(first.stdout) ? { status: first.status, stdout: first.stdout } : undefined;
}

/** Runs one of our own guards for real in a throwaway folder, and evaluates it too, once for each input. */
export function compareWithReality(
  guard: Guard,
  inputs: readonly string[],
): { stdin: string; real: Exit; predicted: Exit | undefined }[] {
  const project = realpathSync(mkdtempSync(join(tmpdir(), 'guard-')));
  try {
    for (const [name, text] of Object.entries(guard.files ?? {})) {
      mkdirSync(dirname(join(project, name)), { recursive: true });
      writeFileSync(join(project, name), text, { mode: 0o755 });
    }
    return inputs.map((stdin) => {
      const env = { ...environment(project), PATH: process.env.PATH };
      const { status, stdout } = spawnSync('bash', ['--norc', '-c', guard.command], {
        cwd: project,
        env,
        input: stdin,
        encoding: 'utf8',
        timeout: 10_000,
      });
      return {
        stdin,
        real: { status: status ?? -1, stdout },
        predicted: certainExit(evaluateGuard(guard, stdin, project)),
      };
    });
  } finally {
    rmSync(project, { recursive: true, force: true });
  }
}
