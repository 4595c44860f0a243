import { InputError } from '../model/errors';
import { isJsonArray, isJsonObject, type Json, type JsonObject, tryParseJson } from '../model/json';
import { MAX_NESTING } from '../model/limits';
import { plural } from '../model/words';
import { SECRET } from '../private-values';
import { redact } from '../redact';
import { type Paint, plain } from '../report/terminal';
import { withoutByteOrderMark } from '../syntax/source';
import { fieldsOf, objectsIn, textsIn } from '../witness/loose-json';

const LONGEST_KEPT = 8000;
const LONGEST_SHOWN = { text: 400, reasoning: 200, args: 240, result: 240 };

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

export function consoleTrace(
  { events, summary }: Trace,
  detail: 'summary' | 'usual' | 'verbose',
  paint: Paint,
): string {
  const start = Number(events[0]?.ts_ms);
  const lines = events.flatMap((event) => {
    const seconds = (Number(event.ts_ms) - start) / 1000;
    const time = (Number.isFinite(seconds) ? `${seconds.toFixed(1)} s` : '').padStart(9);
    const [headline, ...details] = describe(event);
    return [
      `${paint.dim(time)}  ${plain(String(event.kind)).padEnd(13)}${plain(headline)}`.trimEnd(),
      ...(detail === 'verbose'
        ? details.filter(Boolean).map((text) => paint.dim(`${' '.repeat(24)}${plain(text)}`))
        : []),
    ];
  });
  const totals = [
    `${plural(summary.events, 'event')}, ${plural(summary.iterations, 'iteration')}, ${(summary.duration_ms / 1000).toFixed(1)} s`,
    `${plural(summary.model_calls, 'model call')}, ${plural(summary.tool_calls, 'tool call')} (${summary.failed_tool_calls} failed or refused), ${plural(summary.compactions, 'compaction')}`,
    `${summary.input_tokens} tokens in, ${summary.output_tokens} out`,
    ...(summary.skipped_lines > 0 ? [`${plural(summary.skipped_lines, 'malformed line')} skipped`] : []),
  ];
  return [...(detail === 'summary' ? [] : [...lines, '']), ...totals].join('\n');
}

/** A headline, then what `--verbose` adds. */
function describe({ kind, ts_ms: _time, ...event }: JsonObject): [string, ...string[]] {
  const shown = (value: Json | undefined, part: keyof typeof LONGEST_SHOWN): string =>
    clipped(typeof value === 'string' ? value : (JSON.stringify(value) ?? ''), LONGEST_SHOWN[part]);
  const { output, action, result } = {
    output: fieldsOf(event.output),
    action: fieldsOf(event.action),
    result: fieldsOf(event.result),
  };
  if (kind === 'pre_tool') return [shown(action.tool, 'args'), shown(action.args, 'args')];
  if (kind === 'post_tool') return [result.ok === false ? 'failed' : 'ok', shown(result.content, 'result')];
  if (kind === 'post_model') {
    const calls = objectsIn(output.tool_calls).map(({ name }) => shown(name, 'args'));
    const said = textsIn(output.text).join('');
    const headline = calls.length > 0 ? `calls ${calls.join(', ')}` : `says ${plural(said.length, 'character')}`;
    return [headline, shown(said, 'text'), shown(output.reasoning ?? '', 'reasoning')];
  }
  const { text, ...facts } = event;
  const pairs = Object.entries(facts).flatMap(([key, value]) =>
    value === null ? [] : `${key}=${shown(value, 'args')}`,
  );
  return [pairs.join(' '), shown(text, 'text')];
}

function clipped(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
