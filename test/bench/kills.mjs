import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { bundle } from './bundled.mjs';
import { emptyHome, todo } from './stores.mjs';
import { printRow } from './timing.mjs';

const WRITERS = 4;

/** Starts a writer again and again, and kills each at a random moment. */
async function keepKilling(script, env, task, tally, goesOn) {
  for (let first = 0; goesOn(); ) {
    const child = spawn(process.execPath, [script, `${task}`, `${first}`], {
      env,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    let printed = '';
    child.stdout.on('data', (text) => (printed += text));
    const closed = once(child, 'close');
    await delay(200 + 10_000 * Math.random());
    child.kill('SIGKILL');
    const [code] = await closed;
    if (code !== null) throw new Error(`A writer failed with ${code}.`);
    const numbers = printed.split('\n').filter(Boolean);
    for (const number of numbers) tally.acknowledged.add(`${task} ${number}`);
    // The write after the last acknowledged one may or may not have landed.
    first += numbers.length;
    tally.interrupted.add(`${task} ${first++}`);
    tally.kills++;
  }
}

/** The run packs years of writes into minutes, so a data file counts as an hour old after a minute, and can be swept. */
function ageFiles(store) {
  const longAgo = new Date(Date.now() - 2 * 3_600_000);
  for (const file of ['archive', 'copies', 'index'].flatMap((place) => filesIn(path.join(store, place)))) {
    const age = Date.now() - (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (age > 60_000 && age < 3_600_000) fs.utimes(file, longAgo, longAgo, () => {});
  }
}

const filesIn = (directory) =>
  fs.existsSync(directory) ? fs.readdirSync(directory).map((name) => path.join(directory, name)) : [];

/** WRITES sets how many must be acknowledged. */
export async function kills() {
  const wanted = Number(process.env.WRITES ?? 5000);
  const env = emptyHome();
  const script = await bundle('killed-writer.ts', 'killed-writer');
  const writers = Array.from({ length: WRITERS }, (_, index) => index + 1);
  for (const task of writers) todo(env, ['task', 'add', `Writer ${task}`]);
  const tally = { acknowledged: new Set(), interrupted: new Set(), kills: 0 };
  setInterval(() => {
    ageFiles(env.TODO_HOME);
    console.error(`${tally.acknowledged.size} writes so far`);
  }, 30_000).unref();
  await Promise.all(
    writers.map((task) => keepKilling(script, env, task, tally, () => tally.acknowledged.size < wanted)),
  );

  const { tasks } = JSON.parse(todo(env, ['export']));
  const titles = tasks.slice(WRITERS).map(({ title }) => title);
  const seconds = new Set(
    tasks
      .slice(0, WRITERS)
      .flatMap(({ id, periods }) =>
        periods.map(({ start }) => `${id} ${(Date.parse(start) / 1000 - 1e9 - 2 * id) / 3600}`),
      ),
  );
  const found = new Set(titles);
  const faults = {
    lost: [...tally.acknowledged].filter((name) => !found.has(name)).length,
    doubled: titles.length - found.size,
    'made in part':
      titles.filter((name) => !seconds.has(name)).length + [...seconds].filter((name) => !found.has(name)).length,
    'never made': titles.filter((name) => !tally.acknowledged.has(name) && !tally.interrupted.has(name)).length,
  };
  console.log(`\n${tally.acknowledged.size} acknowledged writes by ${WRITERS} writers, with ${tally.kills} kills`);
  for (const [name, count] of Object.entries(faults)) printRow(name, `${count}`, '0', count === 0);
  printRow('interrupted, and landed whole', `${titles.filter((name) => tally.interrupted.has(name)).length}`);
  console.log(todo(env, ['restore']).split('\n')[0]);
}
