import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { SCRATCH } from './stores.mjs';

export const EMPTY_SCRIPT = path.join(SCRATCH, 'empty.cjs');
fs.writeFileSync(EMPTY_SCRIPT, '');

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
export const median = (values) => percentile(values, 0.5);

/** Milliseconds for a whole process, which must succeed. */
export function timeProcess({ program = process.execPath, args, env, input }) {
  const start = performance.now();
  const { status, stderr, error } = spawnSync(program, args, { env, cwd: env.HOME, input, maxBuffer: 1 << 30 });
  const elapsed = performance.now() - start;
  if (status !== 0) throw new Error(`${args.join(' ')} failed: ${error ?? stderr}`);
  return elapsed;
}

/**
 * Runs each job once a round, so that a busy moment on the machine falls on all of them alike. A job is a
 * function from the round's number to a process. Returns each job's times; the first round only warms up.
 */
export function interleave(jobs, rounds) {
  const times = Object.fromEntries(Object.keys(jobs).map((name) => [name, []]));
  for (let round = 0; round <= rounds; round++) {
    for (const [name, job] of Object.entries(jobs)) {
      const elapsed = timeProcess(job(round));
      if (round > 0) times[name].push(elapsed);
    }
  }
  return times;
}

/** The median of the ratios within each round, which drifts less than the ratio of two medians. */
export const ratioOf = (times, base) => median(times.map((time, round) => time / base[round]));

export function printRow(work, figure, target, holds) {
  console.log(
    `${work.padEnd(46)} ${figure.padStart(22)}   ${target ? `${holds ? 'meets ' : 'MISSES'} ${target}` : ''}`.trimEnd(),
  );
}

export const printRatio = (work, ratio, most, note = '') =>
  printRow(work, `${note} ${ratio.toFixed(2)}x`.trim(), most && `${most}x`, ratio <= most);

export const onPath = (name) =>
  process.env.PATH.split(':')
    .map((directory) => path.join(directory, name))
    .find((file) => fs.existsSync(file));
