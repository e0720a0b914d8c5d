import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { transact } from '../../src/app/transact.ts';
import { beginRun, endRun } from '../../src/features/proof/model/receipt.ts';
import { contents } from '../support/importing.ts';
import { exchangeAll, settled, twoMachines } from '../support/machines.ts';

// What becomes of changes that two machines make without knowing of each other.

const HOUR_ON_A = ['task add A', 'time add 1 --from 1:00 --to 2:00'];

test('everything arrives as an ordinary revision, under the same uid and an id of its own', async () => {
  const { a, b } = await twoMachines();
  await b.ok('task add Own', 'config set window 30m');
  fs.writeFileSync(path.join(a.home, 'notes.txt'), 'the token expires');
  await a.ok('task add acme', 'terms set 1 --rate 90 --currency EUR --tax 19', 'config set sender Me');
  await a.ok(
    'task add Login --parent 1 --type bug --due 2026-07-01 --tag b --tag a --priority high --estimate 2h --bind',
  );
  await a.ok(
    'item add Test --verify action --expect true',
    'item add Read --verify evidence --after i1',
    'item add Why --verify analysis',
  );
  transact(a.context(), (draft) => [
    beginRun(draft, 1, { id: 'r1', command: ['true'], directory: a.home }),
    endRun(draft, 1, 'r1', { status: 0 }),
  ]);
  await a.ok(
    'item done i1',
    'item cite i2 --source notes.txt --quote token',
    'item done i2 --result Expires',
    'item done i3 --result So --from i2',
  );
  await a.ok(
    'task revise --scope More',
    'task revise --scope Less',
    'task allow --turns 3',
    '11:00',
    'beat',
    '11:10',
    'task pause',
  );
  const { rev, storeId } = await b.at('11:10').json('export');
  await settled(a, b);

  const { uid, ...there } = await a.json('task show 2');
  const here = await b.json(`task show ${uid}`);
  expect(here).toMatchObject({
    id: 3,
    parent: 2,
    tags: ['b', 'a'],
    scope: 'Less',
    totalSeconds: 1800,
    items: there.items,
  });
  expect([here.allocation, here.periods[0].machine, here.gaps.length]).toEqual([undefined, 'laptop', 1]);
  expect((await b.json(`export --since ${rev} --store-id ${storeId}`)).tasks.map(({ id }) => id)).toEqual([2, 3]);
  expect([a.head().settings.window, b.head().settings]).toEqual([
    1200,
    expect.objectContaining({ window: 1800, sender: 'Me' }),
  ]);
  expect(await b.ok('undo')).toContain('settings');
  const before = [a.head().rev, b.head().rev];
  await exchangeAll(a, b);
  expect([a.head().rev, b.head().rev]).toEqual(before);
});

test('edits to different fields both stay; of two to one field the other is shown until it is edited again', async () => {
  const { a, b } = await twoMachines('task add A', 'item add Step --task 1');
  await a.ok('task edit 1 --title Mine --tag x', 'item done i1', 'item add First --task 1');
  await b.ok('task edit 1 --title Yours --note Why --tag y', 'item edit i1 --text Stride', 'item add Second --task 1');
  await settled(a, b);
  const task = await a.json('task show 1');
  expect([task.note, task.tags.sort(), task.items.length, task.items[0]]).toMatchObject([
    'Why',
    ['x', 'y'],
    3,
    { text: 'Stride', status: 'done' },
  ]);
  const [other, machine] = task.title === 'Mine' ? ['Yours', 'desk'] : ['Mine', 'laptop'];
  for (const peer of [a, b])
    expect(await peer.synced('conflicts')).toEqual([
      { task: 1, uid: task.uid, field: 'title', kept: task.title, other, machine },
    ]);
  await a.ok('task edit 1 --title Ours');
  await settled(a, b);
  expect((await b.sync('conflicts')).out).toBe('No conflicts.\n');
});

