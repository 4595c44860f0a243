import { parseEnv } from 'node:util';
import { getDefaultEnvironment } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Launch, Variables } from '../../core/harness/mcp-server';
import { commandLine } from '../../core/harness/shell/command-line';
import type { Target } from '../../core/harness/target';
import { isLoopback, probeableUrl } from '../../core/mcp/addresses';
import { serverId, shortDigest, targetText } from '../../core/mcp/identity';
import { canStart } from '../../core/mcp/inventory';
import { filledIn, flagValues, hiderOf, secretsAmong, variablesTaken } from '../../core/mcp/launch';
import { findEntries } from '../../core/mcp/listing';
import type { Circumstances } from '../../core/mcp/report';
import { InputError } from '../../core/model/errors';
import { isJsonArray, tryParseJson } from '../../core/model/json';
import type { Machine } from '../../core/model/machine';
import { absolutePath } from '../../core/model/paths';
import { listOf } from '../../core/model/words';
import { requestFor } from '../files/machine';
import type { Endpoint } from '../live/mcp/observe';
import type { TargetFlags } from './mcp';
import { questionAbout } from './mcp-consent';
import { textOf } from './mcp-inputs';
import { targetsAt } from './mcp-places';
import { note } from './notices';
import { agentOf } from './options';

/** The server to verify. */
export interface Subject extends Pick<Circumstances, 'target' | 'hide'> {
  readonly endpoint: Endpoint;
  /** For a configured server. The id stays when its command changes, as it does on an upgrade. */
  readonly entry?: { readonly id: string; readonly harness: Target; readonly question: string };
}

const MOST_NAMED = 20;

export function subjectOf(name: string | undefined, flags: TargetFlags, machine: Machine): Subject {
  if ([name, flags.cmd, flags.cmdArgv, flags.url].filter((given) => given !== undefined).length !== 1)
    throw new InputError("give exactly one of a configured server's name, --cmd, --cmd-argv and --url");
  return name === undefined ? typedSubject(flags, machine) : configuredSubject(name, flags, machine);
}

/** What the user typed runs as it would in their shell, with their environment. */
function typedSubject(flags: TargetFlags, machine: Machine): Subject {
  const { cmd, cmdArgv, url } = flags;
  const argv = cmdArgv === undefined ? undefined : tryParseJson(cmdArgv);
  if (cmdArgv !== undefined && !(isJsonArray(argv) && argv[0] && argv.every((word) => typeof word === 'string')))
    throw new InputError('--cmd-argv must be a JSON array of strings, such as ["node", "server.js"]');
  if (cmd?.trim() === '') throw new InputError('--cmd is empty');
  const stdio = ([command = '', ...args]: readonly string[]): Launch => ({
    transport: 'stdio',
    command,
    args,
    env: {},
  });
  const shell = process.platform === 'win32' ? ['cmd.exe', '/d', '/s', '/c'] : ['/bin/sh', '-c'];
  const launch: Launch =
    url === undefined
      ? stdio((argv as string[] | undefined) ?? [...shell, cmd ?? ''])
      : { transport: 'http', url, headers: {} };
  // A plain command is known by its words, and so as the server that an entry with those words starts.
  const [only, ...others] = cmd === undefined ? [] : commandLine(cmd).commands;
  const isPlain = only && only.raw === cmd?.trim() && others.length + only.assignments.length === 0;
  const known = isPlain ? stdio(only.words.map(({ text }) => text)) : launch;
  const folder = requestFor(flags.cwd ?? '.', machine).path;
  // Of a whole environment, only names tell: much else in it looks random.
  const inherited = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => /token|secret|key|pass/i.test(name)),
  );
  const { endpoint, hide } = endpointOf(
    launch,
    { folder, basics: process.env, secrets: secretsAmong(inherited) },
    flags,
    machine,
  );
  const [ref, server_id] = [targetText(known, machine.home), serverId(known, folder, machine.home)];
  return {
    endpoint,
    hide,
    target: { kind: url ? 'url' : 'command', ref, server_id, name: null, file: null, line: null },
  };
}

