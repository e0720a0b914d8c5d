import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { contents, forgetRecords, importText, sample } from '../support/importing.ts';
import { inZone } from '../support/instants.ts';
import { Sandbox } from '../support/sandbox.ts';

// What a second import does.

const later = () => new Sandbox().at('2026-12-26T12:00:00Z');
const kind = (name) => sample(`kinds/${name}`);

async function sheet(box, rows, name = 'hours.csv', header = 'task,start,end,notes') {
  fs.writeFileSync(path.join(box.home, name), [header, ...rows].join('\n').replaceAll('@', '2026-06-10 '));
  return box.json(['import', 'csv', name]);
}
const hours = (box, rows, name?) => sheet(box, rows, name, 'task,date,hours');
const interval = (from, to, ...tags) => ({ start: `2026-06-10T${from}:00Z`, end: `2026-06-10T${to}:00Z`, tags });
const timew = (box, ...intervals) => importText(box, 'timewarrior', JSON.stringify(intervals));
const warrior = (box, fields) =>
  importText(box, 'taskwarrior', JSON.stringify([{ uuid: 'a', description: 'Plan', status: 'pending', ...fields }]));

test.each([false, true])('a retag renames the task, and its hour counts once (records lost: %s)', async (isOld) => {
  const box = later();
  await box.ok(['import', 'timewarrior', kind('retag-1.json')]);
  if (isOld) forgetRecords(box);
  await box.ok(['import', 'timewarrior', kind('retag-2.json')]);
  expect(await box.json('task ls --all')).toMatchObject([
    { id: 1, title: 'billed, shop', tags: expect.arrayContaining(['billed']), totalSeconds: 3600 },
  ]);
  await box.ok('undo');
  expect(await box.minutes()).toEqual({ shop: 60 });
});

test('a summary speaks of new tasks and periods only if there are some', async () => {
  const box = later();
  await box.ok(['import', 'timewarrior', kind('retag-1.json')]);
  expect(await box.ok(['import', 'timewarrior', kind('retag-2.json')])).toMatch(
    /^Imported 1 change to what came in before\./,
  );
});

test('intervals that are retagged in part, moved, split and joined', async () => {
  const box = later();
  await timew(
    box,
    interval('01:00', '02:00', 'a'),
    interval('03:00', '04:00', 'a'),
    interval('04:00', '05:00', 'b'),
    interval('07:00', '08:00', 'c'),
  );
  await timew(
    box,
    interval('01:00', '01:30', 'a'),
    interval('01:30', '02:00', 'c'),
    interval('03:00', '05:00', 'a'),
    interval('06:30', '07:30', 'c'),
  );
  expect(await contents(box)).toEqual(['a 01:00-01:30 03:00-05:00', 'c 01:30-02:00 06:30-07:30']);
});

test.each([[['task-done-1.json', 'task-done-2.json']], [['task-same-uuid.jsonl']]])(
  '%s closes the task',
  async (names) => {
    const box = later();
    for (const name of names) await box.ok(['import', 'taskwarrior', kind(name)]);
    const closed = (await box.json('export')).tasks.filter(({ title }) => title === 'Plan trip');
    expect(closed).toMatchObject([{ closedAt: '2026-06-16T09:00:00.000Z' }]);
  },
);

test("Taskwarrior's changes arrive, except to what was changed here", async () => {
  const box = later();
  await warrior(box, { tags: ['a', 'b'], priority: 'H', project: 'home' });
  await box.ok('task edit 2 --priority low --untag a --tag mine');
  await warrior(box, { description: 'Plan it', tags: ['a', 'c'], project: 'work', due: '20260701T120000Z' });
  expect(await box.json('task show 2')).toMatchObject({
    title: 'Plan it',
    parent: 3,
    priority: 'low',
    tags: ['mine', 'c'],
    due: '2026-07-01',
  });
  await warrior(box, { status: 'completed' });
  await box.ok('task reopen 2');
  await warrior(box, { status: 'completed' });
  expect((await box.json('task show 2')).state).toBe('idle');
  await box.ok('task rm 2');
  expect((await warrior(box, { description: 'Other' })).tasks).toBe(0);
});

