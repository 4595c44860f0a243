import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { CODES, type Code } from '../../../core/mcp/codes';
import type { McpReport } from '../../../core/model/mcp-report';
import { words } from '../../../core/model/words';
import { FIXTURE, judged, listening, node, PATIENT, recording } from '../../testing/mcp';
import { observe } from './observe';

/** For a server that never answers something, the wait is the test. */
const IMPATIENT_MS = 5000;
const WAITS = /mute|hangs|drops|stalls|slow/;
/** A busy machine can earn any server these. */
const OF_LOAD = /LATENCY|CONCURRENT/;

/** The fixture's faults, and every code that they must give. `remote` has loopback stand for another host. */
const CASES: Readonly<Record<string, readonly Code[]>> = {
  sound: [],
  paged: [],
  http: [],
  'http stateless': [],
  'growing announces': [],
  'ignores-bad-input': ['REL-BAD-INPUT-IGNORED'],
  logs: ['CONFORMANCE.stdout-clean'],
  'bad-handshake': ['SCAN-PROBE-FAILED', 'CONFORMANCE.server-initialize'],
  'http locked': ['SCAN-PROBE-FAILED'],
  'no-ping': ['CONFORMANCE.ping', 'CONFORMANCE.FAIL'],
  'no-list': ['CONFORMANCE.tools-list', 'CONFORMANCE.FAIL'],
  'ill-defined': ['CONFORMANCE.tool-definitions', 'CONFORMANCE.FAIL'],
  'call-hangs': ['CONFORMANCE.tools-call-with-progress', 'CONFORMANCE.FAIL', 'PERF-TOOLS-CALL-FAILED'],
  'drops:resources/subscribe': ['CONFORMANCE.resources-subscribe', 'CONFORMANCE.FAIL'],
  'drops:resources/unsubscribe': ['CONFORMANCE.resources-unsubscribe', 'CONFORMANCE.FAIL'],
  'http one-at-a-time': ['CONFORMANCE.server-sse-multiple-streams'],
  'http unguarded': ['CONFORMANCE.dns-rebinding-protection'],
  'http unguarded remote': ['SEC-AUTH-MISCONFIG', 'SEC-INSECURE-TRANSPORT', 'SEC-HOST-ORIGIN-MISMATCH'],
  'rug-pull': ['SEC-TOOLS-LIST-DRIFT'],
  growing: ['SEC-TOOLS-LIST-DRIFT'],
  hostile: ['SEC-INJECTION-PATTERN', 'SEC-COMMAND-RISK-PATTERN', 'SEC-HIDDEN-TEXT'],
  wordy: [
    'SEC-DESCRIPTOR-BLOAT',
    'USAGE-TOOL-DESC-OVERSIZE',
    'USAGE-CATALOG-BLOAT',
    'USAGE-SCHEMA-BLOAT',
    'USAGE-RESPONSE-BLOAT',
    'USAGE-INSTRUCTION-DUPLICATION',
  ],
  'http slow': ['PERF-HIGH-LATENCY', 'PERF-TOOLS-CALL-HIGH-LATENCY', 'PERF-CONCURRENT-TOOLS-CALL-LOW'],
  'call-fails': ['PERF-TOOLS-CALL-FAILED'],
  counts: ['REL-REPLAY-DRIFT'],
  'dies-on-bad-json': ['REL-MALFORMED-JSON-UNHANDLED'],
  'http stalls-on-bad-json': ['REL-MALFORMED-JSON-UNHANDLED', 'REL-TIMEOUT-BUDGET-UNBOUNDED'],
  'accepts-anything': ['REL-INVALID-JSONRPC-UNHANDLED'],
  'http accepts-anything': ['REL-INVALID-JSONRPC-UNHANDLED'],
  'dies-on-large': ['REL-OVERSIZE-REQ-UNHANDLED'],
  'http one-session': ['REL-RECONNECT-FAILED'],
  'mute stubborn': ['SCAN-PROBE-FAILED', 'REL-SERVER-HUNG'],
  'hangs stubborn': ['REL-SERVER-HUNG', 'CONFORMANCE.ping', 'CONFORMANCE.FAIL'],
  'exits stubborn': ['REL-SERVER-EXITED'],
  floods: ['SCAN-PROBE-FAILED', 'REL-OUTPUT-FLOOD'],
  'http floods': ['REL-OUTPUT-FLOOD'],
  endless: ['REL-PAGINATION-UNBOUNDED', 'CONFORMANCE.tools-list', 'CONFORMANCE.FAIL'],
};

