import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type ViteUserConfig } from 'vitest/config';

const page: ViteUserConfig = {
  root: 'web',
  plugins: [react()],
  build: { outDir: '../dist/web', emptyOutDir: true, license: true },
};

/** A worker thread starts from a file of its own, which the module that starts it knows by name. */
const engineThread: Plugin = {
  name: 'engine-thread',
  moduleParsed({ id }) {
    if (id.endsWith('/server/fleet/threaded-engine.ts'))
      this.emitFile({ type: 'chunk', id: id.replace(/[^/]+$/, 'engine-thread.ts'), fileName: 'engine-thread.js' });
  },
};

// One bundle starts several times faster than the same modules loaded one by one.
const cli: ViteUserConfig = {
  plugins: [engineThread],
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
