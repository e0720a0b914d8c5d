import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { BuiltSandbox, finished } from '../support/built.ts';
import { heavyWrite } from '../support/compacting.ts';
import { FORMAT_1, openFormat1 } from '../support/format-1.ts';

const pinned = (name) => JSON.parse(fs.readFileSync(path.join(FORMAT_1, `${name}.json`), 'utf8'));
const open = () => openFormat1(new BuiltSandbox());

test('a store of format 1 gives the export and the report that it gave then, and reading leaves it as it is', async () => {
  const box = open();
  const before = box.files();
  expect(await box.json('export')).toMatchObject(pinned('export'));
  // That release left a range's old gaps out of its warnings.
  const oldGap = { start: '2026-04-20T09:30:00.000Z', end: '2026-04-20T11:00:00.000Z' };
  expect(await box.json('report all')).toMatchObject({
    ...pinned('report'),
    openGaps: [...pinned('report').openGaps, oldGap],
  });
  expect((await finished(box.start('todo-tui.mjs', '--once'))).out).toContain('Fix OAuth login');
  expect(box.files()).toEqual(before);
});

test('its bindings, old and recent, and its unassigned time are there', async () => {
  const box = open();
  expect(await box.json('--session old task current')).toMatchObject({ title: 'Old report' });
  expect(await box.json('--session agent task current')).toMatchObject({ id: 3, state: 'running' });
  expect(await box.json('gap ls --unassigned')).toMatchObject([
    { session: 'loose', start: '2026-06-10T08:00:00.000Z' },
  ]);
});

test('it takes a write, a compaction and their undoing, and keeps all that it had, unknown fields too', async () => {
  const box = open();
  const { archive } = box.head();
  expect((await box.json('task add New')).id).toBe(pinned('export').next.task);
  await box.ok(heavyWrite(pinned('export').next.task), 'undo', 'undo');
  expect(box.head().archive.file).not.toBe(archive.file);
  expect(box.head().fromLater).toEqual({ kept: true });
  const { tasks, deleted } = await box.json('export');
  expect(tasks).toMatchObject(pinned('export').tasks);
  expect(tasks[2].colour).toBe('teal');
  expect(deleted.map(({ id }) => id).sort()).toEqual([4, 7, 8]);
});

test('the undo steps that it holds can still be taken', async () => {
  const box = open();
  await box.ok('undo', 'undo');
  expect([(await box.json('task show 2')).title, (await box.json('task show 7')).title]).toEqual([
    'Fix login',
    'Mistake',
  ]);
});

test('a clock that it left running takes listed beats, and its own seconds still count as beats', async () => {
  const box = open();
  const before = (await box.json('report today')).tasks.find(({ id }) => id === 3).focusSeconds;
  await box.ok('--session agent beat', 'task add New --bind', '09:10', '--session agent beat');
  const { tasks } = await box.json('report today');
  expect(tasks.filter(({ id }) => id === 3 || id === 8).map(({ focusSeconds }) => focusSeconds)).toEqual([
    before + 450,
    150,
  ]);
  expect(box.head().format).toBe(3);
});

test('its backups can still be restored', async () => {
  const box = open();
  expect((await box.json('restore --list')).filter(({ fault }) => fault)).toEqual([]);
  await box.ok('restore 2026-06-10T08Z');
  expect((await box.json('task ls --all')).map(({ id }) => id)).toEqual([1, 2, 3, 5, 6]);
});

test('its first write migrates it, and keeps the old head and archive, from which it can be restored', async () => {
  const box = open();
  const before = box.files();
  const { storeId, rev, archive } = box.head();
  await box.ok('task add New');
  expect(box.head()).toMatchObject({ format: 3, storeId, archive: { file: expect.stringMatching(/^manifest-/) } });
  expect(box.files()).toMatchObject({
    'backups/format-1.json': before['store.json'],
    [archive.file]: before[archive.file],
  });
  expect((await box.json(`export --since ${rev} --store-id ${storeId}`)).tasks).toMatchObject([{ title: 'New' }]);
  await box.ok('restore format-1');
  expect((await box.json('export')).tasks).toMatchObject(pinned('export').tasks);
});

test('a beat leaves a long migration to the next other write', async () => {
  const box = open();
  const { archive, ...head } = box.head();
  const old = JSON.parse(box.files()[archive.file]);
  const more = Array.from({ length: 3000 }, (_, index) => ({
    ...old.tasks[0],
    id: 100 + index,
    items: [],
    periods: [],
    gaps: [],
  }));
  const text = JSON.stringify({ ...old, tasks: [...old.tasks, ...more] });
  fs.writeFileSync(box.path(archive.file), text);
  const longer = { ...archive, bytes: text.length, sessionBytes: 0 };
  fs.writeFileSync(
    box.path('store.json'),
    JSON.stringify({ ...head, next: { ...head.next, task: 3100 }, archive: longer }),
  );
  await box.ok('beat --session agent');
  expect(box.head().archive).toEqual(longer);
  await box.ok('task add New');
  expect(box.head().archive.file).toMatch(/^manifest-/);
  expect((await box.json('export')).tasks).toHaveLength(pinned('export').tasks.length + 3001);
});
