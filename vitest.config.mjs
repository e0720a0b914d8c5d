import os from 'node:os';
import { defineConfig } from 'vitest/config';
import { inkForTests } from './build/ink-for-tests.mjs';

export default defineConfig({
  resolve: { alias: await inkForTests() },
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    // Processes, not threads: tests change TZ, and only a process has one of its own.
    pool: 'forks',
    // Most tests wait on child processes, so two cores can carry two workers.
    maxWorkers: Math.max(2, os.availableParallelism() - 1),
    env: { TZ: 'UTC' },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
