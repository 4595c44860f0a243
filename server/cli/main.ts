#!/usr/bin/env node
// Starts the command line, or a grading thread. Compiling the bundle would take longer than a scan, so its parts load
// with the code cache that the build leaves beside them. Another release of Node rejects that cache and compiles as usual.
import { existsSync, readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

interface Part {
  exports: object;
}

/** `scripts/build-cli.ts` gives this prefix to the parts that most harnesses never need. */
const ON_DEMAND = './lazy-';
/** A scan imports these, and mostly has no use for them. */
const SELDOM_USED = ['node:child_process', 'node:os'];
const V8_FLAGS = [
  // V8 would compile each regex to bytecode and then to machine code, and the first step is the slower one.
  '--regexp-tier-up-ticks=0',
  // The engine's time is spread over many functions, so inlining them costs the optimiser more than it saves.
  '--max-inlined-bytecode-size-cumulative=100',
  '--no-turbo-inline-array-builtins',
];

const parts = new Map<string, Part>();
const requireAsUsual = module.require.bind(module);

function evaluate(name: string, part: Part): object {
  const file = __dirname + name.slice(1);
  const cache = `${file}.cache`;
  // Asked for text, Node would read in small pieces and take twice as long.
  const source = readFileSync(file).toString();
  const script = new Script(`(function (exports, require, module, __filename, __dirname) {${source}\n})`, {
    filename: file,
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  });
  script.runInThisContext()(part.exports, require, part, file, __dirname);
  return part.exports;
}

/** A scan's deadline may cut the loading short, so a part counts as loaded only once it has run to its end. */
function onFirstUse(load: () => object): object {
  let loaded: object | undefined;
  return new Proxy(
    {},
    {
      get(_, name) {
        loaded ??= load();
        return Reflect.get(loaded, name);
      },
    },
  );
}

module.require = (name: string): object => {
  if (SELDOM_USED.includes(name)) return onFirstUse(() => requireAsUsual(name));
  if (!name.startsWith('./')) return requireAsUsual(name);
  const known = parts.get(name);
  if (known) return known.exports;
  const isLazy = name.startsWith(ON_DEMAND);
  const part = { exports: isLazy ? onFirstUse(() => evaluate(name, { exports: {} })) : {} };
  parts.set(name, part);
  return isLazy ? part.exports : evaluate(name, part);
};

// Once a flag is set, Node compiles its own modules without their cache, so the streams load first.
void [process.stdout, process.stderr];
setFlagsFromString(V8_FLAGS.join(' '));

// Asking `node:worker_threads` would load it.
void (process.argv[2] === '\0thread' ? import('../fleet/engine-thread') : import('./program'));
