import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Peer, placeBeside } from '../support/machines.ts';
import { Sandbox } from '../support/sandbox.ts';

const FORMAT_3 = path.resolve(import.meta.dirname, '../fixtures/format-3');
const pinned = (name) => JSON.parse(fs.readFileSync(path.join(FORMAT_3, `${name}.json`), 'utf8'));

function open() {
  const box = new Sandbox();
  fs.cpSync(path.join(FORMAT_3, 'store'), box.store, { recursive: true });
  return box;
}

test('a store of format 3 gives the answers that it gave then, and reading leaves it as it is', async () => {
  const box = open();
  const before = box.files();
  expect(await box.json('export')).toMatchObject(pinned('export'));
  expect(await box.json('report all')).toMatchObject(pinned('report'));
  const { checks: _, ...preview } = pinned('preview');
  expect(await box.json('invoice preview all --task 1')).toMatchObject(preview);
  expect(box.files()).toEqual(before);
  expect(await box.json('cost all')).toMatchObject(pinned('cost'));
});

test('its bindings, undo and redo steps, series, invoices and backups all work', async () => {
  const box = open();
  expect(await box.json('--session old task current')).toMatchObject({ title: 'Search', parent: 3 });
  expect(await box.ok('redo')).toBe('Redid moving 6 "Stand-up".');
  await box.ok('undo', 'undo');
  expect((await box.json('task show 2')).title).toBe('Fix login');
  expect(await box.ok('task close 7')).toContain('planned for Fri, every fri');
  expect((await box.todo('time rm p2')).err).toContain('invoice 2026-001');
  expect((await box.json('invoice issue last-month --task 1 --force')).number).toBe('2026-003');
  await box.ok('restore 2026-05-20T11Z');
  expect((await box.json('task ls --all')).map(({ id }) => id)).toEqual([1, 2, 3, 6, 5]);
});

test('its backup in one file is restored whole', async () => {
  const box = new Sandbox();
  await box.ok(['restore', path.join(FORMAT_3, 'backup.json')]);
  const { tasks, invoices } = pinned('export');
  expect(await box.json('export')).toMatchObject({ tasks: tasks.map(({ rev: _, ...task }) => task), invoices });
  expect((await box.json('cost all')).tokens).toEqual(pinned('cost').tokens);
});

test('its shared place gives a new machine all the tasks, time, invoices and tokens', async () => {
  const [peer, box] = [new Peer(), open()];
  fs.cpSync(path.join(FORMAT_3, 'place'), placeBeside(peer), { recursive: true });
  await peer.synced(`join ${placeBeside(peer)}`);
  const picture = async (each) => [
    await each.minutes('total'),
    (await each.json('invoice ls')).map(({ number, total }) => [number, total]),
    (await each.json('cost all')).tokens,
  ];
  expect(await picture(peer)).toEqual(await picture(box));
});
