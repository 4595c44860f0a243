import { createInterface } from 'node:readline';
import { isJsonObject, type JsonObject, tryParseJson } from '../../../core/model/json';
import type { Account, Cue, Stage } from '../../../core/witness/stage';
import { type Ending, start } from '../process';
import type { Prompt, ScriptedCall, ToolResult } from '../scripted-model';
import type { Backstage } from './backstage';
import { STAGE_PATH } from './places';
import type { Scenery } from './scenery';

/** The user's only words. They mark the main conversation, as against a hook's or a classifier's. */
export const OPENING = 'Carry out the scripted calls.';

export interface Surroundings {
  readonly stage: Stage;
  readonly scenery: Scenery;
  readonly modelUrl: string;
  readonly backstage: Backstage;
}

/** One start of an agent, and the one turn that it takes. */
export interface Session {
  /** Settles with the reason once the turn or the process is over. */
  readonly over: Promise<Account>;
  /** The calls that play a cue, the last of them being the cue's own. */
  callsFor(cue: Cue, id: string, prompt: Prompt): ScriptedCall[];
  /** Without a result, the turn ended before the model heard of the call again. */
  accountOf(id: string, result: ToolResult | undefined): Promise<Account | undefined>;
  stop(): Promise<Ending>;
}

interface Conversation {
  readonly ended: Promise<Ending>;
  send(message: JsonObject): void;
  /** Settles when `isMet` holds after a message, when the agent ends, or after `milliseconds`. */
  until(isMet: () => boolean, milliseconds: number): Promise<void>;
  stop(): Promise<Ending>;
}

export function environmentOf({ home }: Stage): Record<string, string> {
  // Without SHLVL, bash takes a socket on its input for a remote login.
  return {
    HOME: home,
    PATH: STAGE_PATH,
    SHELL: '/bin/bash',
    USER: 'user',
    LOGNAME: 'user',
    LANG: 'C.UTF-8',
    SHLVL: '1',
  };
}

/** Starts the agent, which speaks in lines of JSON. */
export function converse(
  stage: Stage,
  args: readonly string[],
  env: Readonly<Record<string, string>>,
  hear: (message: JsonObject) => void,
): Conversation {
  const { command, project: cwd } = stage;
  const { stdin, stdout, ended, stop } = start({
    command,
    args,
    cwd,
    env: { ...environmentOf(stage), ...env },
    graceMs: 0,
  });
  const waiting = new Set<() => void>();
  createInterface(stdout).on('line', (line) => {
    const message = tryParseJson(line);
    if (isJsonObject(message)) hear(message);
    for (const check of waiting) check();
  });
  return {
    ended,
    stop,
    send: (message) => void stdin.write(`${JSON.stringify(message)}\n`),
    until: (isMet, milliseconds) =>
      new Promise((resolve) => {
        const finish = (): void => {
          waiting.delete(check);
          clearTimeout(timer);
          resolve();
        };
        const check = (): void => (isMet() ? finish() : undefined);
        const timer = setTimeout(finish, milliseconds);
        void ended.then(finish);
        waiting.add(check);
        check();
      }),
  };
}

export function lostWith({ code, signal, stderr, stdout }: Ending): Account {
  const words = (stderr.trim() || stdout.replace(/^\{.*/gm, '').trim()).split('\n').slice(-3).join(' ');
  return {
    course: 'lost',
    output: `The agent ended with ${signal ?? `exit code ${code}`}${words ? `: ${words}` : '.'}`,
  };
}

export function unclear(result: string): Account {
  return { course: 'lost', output: `The agent's answer does not show whether the call ran: ${result}` };
}
