#!/usr/bin/env node
// Starts the command line, or a grading thread. Compiling the bundle would take longer than a scan, so its parts load
// with the code cache that the build leaves beside them. Another release of Node rejects that cache and compiles as usual.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { Script } from 'node:vm';

/** `scripts/build-cli.ts` gives this prefix to the parts that most harnesses never need. */
const ON_DEMAND = 'lazy-';

function evaluate(module: NodeJS.Module, file: string): void {
  const cache = `${file}.cache`;
  const script = new Script(
    `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, 'utf8')}\n})`,
    {
      filename: file,
      cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
    },
  );
  script.runInThisContext()(module.exports, require, module, file, __dirname);
}

function evaluateOnFirstUse(module: NodeJS.Module, file: string): void {
  const real = { ...module, exports: {} };
  let isLoaded = false;
  module.exports = new Proxy(real.exports, {
    get(_, name) {
      if (!isLoaded) {
        isLoaded = true;
        evaluate(real, file);
      }
      return Reflect.get(real.exports, name);
    },
  });
}

const asUsual = require.extensions['.js'];
require.extensions['.js'] = (module, file) =>
  (dirname(file) !== __dirname ? asUsual : basename(file).startsWith(ON_DEMAND) ? evaluateOnFirstUse : evaluate)(
    module,
    file,
  );

// Asking `node:worker_threads` would load it.
void (process.argv[2] === '\0thread' ? import('../fleet/engine-thread') : import('./program'));