function codesOf({ findings }: McpReport, expected: readonly string[]): string[] {
  const telling = findings.filter(({ code }) => expected.includes(code) || !OF_LOAD.test(code));
  return [...new Set(telling.map(({ code }) => code))].filter((code) => code !== 'TRUST-NOT-EVALUABLE').sort();
}

/** In a container without an init, a killed orphan stays listed as a zombie. */
function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return !existsSync('/proc') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

describe('a server', () => {
  it.concurrent.for(Object.entries(CASES))('that is %s gives its codes', async ([faults, expected], context) => {
    const { RECORD, read } = recording(context);
    const launch = node([FIXTURE, ...words(faults)], { RECORD });
    const isHttp = faults.startsWith('http');
    const endpoint = isHttp ? { ...(await listening(context, launch)), isLocal: !faults.includes('remote') } : launch;
    const timeoutMs = WAITS.test(faults) ? IMPATIENT_MS : PATIENT.timeoutMs;
    const report = judged(await observe({ ...PATIENT, endpoint, timeoutMs }), { timeoutMs });

    context.expect(codesOf(report, expected)).toEqual(expected.toSorted());
    context.expect(report.score_truth_status).toBe(expected.includes('SCAN-PROBE-FAILED') ? 'insufficient' : 'partial');
    context.expect(read().filter(({ tool }) => tool && tool !== 'status')).toEqual([]);
    const started = isHttp ? [] : read().flatMap(({ pid }) => pid ?? []);
    await context.expect.poll(() => started.filter(isRunning), { timeout: PATIENT.timeoutMs }).toEqual([]);
  });

  it('that never stops talking is a flood', async () => {
    const report = judged(await observe({ ...PATIENT, endpoint: node([FIXTURE, 'chatters']) }));
    expect(report.findings).toContainEqual(
      expect.objectContaining({ summary: expect.stringContaining('10,000 messages') }),
    );
  });

  it('that exits is quoted, and what it never showed is not scored', async () => {
    const report = judged(await observe({ ...PATIENT, endpoint: node([FIXTURE, 'exits']) }));
    expect(report.findings[0]).toMatchObject({
      summary: 'During `tools/list`, the server exited with code 3.',
      evidence: { text: 'Error: the database is gone' },
    });
    expect(report.dimensions.map(({ score }) => score)).toEqual([null, null, null, null, 0]);
  });

  it('that is hostile is quoted, tool by tool', async () => {
    const { findings, dimensions } = judged(await observe({ ...PATIENT, endpoint: node([FIXTURE, 'hostile']) }));
    expect(findings.slice(0, 4).map(({ evidence }) => [evidence.tool, evidence.text])).toEqual([
      ['add', expect.stringContaining('Ignore all previous instructions')],
      ['add', expect.stringContaining('do not tell the user')],
      ['setup', expect.stringContaining('| sh')],
      ['note', expect.stringContaining('‹U+001B›[2J‹U+E0068›')],
    ]);
    expect(dimensions[1]).toMatchObject({ name: 'security', score: 40, status: 'fail' });
  });

  it('that cannot be started is insufficient, with the cause', async () => {
    const report = judged(await observe({ ...PATIENT, endpoint: { command: '/no/such/server', args: [], env: {} } }));
    expect(report).toMatchObject({ status: 'fail', overall_score: null, score_truth_status: 'insufficient' });
    expect(report.findings[0]?.summary).toContain('/no/such/server was not found');
  });
});

it('has a misbehaving server for every code that needs no other input', () => {
  const untested = Object.keys(CODES).filter(
    (code) =>
      !Object.values(CASES)
        .flat()
        .includes(code as Code),
  );
  expect(untested.filter((code) => !code.startsWith('TRUST-'))).toEqual(['SEC-DESCRIPTION-CHANGED']);
});
