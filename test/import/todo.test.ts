import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { transact } from '../../src/app/transact.ts';
import { beginRun, endRun } from '../../src/features/proof/model/receipt.ts';
import { contents, importText } from '../support/importing.ts';
import { Sandbox } from '../support/sandbox.ts';

/** A store with a folder, a clock, a gap, each kind of proof and fields from a later version. */
async function richStore() {
  const box = new Sandbox();
  fs.writeFileSync(path.join(box.home, 'notes.txt'), 'the token expires');
  await box.ok(
    'config set window 30m',
    'task add Gone',
    'task add acme',
    'task add Login --parent 2 --bind',
    'task rm 1',
  );
  await box.ok('item add Test --verify action --expect true', 'item add Read --verify evidence --after i1');
  transact(box.context(), (draft) => {
    beginRun(draft, 1, { id: 'r1', command: ['true'], directory: box.home });
    endRun(draft, 1, 'r1', { status: 0 });
  });
  await box.ok('item done i1', 'item cite i2 --source notes.txt --quote token', 'item done i2 --result Expires');
  await box.ok('item add Why --verify analysis', 'item done i3 --result Because --from i2');
  await box.ok('task revise --scope More', 'task allow --turns 3', 'task edit 3 --note Hello');
  await box.at('11:00').ok('beat');
  const head = box.head();
  const task = head.tasks.find(({ id }) => id === 3);
  for (const part of [task, task.items[0], task.gaps[0], task.clock]) part.colour = 'red';
  task.periods[0][5] = { colour: 'red' };
  fs.writeFileSync(box.path('store.json'), JSON.stringify(head));
  return box;
}

const moved = async (from, to) => importText(to, 'todo', await from.ok('export'));
const tasksOf = async (box) => (await box.json('export')).tasks.map((task) => ({ ...task, rev: undefined }));

test('an export moves into a fresh store whole, with its ids and settings, and can be undone', async () => {
  const [from, to] = [await richStore(), new Sandbox().at('11:00')];
  expect(await moved(from, to)).toMatchObject({ tasks: 2, periods: 1 });
  expect(await tasksOf(to)).toEqual(await tasksOf(from));
  expect((await to.ok('export')).match(/"colour":"red"/g)).toHaveLength(5);
  expect(await to.json('task ledger 3')).toEqual(await from.json('task ledger 3'));
  expect(await to.json('report all')).toEqual(await from.json('report all'));
  expect([to.head().settings, to.head().next]).toEqual([from.head().settings, from.head().next]);
  const before = to.files();
  await moved(from, to);
  expect(to.files()).toEqual(before);
  await to.ok('undo');
  expect([await contents(to), to.head().settings.window]).toEqual([[], 1200]);
});

test('into a used store everything gets new ids, even beside tasks with the same id and age', async () => {
  const [from, to] = [await richStore(), new Sandbox()];
  await to.ok(
    'task add One',
    'task add Two',
    'task add Three',
    'item add Own --task 3',
    'time add 3 --from 1:00 --to 2:00',
  );
  const own = await tasksOf(to);
  expect((await moved(from, to.at('11:00'))).leftOut).toEqual([{ reason: "the other store's settings", count: 1 }]);
  const [, login] = await tasksOf(from);
  expect(await tasksOf(to)).toMatchObject([
    ...own,
    { id: 4, title: 'acme' },
    {
      ...login,
      id: 5,
      parent: 4,
      periods: [{ ...login.periods[0], id: 'p2' }],
      items: [
        { id: 'i2', receipts: login.items[0].receipts },
        { id: 'i3', after: ['i2'], citations: login.items[1].citations },
        { id: 'i4', earlier: [{ from: ['i3'] }] },
      ],
    },
  ]);
  const before = to.files();
  await moved(from, to);
  expect(to.files()).toEqual(before);
});

test.each([
  ['fresh', []],
  ['used', ['task add Own']],
])('in a %s store, time counts once when its task has become a folder since the last import', async (_, lines) => {
  const [from, to] = [new Sandbox(), new Sandbox().at('12:00')];
  await to.ok(...lines);
  await from.ok('task add api', 'time add 1 --from 1:00 --to 2:00');
  await moved(from, to);
  await from.at('10:00').ok('task add Login --parent 1', 'time add 3 --from 3:00 --to 4:00');
  await moved(from, to);
  await from.ok('task add Docs --parent 1');
  await moved(from, to);
  expect((await contents(to)).filter((each) => each !== 'Own')).toEqual(await contents(from));
});

test("a store's own export changes nothing, even after a CSV has joined one of its tasks", async () => {
  const box = new Sandbox();
  await box.ok('task add api', 'time add 1 --from 1:00 --to 2:00');
  const old = await box.ok('export');
  await importText(box, 'csv', 'task,start,end\napi,2026-06-10 3:00,4:00');
  const before = box.files();
  await importText(box, 'todo', old);
  await moved(box, box);
  expect(box.files()).toEqual(before);
});

test.each([
  ['only changes', (json) => ({ ...json, since: 1 })],
  ['a task twice', (json) => ({ ...json, tasks: [...json.tasks, ...json.tasks] })],
  ['a missing folder', (json) => ({ ...json, tasks: [{ ...json.tasks[0], parent: 9 }] })],
  ['a bad instant', (json) => ({ ...json, tasks: [{ ...json.tasks[0], created: 'soon' }] })],
  ['a period backwards', (json) => withPeriods(json, ['p1', '02', '01'])],
  ['periods that overlap', (json) => withPeriods(json, ['p1', '01', '03'], ['p2', '02', '04'])],
])('an export with %s is refused, and nothing is written', async (_, damage) => {
  const [from, to] = [new Sandbox(), new Sandbox()];
  await from.ok('task add One');
  const { error } = await importText(to, 'todo', JSON.stringify(damage(await from.json('export'))));
  expect([error?.code, to.files()]).toEqual(['bad-import', {}]);
});

function withPeriods(json, ...rows) {
  const at = (hour) => `2026-06-10T${hour}:00:00Z`;
  const periods = rows.map(([id, start, end]) => ({ id, start: at(start), end: at(end), kind: 'manual' }));
  return { ...json, tasks: [{ ...json.tasks[0], periods }] };
}
