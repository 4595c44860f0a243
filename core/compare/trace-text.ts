import type { Json, JsonObject } from '../model/json';
import { plural } from '../model/words';
import { type Paint, plain } from '../report/terminal';
import { fieldsOf, objectsIn, textsIn } from '../witness/loose-json';
import { clipped, type Trace } from './trace';

const LONGEST_SHOWN = { text: 400, reasoning: 200, args: 240, result: 240 };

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
  const [output, action, result] = [fieldsOf(event.output), fieldsOf(event.action), fieldsOf(event.result)];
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