function configuredSubject(name: string, flags: TargetFlags, machine: Machine): Subject {
  const all = targetsAt(flags.in, agentOf(flags.type), machine).flatMap((target) => findEntries(machine, target));
  const named = all.filter(({ entry }) => entry.name === name);
  const candidates = named.some(({ entry }) => canStart(entry)) ? named.filter(({ entry }) => canStart(entry)) : named;
  const [found] = candidates;
  if (!found) {
    const names = listOf([...new Set(all.map(({ entry }) => entry.name))], MOST_NAMED);
    throw new InputError(
      `no MCP server named "${name}" is configured for ${requestFor(flags.in, machine).path}; ${names ? `there are ${names}` : 'there are none'}`,
    );
  }
  const { entry, id, file, target: harness } = found;
  if (candidates.some((other) => other.target.agent !== harness.agent && other.id !== id))
    throw new InputError(`each agent has its own "${name}"; choose one with --type claude-code or --type codex`);
  const place = `${file}:${entry.at.line}`;
  if (!entry.launch) throw new InputError(`${place}: the entry "${name}" is invalid. ${entry.reason}`);
  if (entry.launch.transport === 'sse' || entry.launch.transport === 'ws')
    throw new InputError(
      `${place}: "${name}" uses ${entry.launch.transport}; only stdio and Streamable HTTP can be verified`,
    );
  if (entry.setting('headersHelper'))
    note('Its `headersHelper` is not run. Give what it prints with --header.', machine.home);

  const folder = harness.project ?? requestFor('.', machine).path;
  const environment: NodeJS.ProcessEnv = { ...process.env, CLAUDE_PROJECT_DIR: folder, ...envFileOf(flags, machine) };
  const taken = variablesTaken(entry, harness.agent);
  const secrets = secretsAmong(Object.fromEntries(taken.map((variable) => [variable, environment[variable]])));
  const launch = filledIn(entry, entry.launch, harness.agent, environment);
  const { endpoint, hide } = endpointOf(launch, { folder, basics: getDefaultEnvironment(), secrets }, flags, machine);
  const ref = targetText(entry.launch, machine.home);
  return {
    endpoint,
    hide,
    target: { kind: 'configured', ref, server_id: id, name, file, line: entry.at.line },
    entry: {
      id: shortDigest(harness.agent, file, entry.layer === 'local' ? folder : '', name),
      harness,
      question: questionAbout({ entry, place, ref, endpoint, taken }, machine.home),
    },
  };
}

interface Surroundings {
  readonly folder: string;
  readonly basics: NodeJS.ProcessEnv;
  readonly secrets: readonly string[];
}

function endpointOf(
  launch: Launch,
  { folder, basics, secrets }: Surroundings,
  flags: TargetFlags,
  machine: Machine,
): Pick<Subject, 'endpoint' | 'hide'> {
  const hider = (handed: NodeJS.ProcessEnv): Subject['hide'] =>
    hiderOf([...secrets, ...secretsAmong(handed)], machine.home);
  if (launch.transport !== 'stdio') {
    if (flags.cwd) throw new InputError('--cwd is for a stdio server');
    const url = probeableUrl(launch.url, flags.allowPrivateTargets === true);
    const headers = headersOf(launch.headers, flags.header ?? []);
    return {
      endpoint: { url, headers, isLocal: isLoopback(url) },
      hide: hider({ ...Object.fromEntries(url.searchParams), ...headers }),
    };
  }
  if (flags.header) throw new InputError('--header is for an HTTP server');
  const cwd = flags.cwd ? requestFor(flags.cwd, machine).path : absolutePath(launch.cwd ?? '.', folder, machine.home);
  if (machine.files.stat(cwd)?.kind !== 'directory')
    throw new InputError(`the server would start in ${cwd}, which is not a folder`);
  const env = { ...launch.env, ...envFileOf(flags, machine) };
  const { command, args } = launch;
  if ([command, ...args, ...Object.entries(env).flat()].some((word) => word?.includes('\0')))
    throw new InputError('the command or its environment holds a NUL character');
  return { endpoint: { command, args, cwd, env: { ...basics, ...env } }, hide: hider({ ...flagValues(args), ...env }) };
}

function envFileOf({ envFile, dotenv = envFile }: TargetFlags, machine: Machine): NodeJS.ProcessEnv {
  return dotenv === undefined ? {} : (parseEnv(textOf(dotenv, machine)) as NodeJS.ProcessEnv);
}

function headersOf(configured: Variables, typed: readonly string[]): Variables {
  const pairs = typed.map((header) => /^([^:]+):(.*)$/s.exec(header)?.slice(1) ?? []);
  const headers = new Headers();
  try {
    for (const [name = '', value = ''] of [...Object.entries(configured), ...pairs]) headers.set(name, value);
  } catch {
    throw new InputError('a header must be one line of the form "Name: value"');
  }
  return Object.fromEntries(headers);
}