test.each([
  ['a correction', ['time edit p1 --to 1:30'], [], ['A 01:00-01:30']],
  ['a correction of each end', ['time edit p1 --to 1:40'], ['time edit p1 --from 1:10'], ['A 01:10-01:40']],
  [
    'a longer end and a later start',
    ['time edit p1 --to 3:00'],
    ['time edit p1 --from 1:10'],
    [expect.stringMatching(/^A 01:10-(.* )?.*03:00$/)],
  ],
  [
    'a move and a correction',
    ['task add B', 'time edit p1 --task 2'],
    ['time edit p1 --to 1:30'],
    ['A', 'B 01:00-01:30'],
  ],
  ['a removal of the task and a rename', ['task rm 1'], ['task edit 1 --title B'], []],
  [
    'a removal of the task and more time',
    ['task rm 1'],
    ['time add 1 --from 3:00 --to 4:00'],
    ['A 01:00-02:00 03:00-04:00'],
  ],
  ['a removal of the task and a child', ['task rm 1'], ['task add B --parent 1'], ['A', 'A / A 01:00-02:00', 'A / B']],
  ['two splits', ['task add B --parent 1'], ['task add C --parent 1'], ['A', 'A / A 01:00-02:00', 'A / B', 'A / C']],
  [
    'a split, a correction and more time',
    ['task add B --parent 1'],
    ['time edit p1 --to 1:30', 'time add 1 --from 3:00 --to 4:00'],
    ['A', 'A / A 01:00-01:30 03:00-04:00', 'A / B'],
  ],
])('%s', async (_, here, there, wanted) => {
  const { a, b } = await twoMachines(...HOUR_ON_A);
  await a.ok(...here);
  await b.ok(...there);
  expect(await settled(a, b)).toEqual(wanted);
});

test('overlapping periods count once, and removing what shows removes it all', async () => {
  const { a, b } = await twoMachines('task add A');
  await a.ok('time add 1 --from 1:00 --to 2:00');
  await b.ok('time add 1 --from 1:30 --to 2:30');
  await settled(a, b);
  expect(await b.minutes('total')).toEqual({ A: 90 });
  for (const { id } of await b.json('time ls 1')) await b.ok(`time rm ${id}`);
  expect(await settled(a, b)).toEqual(['A']);
});

test('a period that two machines move goes to one task, keeps its id, and is shown as a conflict', async () => {
  const { a, b } = await twoMachines(...HOUR_ON_A, 'task add B', 'task add C');
  await a.ok('time edit p1 --task 2');
  await b.ok('time edit p1 --task 3');
  await settled(a, b);
  for (const peer of [a, b]) expect(await peer.json('time ls --all')).toMatchObject([{ id: 'p1' }]);
  expect(await a.synced('conflicts')).toMatchObject([{ field: 'period' }]);
});

test('crossed moves leave a tree, in which one of them is back where it was', async () => {
  const { a, b } = await twoMachines('task add acme', 'task add X --parent 1', 'task add Y --parent 1');
  await a.ok('task mv 2 --parent 3');
  await b.ok('task mv 3 --parent 2');
  expect([
    ['acme', 'acme / X', 'acme / X / Y'],
    ['acme', 'acme / Y', 'acme / Y / X'],
  ]).toContainEqual(await settled(a, b));
  expect(await a.synced('conflicts')).toMatchObject([{ field: 'parent', kept: 'acme' }]);
});

test('a clock on what has become a folder goes on in one child, and a closed folder opens for a new task', async () => {
  const { a, b } = await twoMachines('task add A', 'task add Done');
  await a.ok('task add Child --parent 1', 'task close 2');
  await b.ok('task bind 1', 'task add More --parent 2');
  await settled(a, b);
  await b.ok('09:10', 'beat');
  await settled(a.at('09:10'), b);
  expect(await b.json('task current')).toMatchObject({ title: 'A', parent: 1, totalSeconds: 600 });
  expect((await a.json('task show 2')).state).toBe('folder');
});

