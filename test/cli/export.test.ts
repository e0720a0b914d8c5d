import fs from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BEAT_WRITE, EDIT_WRITE, transact } from '../../src/app/transact.ts';
import { undo } from '../../src/app/undo.ts';
import { compactNow, loseArchive } from '../support/compacting.ts';
import { instant } from '../support/instants.ts';
import { moveOf, opening, outcomeOf, perform, plans } from '../support/moves.ts';
import { runs } from '../support/sampling.ts';
import { Sandbox } from '../support/sandbox.ts';

const exported = async (box, flags = '') => JSON.parse(await box.ok(`export ${flags}`));
const ids = (list) => list.map(({ id }) => id);

async function expectResync(box, flags) {
  const { code, out, err } = await box.todo(`export --json ${flags}`);
  expect([code, JSON.parse(out).error.code]).toEqual([1, 'resync']);
  expect(err + out).toContain('full resync');
}

test('an export has each task whole, with typed ids and ISO instants, and nothing derived from now', async () => {
  const box = new Sandbox();
  await box.ok('task add Login --type bug --bind', 'item add Test', 'time add 1 --from 7:00 --to 8:00');
  const json = await exported(box);
  expect(json).toMatchObject({ storeId: box.head().storeId, rev: 3, since: 0, deleted: [] });
  expect(json.tasks).toEqual([
    {
      id: 1,
      uid: box.head().tasks[0].uid,
      rev: 3,
      title: 'Login',
      type: 'bug',
      parent: null,
      created: '2026-06-10T09:00:00.000Z',
      note: null,
      link: null,
      due: null,
      planned: null,
      estimateSeconds: null,
      clock: {
        beats: [{ session: 'local', window: 1200, at: ['2026-06-10T09:00:00.000Z'] }],
        start: '2026-06-10T09:00:00.000Z',
        lastBeat: '2026-06-10T09:00:00.000Z',
        endsAt: '2026-06-10T09:20:00.000Z',
        window: 1200,
      },
      periods: [{ id: 'p1', start: '2026-06-10T07:00:00.000Z', end: '2026-06-10T08:00:00.000Z', kind: 'manual' }],
      gaps: [],
      items: [{ id: 'i1', uid: box.head().tasks[0].items[0].uid, text: 'Test', status: 'pending' }],
    },
  ]);
  expect(await box.at('15:00').json('export')).toEqual(json);
});

test('exporting before the first write makes no store, and gives a cursor that stays good', async () => {
  const box = new Sandbox();
  const { storeId, rev, tasks } = await exported(box);
  expect([rev, tasks, fs.existsSync(box.store)]).toEqual([0, [], false]);
  await box.ok('task add One');
  expect(ids((await exported(box, `--since ${rev} --store-id "${storeId}"`)).tasks)).toEqual([1]);
});

test('a changed task comes once in its final state, and a removed one only as a tombstone, until that is undone', async () => {
  const box = new Sandbox();
  await box.ok('task add One', 'task add Two', 'task add Three');
  await box.ok('task edit 1 --title A', 'task edit 1 --title B', 'task edit 2 --title C', 'task rm 2');
  const changes = { tasks: [{ id: 1, title: 'B' }], deleted: [{ id: 2, rev: 7 }] };
  expect(await exported(box, '--since 3')).toMatchObject(changes);
  compactNow(box);
  expect(await exported(box, '--since 3')).toMatchObject(changes);
  expect(await exported(box, '--since 7')).toMatchObject({ tasks: [], deleted: [] });
  await box.ok('undo');
  expect(await exported(box, '--since 3')).toMatchObject({ tasks: [{ id: 1 }, { id: 2 }], deleted: [] });
});

test('a cursor that is ahead, or from another store, demands a full resync', async () => {
  const box = new Sandbox();
  await box.ok('task add One');
  await expectResync(box, '--since 2');
  await expectResync(box, '--since 1 --store-id other');
  await expectResync(box, '--store-id other');
});

test.each(['abc', '1.5', '-1', '""'])('--since %s is wrong usage', async (text) => {
  expect((await new Sandbox().todo(`export --since ${text}`)).code).toBe(2);
});

test('a cursor from before a restore demands a full resync, even once the store has passed it', async () => {
  const box = new Sandbox();
  const editUntil = async (rev) => {
    while (box.head().rev < rev) await box.ok(`task edit 1 --title T${box.head().rev}`);
  };
  await box.ok('task add One');
  await editUntil(30);
  box.at('10:00');
  await editUntil(41);
  const { storeId } = box.head();
  const backup = (await box.json('restore --list')).find(({ rev }) => rev === 30);
  await box.ok(`restore ${backup.name}`);
  await editUntil(45);
  await expectResync(box, `--since 41 --store-id ${storeId}`);
  await expectResync(box, '--since 41');
  const fresh = await exported(box);
  expect(await exported(box, `--since 45 --store-id ${fresh.storeId}`)).toMatchObject({ rev: 45, tasks: [] });
});

test('a recent cursor reads only the head', async () => {
  const box = new Sandbox();
  await box.ok('task add One', 'task add Two', 'task add Three');
  compactNow(box);
  await box.ok('task edit 1 --title New', 'task rm 2');
  loseArchive(box);
  expect(await exported(box, '--since 3')).toMatchObject({ tasks: [{ title: 'New' }], deleted: [{ id: 2 }] });
  expect((await box.todo('export --since 2')).err).toContain('is missing');
});

test('a replica fed by --since at any moments, across compactions, undo and deletions, equals a full export', async () => {
  const flush = vi.spyOn(fs, 'fsyncSync').mockImplementation(() => {});
  onTestFinished(() => flush.mockRestore());
  const follows = async (sequence) => {
    const box = new Sandbox();
    transact(box.context(), opening, BEAT_WRITE);
    // One pulls often and so mostly from the head; the other is several compactions behind.
    const replicas = [3, 13].map((every) => ({ every, rev: 0, storeId: '', tasks: new Map() }));
    async function pull(replica) {
      const { rev, storeId, tasks, deleted } = await exported(
        box,
        `--since ${replica.rev} --store-id "${replica.storeId}"`,
      );
      expect(new Set(ids([...tasks, ...deleted])).size).toBe(tasks.length + deleted.length);
      expect([...tasks, ...deleted].filter((each) => each.rev <= replica.rev)).toEqual([]);
      for (const task of tasks) replica.tasks.set(task.id, task);
      for (const { id } of deleted) replica.tasks.delete(id);
      Object.assign(replica, { rev, storeId });
      expect([...replica.tasks.values()].sort((a, b) => a.id - b.id)).toEqual((await exported(box)).tasks);
    }
    let now = instant('09:00');
    for (const plan of sequence) {
      now += plan.wait;
      const context = box.at(now).context(plan.session);
      const change = (draft) => perform(draft, moveOf(plan, draft.base, now));
      outcomeOf(() => transact(context, change, plan.kind === 'beat' ? BEAT_WRITE : EDIT_WRITE));
      if (plan.ago % 4 === 0) compactNow(box);
      for (const replica of replicas) if ((plan.ago + plan.seconds) % replica.every === 0) await pull(replica);
      if (plan.seconds % 4 === 0) outcomeOf(() => undo(context));
    }
    for (const replica of replicas) await pull(replica);
    box.remove();
  };
  await fc.assert(fc.asyncProperty(plans(), follows), runs(15));
});
