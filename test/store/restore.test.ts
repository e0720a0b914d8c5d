import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { archivesOf, compactNow, copiesOf } from '../support/compacting.ts';
import { intercept, systemError } from '../support/disk-faults.ts';
import { openFormat1 } from '../support/format-1.ts';
import { hoursIn, importHours, numbered } from '../support/history.ts';
import { Machine } from '../support/machine.ts';
import { Sandbox } from '../support/sandbox.ts';

/** Adds 40 hours to task 1 over the five days from 10 June. */
async function workAWeek(box) {
  for (let day = 10; day < 15; day++) await box.at(`2026-06-${day}T18:00Z`).ok('time add 1 --from 09:00 --to 17:00');
}

async function with290Hours(box = new Sandbox()) {
  await importHours(box, numbered(250));
  await workAWeek(box);
  return box;
}

const largest = (box) =>
  archivesOf(box, 'tasks').sort((a, b) => box.files()[`archive/${b}`].length - box.files()[`archive/${a}`].length)[0];
const cut = (file) => fs.truncateSync(file, fs.statSync(file).size - 100);

test('an archive file that every backup shares is cut, and restore keeps every hour', async () => {
  const box = await with290Hours();
  const name = largest(box);
  cut(box.path('archive', name));
  expect(await box.ok('restore')).toBe(`Mended archive/${name} from its other copy.\nNo task and no time was lost.`);
  expect(await hoursIn(box)).toBe(290);
});

test('with both copies cut, restore keeps what is in the head and names the tasks that are lost', async () => {
  const box = await with290Hours();
  const name = archivesOf(box, 'tasks').find((each) => box.files()[`archive/${each}`].includes('"Task 2"'));
  // The head has a later record of task 1.
  const lost = JSON.parse(box.files()[`archive/${name}`]).tasks.length - 1;
  for (const file of copiesOf(box, name)) cut(file);
  expect((await box.todo('task ls --all')).code).toBe(1);
  expect(await box.ok('restore')).toContain(
    `Lost, with their time: tasks 2, 3, 4, 5, 6, 7, 8, 9 and ${lost - 8} more.`,
  );
  expect(await hoursIn(box)).toBe(290 - lost);
});

test('a backup that a wrong clock has dated a year ahead does not outrank later ones', async () => {
  const box = new Sandbox();
  await box.at('2027-06-10T09:00Z').ok('task add One');
  await workAWeek(box);
  await box.ok('2026-06-15T09:00Z', 'task add Two');
  for (const place of ['', 'copies']) fs.writeFileSync(box.path(place, 'store.json'), '');
  expect((await box.json('restore')).backup).toMatchObject({ name: '2026-06-15T09Z', rev: 6 });
  expect(await hoursIn(box)).toBe(40);
});

test('after a large first import, a store with no head and no backups refuses a write, and is recovered', async () => {
  const box = new Sandbox();
  await importHours(box, numbered(250));
  for (const name of ['store.json', 'backups']) fs.rmSync(box.path(name), { recursive: true });
  const before = box.files();
  expect(JSON.parse((await box.todo('task add New --json')).out).error.code).toBe('damaged-store');
  expect(box.files()).toEqual(before);
  await box.ok('restore');
  expect([await hoursIn(box), (await box.json('task add New')).id]).toEqual([250, 251]);
});

test('an older head that is put back is noticed, and no id is given out twice', async () => {
  const box = new Sandbox();
  await box.ok('task add One');
  const older = box.files()['store.json'];
  await box.ok('task add Two', 'task add Three');
  fs.writeFileSync(box.path('store.json'), older);
  expect((await box.todo('task add Four')).err).toContain('an older one has been put back');
  await box.ok('restore');
  expect((await box.json('task add Four')).id).toBe(4);
  expect(await box.json('task ls')).toHaveLength(4);
});

test('an import that fills the disk gives the space back', async () => {
  for (const place of ['undo/', 'archive/', 'copies/manifest']) {
    const box = new Sandbox();
    await box.ok('task add One');
    const before = box.files();
    const { appendFileSync } = fs;
    const stop = intercept(['writeFileSync'], (_, [file]) => {
      if (!String(file).includes(place)) return;
      stop();
      appendFileSync(file, '{"half');
      throw systemError('ENOSPC');
    });
    await expect(importHours(box, numbered(250))).rejects.toThrow('the disk is full');
    expect(box.files()).toEqual(before);
  }
});

