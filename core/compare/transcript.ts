import type { Json, JsonObject } from '../model/json';
import { fieldsOf, objectsIn, textsIn } from '../witness/loose-json';

/** A line of a trace, before it gets its time. */
export type Happening = JsonObject & { readonly kind: string };

const CODEX_TOOLS: Readonly<Record<string, (item: JsonObject) => readonly [tool: string, args: Json | undefined]>> = {
  command_execution: ({ command = '' }) => ['Bash', { command }],
  file_change: ({ changes = [] }) => ['apply_patch', { changes }],
  mcp_tool_call: (item) => [`mcp__${item.server}__${item.tool}`, item.arguments],
  collab_tool_call: ({ tool, prompt = '' }) => [String(tool), { prompt }],
  web_search: ({ query = '' }) => ['web_search', { query }],
};

/** Follows what `claude -p --output-format stream-json` or `codex exec --json` prints. Their messages share no type. */
export class Transcript {
  readonly toolCalls: string[] = [];
  failedToolCalls = 0;
  failedServers: string[] = [];
  costUsd: number | null = null;
  /** Its last words. */
  message = '';
  /** Set where the agent itself says that it failed. */
  failure: string | undefined;
  /** Ours for each of the agent's ids, which redaction would take for secrets. */
  private readonly names = new Map<Json | undefined, string>();

  read(line: JsonObject): Happening[] {
    const content = objectsIn(fieldsOf(line.message).content);
    switch (line.type) {
      case 'system':
        if (line.subtype === 'init')
          this.failedServers = objectsIn(line.mcp_servers).flatMap(({ name, status }) =>
            status === 'failed' ? String(name) : [],
          );
        return line.subtype === 'compact_boundary' ? [{ kind: 'post_compact' }] : [];
      case 'assistant':
        return content.flatMap(({ type, id, name, input, text }) =>
          type === 'tool_use' ? this.call(id, String(name), input) : type === 'text' ? this.say(text) : [],
        );
      case 'user':
        return content
          .filter(({ type }) => type === 'tool_result')
          .map((block) => this.result(block.tool_use_id, block.is_error !== true, textsIn(block.content).join('\n')));
      case 'item.started':
      case 'item.completed':
        return this.item(fieldsOf(line.item), line.type === 'item.completed');
      case 'turn.completed':
        return [usageOf(line)];
      case 'turn.failed':
        this.failure = String(fieldsOf(line.error).message ?? 'the turn failed');
        return [];
      default:
        return line.type === 'result' || 'is_error' in line ? [this.finish(line)] : [];
    }
  }

  private finish(line: JsonObject): Happening {
    const { result, subtype, is_error, total_cost_usd } = line;
    if (typeof result === 'string') this.message = result;
    if (is_error === true) this.failure = String(result ?? subtype ?? 'it reported an error');
    if (typeof total_cost_usd === 'number') this.costUsd = total_cost_usd;
    return usageOf(line);
  }

  private item(item: JsonObject, isDone: boolean): Happening[] {
    const { id, type, status } = item;
    if (type === 'agent_message') return isDone ? this.say(item.text) : [];
    const describe = Object.hasOwn(CODEX_TOOLS, String(type)) ? CODEX_TOOLS[String(type)] : undefined;
    if (!describe) return [];
    const call = this.names.has(id) ? [] : this.call(id, ...describe(item));
    const output = item.aggregated_output ?? fieldsOf(item.error).message ?? fieldsOf(item.result).content;
    return isDone
      ? [...call, this.result(id, (status ?? 'completed') === 'completed', textsIn(output).join('\n'))]
      : call;
  }

  private say(text: Json | undefined): Happening[] {
    this.message = String(text ?? '');
    return [{ kind: 'post_model', output: { text: this.message, tool_calls: [] } }];
  }

  private call(id: Json | undefined, tool: string, args: Json = {}): Happening[] {
    const call_id = `call_${this.toolCalls.push(tool)}`;
    this.names.set(id, call_id);
    return [
      { kind: 'post_model', output: { text: '', tool_calls: [{ id: call_id, name: tool, args }] } },
      { kind: 'pre_tool', action: { tool, call_id, args } },
    ];
  }

  private result(id: Json | undefined, ok: boolean, content: string): Happening {
    if (!ok) this.failedToolCalls++;
    return { kind: 'post_tool', call_id: this.names.get(id) ?? null, result: { ok, content } };
  }
}

/** The agents tell the tokens only for a whole turn. */
function usageOf(line: JsonObject): Happening {
  const { input_tokens = 0, output_tokens = 0 } = fieldsOf(line.usage);
  return { kind: 'usage', usage: { input_tokens, output_tokens } };
}
