// Runs the built command line on sample harnesses, and saves what V8 compiled for it beside each part of the bundle.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import vm from 'node:vm';

const WARM_UPS = [
  ['scan', 'examples/redteam/claude-d4-inert-harddeny/guarded'],
  ['scan', 'examples/redteam/codex-d4-full-access/guarded'],
  ['scan', 'examples/polyglot-project', '--format', 'json'],
];

const [executable, ...args] = process.argv.slice(2);

function saveCachesOnExit() {
  vm.Script = class extends vm.Script {
    constructor(code, options) {
      super(code, options);
      if (options?.filename)
        process.on('exit', () => writeFileSync(`${options.filename}.cache`, this.createCachedData()));
    }
  };
}

if (args.length > 0) {
  saveCachesOnExit();
  process.argv = [process.execPath, executable, ...args];
  createRequire(import.meta.url)(resolve(executable));
} else {
  const home = mkdtempSync(`${tmpdir()}/harness-scorecard-build-`);
  const env = { HOME: home, HARNESS_SCORECARD_SYSTEM_ROOT: home };
  // Each run starts from the caches of the one before, and adds to them.
  for (const warmUp of WARM_UPS) {
    const { status, stderr } = spawnSync(
      process.execPath,
      [process.argv[1], executable, ...warmUp, '--min-grade', 'F'],
      { env },
    );
    if (status !== 0) throw new Error(`the built command line fails on ${warmUp[1]}: ${stderr}`);
  }
  rmSync(home, { recursive: true });
}