test('half an undo file is a fault only if a session could come back to it', async () => {
  const box = new Sandbox();
  await box.ok('task add One', 'task add Two');
  const [first] = fs.readdirSync(box.path('undo'));
  for (const name of [first, '2-killed.json']) fs.writeFileSync(box.path('undo', name), '{"half');
  expect((await box.json('restore')).setAside).toEqual([`undo/${first}`]);
});

test('a directory among the backups is passed over', async () => {
  const box = new Sandbox();
  await box.ok('task add One');
  fs.mkdirSync(box.path('backups', '2026-06-10T11Z.json'));
  for (const place of ['', 'copies']) fs.rmSync(box.path(place, 'store.json'));
  expect(await box.ok('restore')).toBe('Restored 2026-06-10T09Z: revision 1, 1 task.');
});

test('a file named backups is a fault, which restore mends', async () => {
  const box = new Machine();
  await box.ok('task add One');
  fs.rmSync(box.path('backups'), { recursive: true });
  fs.writeFileSync(box.path('backups'), 'Mine');
  expect((await box.todo('doctor')).out).toContain('is no directory, so no backups are made');
  await box.ok('restore', 'task add Two');
  expect([box.files()['backups.damaged'], await box.json('restore --list')]).toMatchObject(['Mine', [{ rev: 1 }]]);
});

describe('a backup in one file', () => {
  const contentOf = async (box) => [(await box.json('export')).tasks, await box.json('report all')];

  async function backedUp(box) {
    const file = path.join(box.home, 'my backup.json');
    await box.ok(['backup', file]);
    return file;
  }

  test('brings back a store on another machine, with its old periods and its bindings', async () => {
    const box = new Sandbox();
    await importHours(box, [...Array(300).fill('Long'), ...numbered(100)]);
    await box.ok('task rm 2', 'task bind 3 --session a');
    compactNow(box);
    const other = new Sandbox();
    await other.ok(['restore', await backedUp(box)]);
    expect(await contentOf(other)).toEqual(await contentOf(box));
    expect([(await other.json('task current --session a')).id, (await other.json('task add New')).id]).toEqual([
      3, 102,
    ]);
  });

  test('is made from a store of format 1 without writing to it', async () => {
    const box = openFormat1();
    const before = box.files();
    const other = new Sandbox();
    await other.ok(['restore', await backedUp(box)]);
    expect([await contentOf(other), box.files()]).toEqual([await contentOf(box), before]);
  });

  test('keeps the store that it replaces as a backup', async () => {
    const [box, other] = [await with290Hours(), new Sandbox()];
    await other.ok('task add Mine');
    const { replaced } = await box.json(['restore', await backedUp(other)]);
    expect(await hoursIn(box)).toBe(0);
    await box.ok(['restore', replaced]);
    expect(await hoursIn(box)).toBe(290);
  });

  test.each([
    ['a byte order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`, 0],
    ['a changed title', (text) => text.replace('One', 'Two'), 1],
    ['its end cut off', (text) => text.slice(0, -40), 1],
  ])('with %s is read whole or not at all', async (_, spoil, code) => {
    const [box, other] = [new Sandbox(), new Sandbox()];
    await box.ok('task add One');
    const file = await backedUp(box);
    fs.writeFileSync(file, spoil(fs.readFileSync(file, 'utf8')));
    expect((await other.todo(['restore', file])).code).toBe(code);
    expect((await other.json('task ls')).map(({ title }) => title)).toEqual(code === 0 ? ['One'] : []);
  });

  test('overwrites an earlier backup, and nothing else', async () => {
    const box = new Sandbox();
    await box.ok('task add One');
    await box.ok(['backup', await backedUp(box)]);
    fs.writeFileSync(path.join(box.home, 'notes'), 'Mine');
    for (const name of ['notes', 'store/store.json', 'no/such/place'])
      expect(JSON.parse((await box.todo(['backup', name, '--json'])).out).error.code).toBe('cannot-write');
  });
});
