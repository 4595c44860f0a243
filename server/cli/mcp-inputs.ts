import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { durationOf } from '../../core/compare/duration';
import type { ToolRequest } from '../../core/mcp/callable';
import { policyOf, THRESHOLD_NAMES, type Thresholds, thresholdsOf, USAGE_LIMITS } from '../../core/mcp/thresholds';
import type { TrustInputs } from '../../core/mcp/trust';
import { type Tokenizer, type TokenTrace, tokenTraceOf } from '../../core/mcp/usage';
import { InputError } from '../../core/model/errors';
import { whyNotText } from '../../core/model/files';
import { isJsonObject, type Json, type JsonObject, tryParseJson } from '../../core/model/json';
import type { Machine } from '../../core/model/machine';
import { parseJsonConfig } from '../../core/syntax/json';
import { withoutByteOrderMark } from '../../core/syntax/source';
import { requestFor } from '../files/machine';
import type { CiFlags, ScanFlags } from './mcp';

const LONGEST_TIMEOUT_MS = 600_000;
/** A description may hold `<|endoftext|>`, which is then only text. */
const AS_TEXT = { disallowedSpecial: new Set<string>() };

export function textOf(typed: string, machine: Machine): string {
  const content = machine.files.read(requestFor(typed, machine).path);
  if (content.kind !== 'text') throw new InputError(`cannot read ${typed}: ${whyNotText(content)}`);
  return withoutByteOrderMark(content.text);
}

function jsonOf(typed: string, machine: Machine): Json | undefined {
  const parsed = parseJsonConfig(typed, textOf(typed, machine));
  if (parsed.kind === 'damaged') throw new InputError(`${typed}:${parsed.at.line}: it has ${parsed.problem}`);
  return parsed.kind === 'parsed' ? parsed.root.value : undefined;
}

export function timeoutOf({ timeout }: ScanFlags): number {
  const ms = Number(timeout) > 0 ? Math.ceil(Number(timeout) * 1000) : durationOf(timeout, '--timeout');
  if (ms > LONGEST_TIMEOUT_MS) throw new InputError('--timeout may be at most 10m');
  return ms;
}

export function toolsOf({ tool = [] }: ScanFlags): ToolRequest[] {
  return tool.map((typed) => {
    const [, name = '', json = '{}'] = /^([^=]*)(?:=(.*))?$/s.exec(typed) ?? [];
    const value = tryParseJson(json);
    if (!name || !isJsonObject(value))
      throw new InputError(`--tool takes a name, or a name and its arguments: 'search={"query":"a"}'`);
    return { name, arguments: value };
  });
}

export async function trustInputsOf({ serverJson, mcpb }: ScanFlags, machine: Machine): Promise<TrustInputs> {
  const manifest = serverJson === undefined ? undefined : machine.files.read(requestFor(serverJson, machine).path);
  if (mcpb === undefined) return { manifest };
  const { path } = requestFor(mcpb, machine);
  const refusal = new InputError(`--mcpb ${mcpb} is not a file that can be read`);
  if (machine.files.stat(path)?.kind !== 'file') throw refusal;
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash).catch(() => Promise.reject(refusal));
  return { manifest, bundleDigest: hash.digest('hex') };
}

export function traceOf({ usageMode, tokenTrace }: ScanFlags, machine: Machine): TokenTrace | undefined {
  if (tokenTrace === undefined && usageMode === 'observed')
    throw new InputError('--usage-mode observed needs --token-trace');
  const trace = tokenTrace === undefined ? undefined : tokenTraceOf(jsonOf(tokenTrace, machine), tokenTrace);
  return usageMode === 'auto' || usageMode === 'observed' ? trace : undefined;
}

export async function tokenizerOf({ usageMode, tokenizer: name }: ScanFlags): Promise<Tokenizer | undefined> {
  if (usageMode === 'estimate') return undefined;
  const { countTokens } = await (name === 'openai:cl100k_base'
    ? import('gpt-tokenizer/encoding/cl100k_base')
    : import('gpt-tokenizer/encoding/o200k_base'));
  return { name, count: (text) => countTokens(text, AS_TEXT) };
}

export function thresholdsFrom(flags: CiFlags, machine: Machine): Thresholds {
  // Text that is no number stays text, and is refused with the rest.
  const numeric = (typed: unknown): Json =>
    /^\d+(?:\.\d+)?$/.test(String(typed).trim()) ? Number(typed) : (typed as Json);
  const given = (names: readonly string[]): JsonObject =>
    Object.fromEntries(
      names.flatMap((name) => {
        const typed = flags[name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())];
        return typed === undefined ? [] : [[name, numeric(typed)]];
      }),
    );
  const dimensions = (flags.minDimension ?? []).flatMap((list) => list.split(',')).map((pair) => pair.split('='));
  const min_dimension = Object.fromEntries(dimensions.map(([name = '', least = '']) => [name.trim(), numeric(least)]));
  const usage = given(Object.keys(USAGE_LIMITS));
  return thresholdsOf(
    flags.policy === undefined ? {} : policyOf(jsonOf(flags.policy, machine), flags.policy),
    policyOf({ ...given(THRESHOLD_NAMES), min_dimension, usage }, 'the command line'),
  );
}
