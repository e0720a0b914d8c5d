import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Peer, placeBeside } from '../support/machines.ts';
import { Sandbox } from '../support/sandbox.ts';

const FORMAT_2 = path.resolve(import.meta.dirname, '../fixtures/format-2');
const pinned = (name) => JSON.parse(fs.readFileSync(path.join(FORMAT_2, `${name}.json`), 'utf8'));

/** Its gap g4 was time on another task. */
const exported = () => ({
  ...pinned('export'),
  tasks: pinned('export').tasks.map(({ rev: _, ...task }) => ({
    ...task,
    gaps: task.gaps.filter(({ id }) => id !== 'g4'),
  })),
});

function open() {
  const box = new Sandbox();
  fs.cpSync(path.join(FORMAT_2, 'store'), box.store, { recursive: true });
  return box;
}

test('a store of format 2 gives the answers that it gave then, and reading leaves it as it is', async () => {
  const box = open();
  const before = box.files();
  expect(await box.json('export')).toMatchObject(exported());
  expect(await box.json('report all')).toMatchObject(pinned('report'));
  const { checks: _, ...preview } = pinned('preview');
  expect(await box.json('invoice preview all --task 1')).toMatchObject(preview);
  expect(box.files()).toEqual(before);
});

test('its bindings, undo and redo steps, invoices and backups all work', async () => {
  const box = open();
  expect(await box.json('--session old task current')).toMatchObject({ title: 'Search', parent: 3 });
  expect(await box.ok('redo')).toBe('Redid moving 5 "Stand-up".');
  await box.ok('undo', 'undo');
  expect((await box.json('task show 2')).title).toBe('Fix login');
  expect((await box.todo('time rm p2')).err).toContain('invoice 2026-001');
  expect((await box.json('invoice issue last-month --task 1 --force')).number).toBe('2026-003');
  await box.ok('restore 2026-05-20T11Z');
  expect((await box.json('task ls --all')).map(({ id }) => id)).toEqual([1, 2, 3, 5]);
});

test('its backup in one file is restored whole', async () => {
  const box = new Sandbox();
  await box.ok(['restore', path.join(FORMAT_2, 'backup.json')]);
  const { tasks, invoices } = exported();
  expect(await box.json('export')).toMatchObject({ tasks, invoices });
});

test('its shared place gives a new machine all the tasks, time and invoices', async () => {
  const [peer, box] = [new Peer(), open()];
  fs.cpSync(path.join(FORMAT_2, 'place'), placeBeside(peer), { recursive: true });
  await peer.synced(`join ${placeBeside(peer)}`);
  const numbers = async (each) => (await each.json('invoice ls')).map(({ number, total }) => [number, total]);
  expect([await peer.minutes('total'), await numbers(peer)]).toEqual([await box.minutes('total'), await numbers(box)]);
});
