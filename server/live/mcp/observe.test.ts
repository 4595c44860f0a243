import { tmpdir } from 'node:os';
import { describe, expect, it } from 'vitest';
import type { McpReport } from '../../../core/model/mcp-report';
import { FIXTURE, judged, listening, node, ON_LOOPBACK, PATIENT, realServer, recording } from '../../testing/mcp';
import { type Endpoint, observe } from './observe';

const verify = async (endpoint: Endpoint): Promise<McpReport> => judged(await observe({ ...PATIENT, endpoint }));
const warnings = ({ findings }: McpReport): string[] =>
  findings.flatMap(({ severity, code }) => (severity === 'info' || code.startsWith('PERF-') ? [] : code));

describe('the reference servers', () => {
  it('server-everything is sound over stdio, and gives the same report twice', async () => {
    const endpoint = node([realServer('everything'), 'stdio']);
    const [first, second] = [await verify(endpoint), await verify(endpoint)];
    expect(warnings(first).filter((code) => !/BLOAT/.test(code))).toEqual([]);
    expect(first.usage_metrics.tool_count).toBeGreaterThan(10);
    expect(first.usage_metrics.response_tokens_p95).toBeGreaterThan(0);
    const timeless = (report: McpReport): string =>
      JSON.stringify(report, (key, value) => (key.endsWith('_ms') ? 0 : value));
    expect(timeless(second)).toBe(timeless(first));
  });

  it('server-everything is sound over HTTP, but for the web pages that it lets in', async (context) => {
    const launch = node(['--import', ON_LOOPBACK, realServer('everything'), 'streamableHttp']);
    const report = await verify(await listening(context, launch));
    expect(warnings(report).filter((code) => !/BLOAT/.test(code))).toEqual(['CONFORMANCE.dns-rebinding-protection']);
    expect(report.unknown_dimensions).toEqual(['trust']);
  });

  it('server-filesystem is sound', async () => {
    const report = await verify(node([realServer('filesystem'), tmpdir()]));
    expect(warnings(report).filter((code) => !/BLOAT/.test(code))).toEqual([]);
    expect(report.dimensions[2]?.metrics.probe_tool).toBe('list_allowed_directories');
  });
});

describe('a tool that the user names', () => {
  it('is called with its arguments, and only once if it may change something', async (context) => {
    const { RECORD, read } = recording(context);
    const tools = [{ name: 'wipe', arguments: { dry: true } }];
    await observe({ ...PATIENT, endpoint: node([FIXTURE], { RECORD }), tools });
    expect(read().filter(({ tool }) => tool === 'wipe')).toMatchObject([{ arguments: { dry: true } }]);
  });

  it('must exist', async () => {
    const plan = { ...PATIENT, endpoint: node([FIXTURE]), tools: [{ name: 'wip', arguments: {} }] };
    await expect(observe(plan)).rejects.toThrow('no tool "wip"; it has wipe and status');
  });
});

describe('credentials', () => {
  const headers = { authorization: 'Bearer open-sesame' };

  it('open a locked server, and are left out of the probes that play a stranger', async (context) => {
    const { RECORD, read } = recording(context);
    const endpoint = await listening(context, node([FIXTURE, 'http', 'locked', 'unguarded'], { RECORD }));
    expect(warnings(await verify({ ...endpoint, headers, isLocal: false }))).toEqual(['SEC-INSECURE-TRANSPORT']);
    expect(read().flatMap((seen) => (seen.headers?.origin ? [seen.headers.authorization] : []))).toEqual([undefined]);
  });

  it.for(['another server', 'the same server'])('do not follow a redirect to %s', async (where, context) => {
    const { RECORD, read } = recording(context);
    const other = await listening(context, node([FIXTURE, 'http'], { RECORD }));
    const MOVED_TO = where === 'another server' ? other.url.href : '/mcp';
    const { url } = await listening(context, node([FIXTURE, 'http'], { RECORD, MOVED_TO }));
    const report = await verify({ url: new URL('/moved', url), headers, isLocal: true });
    expect(report.findings[0]?.summary).toContain('it redirects to http://127.0.0.1');
    expect(read().flatMap((seen) => seen.url ?? [])).toEqual(['/moved']);
  });

  it('being absent, a redirect within the server is followed', async (context) => {
    const endpoint = await listening(context, node([FIXTURE, 'http']));
    expect(warnings(await verify({ ...endpoint, url: new URL('/moved', endpoint.url) }))).toEqual([]);
  });
});