test('changed rows are updated, and keep their periods', async () => {
  const box = later();
  await sheet(box, ['A,@1:00,2:00,x', 'A,@3:00,4:00,y', 'B,@5:00,6:00,', 'C,@7:00,8:00,']);
  const said = await sheet(
    box,
    ['A,@1:00,1:30,z', 'B,@3:00,4:00,y', 'B,@5:00,6:00,', 'C,@9:00,9:30,', 'D,@10:00,11:00,'],
    'copy.csv',
  );
  expect(said).toMatchObject({ updated: 3, totalSeconds: 3600, remarks: [] });
  expect(await contents(box)).toEqual(['A 01:00-01:30', 'B 03:00-04:00 05:00-06:00', 'C 09:00-09:30', 'D 10:00-11:00']);
  expect((await box.json('time ls --all')).map(({ id }) => id)).toEqual(['p1', 'p2', 'p3', 'p4', 'p5']);
  expect((await box.json('export')).tasks.map(({ dayNotes }) => dayNotes?.[0].text)).toEqual([
    'z',
    'y',
    undefined,
    undefined,
  ]);
});

test('what was corrected or removed here stays so, in a backup too', async () => {
  const box = later();
  const rows = ['A,@1:00,2:00,', 'A,@3:00,4:00,', 'A,@5:00,6:00,', 'B,@7:00,8:00,'];
  await sheet(box, rows);
  await box.ok('task add Mine', 'time edit p1 --to 1:30', 'time rm p2', 'time edit p3 --task 3', 'task rm 2');
  await box.ok('backup all.json', 'restore all.json');
  await sheet(box, rows);
  const corrected = ['A 01:00-01:30', 'Mine 05:00-06:00'];
  expect(await contents(box)).toEqual(corrected);
  expect((await sheet(box, rows.with(0, 'A,@1:00,2:30,'))).leftOut).toEqual([
    { reason: expect.stringContaining('corrected here'), count: 1 },
  ]);
  await sheet(box, [...rows, 'B,@9:00,10:00,']);
  expect(await contents(box)).toEqual([corrected[0], 'B 09:00-10:00', corrected[1]]);
});

test('a row that is gone from the file is removed, and another part of the file removes nothing', async () => {
  const box = later();
  await sheet(box, ['A,@1:00,2:00,', 'B,@3:00,4:00,', 'A,@5:00,6:00,']);
  expect((await sheet(box, ['A,@1:00,2:00,', 'A,@5:00,6:00,'])).removedSeconds).toBe(3600);
  await sheet(box, ['A,2026-06-11 1:00,2:00,']);
  await sheet(box, ['C,@1:00,2:00,', 'C,@3:30,4:30,'], 'other.csv');
  expect(await box.minutes('total')).toEqual({ A: 180, C: 120 });
});

test('identical rows are separate records', async () => {
  const box = later();
  const row = 'A,2026-06-10,2';
  await hours(box, [row, row]);
  await hours(box, [row, row]);
  expect(await box.minutes()).toEqual({ A: 240 });
  await hours(box, [row, 'A,2026-06-10,1', row]);
  await hours(box, [row, 'A,2026-06-10,1.5', 'B,2026-06-10,2']);
  await hours(box, ['C,2026-06-10,2'], 'other.csv');
  expect(await box.minutes()).toEqual({ A: 210, B: 120, C: 120 });
});

const clientHours = (box, rows, name?) =>
  sheet(
    box,
    rows.map((row) => `2026-06-${row}`),
    name,
    'date,client,task,notes,hours',
  );

test('hours are known again in another zone', async () => {
  const box = later();
  for (const zone of ['Pacific/Auckland', 'Europe/London', 'America/Los_Angeles']) {
    inZone(zone);
    await hours(box, ['A,2026-06-15,2', 'A,2026-06-16,3']);
    expect(await box.minutes()).toEqual({ A: 300 });
  }
});

test("another client's hours are no change to those that have only their day and length", async () => {
  const box = later();
  await clientHours(box, ['15,Acme,Dev,x,4']);
  await clientHours(box, ['15,Beta,Ops,y,4']);
  expect(await box.minutes()).toEqual({ Dev: 240, Ops: 240 });
});

test('hours that another file has under another client are added, and remarked on', async () => {
  const box = later();
  await clientHours(box, ['20,Beta,Ops,,4'], 'beta.csv');
  const { totalSeconds, remarks } = await clientHours(box, ['20,Gamma,Ops,,4'], 'gamma.csv');
  expect([totalSeconds, remarks]).toEqual([4 * 3600, [expect.stringContaining('adds 1 row')]]);
});

test('a second download of a sheet with no tasks goes to the same one', async () => {
  const box = later();
  await sheet(box, ['2026-06-15,2'], 'hours.csv', 'date,hours');
  await sheet(box, ['2026-06-15,2', '2026-06-16,1'], 'hours (1).csv', 'date,hours');
  expect(await box.minutes()).toEqual({ hours: 180 });
});

test('hours whose times are filled in later count once', async () => {
  const box = later();
  for (const row of ['A,2026-06-10,,,2', 'A,2026-06-10,14:00,16:00,2'])
    await sheet(box, [row, 'B,2026-06-10,1:00,2:00,1'], 'hours.csv', 'task,date,start,end,hours');
  expect(await contents(box)).toEqual(['A 14:00-16:00', 'B 01:00-02:00']);
});

