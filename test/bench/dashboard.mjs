import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { INK_PATCHES } from '../../build/ink-patches.mjs';
import { bundle, runSource } from './bundled.mjs';
import { buildStore, DIST, SCRATCH } from './stores.mjs';
import { busyMilliseconds, firstFrame, Pane, residentMegabytes } from './terminal.mjs';
import { median, percentile, printRatio, printRow, ratioOf } from './timing.mjs';

export const DASHBOARD = [process.execPath, path.join(DIST, 'todo-tui.mjs')];
export const WITH_DATA = 'mend the thing';
const END_OF_FRAME = '\x1b[?2026l';
const COUNTS = [100, 10_000, 100_000];
/** The most that a long history may add to the first frame and the memory. */
const MOST_GROWTH = 1.2;
const IDLE_SECONDS = 60;

// A head with no seal counts as edited by hand, and every total is then worked out anew.
const { sealedJson } = await import(await bundle('../../src/store/seal.ts', 'seal'));

/** From the rename that commits a write to the frame that shows it. The writer's own time is not in it. */
async function writeToFrame(pane, env, round) {
  const file = path.join(env.TODO_HOME, 'store.json');
  const { seal: _, ...head } = JSON.parse(fs.readFileSync(file, 'utf8'));
  const task = head.tasks.find(({ id }) => id === head.sessions.find((session) => session.id === 'bench').task);
  task.title = `Round ${round}: mend the thing`;
  task.rev = ++head.rev;
  fs.writeFileSync(`${file}.next`, sealedJson(head));
  const start = performance.now();
  return (await pane.until(task.title, () => fs.renameSync(`${file}.next`, file))) - start;
}

async function keyToFrame(pane, round) {
  const start = performance.now();
  return (await pane.until(END_OF_FRAME, () => pane.script.stdin.write(round % 20 < 10 ? 'k' : 'j'))) - start;
}

async function emptyNodeMegabytes(env) {
  const script = path.join(SCRATCH, 'idle.cjs');
  fs.writeFileSync(script, "require('fs').writeSync(1, 'ready'); setTimeout(() => {}, 1e6);");
  const pane = new Pane([process.execPath, script], env);
  await pane.until('ready');
  const megabytes = residentMegabytes(pane.pid);
  await pane.close();
  return megabytes;
}

/** The compile cache is written when the program quits, and a pane is killed. */
const fillCompileCache = (env) => execFileSync(DASHBOARD[0], [DASHBOARD[1], '--once'], { env });

const label = (count) => count.toLocaleString('en');

export async function dashboard(rounds) {
  const stores = COUNTS.map((count) => buildStore(count));
  fillCompileCache(stores[0].env);
  const [firsts, keys, writes] = [0, 0, 0].map(() => COUNTS.map(() => []));
  for (let round = 0; round < Math.ceil(rounds / 4); round++) {
    for (const [index, { env }] of stores.entries()) firsts[index].push(await firstFrame(DASHBOARD, env, WITH_DATA));
  }
  console.log('\nThe dashboard at 120x36, with three clocks running');
  for (const [index, count] of COUNTS.entries()) {
    printRatio(
      `first frame, ${label(count)} (of 100's)`,
      ratioOf(firsts[index], firsts[0]),
      MOST_GROWTH,
      `${median(firsts[index]).toFixed(0)} ms`,
    );
  }

  printRow('memory of an idle Node process', `${(await emptyNodeMegabytes(stores[0].env)).toFixed(0)} MB`);
  const panes = [];
  // In tmux, the dashboard asks once a minute whether anyone is at the keyboard. Here no server answers.
  const inTmux = (env) => ({ ...env, TMUX: `${path.join(SCRATCH, 'no-tmux')},0,0` });
  for (const { env } of stores) await panes[panes.push(new Pane(DASHBOARD, inTmux(env))) - 1].until(WITH_DATA);
  await delay(2000);
  const opened = panes.map(({ pid }) => residentMegabytes(pid));
  for (let round = 0; round < 5 * rounds; round++) {
    for (const [index, pane] of panes.entries()) {
      keys[index].push(await keyToFrame(pane, round));
      await delay(25);
      writes[index].push(await writeToFrame(pane, stores[index].env, round));
      await delay(25);
    }
  }
  for (const [work, times] of [
    ['key to frame', keys],
    ['write to frame', writes],
  ]) {
    const slow = times.map((each) => percentile(each, 0.95));
    for (const [index, count] of COUNTS.entries())
      printRatio(
        `${work}, p95, ${label(count)} (of 100's)`,
        slow[index] / slow[0],
        1.5,
        `${slow[index].toFixed(1)} ms`,
      );
  }

  for (const [index, count] of COUNTS.entries())
    printRow(`key to frame, median, ${label(count)}`, `${median(keys[index]).toFixed(1)} ms`);

  const worked = panes.map(({ pid }) => residentMegabytes(pid));
  for (const [when, megabytes] of [
    ['opened', opened],
    ['after those', worked],
  ]) {
    for (const [index, count] of COUNTS.entries())
      printRatio(
        `memory ${when}, ${label(count)} (of 100's)`,
        megabytes[index] / megabytes[0],
        MOST_GROWTH,
        `${megabytes[index].toFixed(0)} MB`,
      );
  }
  await delay(15_000);
  const before = panes.map(({ pid }) => busyMilliseconds(pid));
  await delay(1000 * IDLE_SECONDS);
  for (const [index, pane] of panes.entries()) {
    const percent = (busyMilliseconds(pane.pid) - before[index]) / IDLE_SECONDS / 10;
    printRow(
      `idle for ${IDLE_SECONDS} s, ${label(COUNTS[index])}`,
      `${percent.toFixed(2)}% of a core`,
      '0.3%',
      percent < 0.3,
    );
    await pane.close();
  }
}

export async function week() {
  console.log('\nThe heap after each day of a simulated week, in MB');
  for (const count of [1000, 10_000]) {
    const days = await runSource('week', buildStore(count).env, INK_PATCHES);
    const growth = days.at(-1) / days[1];
    printRow(
      `${label(count)}: ${days.map((heap) => heap.toFixed(1)).join(' ')}`,
      `${growth.toFixed(2)}x day 2`,
      '1.1x',
      growth <= 1.1,
    );
  }
}
