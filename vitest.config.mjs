import fs from 'node:fs';
import os from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
import { inkForTests } from './build/ink-for-tests.mjs';

// React's production build is the one that ships, and draws much faster.
process.env.NODE_ENV = 'production';

/** Flushes cost nothing there. A container's is often too small, or may not run the scripts that tests write. */
function ramDisk() {
  const directory = '/dev/shm';
  if (process.platform !== 'linux' || !fs.existsSync(directory)) return undefined;
  const { bavail, bsize } = fs.statfsSync(directory);
  const isNoexec = /^\S+ \/dev\/shm .*\bnoexec\b/m.test(fs.readFileSync('/proc/mounts', 'utf8'));
  return bavail * bsize > 2 ** 30 && !isNoexec ? directory : undefined;
}

/** Starts with the slow kinds of test, so that none is left running alone at the end. */
class SlowFirst extends BaseSequencer {
  async sort(files) {
    const isSlow = ({ moduleId }) =>
      /\/test\/(e2e|survival|trackers)\/|\/(properties|lived-month)\.test/.test(moduleId);
    return (await super.sort(files)).toSorted((a, b) => isSlow(b) - isSlow(a));
  }
}

export default defineConfig({
  resolve: { alias: await inkForTests() },
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    // Processes, not threads: tests change TZ, and only a process has one of its own.
    pool: 'forks',
    // A worker loads the source once for all its files, so a test must put back any global state that it changes.
    isolate: false,
    restoreMocks: true,
    // Many tests wait on child processes, so two cores can carry three workers.
    maxWorkers: Math.max(3, os.availableParallelism() - 1),
    sequence: { sequencer: SlowFirst },
    // A long run uses the real disk.
    env: { TZ: 'UTC', TMPDIR: (!process.env.LONG && ramDisk()) || os.tmpdir() },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
