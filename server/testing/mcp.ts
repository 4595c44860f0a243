import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import type { TestContext } from 'vitest';
import { hiderOf } from '../../core/mcp/launch';
import type { Observation } from '../../core/mcp/observation';
import { type Circumstances, reportOf } from '../../core/mcp/report';
import type { McpReport } from '../../core/model/mcp-report';
import type { Endpoint, Plan } from '../live/mcp/observe';
import { type Launch, start } from '../live/process';

const local = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
export const FIXTURE = local('../live/mcp/fixtures/server.mjs');
export const ON_LOOPBACK = local('../live/mcp/fixtures/on-loopback.mjs');

/** Long enough that only a server which never answers meets it. */
export const PATIENT: Omit<Plan, 'endpoint'> = { timeoutMs: 60_000, tools: [] };

export function realServer(name: string): string {
  return local(`../../node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);
}

export function node(args: readonly string[], env: NodeJS.ProcessEnv = {}): Launch {
  return { command: process.execPath, args, env };
}

/** Starts a server that prints its URL, for as long as the test lasts. */
export async function listening(
  { onTestFinished }: TestContext,
  launch: Launch,
): Promise<Extract<Endpoint, { url: URL }>> {
  const running = start({ ...launch, graceMs: 0 });
  onTestFinished(async () => void (await running.stop()));
  const lines = createInterface({ input: running.stdout });
  for await (const line of lines)
    if (line.startsWith('http://')) return { url: new URL(line), headers: {}, isLocal: true };
  throw new Error((await running.ended).stderr);
}

export interface Recorded {
  readonly pid?: number;
  readonly tool?: string;
  readonly arguments?: object;
  readonly url?: string;
  readonly headers?: Readonly<Record<string, string>>;
}

/** A file for the fixture's RECORD, and how to read it. */
export function recording({ onTestFinished }: TestContext): { RECORD: string; read(): Recorded[] } {
  const folder = mkdtempSync(`${tmpdir()}/mcp-`);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const RECORD = `${folder}/record`;
  writeFileSync(RECORD, '');
  return { RECORD, read: () => JSON.parse(`[${readFileSync(RECORD, 'utf8').trim().replaceAll('\n', ',')}]`) };
}

export function judged(seen: Observation, more: Partial<Circumstances> = {}): McpReport {
  return reportOf(seen, {
    target: { kind: 'command', ref: 'fixture', server_id: 'fixture', name: null, file: null, line: null },
    run: { tool: 'test', tool_version: '0', run_id: '0', generated_at: '2026-01-01T00:00:00.000Z', elapsed_ms: 0 },
    timeoutMs: PATIENT.timeoutMs,
    changes: [],
    hide: hiderOf([], '/home/dev'),
    ...more,
  });
}
