// Times `harden` from a cold start of the built CLI, on three harnesses that grade F and on any that you name.
// Usage: npm run build && npm run measure harden -- [PATH]...

import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Plan } from '../core/model/fix';
import { bin } from '../package.json';

const BUDGET_MILLISECONDS = 2000;
const ROUNDS = 3;
const STARTS = {
  empty: ['settings.json', '{}\n'],
  bypass: ['settings.json', '{ "permissions": { "defaultMode": "bypassPermissions", "allow": ["Bash(*)"] } }\n'],
  'full-access': ['config.toml', 'sandbox_mode = "danger-full-access"\napproval_policy = "never"\n'],
} as const;

const scratch = mkdtempSync(join(tmpdir(), 'harden-bench-'));
const env = { HOME: join(scratch, 'home'), HARNESS_SCORECARD_SYSTEM_ROOT: join(scratch, 'system') };

function run(path: string): { milliseconds: number; plan: Plan | undefined; error: string } {
  const args = [bin['harness-scorecard'], 'harden', path, '--format', 'json', '--patch', join(scratch, 'fix.patch')];
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { env, encoding: 'utf8' });
  return {
    milliseconds: performance.now() - start,
    plan: status === 0 ? JSON.parse(stdout) : undefined,
    error: stderr,
  };
}

/** Prints one row, and returns whether the harness reached an A within the budget. */
function measure(path: string): boolean {
  const runs = Array.from({ length: ROUNDS }, () => run(path)).sort(
    (one, other) => one.milliseconds - other.milliseconds,
  );
  const { milliseconds, plan, error } = runs[ROUNDS >> 1] as ReturnType<typeof run>;
  const outcome = plan
    ? `${plan.before?.grade ?? '-'} to ${plan.after.grade} ${plan.after.overall_score.toFixed(3)}, ${plan.fixes.length} fixes, ${plan.replays} replays; left: ${plan.remaining.map(({ check }) => check).join(' ')}`
    : error.trim();
  console.log(`${basename(path).padEnd(18)}${milliseconds.toFixed(0).padStart(6)} ms  ${outcome}`);
  return plan?.after.grade === 'A' && milliseconds < BUDGET_MILLISECONDS;
}

try {
  const starts = Object.entries(STARTS).map(([name, [file, text]]) => {
    mkdirSync(join(scratch, name));
    writeFileSync(join(scratch, name, file), text);
    return measure(join(scratch, name));
  });
  const reached = [...starts, ...process.argv.slice(2).map(measure)];
  console.log(
    `${reached.filter(Boolean).length} of ${reached.length} reach an A in under ${BUDGET_MILLISECONDS} ms (median of ${ROUNDS} runs)`,
  );
  if (!starts.every(Boolean)) process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
