import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { instant } from '../support/instants.ts';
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

/** A head of format 2 whose tasks have these periods and gaps, each given as its first and last instant. */
function storeWith(tasks, unassigned = []) {
  const box = new Sandbox();
  let id = 0;
  const ranges = (list = []) => list.map((ends) => ({ id: ++id, start: instant(ends[0]), end: instant(ends[1]) }));
  const stored = tasks.map(({ periods, gaps }, index) => ({
    ...{
      id: index + 1,
      rev: 1,
      title: `T${index + 1}`,
      type: 'task',
      parent: null,
      created: 0,
      clock: null,
      items: [],
    },
    periods: ranges(periods).map((each) => [each.id, each.start, each.end, 'tracked', each.end - 1200]),
    gaps: ranges(gaps),
  }));
  const { seal: _, ...head } = pinned('store/store');
  const fresh = {
    archive: null,
    billedUntil: undefined,
    exchange: undefined,
    imports: undefined,
    sessions: [],
    deleted: [],
  };
  fs.mkdirSync(box.store);
  fs.writeFileSync(box.path('store.json'), JSON.stringify({ ...head, ...fresh, unassigned, tasks: stored }));
  return box;
}

test('of its gaps the absences remain, one for each, and a night by its rule stays a night', async () => {
  const at = (day, time) => `2026-06-0${day}T${time}Z`;
  const box = storeWith([
    {
      periods: [
        [at(1, '09:00'), at(1, '10:00')],
        [at(1, '13:00'), at(1, '14:00')],
        [at(2, '09:00'), at(2, '10:00')],
      ],
      gaps: [
        [at(1, '10:00'), at(1, '13:00')],
        [at(1, '14:00'), at(2, '09:00')],
      ],
    },
    { periods: [[at(1, '09:50'), at(1, '11:00')]], gaps: [[at(1, '11:00'), at(1, '13:30')]] },
  ]);
  for (const line of ['task ls', 'task add Written']) {
    await box.ok(line);
    expect(await box.ok('gap ls --all')).toMatch(
      /^g\d+ Jun 1 11:00–13:00 \(2h 00m\) on 2 "T2"\ng\d+ .*\(19h 00m\) on 1 "T1", a night$/,
    );
  }
});

test('its messages with no task take no second from a clock, and stay open past their week', async () => {
  const beats = ['08:00', '08:15', '08:30'].map((time) => instant(time));
  const messages = { id: 1, session: 'a', start: beats[0], lastBeat: beats[2], window: 1200 };
  const box = storeWith(
    [{ periods: [['07:40', '08:20']] }],
    [{ ...messages, beats: [{ session: 'a', window: 1200, at: beats }] }],
  );
  await box.ok('task add Written', '2026-08-01T09:00Z');
  expect([await box.minutes(), await box.json('gap ls')]).toMatchObject([{ T1: 40 }, [{ task: null, seconds: 1800 }]]);
});
