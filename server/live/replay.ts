import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../core/model/errors';
import { isJsonObject, tryParseJson } from '../../core/model/json';
import { AGENT_NAMES } from '../../core/model/machine';
import { words } from '../../core/model/words';
import type { Plan } from '../../core/witness/plan';
import type { Cue, Dispatch, Evidence, Stage } from '../../core/witness/stage';
import type { Enclose } from './bubblewrap';
import { throwIfInterrupted } from './interrupt';
import { start } from './process';
import { behindShims, broughtTo, findProgram, isNative, type Mount } from './programs';
import { AGENT_FOLDER, DRIVER_FOLDER, SYSTEM_PATH, TOOLS } from './stage/places';
import { type Loaded, moveFor, staged } from './staging';

/** What hooks are usually written with. */
const HOOK_TOOLS = words(
  'jq yq python3 python uv uvx bun deno ruby perl php npx tsx rg gitleaks trufflehog shellcheck',
);
/** What the stage and the agents' own sandboxes need. */
const STAGE_TOOLS = words('git python3 bwrap socat');

export interface Troupe {
  readonly enclose: Enclose;
  readonly program: string;
  readonly plan: Plan;
  readonly files: readonly Loaded[];
  readonly tools: Tools;
  readonly patienceMs: number;
}

interface Tools {
  readonly mounts: readonly Mount[];
  /** On this machine, but not to be had without the user's folders. */
  readonly absent: readonly string[];
}

export interface Replay {
  readonly version: string;
  /** One for each cue, in order. */
  readonly evidence: readonly Evidence[];
  /** Why it stopped short, if it did. */
  readonly failure?: string;
}

/** The programs that hooks name and that the user keeps outside the system's folders. */
export async function toolsFor(
  { hookCommands }: Plan,
  files: readonly Loaded[],
  env: NodeJS.ProcessEnv,
): Promise<Tools> {
  const scripts = files.filter(({ path }) => !/\.(?:md|json|toml|rules)$/.test(path));
  const text = [...hookCommands, ...scripts.map(({ bytes }) => bytes.toString('utf8', 0, 2 ** 16))].join('\n');
  const named = HOOK_TOOLS.filter((name) => new RegExp(`\\b${name}\\b`).test(text));
  const mounts = [{ from: process.execPath, at: `${TOOLS}/node` }];
  const absent: string[] = [];
  for (const name of new Set([...STAGE_TOOLS, ...named])) {
    const found = findProgram(name, { PATH: SYSTEM_PATH.join(':') }) ? undefined : findProgram(name, env);
    const from = found && (await behindShims(found, env));
    // An interpreter is no use without its library.
    if (from && isNative(from) && !/^(?:python|ruby|perl|php)/.test(name))
      mounts.push({ from, at: `${TOOLS}/${name}` });
    else if (from && named.includes(name)) absent.push(name);
  }
  return { mounts, absent };
}

/** Plays the cues through the agent, in a sandbox of their own. */
export async function replay(
  troupe: Troupe,
  cues: readonly Cue[],
  onProgress: (done: number) => void,
): Promise<Replay> {
  const { enclose, program, plan, files, tools, patienceMs } = troupe;
  const agent = broughtTo(AGENT_FOLDER, program);
  const move = moveFor(plan);
  const stage: Stage = {
    ...staged(plan, files, move),
    cues: move.there(cues),
    command: agent.command,
    absentPrograms: tools.absent,
    patienceMs,
  };
  const driver: Mount = { from: fileURLToPath(new URL('.', import.meta.url)), at: DRIVER_FOLDER };
  const mounts = [...agent.mounts, ...tools.mounts, driver];
  const launch = enclose({ mounts, hidden: [plan.site.home, plan.site.project] }, [
    `${TOOLS}/node`,
    `${DRIVER_FOLDER}/witness-driver.js`,
  ]);
  const sandbox = start({ ...launch, timeoutMs: (cues.length + 2) * patienceMs });
  const evidence: Evidence[] = [];
  let version = '';
  let failure: string | undefined;
  createInterface(sandbox.stdout).on('line', (line) => {
    const parsed = tryParseJson(line);
    if (!isJsonObject(parsed)) return;
    const message = parsed as unknown as Dispatch;
    if ('version' in message) version = message.version;
    else if ('failure' in message) failure = message.failure;
    else onProgress(evidence.push(move.back(message.evidence)));
  });
  sandbox.stdin.end(JSON.stringify(stage));
  const { stderr, code, signal } = await sandbox.ended;
  throwIfInterrupted();
  if (evidence.length >= cues.length) return { version, evidence };
  failure ??= `The sandbox ended with ${signal ?? `exit code ${code}`}: ${/^.*(?:Error|bwrap).*$/m.exec(stderr)?.[0] ?? stderr.slice(-300)}`;
  if (evidence.length === 0)
    throw new InputError(`${AGENT_NAMES[plan.site.agent]} (${program}) could not be driven. ${failure}`);
  return { version, evidence, failure };
}
