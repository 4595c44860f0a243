// Bundles the benchmarks in bench/ and runs them, or the one that is named, with the remaining arguments.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { build } from 'vite';

const RIVAL = 'ecc-agentshield@1.6.0';
const FIRST = 'speed';

/** It is only ever run by `speed`, for comparison, so it is no dependency. */
function installRival() {
  const prefix = resolve('.cache', RIVAL);
  const executable = `${prefix}/node_modules/.bin/agentshield`;
  const install = ['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund', '--silent', RIVAL];
  if (!existsSync(executable)) spawnSync('npm', install, { stdio: 'inherit' });
  return existsSync(executable) ? executable : undefined;
}

/** Returns whether it ran to its end. Little of this environment is passed on, since a variable can slow every start. */
async function run(name, args) {
  const outDir = `.cache/bench/${name}`;
  await build({ mode: 'bench', logLevel: 'warn', build: { ssr: `bench/${name}.ts`, outDir } });
  const home = mkdtempSync(`${tmpdir()}/harness-scorecard-bench-`);
  const { PATH, TMPDIR, CHROMIUM, HARNESS_SCORECARD_CLI } = process.env;
  const env = {
    ...{ PATH, TMPDIR, CHROMIUM, HARNESS_SCORECARD_CLI },
    HOME: home,
    HARNESS_SCORECARD_SYSTEM_ROOT: home,
    AGENTSHIELD: name === FIRST ? installRival() : undefined,
  };
  const { status } = spawnSync(process.execPath, [`${outDir}/${name}.js`, ...args], { env, stdio: 'inherit' });
  rmSync(home, { recursive: true });
  return status === 0;
}

const [chosen, ...args] = process.argv.slice(2);
const names = new Set([FIRST, ...readdirSync('bench').flatMap((file) => /^(.*)\.ts$/.exec(file)?.[1] ?? [])]);
if (chosen !== undefined && !names.has(chosen)) {
  console.error(`usage: npm run bench [${[...names].join('|')}]`);
  process.exit(2);
}

for (const name of chosen === undefined ? names : [chosen]) {
  if (chosen === undefined) console.log(`\n# ${name}\n`);
  if (await run(name, args)) continue;
  console.error(`the benchmark "${name}" failed`);
  process.exitCode = 1;
}
