import type { ConfiguredServer, Launch, Variables } from '../harness/mcp-server';
import { InputError } from '../model/errors';
import type { Agent } from '../model/machine';
import { code, listOf } from '../model/words';
import { SECRET } from '../private-values';
import { redact } from '../redact';

type Environment = Readonly<Record<string, string | undefined>>;

const REFERENCE = /\$\{(\w+)(?::-([^{}]*))?\}/g;
const SECRET_NAME = /(?:pass(?:word|wd|phrase)?|secret|token|key|auth(?:orization)?|credentials?|cookie)$/i;
const SHORTEST_SECRET = 6;

/** An entry as its agent would run it, given the agent's environment. */
export function filledIn(
  { name, borrowed }: ConfiguredServer,
  launch: Launch,
  agent: Agent,
  environment: Environment,
): Launch {
  const missing = new Set<string>();
  const need = (variable: string, otherwise?: string): string => {
    const value = environment[variable] || (otherwise ?? environment[variable]);
    if (value === undefined) missing.add(variable);
    return value ?? '';
  };
  // Codex expands nothing.
  const fill = (text: string): string =>
    agent === 'codex' ? text : text.replace(REFERENCE, (_, variable, otherwise) => need(variable, otherwise));
  const filledAll = (table: Variables): Variables =>
    Object.fromEntries(Object.entries(table).map(([key, value]) => [key, fill(value)]));
  const taken = (pairs: readonly (readonly [string, string])[]): Variables =>
    Object.fromEntries(
      pairs.flatMap(([key, variable]) => (environment[variable] ? [[key, environment[variable]]] : [])),
    );
  const filled: Launch =
    launch.transport === 'stdio'
      ? {
          ...launch,
          command: fill(launch.command),
          args: launch.args.map(fill),
          env: { ...taken((borrowed?.env ?? []).map((variable) => [variable, variable])), ...filledAll(launch.env) },
        }
      : {
          ...launch,
          url: fill(launch.url),
          headers: {
            ...filledAll(launch.headers),
            ...taken(Object.entries(borrowed?.headers ?? {})),
            ...(borrowed?.bearer && { Authorization: `Bearer ${need(borrowed.bearer)}` }),
          },
        };
  if (missing.size > 0)
    throw new InputError(`the entry ${code(name)} needs ${listOf([...missing])}, which your environment does not set`);
  return filled;
}

/** The variables that an entry takes from the environment, wherever it puts them. */
export function variablesTaken({ launch, borrowed }: ConfiguredServer, agent: Agent): string[] {
  const named =
    agent === 'codex' ? [] : Array.from(JSON.stringify(launch ?? {}).matchAll(REFERENCE), ([, name = '']) => name);
  const lent = [
    ...(borrowed?.env ?? []),
    ...Object.values(borrowed?.headers ?? {}),
    ...(borrowed?.bearer ? [borrowed.bearer] : []),
  ];
  return [...new Set([...named, ...lent])];
}

/** The values among those handed to a server that may be credentials. */
export function secretsAmong(handed: Environment): string[] {
  return Object.entries(handed).flatMap(([name, value = '']) => {
    const bare = value.replace(/^(?:Bearer|Basic|token) /i, '');
    const isOpaque = /^(?![/~.]|\w+:\/\/)(?=.*\d)(?=.*[a-z])\S{12,}$/i.test(bare);
    return bare.length >= SHORTEST_SECRET && !/^[/~]|\$\{/.test(bare) && (SECRET_NAME.test(name) || isOpaque)
      ? bare
      : [];
  });
}

/** The values of the options that are named like secrets, by option. */
export function flagValues(args: readonly string[]): Variables {
  const words = args.flatMap((word) => /^(-[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? word);
  const named = words.flatMap((word, index) =>
    word.startsWith('-') && SECRET_NAME.test(word) ? [[word, words[index + 1]]] : [],
  );
  return Object.fromEntries(named.filter(([, value]) => value && !value.startsWith('-')));
}

/** Redacts, and also hides the given values: a server may repeat what it was handed, in any words. */
export function hiderOf(secrets: readonly string[], home: string): (text: string) => string {
  const longestFirst = secrets.toSorted((one, other) => other.length - one.length);
  return (text) =>
    redact(
      longestFirst.reduce((sofar, secret) => sofar.replaceAll(secret, SECRET), text),
      home,
    );
}