test('a clock on what has become a closed folder stops, and its session is unbound', async () => {
  const { a, b } = await twoMachines('task add A');
  await a.ok('task add A --parent 1', '09:10', 'task close 1 --force');
  await b.ok('task bind 1');
  await settled(a, b.at('09:15'));
  expect(await b.json('task current')).toBeNull();
  expect(await b.json('task show 2')).toMatchObject({ state: 'closed', totalSeconds: 600 });
});

test("a period on what has become a folder is not cut by its child's clock, which may end sooner", async () => {
  const { a, b } = await twoMachines('task add A');
  await a.ok('task bind 1', 'task add Child --parent 1');
  await b.ok('09:10', 'time add 1 --from 9:00 --to 9:10');
  await settled(a.at('09:10'), b);
  expect(await b.json('time ls --all')).toMatchObject([{ kind: 'manual', end: '2026-06-10T09:10:00.000Z' }]);
});

test('a clock shows on the others with what it has earned, though its machine says no more', async () => {
  const { a, b } = await twoMachines('task add acme', 'task add A --parent 1');
  await a.ok('task bind 2', '09:10', 'beat');
  await exchangeAll(a, b.at('09:15'));
  expect(await b.json('task show 2')).toMatchObject({
    state: 'running',
    totalSeconds: 900,
    clock: null,
    elsewhere: [{ machine: 'laptop' }],
  });
  expect(await b.ok('task show 2')).toContain('running on laptop');
  expect(await b.ok('time ls 2')).toContain('clock of laptop');
  expect(await b.at('15:00').json('task ls')).toMatchObject([
    { totalSeconds: 1800 },
    { state: 'idle', totalSeconds: 1800 },
  ]);
  expect([await b.minutes(), (await b.json('report today')).openGaps]).toEqual([{ A: 30 }, []]);
  await b.ok('task close 1 --force');
  expect(await b.minutes()).toEqual({ A: 30 });
  await b.synced('leave laptop');
  expect(await contents(b)).toEqual(['acme', 'acme / A 09:00-09:30']);
});

test('a pause stops the clock on the other machine, unless work went on there', async () => {
  const { a, b } = await twoMachines('task add A --bind');
  await b.ok('09:05', 'task pause 1');
  expect(await settled(a.at('09:08'), b.at('09:08'))).toEqual(['A 09:00-09:05']);
  await a.ok('10:00', 'task resume');
  await exchangeAll(a, b.at('10:01'));
  await b.ok('task pause 1');
  await a.ok('10:05', 'beat');
  await settled(a, b.at('10:05'));
  expect(await b.json('task show 1')).toMatchObject({ state: 'running', totalSeconds: 600 });
});

test.each([
  ['a hold that has run out', ['task hold 1 --for 2h'], [], ['12:00']],
  ['a clock that has been beaten again', ['task bind 1'], [], ['13:00', 'beat']],
  ['a task that has been resumed', ['task bind 1'], ['10:00', 'task bind 1', 'task unbind'], ['13:00']],
])('a pause holds for %s by the time its machine hears', async (_, begin, there, here) => {
  const { a, b } = await twoMachines('task add A');
  await a.ok(...begin);
  await exchangeAll(a, b);
  await b.ok('09:15', 'task pause 1');
  await b.synced('run');
  await b.ok(...there, here[0]);
  await b.synced('run');
  expect(await b.minutes('total')).toEqual({ A: 15 });
  await a.ok(...here);
  await settled(a, b);
  expect(await a.json('task show 1')).toMatchObject({ totalSeconds: 900, gaps: [] });
});

test('an order made by hand is the same everywhere, though the ids are not', async () => {
  const { a, b } = await twoMachines('task add acme', 'task add One --parent 1', 'task add Two --parent 1');
  await b.ok('task add B --parent 1');
  await a.ok('task add A1 --parent 1', 'task add A2 --parent 1');
  const titles = async (peer) => (await peer.json('task ls')).map(({ title }) => title).join(' ');
  for (const [peer, line, wanted] of [
    [a, 'task mv 2 --after 5', 'acme Two A1 A2 One B'],
    [b, 'task mv 4 --before 6', 'acme Two A1 B A2 One'],
    [b, 'undo', 'acme Two A1 A2 One B'],
    [a, 'task add Last --parent 1', 'acme Two A1 A2 One B Last'],
  ]) {
    await settled(a, b);
    await peer.ok(line);
    await settled(a, b);
    expect([await titles(a), await titles(b)]).toEqual([wanted, wanted]);
  }
});

