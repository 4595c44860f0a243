// Runs the built command line on sample harnesses, and saves what V8 compiled for it beside each part of the bundle.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import v8 from 'node:v8';
import vm from 'node:vm';

const SAMPLE = 'examples/redteam/claude-d4-inert-harddeny/guarded';
const SCANS = [
  ['scan', SAMPLE],
  ['scan', 'examples/redteam/codex-d4-full-access/guarded'],
  ['scan', 'examples/polyglot-project', '--format', 'json'],
];
const SERVE = ['serve', SAMPLE, '--port', '0', '--no-open'];
/** The export answers once every harness is graded. */
const REQUESTS = ['/favicon.svg', '/', '/api/fleet/export/json', '/api/fleet', '/api/drift/overview'];

const [, script, executable, ...args] = process.argv;

function saveCachesOnExit() {
  process.setMaxListeners(0);
  vm.Script = class extends vm.Script {
    constructor(code, options) {
      super(code, options);
      if (options?.filename)
        process.on('exit', () => writeFileSync(`${options.filename}.cache`, this.createCachedData()));
    }
  };
}

function warmUpScan(scan, env) {
  const { status, stderr } = spawnSync(process.execPath, [script, executable, ...scan, '--min-grade', 'F'], { env });
  if (status !== 0) throw new Error(`the built command line fails on ${scan[1]}: ${stderr}`);
}

async function warmUpServe(env) {
  const server = spawn(process.execPath, [script, executable, ...SERVE], { env, stdio: ['ignore', 'pipe', 'ignore'] });
  const ended = once(server, 'exit');
  try {
    // Where the build may not listen on loopback there is no address, and `serve` goes without a cache.
    for await (const address of createInterface(server.stdout)) {
      const headers = { authorization: `Bearer ${new URL(address).searchParams.get('token')}` };
      for (const path of REQUESTS) await (await fetch(new URL(path, address), { headers })).arrayBuffer();
      break;
    }
  } finally {
    server.kill();
    await ended;
  }
}

if (args.length > 0) {
  saveCachesOnExit();
  process.argv = [process.execPath, executable, ...args];
  createRequire(import.meta.url)(resolve(executable));
  // A cache is taken only under the flags that it was made with, which are those set by now.
  v8.setFlagsFromString = () => {};
} else {
  const home = mkdtempSync(`${tmpdir()}/harness-scorecard-build-`);
  const env = { HOME: home, HARNESS_SCORECARD_SYSTEM_ROOT: home };
  try {
    // Each run starts from the caches of the one before, and adds to them.
    for (const scan of SCANS) warmUpScan(scan, env);
    await warmUpServe(env);
    // The second start finds saved grades.
    await warmUpServe(env);
  } finally {
    rmSync(home, { recursive: true });
  }
}
