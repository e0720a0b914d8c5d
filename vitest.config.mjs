import fs from 'node:fs';
import os from 'node:os';
import { defineConfig } from 'vitest/config';
import { CUT_BY_MEASURED_WIDTH } from './build/ink-patches.mjs';

const { file, find, replace } = CUT_BY_MEASURED_WIDTH;
/** The packages that lead from Ink to the patched file. */
const INK = /node_modules\/(ink|cli-truncate|slice-ansi)\/.*\.js$/;

/** Reading the files here also keeps Vite from warning that their source maps are incomplete. */
const patchedInk = {
  name: 'patched-ink',
  load(id) {
    if (!INK.test(id)) return null;
    const code = fs.readFileSync(id, 'utf8');
    return id.endsWith(file) ? code.replace(find, replace) : code;
  },
};

export default defineConfig({
  plugins: [patchedInk],
  test: {
    server: { deps: { inline: [INK] } },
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
