import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['scripts/conformance/*.test.ts'],
    reporters: 'verbose',
    testTimeout: 600_000,
    fileParallelism: false,
    maxConcurrency: 2,
  },
});