test('of two items that have come to wait on each other, one can be done', async () => {
  const { a, b } = await twoMachines('task add A', 'item add One Two --task 1');
  await a.ok('item edit i1 --after i2');
  await b.ok('item edit i2 --after i1');
  await settled(a, b);
  const [here, there] = [await a.json('task ledger 1'), await b.json('task ledger 1')];
  expect([here.runnable.length, there.runnable]).toEqual([1, here.runnable]);
});

test('your time is one over all machines, and a silence here while you worked there is not asked about', async () => {
  const { a, b } = await twoMachines('task add A', 'task add B');
  await a.ok('task bind 1');
  await b.ok('09:10', 'task bind 2', '09:25', 'beat', '09:40', 'beat', '09:55', 'beat');
  await settled(a.at('10:00'), b.at('10:00'));
  for (const peer of [a, b]) {
    expect([await peer.minutes(), await peer.minutes('total')]).toEqual([
      { A: 10, B: 50 },
      { A: 20, B: 50 },
    ]);
    expect(await peer.ok('gap ls')).toBe('No open gaps.');
  }
  expect((await a.todo('task pause 1')).code).toBe(0);
});

test('a gap that is answered on one machine is answered on all', async () => {
  const { a, b } = await twoMachines('task add A --bind', '10:00', 'task pause --credit later');
  await b.ok('gap credit g1 10m');
  expect(await settled(a, b)).toEqual(['A 09:00-09:20 09:20-09:30']);
  expect(await a.json('gap ls')).toEqual([]);
});

test('messages with no task are one gap on every machine, and are answered on any', async () => {
  const { a, b } = await twoMachines('task add A');
  await a.ok('beat --session loose', '09:10', 'beat --session loose');
  await exchangeAll(a.at('10:00'), b.at('10:00'));
  const [gap] = await b.json('gap ls');
  expect(gap).toMatchObject({ task: null, seconds: 1800 });
  await b.ok(`gap credit ${gap.id} --to 1`);
  await settled(a, b);
  expect([await a.json('gap ls'), await a.minutes()]).toEqual([[], { A: 30 }]);
});

test('a credited gap yields to work that arrives later from another machine', async () => {
  const { a, b } = await twoMachines('task add A', 'task add B');
  await a.ok('task bind 1', '11:00', 'task pause --credit all');
  await b.ok('10:00', 'task bind 2', '10:15', 'task pause');
  await settled(a, b.at('11:00'));
  for (const peer of [a, b]) expect(await peer.minutes()).toEqual({ A: 105, B: 15 });
});

test("a correction on one machine leaves a third task's hours alone on the other", async () => {
  const { a, b } = await twoMachines(
    'task add A --bind',
    '09:01',
    'task add B --bind --session b',
    '09:15',
    'task pause --all',
  );
  const { B } = await a.minutes();
  await a.ok('time set 1 0');
  await settled(a, b);
  expect(await b.minutes()).toEqual({ B });
});

test("an undo leaves other machines' time alone", async () => {
  const { a, b } = await twoMachines('task add A', 'task add B');
  await a.ok('task bind 1', '09:02', 'task bind 2');
  await b.ok('09:03', 'task bind 2', '09:06', 'beat', '09:08', 'task unbind');
  await exchangeAll(b, a.at('09:09'));
  await a.ok('undo');
  await settled(a, b.at('09:09'));
  expect(await b.minutes('total')).toEqual({ A: 9, B: 5 });

  await a.ok('task rm 2');
  await b.ok('time add 2 --from 1:00 --to 2:00');
  await settled(a, b);
  expect((await a.todo('undo')).err).toContain('has come back since');
});
