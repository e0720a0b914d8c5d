import fs from 'node:fs';
import { expect, test } from 'vitest';
import { EDIT_WRITE, transact } from '../../src/app/transact.ts';
import { addItems } from '../../src/model/tasks/item.ts';
import { addTask } from '../../src/model/tasks/task.ts';
import { archivesOf, heavyWrite } from '../support/compacting.ts';
import { age, intercept, systemError, WRITING_CALLS } from '../support/disk-faults.ts';
import { Sandbox } from '../support/sandbox.ts';
import { refusalOf } from '../support/world.ts';

const addNew = (draft) => addTask(draft, { title: 'New' });
const heavy = (task) => (draft) => addItems(draft, task, Array(400).fill('Step'));

const { openSync, writeSync, closeSync } = fs;

/** What a full disk leaves of a file, given by its name or its descriptor. */
function writeHalf(file) {
  const fd = typeof file === 'number' ? file : openSync(file, 'w');
  writeSync(fd, '{"half');
  if (fd !== file) closeSync(fd);
}

async function heldLock(hours) {
  const box = new Sandbox();
  await box.ok('task add One');
  fs.mkdirSync(box.path('lock'));
  fs.writeFileSync(box.path('lock', '4242-draft'), '{"half');
  age(box.path('lock', '4242-draft'), hours);
  return box;
}

test('a writer gives up on a lock whose holder is at work, and changes nothing', async () => {
  const box = await heldLock(0);
  const before = box.files();
  intercept(['lstatSync'], () => age(box.path('lock', '4242-draft'), 0));
  expect(refusalOf(() => transact(box.context(), addNew, { ...EDIT_WRITE, waitMs: 30 })).code).toBe('busy');
  expect(box.files()).toEqual(before);
});

test.each([
  ['has stood untouched too long', 1, true],
  ['is dated in the future', -1, true],
  ['has a dead holder', 0, false],
])('a lock that %s is taken over', async (_, hours, alive) => {
  const box = await heldLock(hours);
  expect(transact({ ...box.context(), isAlive: () => alive }, addNew).task.id).toBe(2);
  expect(fs.readdirSync(box.store).sort()).toEqual(['backups', 'copies', 'store.json', 'undo']);
});

test('a writer that stalls in a compaction and wakes after another has compacted loses nothing', async () => {
  const box = new Sandbox();
  await box.ok('task add One', 'task add Two');
  const stop = intercept(['writeFileSync'], (_, [file]) => {
    if (!String(file).includes('archive/')) return;
    stop();
    age(box.path('lock', fs.readdirSync(box.path('lock'))[0]), 1);
    transact(box.context('other'), heavy(2));
  });
  transact(box.context(), heavy(1));
  const tasks = await box.json('task ls');
  expect(tasks.map(({ rev, items }) => [rev, items.length, items[0].id])).toEqual([
    [4, 400, 'i401'],
    [3, 400, 'i1'],
  ]);
  expect(archivesOf(box)).toHaveLength(2);
});

test('a disk that fills at any step leaves the old state or the new, says which, and the next write works', async () => {
  const endings = new Set();
  for (let step = 1, calls = Infinity; calls >= step - 1; step++) {
    const box = new Sandbox();
    await box.ok('task add One');
    calls = 0;
    const stop = intercept(WRITING_CALLS, (name, [file, flags]) => {
      if ((name === 'openSync' && flags === 'r') || ++calls < step) return;
      if (name === 'writeFileSync') writeHalf(file);
      throw systemError('ENOSPC');
    });
    const ran = await box.at('10:00').todo(heavyWrite(1));
    stop();
    endings.add(`${ran.code} ${ran.err.split('\n')[1] ?? ''} ${(await box.json('item ls')).length} items`);
    expect((await box.json('task add Two')).id).toBe(2);
  }
  expect([...endings]).toEqual([
    '1 Nothing was changed. Free some space and try again. 0 items',
    '1 Do not repeat it. Check the disk. 400 items',
    '0  400 items',
  ]);
});
