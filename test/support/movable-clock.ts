import fs from 'node:fs';
import path from 'node:path';
import type { Env } from '../../src/app/context.ts';
import { instant } from './instants.ts';
import { preloading } from './preload.ts';
import type { Sandbox } from './sandbox.ts';

/**
 * A clock that a test can move under a running program, which TODO_NOW cannot be. A program started with `env`
 * reads the time from a file, and its intervals run fifty times as fast, so that nothing waits for a tick.
 */
export function movableClock(box: Sandbox): { env: Env; set(time: string): void } {
  const file = path.join(box.home, 'now');
  const env = preloading(
    box,
    `Date.now = () => 1000 * require('node:fs').readFileSync(${JSON.stringify(file)}, 'utf8');
    const every = setInterval;
    globalThis.setInterval = (run, ms) => every(run, ms / 50);`,
  );
  const set = (time: string) => {
    box.at(time);
    fs.writeFileSync(`${file}.new`, String(instant(time)));
    fs.renameSync(`${file}.new`, file);
  };
  set('09:00');
  return { env: { ...env, TODO_NOW: undefined }, set };
}
