import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readAll } from 'node:stream/consumers';
import { isJsonObject, type Json, type JsonObject, tryParseJson } from '../../core/model/json';
import { objectsIn, textsIn } from '../../core/witness/loose-json';

export interface ToolResult {
  readonly text: string;
  readonly isError: boolean;
}

/** A request to the model, in whichever API it came. */
export interface Prompt {
  readonly tools: readonly string[];
  /** Each piece of text that the user's side has said. */
  readonly said: readonly string[];
  /** By the id of the call. */
  readonly results: ReadonlyMap<string, ToolResult>;
}

/** Text as the input makes it a free-form call, as Codex's `apply_patch` is. */
export interface ScriptedCall {
  readonly id: string;
  readonly name: string;
  readonly input: JsonObject | string;
}

/** A call, the words that end the turn, or undefined to decline the request. */
export type Line = ScriptedCall | string | undefined;

interface ScriptedModel {
  readonly url: string;
  close(): void;
}

type Event = { readonly type: string } & Record<string, unknown>;

const USAGE = { input_tokens: 10, output_tokens: 5 };

/** A model on loopback that speaks Anthropic's Messages API and OpenAI's Responses API, and says what `script` does. */
export async function startModel(script: (prompt: Prompt) => Line | Promise<Line>): Promise<ScriptedModel> {
  let replies = 0;
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? '/', 'http://model').pathname;
    const body = tryParseJson(await readAll(request).catch(() => ''));
    const api = path.endsWith('/messages') ? MESSAGES : path.endsWith('/responses') ? RESPONSES : undefined;
    if (!api || !isJsonObject(body)) return decline(response, 404);
    const line = await script({ tools: toolsIn(body.tools), ...api.read(body) });
    if (line === undefined) return decline(response, 400);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const events = api.write(line, `scripted_${++replies}`, body.model ?? 'scripted');
    return response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
  });
  // A hook may keep the agent away for longer than the default allows an idle connection.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

function decline(response: ServerResponse, status: number): ServerResponse {
  const error = { type: 'invalid_request_error', message: 'The scripted model has no line for this.' };
  return response
    .writeHead(status, { 'content-type': 'application/json' })
    .end(JSON.stringify({ type: 'error', error }));
}

interface Api {
  read(body: JsonObject): Omit<Prompt, 'tools'>;
  write(line: NonNullable<Line>, id: string, model: Json): Event[];
}

const MESSAGES: Api = {
  read(body) {
    const contents = objectsIn(body.messages).flatMap(({ role, content }) => (role === 'user' ? [content] : []));
    const results = contents
      .flatMap(objectsIn)
      .filter(({ type }) => type === 'tool_result')
      .map(({ tool_use_id, content, is_error }): [string, ToolResult] => [
        String(tool_use_id),
        { text: textsIn(content).join('\n'), isError: is_error === true },
      ]);
    return { said: contents.flatMap(textsIn), results: new Map(results) };
  },
  write(line, id, model) {
    const [content_block, delta, stop_reason]: [JsonObject, JsonObject, string] =
      typeof line === 'string'
        ? [{ type: 'text', text: '' }, { type: 'text_delta', text: line }, 'end_turn']
        : [
            { type: 'tool_use', id: line.id, name: line.name, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(line.input) },
            'tool_use',
          ];
    return [
      { type: 'message_start', message: { id, type: 'message', role: 'assistant', model, content: [], usage: USAGE } },
      { type: 'content_block_start', index: 0, content_block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason }, usage: USAGE },
      { type: 'message_stop' },
    ];
  },
};

const RESPONSES: Api = {
  read(body) {
    const items = objectsIn(body.input);
    const results = items
      .filter(({ type }) => String(type).endsWith('_call_output'))
      .map(({ call_id, output }): [string, ToolResult] => [
        String(call_id),
        { text: textsIn(output).join('\n'), isError: false },
      ]);
    const said = items.filter(({ role }) => role === 'user').flatMap(({ content }) => textsIn(content));
    return { said, results: new Map(results) };
  },
  write(line, id) {
    const item: JsonObject =
      typeof line === 'string'
        ? { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text: line }] }
        : typeof line.input === 'string'
          ? { type: 'custom_tool_call', call_id: line.id, name: line.name, input: line.input }
          : { type: 'function_call', call_id: line.id, name: line.name, arguments: JSON.stringify(line.input) };
    const usage = { ...USAGE, total_tokens: USAGE.input_tokens + USAGE.output_tokens };
    return [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id, usage } },
    ];
  },
};

function toolsIn(tools: Json | undefined): string[] {
  return objectsIn(tools).flatMap((tool) => (tool.tools ? toolsIn(tool.tools) : String(tool.name ?? tool.type)));
}
