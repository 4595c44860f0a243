#!/usr/bin/env node
// Starts the command line, or a grading thread. Compiling the bundle would take longer than a scan, so its parts load
// with the code cache that the build leaves beside them. Another release of Node rejects that cache and compiles as usual.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { Script } from 'node:vm';

/** `scripts/build-cli.ts` gives this prefix to the parts that most harnesses never need. */
const ON_DEMAND = 'lazy-';

function evaluate(module: NodeJS.Module, file: string): object {
  const cache = `${file}.cache`;
  const script = new Script(
    `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, 'utf8')}\n})`,
    {
      filename: file,
      cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
    },
  );
  script.runInThisContext()(module.exports, require, module, file, __dirname);
  return module.exports;
}

/** A scan's deadline may cut the loading short, so a part counts as loaded only once it has run to its end. */
function evaluateOnFirstUse(module: NodeJS.Module, file: string): void {
  let loaded: object | undefined;
  module.exports = new Proxy(
    {},
    {
      get(_, name) {
        loaded ??= evaluate({ ...module, exports: {} }, file);
        return Reflect.get(loaded, name);
      },
    },
  );
}

const asUsual = require.extensions['.js'];
require.extensions['.js'] = (module, file) =>
  (dirname(file) !== __dirname ? asUsual : basename(file).startsWith(ON_DEMAND) ? evaluateOnFirstUse : evaluate)(
    module,
    file,
  );

// Asking `node:worker_threads` would load it.
void (process.argv[2] === '\0thread' ? import('../fleet/engine-thread') : import('./program'));
