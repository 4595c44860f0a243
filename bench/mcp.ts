// Measures the built `mcp scan` on the reference servers, and on servers of ours that flood or never end their list.
// Usage: npm run build && npm run measure mcp

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { McpReport } from '../core/model/mcp-report';
import { run, start } from '../server/live/process';

const TARGET_SECONDS = 10;
const ROUNDS = 3;
const FIXTURES = resolve('server/live/mcp/fixtures');
const PEAK_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

const home = mkdtempSync(`${tmpdir()}/harness-scorecard-bench-`);
const env = { HOME: home, HARNESS_SCORECARD_SYSTEM_ROOT: home };
const command = process.execPath;
const real = (name: string): string => resolve(`node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);
const stdio = (...args: string[]): string[] => ['--cmd-argv', JSON.stringify([command, ...args])];

async function measure(name: string, target: readonly string[]): Promise<void> {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const began = performance.now();
    const args = ['--import', PEAK_MEMORY, 'dist/cli/main.js', 'mcp', 'scan', ...target, '--format', 'json'];
    const { stdout, stderr } = await run({ command, args, env });
    const megabytes = Number(stderr.trim().split('\n').at(-1)) / 1024;
    rounds.push({ seconds: (performance.now() - began) / 1000, megabytes, report: JSON.parse(stdout) as McpReport });
  }
  const [slowest] = rounds.sort((one, other) => other.seconds - one.seconds);
  if (!slowest) return;
  const { seconds, megabytes, report } = slowest;
  const critical = report.findings.filter(({ severity }) => severity === 'critical').map(({ code }) => code);
  const figures = `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB, score ${report.overall_score}`;
  console.log(`${name.padEnd(26)}${figures}; critical: ${critical.join(', ') || 'none'}`);
  if (seconds >= TARGET_SECONDS) process.exitCode = 1;
}

async function urlOf(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) if (line.startsWith('http://')) return line;
  throw new Error('server-everything did not start');
}

console.log(`The slowest of ${ROUNDS} runs, from the start of the CLI to its exit. Target: under ${TARGET_SECONDS} s.`);
const http = start({
  command,
  args: ['--import', `${FIXTURES}/on-loopback.mjs`, real('everything'), 'streamableHttp'],
  env,
});
try {
  await measure('server-everything, HTTP', ['--url', await urlOf(http.stdout)]);
  await measure('server-everything, stdio', stdio(real('everything'), 'stdio'));
  await measure('server-filesystem', stdio(real('filesystem'), home));
  for (const fault of ['floods', 'chatters', 'endless'])
    await measure(`ours: ${fault}`, stdio(`${FIXTURES}/server.mjs`, fault));
} finally {
  await http.stop();
  rmSync(home, { recursive: true });
}
