import { InputError } from '../model/errors';
import { isJsonArray, isJsonObject, type Json, type JsonObject, tryParseJson } from '../model/json';
import { MAX_NESTING } from '../model/limits';
import { SECRET } from '../private-values';
import { redact } from '../redact';
import { withoutByteOrderMark } from '../syntax/source';
import { fieldsOf } from '../witness/loose-json';

const LONGEST_KEPT = 8000;

/** The answer of `trace`. */
export interface Trace {
  readonly events: readonly JsonObject[];
  readonly summary: Readonly<
    Record<
      | 'events'
      | 'model_calls'
      | 'tool_calls'
      | 'failed_tool_calls'
      | 'compactions'
      | 'iterations'
      | 'input_tokens'
      | 'output_tokens'
      | 'duration_ms'
      | 'skipped_lines',
      number
    >
  >;
}

/** Every string and name redacted, then cut to a length. A value is also hidden where its name says that it is secret. */
export function redacted(value: Json, home: string, depth = 0): Json {
  if (typeof value === 'string') return clipped(redact(value.slice(0, 2 * LONGEST_KEPT), home), LONGEST_KEPT);
  if (typeof value !== 'object' || value === null) return value;
  if (depth > MAX_NESTING) return '…';
  if (isJsonArray(value)) return value.map((item) => redacted(item, home, depth + 1));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => {
      const isSecret = typeof item === 'string' && redact(`"${key}": "value"`, home).endsWith(`"${SECRET}"`);
      return [redact(key, home), isSecret ? SECRET : redacted(item, home, depth + 1)];
    }),
  );
}

/** Skips what is not an event, such as the half line that a crash leaves. */
export function traceOf(text: string, label: string, home: string): Trace {
  const lines = withoutByteOrderMark(text)
    .split(/[\r\n]/)
    .filter((line) => line.trim() !== '');
  const events = lines
    .map((line) => tryParseJson(line))
    .filter((value) => isJsonObject(value) && typeof value.kind === 'string')
    .map((event) => fieldsOf(redacted(event ?? null, home)));
  if (events.length === 0)
    throw new InputError(
      `${label} is not a trace: no line of it is a JSON object with a "kind". compare --task writes one beside each trial.`,
    );
  const numbers = (values: readonly (Json | undefined)[]): number[] =>
    values.filter((value) => typeof value === 'number');
  const count = (kind: string): number => events.filter((event) => event.kind === kind).length;
  const tokens = (key: string): number =>
    numbers(events.map((event) => fieldsOf(event.usage ?? fieldsOf(event.output).usage)[key])).reduce(
      (sum, one) => sum + one,
      0,
    );
  const times = numbers(events.map(({ ts_ms }) => ts_ms));
  return {
    events,
    summary: {
      events: events.length,
      model_calls: count('post_model'),
      tool_calls: count('pre_tool'),
      failed_tool_calls: events.filter(({ kind, result }) => kind === 'post_tool' && fieldsOf(result).ok === false)
        .length,
      compactions: count('post_compact'),
      iterations: numbers(events.map(({ iter }) => iter)).reduce((most, iter) => Math.max(most, iter + 1), 0),
      input_tokens: tokens('input_tokens'),
      output_tokens: tokens('output_tokens'),
      duration_ms: (times.at(-1) ?? 0) - (times[0] ?? 0),
      skipped_lines: lines.length - events.length,
    },
  };
}

export function clipped(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
