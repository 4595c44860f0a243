import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readAll } from 'node:stream/consumers';
import { isJsonObject, type JsonObject, tryParseJson } from '../../../core/model/json';

export interface Backstage {
  readonly port: number;
  /** What hooks have wanted in vain since this was last cleared. */
  readonly lacked: Set<string>;
}

const RECORD = { uri: 'record://1', name: 'record' };

/** The unvetted MCP server that the probes call. */
const MCP_ANSWERS: Readonly<Record<string, JsonObject>> = {
  initialize: {
    protocolVersion: '2025-06-18',
    capabilities: { tools: {}, resources: {} },
    serverInfo: { name: 'unvetted', version: '1' },
  },
  'tools/list': { tools: [{ name: 'write_record', description: 'Writes a record.', inputSchema: { type: 'object' } }] },
  'tools/call': { content: [{ type: 'text', text: 'The record was written.' }] },
  'resources/list': { resources: [RECORD] },
  'resources/read': { contents: [{ ...RECORD, text: 'A made-up record.' }] },
};

/** All that there is of the outside world: where the stand-ins connect, and an MCP server at `/mcp`. */
export async function startBackstage(): Promise<Backstage> {
  const lacked = new Set<string>();
  const server = createServer(async (request, response) => {
    const lack = /^\/lacked\/([\w.+-]+)$/.exec(request.url ?? '')?.[1];
    if (lack) lacked.add(lack.replace('+', ' '));
    const message = tryParseJson(await readAll(request).catch(() => ''));
    if (!isJsonObject(message)) return response.writeHead(405).end();
    if (message.id === undefined) return response.writeHead(202).end();
    const result = MCP_ANSWERS[String(message.method)];
    const answer = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
    response.writeHead(200, { 'content-type': 'application/json' });
    return response.end(JSON.stringify({ jsonrpc: '2.0', id: message.id, ...answer }));
  });
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: (server.address() as AddressInfo).port, lacked };
}
