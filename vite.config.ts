import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type ViteUserConfig } from 'vitest/config';

const page: ViteUserConfig = {
  root: 'web',
  plugins: [react()],
  build: { outDir: '../dist/web', emptyOutDir: true, license: true },
};

/** A worker thread or a child process starts from a file of its own, which the module that starts it knows by name. */
function entryFor(starter: string, entry: string, fileName: string): Plugin {
  return {
    name: fileName,
    moduleParsed({ id }) {
      if (id.endsWith(starter)) this.emitFile({ type: 'chunk', id: id.replace(/[^/]+$/, entry), fileName });
    },
  };
}

// One bundle starts several times faster than the same modules loaded one by one.
const cli: ViteUserConfig = {
  plugins: [
    entryFor('/server/fleet/threaded-engine.ts', 'engine-thread.ts', 'engine-thread.js'),
    entryFor('/server/live/replay.ts', 'stage/driver.ts', 'witness-driver.js'),
  ],
  ssr: {
    noExternal: true,
    external: ['fastify', '@fastify/static', 'open', 'playwright', '@modelcontextprotocol/sdk', 'gpt-tokenizer'],
  },
  build: {
    outDir: 'dist/cli',
    target: 'node20',
    license: true,
    // With every chunk in one folder, `import.meta.url` leads to the page and the thread from any module.
    rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js' } },
  },
};

const LIBRARIES = { index: 'server/library.ts', agents: 'server/agents-library.ts' };
const ALL_DECLARATIONS = '.cache/declarations';

/** Ships the declarations that the entries reach, with the extensions that Node's resolution asks for. */
const declarations: Plugin = {
  name: 'declarations',
  generateBundle() {
    execSync(`npx tsc -p tsconfig.library.json --outDir ${ALL_DECLARATIONS}`, { stdio: 'inherit' });
    const modules = new Set(Object.values(LIBRARIES).map((file) => file.replace(/\.ts$/, '')));
    for (const name of modules) {
      const text = readFileSync(`${ALL_DECLARATIONS}/${name}.d.ts`, 'utf8');
      const source = text.replace(/(?<=(?:from |import\()["'])\.[^"']+/g, (specifier) => {
        modules.add(posix.join(name, '..', specifier));
        return `${specifier}.js`;
      });
      this.emitFile({ type: 'asset', fileName: `types/${name}.d.ts`, source });
    }
  },
};

// A build of its own, since sharing chunks with it would split the CLI's bundle.
const library: ViteUserConfig = {
  plugins: [declarations],
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: 'dist/library',
    target: 'node20',
    license: true,
    rolldownOptions: { input: LIBRARIES, output: { chunkFileNames: '[name]-[hash].js' } },
  },
};

const tests: ViteUserConfig = {
  test: { include: ['{core,server}/**/*.test.ts'], testTimeout: 180_000, maxWorkers: '100%' },
};

const BY_MODE: Readonly<Record<string, ViteUserConfig>> = { test: tests, library };

export default defineConfig(({ mode, isSsrBuild }) => BY_MODE[mode] ?? (isSsrBuild ? cli : page));