test('hours with no time of day make way for time that has one, and are still known', async () => {
  const box = later();
  await hours(box, ['A,2026-06-10,4', 'A,2026-06-11,1']);
  await timew(box, interval('08:00', '11:00', 'b'));
  expect(await box.minutes()).toEqual({ A: 300, b: 180 });
  await hours(box, ['A,2026-06-10,1', 'A,2026-06-11,1']);
  expect(await contents(box)).toEqual(['A 11:00-12:00 2026-06-11T09:00-2026-06-11T10:00', 'b 08:00-11:00']);
});

test('new tasks go to a folder that has been renamed here', async () => {
  const box = later();
  await hours(box, ['Acme / Web / One,2026-06-10,1']);
  await box.ok('task edit 1 --title "Acme Ltd"');
  await hours(box, ['Acme / App / Two,2026-06-11,1']);
  expect((await contents(box)).filter((line) => !line.startsWith('Acme Ltd'))).toEqual([]);
});

test('what release 0.1 imported is not doubled, and what it misread is put right', async () => {
  const box = later();
  await sheet(box, ['Meeting,@1:00,2:00,', 'Meeting,@3:00,4:00,', 'Day,@9:00,17:00,', 'Short,@5:00,6:00,']);
  await box.ok('time edit p4 --to 5:30');
  forgetRecords(box);
  const rows = ['N,Meeting,@1:00,2:00,', 'C,Meeting,@3:00,4:00,', ',Day,@9:00,17:00,0:30', ',Short,@5:00,6:00,'];
  for (const _ of [1, 2]) await sheet(box, rows, 'hours.csv', 'project,task,start,end,break');
  expect((await contents(box)).filter((line) => /\d/.test(line))).toEqual([
    'C / Meeting 03:00-04:00',
    'Day 09:00-16:30',
    'N / Meeting 01:00-02:00',
    'Short 05:00-05:30',
  ]);
});

test('a closed folder takes new tasks, and is reopened only for open ones', async () => {
  const box = new Sandbox().at('2026-07-01T09:00Z');
  await sheet(box, ['acme / One,@1:00,2:00,']);
  await box.ok('task close 1 --force');
  await warrior(box, { project: 'acme', status: 'completed' });
  expect((await box.json('task show 1')).state).toBe('closed');
  expect((await sheet(box, ['acme / Two,@3:00,4:00,'])).remarks).toEqual([expect.stringContaining('open again')]);
  expect(await contents(box)).toContain('acme / Two 03:00-04:00');
});

test('records outlive a compaction, and an undo forgets them', async () => {
  const box = later();
  const rows = Array.from(
    { length: 600 },
    (_, index) => `A,${new Date(Date.UTC(2026, 0, 1, index)).toISOString()},,30m`,
  );
  const load = () => sheet(box, rows, 'hours.csv', 'task,start,end,duration');
  await load();
  expect(box.head().archive.imports).toMatch(/^imports-/);
  await box.ok('undo');
  expect((await load()).periods).toBe(600);
  await box.ok('time rm p601');
  expect((await load()).periods).toBe(0);
});

test('the same bytes replace their earlier import, under any name', async () => {
  const box = later();
  const text = 'task,date,hours\nA,03/06/2026,2\nA,04/06/2026,3\nB,05/06/2026,1\n';
  await importText(box, 'csv', text, '--date-order mdy');
  await box.ok('time set 2 30m --date 2026-05-06');
  fs.writeFileSync(path.join(box.home, 'other.csv'), text);
  await box.ok('import csv other.csv --date-order dmy');
  const days = (await box.json('time ls --all')).map(({ start }) => start.slice(0, 10));
  expect([days, await box.minutes()]).toEqual([['2026-05-06', '2026-06-03', '2026-06-04'], { A: 300, B: 30 }]);
});

test("a row whose date and end are corrected is replaced, and rows before the file's first date stay", async () => {
  const box = later();
  await sheet(box, ['A,2026-06-09 1:00,2:00,', 'A,@1:00,2:00,', 'A,2026-06-11 1:00,2:00,']);
  await sheet(box, ['A,@1:00,2:00,', 'A,2026-06-12 1:00,4:00,'], 'renamed.csv');
  expect(await box.minutes()).toEqual({ A: 300 });
});

test('a file that shares no row only adds, though it has the same name', async () => {
  const box = later();
  await hours(box, ['A,2026-06-10,2']);
  await hours(box, ['A,2026-06-10,3']);
  expect(await box.minutes()).toEqual({ A: 300 });
});
