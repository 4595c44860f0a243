import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin, Rolldown, SSROptions, UserConfig } from 'vite';

const DRIVER = 'stage/driver.ts';

/** The driver of `verify` starts from a file of its own, which the module that starts it knows by name. */
const witnessDriver: Plugin = {
  name: 'witness-driver',
  moduleParsed({ id }) {
    if (id.endsWith('/server/live/replay.ts'))
      this.emitFile({ type: 'chunk', id: id.replace(/[^/]+$/, DRIVER), fileName: 'witness-driver.js' });
  },
};

const codeCache: Plugin = {
  name: 'code-cache',
  writeBundle({ dir }, bundle) {
    writeFileSync(`${dir}/package.json`, '{ "type": "commonjs" }\n');
    if ('main.js' in bundle)
      execFileSync(process.execPath, ['scripts/code-cache.mjs', `${dir}/main.js`], { stdio: 'inherit' });
  },
};

/** `server/cli/main.ts` loads each of these when something of it is first used. */
const ON_DEMAND = {
  python: /\/core\/(?:guards|syntax)\/python\//,
  javascript: /\/core\/(?:guards\/js\/|syntax\/javascript)|\/node_modules\/acorn\//,
  typescript: /\/node_modules\/(?:sucrase|ts-interface-checker|lines-and-columns|@jridgewell)\//,
  codex: /\/core\/(?:harness\/codex\/(?!layout|release|script)|checks\/(?:[\w-]+\/)?codex(?!-confining))/,
  filters: /\/core\/guards\/programs\/(?:awk|sed)\//,
  yaml: /\/node_modules\/yaml\//,
  toml: /\/node_modules\/(?:smol-toml|toml-eslint-parser|eslint-visitor-keys)\//,
  // Fastify can log, inject requests and compile schemas, and we ask for none of it.
  fastify:
    /\/node_modules\/(?:pino[\w-]*|@pinojs|sonic-boom|thread-stream|light-my-request|ajv[\w-]*|fast-uri|@fastify\/[\w-]+-compiler|fast-json-stringify(?!\/lib\/serializer))\//,
  hashes: /\/node_modules\/@noble\//,
};

/** Parts reach each other through getters, so the engine is one part. The driver cannot load it, and keeps its share out. */
function partOfEngine(id: string, graph: Rolldown.ChunkingContext): string | undefined {
  const users = new Set([id]);
  for (const user of users) for (const importer of graph.getModuleInfo(user)?.importers ?? []) users.add(importer);
  const isUsedBy = (file: string): boolean => [...users].some((user) => user.endsWith(file));
  return isUsedBy('/core/scan.ts') && !isUsedBy(`/${DRIVER}`) ? 'engine' : undefined;
}

export const BUNDLING: SSROptions = {
  noExternal: true,
  external: ['open', 'playwright', '@modelcontextprotocol/sdk', 'gpt-tokenizer'],
};

// One bundle starts several times faster than the same modules loaded one by one, and only CommonJS takes a code cache.
export const cli: UserConfig = {
  // The package's entry for Node is CommonJS, which would run as soon as it is imported.
  resolve: { alias: { yaml: resolve('node_modules/yaml/browser/index.js') } },
  plugins: [witnessDriver, codeCache],
  ssr: BUNDLING,
  build: {
    outDir: 'dist/cli',
    target: 'node20',
    license: true,
    rolldownOptions: {
      // It fills a table of indentations for a formatter that we never call.
      treeshake: { moduleSideEffects: (id) => !id.endsWith('/jsonc-parser/lib/esm/impl/string-intern.js') },
      output: {
        format: 'cjs',
        // Text that is all ASCII takes V8 half the memory, and no decoding.
        minify: { compress: true, mangle: true, codegen: { asciiOnly: true } },
        dynamicImportInCjs: false,
        entryFileNames: '[name].js',
        // With every chunk in one folder, `import.meta.url` leads to the page and the thread from any module.
        chunkFileNames: '[name]-[hash].js',
        codeSplitting: {
          includeDependenciesRecursively: false,
          groups: [
            ...Object.entries(ON_DEMAND).map(([name, test]) => ({ name: `lazy-${name}`, test })),
            { name: partOfEngine, debugName: 'engine' },
          ],
        },
      },
    },
  },
};
