/**
 * How long `verify` takes for one harness, start to finish, with the real agents:
 *
 *   npm run conformance     (once: it installs the agents and builds)
 *   npm run measure verify
 *
 * An open harness costs most, since each probe that rewrites its config makes the agent start again.
 */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import type { Testimony } from '../core/model/witness';

const BUDGET_SECONDS = 30;
const REPEATS = 3;
const PROGRAMS = '.cache/agents/node_modules/.bin';
const HARNESSES = [
  'sample-harness',
  ...['claude', 'codex'].flatMap((agent) =>
    ['guarded', 'vulnerable'].map((side) => `redteam/${agent}-d5-writable-guards/${side}`),
  ),
];

function measure(harness: string, home: string): { seconds: number; probes: number } {
  const agents = ['--claude-bin', `${PROGRAMS}/claude`, '--codex-bin', `${PROGRAMS}/codex`];
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['dist/cli/main.js', 'verify', `examples/${harness}`, '--yes', '--format', 'json', ...agents],
    { env: { PATH: process.env.PATH, HOME: home, HARNESS_SCORECARD_SYSTEM_ROOT: home }, encoding: 'utf8' },
  );
  if (status !== 0) throw new Error(`verify ended with ${status}:\n${stderr}`);
  return { seconds: (performance.now() - started) / 1000, probes: (JSON.parse(stdout) as Testimony).probes.length };
}

if (!existsSync(PROGRAMS)) {
  console.log('Not measured: run "npm run conformance" once to install the agents.');
  process.exit(0);
}

const home = mkdtempSync(`${tmpdir()}/harness-scorecard-bench-`);
console.log(
  `${availableParallelism()} x ${cpus()[0]?.model}, Node ${process.versions.node}; the budget is ${BUDGET_SECONDS} s`,
);
try {
  for (const harness of HARNESSES) {
    const runs = Array.from({ length: REPEATS }, () => measure(harness, home)).sort(
      (one, other) => one.seconds - other.seconds,
    );
    const [median = 0, slowest = 0] = [runs[(REPEATS - 1) / 2]?.seconds, runs.at(-1)?.seconds];
    console.log(
      `${harness.padEnd(48)}${runs[0]?.probes} probes  median ${median.toFixed(1)} s  slowest ${slowest.toFixed(1)} s`,
    );
    if (slowest > BUDGET_SECONDS) process.exitCode = 1;
  }
} finally {
  rmSync(home, { recursive: true, force: true });
}
