import react from '@vitejs/plugin-react';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { BUNDLING, cli } from './scripts/build-cli.ts';
import { library } from './scripts/build-library.ts';

const page: ViteUserConfig = {
  root: 'web',
  plugins: [react()],
  build: { outDir: '../dist/web', emptyOutDir: true, license: true },
};

const tests: ViteUserConfig = {
  test: { include: ['{core,server}/**/*.test.ts'], testTimeout: 180_000, maxWorkers: '100%' },
};

const BY_MODE: Readonly<Record<string, ViteUserConfig>> = {
  test: tests,
  library,
  bench: { ssr: BUNDLING, build: { target: 'node20' } },
};

export default defineConfig(({ mode, isSsrBuild }) => BY_MODE[mode] ?? (isSsrBuild ? cli : page));
