import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { BuiltSandbox, finished } from '../support/built.ts';
import { heavyWrite } from '../support/compacting.ts';
import { WRITING_CALLS } from '../support/disk-faults.ts';
import { isSampled } from '../support/sampling.ts';
import { Sandbox } from '../support/sandbox.ts';

test('the built program follows a morning, with every exit code', async () => {
  const box = new BuiltSandbox();
  await box.ok('--session a task add "Fix login" --bind');
  await box.at('09:10').todo('beat', { TODO_SESSION: 'a' });
  box.at('13:00');
  const codes = [];
  for (const line of ['task show 9', 'tsak', 'task pause', '--session task config ls']) {
    codes.push((await box.todo(line)).code);
  }
  expect(codes).toEqual([1, 2, 3, 0]);
  expect(await box.ok('task pause --credit 45m')).toBe('Paused 1 "Fix login" at 1h 15m.');
  expect(await box.ok('undo')).toBe('Undid pausing 1 "Fix login".');
});

test.each(['beat', 'beat --json', '--session a beat', 'beat --session', 'task current', 'task --json current'])(
  'the built program, which has a short cut, answers "%s" as the parser does',
  async (line) => {
    const [built, parsed] = [new BuiltSandbox(), new Sandbox()];
    await parsed.ok('task add One --bind');
    fs.cpSync(parsed.store, built.store, { recursive: true });
    expect(await built.at('13:00').todo(line)).toEqual(await parsed.at('13:00').todo(line));
  },
);

test('with only HOME set, the store is made in its usual place', async () => {
  const box = new BuiltSandbox();
  await box.todo('task add One', { TODO_HOME: undefined, TODO_NOW: undefined });
  expect(fs.existsSync(path.join(box.home, '.local/share/todo/store.json'))).toBe(true);
});

test('20 processes that add 5 tasks each to a new store get 100 ids and 100 revisions', async () => {
  const box = new BuiltSandbox();
  const addFive = async () => {
    const added = [];
    for (let count = 0; count < 5; count++) added.push(await box.json('task add Task'));
    return added;
  };
  const added = (await Promise.all(Array.from({ length: 20 }, addFive))).flat();
  const hundred = Array.from({ length: 100 }, (_, index) => index + 1);
  const sorted = (tasks, key) => tasks.map((task) => task[key]).sort((a, b) => a - b);
  expect([sorted(added, 'id'), sorted(added, 'rev')]).toEqual([hundred, hundred]);
  expect(sorted(await box.json('task ls'), 'id')).toEqual(hundred);
});

/** Loaded ahead of the program: it kills its own process just before the chosen write to the disk. */
const KILLER = `
  const fs = require('node:fs');
  let left = Number(process.env.KILL_AT);
  for (const name of ${JSON.stringify(WRITING_CALLS)}) {
    const real = fs[name];
    fs[name] = (...args) => {
      if (args[1] !== 'r' && --left === 0) process.kill(process.pid, 'SIGKILL');
      return real(...args);
    };
  }`;

test('a writer killed at any step of a compaction leaves the old state or the new, and the next write works', async () => {
  const built = new BuiltSandbox();
  fs.writeFileSync(path.join(built.home, 'killer.cjs'), KILLER);
  const endings = new Set();
  for (let step = 1, code = null; code === null; step++) {
    if (!isSampled(step, 5)) continue;
    const box = new Sandbox();
    await box.ok('task add One');
    const env = { ...box.at('10:00').env, NODE_OPTIONS: '--require ./killer.cjs', KILL_AT: `${step}` };
    ({ code } = await built.todo(heavyWrite(1), env));
    endings.add(`${code ?? 'killed'} ${(await box.json('item ls')).length} items`);
    expect((await built.todo('task add Two', box.env)).out).toBe('Added 2 "Two".\n');
  }
  expect([...endings]).toEqual(['killed 0 items', 'killed 400 items', '0 400 items']);
});

async function longList() {
  const box = new BuiltSandbox();
  await box.ok('task add One --bind', ['item', 'add', ...Array(300).fill('é'.repeat(1000))]);
  return box;
}

test('600 kB of output reach a slow reader whole', async () => {
  const child = (await longList()).start('todo.cjs', 'item ls --json');
  const ran = finished(child);
  child.stdout.pause();
  await setTimeout(400);
  child.stdout.resume();
  const { code, out } = await ran;
  expect([code, JSON.parse(out).length]).toEqual([0, 300]);
});

test('a reader that leaves early ends the output quietly', async () => {
  const child = (await longList()).start('todo.cjs', 'item ls');
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await finished(child)).toMatchObject({ code: 0, err: '' });
});
