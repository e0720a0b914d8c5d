import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { archivesOf, compactNow, copiesOf, loseArchive } from '../support/compacting.ts';
import { age } from '../support/disk-faults.ts';
import { instant } from '../support/instants.ts';
import { Sandbox } from '../support/sandbox.ts';

const backupsOf = (box) => fs.readdirSync(box.path('backups')).sort();
const titles = async (box) => (await box.json('task ls')).map(({ title }) => title);

/** The backup of 09:00 has One, that of 10:00 has One and Two, and the head has Three as well. */
async function threeTasks() {
  const box = new Sandbox();
  await box.ok('task add One', 'task add Two');
  await box.at('10:00').ok('task add Three');
  return box;
}

describe('backups', () => {
  test('are by the hour, never by the write', async () => {
    const box = await threeTasks();
    await box.at('10:59').ok('beat');
    expect(await box.ok('restore --list')).toBe(
      '2026-06-10T10Z: revision 2, 2 tasks\n2026-06-10T09Z: revision 1, 1 task',
    );
  });

  test('keep the last 24 hours of use, and the last of each of 30 days', async () => {
    const box = new Sandbox();
    for (let day = 0; day < 33; day++) {
      for (const time of ['09:00', '15:00']) await box.at(instant(time) + day * 86_400).ok('beat');
    }
    const names = backupsOf(box);
    expect([names.length, names[0], names[17], names[18], names[41]]).toEqual([
      42,
      '2026-06-13T15Z.json',
      '2026-06-30T15Z.json',
      '2026-07-01T09Z.json',
      '2026-07-12T15Z.json',
    ]);
  });
});

describe('restore', () => {
  test('leaves a sound store alone unless a backup is named', async () => {
    const box = await threeTasks();
    const before = box.files();
    expect(await box.ok('restore')).toMatch(/^The store is sound, so nothing was changed\./);
    expect(box.files()).toEqual(before);
  });

  test('mends a damaged head from its copy, and loses nothing', async () => {
    const box = await threeTasks();
    fs.writeFileSync(box.path('store.json'), '{"cut');
    expect(await box.json('restore')).toMatchObject({ backup: { name: 'the last write', rev: 3 }, lost: [] });
    expect(await titles(box)).toEqual(['One', 'Two', 'Three']);
  });

  test('without that copy goes back to the latest backup, keeps the damaged head and reuses no id', async () => {
    const box = await threeTasks();
    fs.rmSync(box.path('copies', 'store.json'));
    fs.writeFileSync(box.path('store.json'), '{"cut');
    const { backup, replaced } = await box.json('restore');
    expect(backup).toEqual({ name: '2026-06-10T10Z', rev: 2, tasks: 2 });
    expect(box.files()[`backups/${replaced}.json`]).toBe('{"cut');
    expect((await box.json('task add Four')).id).toBe(4);
    expect(await titles(box)).toEqual(['One', 'Two', 'Four']);
  });

  test('passes over a backup that is damaged too', async () => {
    const box = await threeTasks();
    for (const place of ['', 'copies']) fs.rmSync(box.path(place, 'store.json'));
    fs.writeFileSync(box.path('backups', '2026-06-10T10Z.json'), '');
    expect((await box.ok('restore')).split('\n')).toEqual([
      'Set aside backups/2026-06-10T10Z.json, which cannot be used, as backups/2026-06-10T10Z.json.damaged.',
      `Passed over 2026-06-10T10Z: ${box.path('backups', '2026-06-10T10Z.json')} is damaged: it is empty.`,
      'Restored 2026-06-10T09Z: revision 1, 1 task.',
      'Lost: the writes after revision 1, up to 3.',
    ]);
  });

  test('takes a new store id, since revisions will repeat, and can itself be taken back', async () => {
    const box = await threeTasks();
    const { storeId } = box.head();
    const { replaced } = await box.json('restore 2026-06-10T09Z');
    expect(await titles(box)).toEqual(['One']);
    expect(box.head().storeId).not.toBe(storeId);
    await box.ok(`restore ${replaced}`);
    expect(await titles(box)).toEqual(['One', 'Two', 'Three']);
  });

  test('does not replace a newer format unasked', async () => {
    const box = await threeTasks();
    fs.writeFileSync(box.path('store.json'), '{"format":99}');
    expect([(await box.todo('restore')).code, box.head()]).toEqual([1, { format: 99 }]);
  });

  test('keeps what older backups have when both copies of the archive are gone, and names the rest', async () => {
    const box = await threeTasks();
    compactNow(box);
    await box.at('11:00').ok('beat');
    loseArchive(box);
    expect((await box.json('restore')).lost.slice(1)).toEqual([
      'Lost, with their time: tasks 3.',
      'Taken from older backups, without any later changes: tasks 1, 2.',
    ]);
    expect(await titles(box)).toEqual(['One', 'Two']);
  });

  test('brings back the tasks in the archive that a backup names', async () => {
    const box = await threeTasks();
    compactNow(box);
    await box.at('11:00').ok('task rm 3');
    compactNow(box);
    await box.ok('restore 2026-06-10T11Z');
    expect(await titles(box)).toEqual(['One', 'Two', 'Three']);
  });
});

describe('the sweep', () => {
  test('removes an archive only when no head or backup names it and it is an hour old', async () => {
    const box = await threeTasks();
    const compact = () => {
      compactNow(box);
      return box.head().archive.file;
    };
    const [unnamed, young, backedUp] = [compact(), compact(), compact()];
    await box.at('11:00').ok('beat');
    const current = compact();
    for (const name of [unnamed, backedUp, current]) for (const file of copiesOf(box, name)) age(file, 2);
    await box.at('12:00').ok('beat');
    expect(archivesOf(box).sort()).toEqual([young, backedUp, current].sort());
  });

  test('removes what killed writers left an hour ago, and no file of anyone else', async () => {
    const box = await threeTasks();
    for (const name of ['draft-1-old', 'draft-2-young', 'notes']) fs.mkdirSync(box.path(name));
    for (const name of ['draft-1-old', 'notes']) age(box.path(name), 2);
    await box.at('11:00').ok('beat');
    expect(fs.readdirSync(box.store).sort()).toEqual([
      'backups',
      'copies',
      'draft-2-young',
      'notes',
      'store.json',
      'undo',
    ]);
  });
});
