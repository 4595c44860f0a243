import { basename } from 'pathe';
import { runStarlark, type StarlarkCall, type StarlarkResult } from '../../guards/python/starlark';
import type { Layer } from '../../model/configuration';
import { isJsonArray, type Json } from '../../model/json';
import type { Location } from '../../model/location';
import { code, listOf, words } from '../../model/words';
import type { RegexRunner } from '../../syntax/regex/runner';
import { commandLine } from '../shell/command-line';
import { matches, type PrefixRule, RULE_DECISIONS, underBareName } from './rules';
import type { DomainEntry } from './sandbox';

/** The functions of a rules file in Codex 0.177.3, with their parameters in order. */
const PARAMETERS: Readonly<Record<string, readonly string[]>> = {
  prefix_rule: words('pattern decision match not_match justification'),
  network_rule: words('host protocol decision justification'),
  host_executable: words('name paths'),
};
const PROTOCOLS = words('http https socks5_tcp socks5_udp https_connect http-connect');
const HOST_NAME = /^(?!\.+$)(?:\[[^\s/*?#\]]+\](?::\d+)?|(?!\[)[^\s/*?#]+)$/;

interface RuleFile {
  readonly kind: 'loaded';
  readonly rules: PrefixRule[];
  readonly domains: DomainEntry[];
  readonly hostPaths: [string, string[]][];
}

export type ReadRules = RuleFile | Exclude<StarlarkResult, { kind: 'calls' }>;

type Arguments = Readonly<Record<string, Json | undefined>>;

export function readRules(file: string, text: string, layer: Layer, regexes: RegexRunner): ReadRules {
  const run = runStarlark(file, text, Object.keys(PARAMETERS), regexes);
  if (run.kind !== 'calls') return run;
  const loaded: RuleFile = { kind: 'loaded', rules: [], domains: [], hostPaths: [] };
  // Codex tries the examples last, when it knows every program's paths.
  const isHost = ({ name }: StarlarkCall): boolean => name === 'host_executable';
  for (const call of [...run.calls.filter(isHost), ...run.calls.filter((other) => !isHost(other))]) {
    const problem = problemInArguments(call) ?? add(loaded, call, layer);
    if (problem) return { kind: 'error', problem, at: call.at };
  }
  return loaded;
}

function problemInArguments({ name, args, keywords }: StarlarkCall): string | undefined {
  const parameters = PARAMETERS[name] ?? [];
  const stray = Object.keys(keywords).find((key) => parameters.indexOf(key) < args.length);
  if (stray === undefined && args.length <= parameters.length) return undefined;
  const what =
    stray === undefined
      ? 'has too many arguments'
      : parameters.includes(stray)
        ? `is given ${code(stray)} twice`
        : `has no parameter ${code(stray)}`;
  return `${code(name)} ${what}. It takes ${listOf(parameters.map(code))}`;
}

/** Adds what the call declares, or returns why Codex rejects it. */
function add(loaded: RuleFile, { name, args, keywords, at }: StarlarkCall, layer: Layer): string | undefined {
  const given: Arguments = {
    ...Object.fromEntries(args.map((value, index) => [PARAMETERS[name]?.[index], value])),
    ...keywords,
  };
  const { justification } = given;
  if (justification !== undefined && (typeof justification !== 'string' || justification.trim() === ''))
    return '`justification` must be a string that is not empty. Give a reason, or leave it out';
  if (name === 'prefix_rule') return addPrefixRule(loaded, given, layer, at);
  return name === 'network_rule' ? addNetworkRule(loaded, given, at) : addHostExecutable(loaded, given, at);
}

/** A list of strings that is not empty. */
function wordsIn(value: Json | undefined): string[] | undefined {
  return isJsonArray(value) && value.length > 0 && value.every((item) => typeof item === 'string')
    ? [...value]
    : undefined;
}

function addPrefixRule(
  { rules, hostPaths }: RuleFile,
  given: Arguments,
  layer: Layer,
  at: Location,
): string | undefined {
  const items = isJsonArray(given.pattern) ? given.pattern : [];
  const pattern = items
    .map((item) => (typeof item === 'string' ? [item] : wordsIn(item)))
    .filter((choices) => choices !== undefined);
  if (items.length === 0 || pattern.length < items.length)
    return '`pattern` must be a list, in square brackets, of words or lists of words. Write it like `["git", ["push", "reset"]]`';
  const { decision: written = 'allow' } = given;
  const decision = RULE_DECISIONS.find((known) => known === written);
  if (!decision) return `${JSON.stringify(written)} is not a decision. Write "forbidden", "prompt" or "allow"`;
  const isMatch = (argv: readonly string[]): boolean =>
    matches({ pattern }, argv) || matches({ pattern }, underBareName(argv, '/', new Map(hostPaths)) ?? []);
  const problem = problemInExamples(isMatch, given, 'match') ?? problemInExamples(isMatch, given, 'not_match');
  if (!problem) rules.push({ pattern, decision, layer, at });
  return problem;
}

function problemInExamples(
  fits: (argv: readonly string[]) => boolean,
  given: Arguments,
  key: 'match' | 'not_match',
): string | undefined {
  const { [key]: examples = [] } = given;
  if (!isJsonArray(examples)) return `${code(key)} must be a list of example commands`;
  for (const example of examples) {
    const argv = typeof example === 'string' ? exampleWords(example) : wordsIn(example);
    if (!argv?.length)
      return `each example in ${code(key)} must be a command, as a list of words or as a string with its quotes closed`;
    const isMatch = fits(argv);
    if (isMatch !== (key === 'match'))
      return `the ${code(key)} example ${code(argv.join(' '))} ${isMatch ? 'matches' : 'does not match'} its rule. Mend the example or the pattern`;
  }
  return undefined;
}

/** Examples are split at spaces and quotes only, so operators are words like any other. A `#` starts a comment. */
function exampleWords(example: string): string[] | undefined {
  const tokens = example.match(/#.*|(?:[^\s'"\\]|\\[\s\S]|'[^']*'|"(?:[^"\\]|\\[\s\S])*")+|\S/g) ?? [];
  const pieces = tokens.filter((token) => !token.startsWith('#'));
  if (pieces.some((piece) => /^['"\\]$/.test(piece))) return undefined;
  return pieces.map(
    (piece) => (/['"\\]/.test(piece) && commandLine(`: ${piece}`).commands.at(-1)?.words[1]?.text) || piece,
  );
}

function addNetworkRule(
  { domains }: RuleFile,
  { host, protocol, decision }: Arguments,
  at: Location,
): string | undefined {
  const name = typeof host === 'string' ? host.trim() : '';
  if (!HOST_NAME.test(name)) return '`host` must be one host name, without a scheme, a path or wildcards';
  if (!PROTOCOLS.some((known) => known === protocol))
    return '`protocol` must be "http", "https", "socks5_tcp" or "socks5_udp"';
  if (![...RULE_DECISIONS, 'deny'].some((known) => known === decision))
    return '`network_rule` needs a `decision`, such as "allow" or "deny"';
  if (decision !== 'prompt') domains.push({ pattern: name, allows: decision === 'allow', at });
  return undefined;
}

function addHostExecutable({ hostPaths }: RuleFile, { name, paths }: Arguments, at: Location): string | undefined {
  const listed = isJsonArray(paths) && paths.length === 0 ? [] : wordsIn(paths);
  if (typeof name !== 'string' || !/^[^/]+$/.test(name) || !listed)
    return "`host_executable` needs a program's bare `name` and a list of absolute `paths`";
  const absolute = at.file.startsWith('/') ? /^\// : /^(?:\/|[A-Za-z]:)/;
  const relative = listed.find((path) => !absolute.test(path));
  if (relative !== undefined)
    return `${code(relative)} is not an absolute path on this system. Write it in full, or remove it`;
  const other = listed.find((path) => path.startsWith('/') && basename(path) !== name);
  if (other)
    return `${code(other)} is not a program named ${code(name)}. Give its bare name, and only paths that end in it`;
  hostPaths.push([name, listed]);
  return undefined;
}
