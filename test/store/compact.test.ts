import fs from 'node:fs';
import { expect, test } from 'vitest';
import { archivesOf, compactNow, copiesOf, heavyWrite, loseArchive } from '../support/compacting.ts';
import { instant } from '../support/instants.ts';
import { Sandbox } from '../support/sandbox.ts';

/** Task 2, in folder 1, is bound; task 3 is not. */
async function started() {
  const box = new Sandbox();
  await box.ok('task add Folder', 'task add Bound --parent 1 --bind', 'task add Idle');
  return box;
}

const inHead = (box) => box.head().tasks.map(({ id }) => id);

test('an overgrown head is compacted, and keeps only the bound tasks and their folders', async () => {
  const box = await started();
  await box.ok(heavyWrite(3));
  expect(inHead(box)).toEqual([1, 2]);
  expect(box.head().archive.file).toMatch(/^manifest-4-\w{6}-\w+\.json$/);
  expect(await box.json('item ls')).toHaveLength(400);
});

test('beats alone keep the head small, however many sessions and days there are', async () => {
  const box = await started();
  for (let day = 1; day <= 200; day++)
    await box.at(instant('09:00') + day * 86_400).ok('beat', `beat --session ${day}`);
  expect(fs.statSync(box.path('store.json')).size).toBeLessThan(60_000);
});

test('task current and beat work with the archive gone', async () => {
  const box = await started();
  await box.ok('task unbind');
  compactNow(box);
  await box.ok('task bind 2');
  loseArchive(box);
  expect(await box.at('09:05').ok('beat', 'task current')).toBe('2 "Bound" in Folder: running, 5m');
  expect(await box.json('task current')).toMatchObject({ id: 2, totalSeconds: 300 });
  expect(await box.at('13:00').json('beat')).toMatchObject({ gaps: [{ id: 'g1' }] });
  expect(await box.ok('beat --session new', 'task current --json --session new')).toBe('null');
});

test('the head overrides the archive, which never changes', async () => {
  const box = await started();
  compactNow(box);
  const name = `archive/${archivesOf(box, 'tasks')[0]}`;
  const written = box.files()[name];
  await box.ok('task edit 3 --title Renamed');
  expect((await box.json('task show 3')).title).toBe('Renamed');
  await box.ok('task rm 3');
  expect((await box.todo('task show 3')).code).toBe(1);
  expect(box.files()[name]).toBe(written);
});

test('a tombstone outlives every compaction, unless the removal is undone', async () => {
  const box = await started();
  const deleted = () => box.context().store.read((state) => state.archive.deleted());
  await box.ok('task rm 3');
  compactNow(box);
  compactNow(box);
  expect(deleted()).toEqual([{ id: 3, rev: 4 }]);
  await box.ok('undo');
  compactNow(box);
  expect([deleted(), (await box.json('task show 3')).title]).toEqual([[], 'Idle']);
});

test('a session resumed after a month finds its binding in the archive', async () => {
  const box = await started();
  await box.ok('task bind 3 --session old', '09:10', 'beat');
  await box.ok('2026-07-10T09:00Z', 'beat');
  compactNow(box);
  expect([inHead(box), box.head().sessions.length]).toEqual([[1, 2], 1]);
  expect(await box.json('beat --session old')).toMatchObject({ id: 3, state: 'running' });
});

test('an archived binding that was ended never comes back', async () => {
  const box = await started();
  await box.ok('task bind 3 --session old');
  compactNow(box.at('2026-07-10T09:00Z'));
  await box.ok('task close 3 --credit none');
  await box.at('2026-08-10T09:00Z').ok('task reopen 3');
  expect(await box.json('task current --session old')).toBe(null);
  compactNow(box);
  expect(await box.json('task current --session old')).toBe(null);
});

test('an archive that an editor has reformatted is read as before', async () => {
  const box = await started();
  compactNow(box);
  const file = box.path('archive', archivesOf(box, 'tasks')[0]);
  fs.writeFileSync(file, JSON.stringify(JSON.parse(fs.readFileSync(file, 'utf8')), null, 2));
  expect((await box.json('task show 3')).title).toBe('Idle');
  compactNow(box);
  expect(await box.json('task ls')).toHaveLength(3);
});

test('a reader whose archive is taken away reads the head again', async () => {
  const box = await started();
  compactNow(box);
  const [first] = archivesOf(box);

  let looks = 0;
  const tasks = box.context().store.read((state) => {
    if (looks++ === 0) {
      compactNow(box);
      for (const file of [...copiesOf(box, first), box.path('index')]) fs.rmSync(file, { recursive: true });
    }
    return state.tasks();
  });
  expect([looks, tasks.length]).toEqual([2, 3]);
});
