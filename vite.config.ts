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

const tests: ViteUserConfig = {
  test: { include: ['{core,server}/**/*.test.ts'], testTimeout: 180_000, maxWorkers: '100%' },
};

export default defineConfig(({ mode, isSsrBuild }) => (mode === 'test' ? tests : isSsrBuild ? cli : page));
