// Installs the releases of both agents that the engine models, and holds the built product against them.
// Further arguments go to Vitest, such as `-t codex`.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';

const AGENTS = { '@anthropic-ai/claude-code': '2.1.358', '@openai/codex': '0.177.3' };
const FOLDER = '.cache/agents';

function run(command, args, problem) {
  const { status, error } = spawnSync(command, args, { stdio: 'inherit' });
  if (status === 0) return;
  if (problem) console.error(`error: ${problem}${error ? ` (${error.message})` : ''}`);
  process.exit(1);
}

function isInstalled([name, version]) {
  const manifest = `${FOLDER}/node_modules/${name}/package.json`;
  return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version;
}

for (const [program, flag] of Object.entries({ bwrap: '--version', socat: '-V', git: '--version', jq: '--version' })) {
  if (spawnSync(program, [flag]).status === 0) continue;
  console.error(`error: there is no ${program}. Conformance needs Linux with bubblewrap, socat, git, jq and python3.`);
  process.exit(1);
}
run(process.execPath, ['scripts/setup.mjs']);
if (!Object.entries(AGENTS).every(isInstalled)) {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/package.json`, JSON.stringify({ private: true, dependencies: AGENTS }));
  const flags = ['--prefix', FOLDER, '--ignore-scripts', '--include=optional', '--no-audit', '--no-fund'];
  run('npm', ['install', ...flags], 'the agents could not be installed');
}
// This only links the platform's binary into place. Some releases of npm would not run it by themselves.
run(
  process.execPath,
  [`${FOLDER}/node_modules/@anthropic-ai/claude-code/install.cjs`],
  'Claude Code could not be set up',
);

// `compare --task` does not isolate the agents, so the whole run gets a network of its own, with only loopback.
const offline = ['--unshare-net', '--die-with-parent', '--dev-bind', '/', '/'];
const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--config', 'scripts/conformance/vitest.config.ts'];
run('bwrap', [...offline, process.execPath, ...vitest, ...process.argv.slice(2)]);
