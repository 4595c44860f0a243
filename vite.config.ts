import react from '@vitejs/plugin-react';
import { defineConfig, type ViteUserConfig } from 'vitest/config';

const page: ViteUserConfig = {
  root: 'web',
  plugins: [react()],
  build: { outDir: '../dist/web', emptyOutDir: true, license: true },
};

// One bundle starts several times faster than the same modules loaded one by one.
const cli: ViteUserConfig = {
  ssr: { noExternal: true, external: ['fastify', '@fastify/static', 'open'] },
  build: { outDir: 'dist/cli', target: 'node20', license: true },
};

const tests: ViteUserConfig = {
  test: { include: ['{core,server}/**/*.test.ts'], testTimeout: 120_000 },
};

export default defineConfig(({ mode, isSsrBuild }) => (mode === 'test' ? tests : isSsrBuild ? cli : page));
