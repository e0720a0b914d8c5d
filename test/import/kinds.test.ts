import fs from 'node:fs';
import { expect, test } from 'vitest';
import { contents, importText, sample } from '../support/importing.ts';
import { inZone } from '../support/instants.ts';
import { Sandbox } from '../support/sandbox.ts';

const later = () => new Sandbox().at('2026-12-26T12:00:00Z');
const kind = (name) => sample(`kinds/${name}`);
const june = async (box) =>
  (await contents(box)).map((line) => line.replaceAll('2026-06-15T', '').replaceAll('2026-06-', ''));
const withTime = async (box) => (await june(box)).filter((line) => /\d:\d/.test(line));

test.each([
  ['toggl.csv', ['Admin / Receipts 23:30-16T00:15', 'Northwind / Shop / Cart page 09:00-10:30']],
  ['clockify.csv', ['Northwind / Shop / Cart page 11:00-13:15']],
  ['kimai.csv', ['Northwind / Shop / Design 08:00-09:30']],
  ['watson.csv', ['shop 09:00-09:40']],
  ['harvest.csv', ['Northwind / Shop / Design 09:00-11:30']],
  ['in-out.csv', ['in-out 09:00-17:00']],
  ['date-column.csv', ['Cart page 09:00-10:30', 'Receipts 16T13:00-16T13:45']],
  ['date-and-hours.csv', ['Cart page 09:00-10:30', 'Receipts 16T09:00-16T11:00']],
  ['project-column.csv', ['Contoso / Meeting 11:00-12:00', 'Northwind / Meeting 09:00-10:00']],
  ['empty-task.csv', ['Shop 09:00-10:00']],
  ['decimal-hours.csv', ['Cart page 09:00-10:30']],
  ['total-row.csv', ['Cart page 09:00-10:30']],
  ['min-sec.csv', ['Cart page 09:00-09:12']],
  ['weekday.csv', ['Cart page 09:00-10:00']],
  ['break-column.csv', ['Office day 09:00-16:30']],
  ['offset-then-bare-end.csv', ['Cart page 13:00-21:00']],
  ['settled-order.csv', ['Cart page 09:00-10:00', 'Receipts 03T09:00-03T10:00']],
  ['past-midnight.csv', ['Deploy 22:00-16T01:00']],
])('%s comes in as it is, with nothing to remark, and only once', async (name, wanted) => {
  const box = later();
  expect((await box.json(['import', 'csv', kind(name)])).remarks).toEqual([]);
  expect(await withTime(box)).toEqual(wanted);
  const before = box.files();
  expect((await importText(box, 'csv', fs.readFileSync(kind(name)))).totalSeconds).toBe(0);
  expect(await withTime(box)).toEqual(name === 'in-out.csv' ? ['Imported 09:00-17:00'] : wanted);
  if (name !== 'in-out.csv')
    expect((await box.json('export')).tasks).toHaveLength(JSON.parse(before['store.json']).tasks.length);
});

test.each([
  ['Date,Time In,Time Out,Break (min),Total Hours\n"Mon, Jun 15, 2026",9:00 AM,5:30 PM,30,8', '09:00-17:00'],
  ['Day,Date,Start,Finish,Lunch,Hours\nMonday,15/06/2026,9:00,5:00,60,7', '09:00-16:00'],
  ['Date;From;To;Pause\nMo, 15.06.2026;9.00;17.00;0,5', '09:00-16:30'],
  ['Start date,End date\n2026-06-15 09:00,2026-06-15 10:00', '09:00-10:00'],
  ['Date,Start,End\n2026-06-15 00:00:00,0900,1030\n2026-06-16 00:00:00,,\n,,', '09:00-10:30'],
  ['Date,Minutes\n15-Jun-26,90\n2026-06-16,0\n,90', '09:00-10:30'],
  ['Date,Time\n2026/6/15,1:30 h\nDate,Time\nWeek total,1:30', '09:00-10:30'],
  ['Date,Time,Duration\n20260615,14:00,45m', '14:00-14:45'],
  ['start,end,break\n2026-06-15 22:00,2026-06-16 02:00,1h', '22:00-16T01:00'],
  ['Date,Hours\n2026-06-15,0.25\n2026-06-16,OFF\nWeek 25 total,0.25', '09:00-09:15'],
  ['Date,Hours,Minutes\n2026-06-15,1,30\n2026-06-16,,45', '09:00-10:30 16T09:00-16T09:45'],
  ['Date,Hours,Minutes\n2026-06-15,1.5,90\n2026-06-16,1,60', '09:00-10:30 16T09:00-16T10:00'],
  ['Date,Start,End,Lunch,Break\n2026-06-15,08:00,17:00,1:00,15', '08:00-15:45'],
  ['Date;Start;End;Pause\n15.06.2026;8.30;17.00;0.30', '08:30-16:30'],
  ['Date,In,Lunch Start,Lunch End,Out\n2026-06-15,8:00 AM,12:00 PM,1:00 PM,5:00 PM', '08:00-12:00 13:00-17:00'],
  ['Date,In,Out,In,Out,Hours\n2026-06-15,8:00,12:00,1:00,5:00,8', '08:00-12:00 13:00-17:00'],
  ['Date,In 1,Out 1,In 2,Out 2\n2026-06-15,8:00,9:00,,\n2026-06-16,,,18:00,19:00', '08:00-09:00 16T18:00-16T19:00'],
  ['Date,Start,End\n2026-06-15,9:00,10:00\n,20:00,00:00', '09:00-10:00 20:00-16T00:00'],
  ['Date,From,To,Duration\n2026-06-15,23:07,00:20,1:15', '23:07-16T00:20'],
  ['Date,Start,End,Type\n2026-06-15,9:00,12:00,Regular\n2026-06-15,12:00,13:00,Break', '09:00-12:00'],
])('the hand-kept sheet %j', async (text, wanted) => {
  const box = later();
  expect((await importText(box, 'csv', text)).error).toBeUndefined();
  expect(await june(box)).toEqual([`Imported ${wanted}`]);
});

test.each([
  ['Date,Task,Hours\n2026-06-15,A,2\n,Sum up findings,1\n2026-06-15,Total,3', { A: 120, 'Sum up findings': 60 }],
  ['Date,Hours,What\n2026-06-15,1,Login\n2026-06-15,2,Signup', { Login: 60, Signup: 120 }],
  ['Task,Description,Date,Hours\n-,Login,2026-06-15,1\n-,Signup,2026-06-15,2', { Login: 60, Signup: 120 }],
])('the tasks of %j', async (text, wanted) => {
  const box = later();
  await importText(box, 'csv', text);
  expect(await box.minutes()).toEqual(wanted);
});

test.each([
  ['Date,Task,Hours\n2026-06-15,A,2\n,B,1', 'took the one above'],
  ['Date,Time\n2026-06-15,09:00', 'not as a time of day'],
  ['Date,Start,End,Hours\n2026-06-15,0:00,0:00,8\n2026-06-16,9:00,10:00,1', 'disagrees'],
])('what was assumed of %j is said', async (text, remark) => {
  expect((await importText(later(), 'csv', text)).remarks).toContainEqual(expect.stringContaining(remark));
});

test.each([
  ['Date,In,Out,In 2,Out 2,In 3,Out 3\n2026-06-15,1:00,2:00,3:00,4:00,5:00,6:00', 'two "in 3" columns'],
  ['Date,In,Out,In,Out\n2026-06-15,8:00,12:00,13:00,', 'no start or end'],
  ['Date,Start,End,Break\n2026-06-15,9:00,17:00,30\n2026-06-16,9:00,17:00,1', 'has no unit'],
])('%j is refused, where a reading would lose time', async (text, cause) => {
  expect((await importText(later(), 'csv', text)).error.message).toContain(cause);
});

test.each([
  ['01:30,02:30,1:00', '2026-10-24T23:30-2026-10-25T00:30'],
  ['01:30,02:30,2:00', '2026-10-24T23:30-2026-10-25T01:30'],
  ['02:45,02:15,0:30', '2026-10-25T00:45-2026-10-25T01:15'],
])('in the hour that comes twice, the duration settles %s', async (row, wanted) => {
  inZone('Europe/Berlin');
  const box = later();
  await importText(box, 'csv', `date,start,end,duration\n2026-10-25,${row}`);
  expect(await contents(box)).toEqual([`Imported ${wanted}`]);
});

test('minutes and seconds are read as such', async () => {
  expect((await later().json(['import', 'csv', kind('min-sec.csv')])).totalSeconds).toBe(760);
});

test.each([
  ['short-year-first.csv', '--date-order ymd', 'Cart page 09:00-10:00'],
  ['windows-1252.csv', '--encoding windows-1252', 'Büro 09:00-10:00'],
])('%s is refused with the flag that brings it in', async (name, flag, wanted) => {
  const box = later();
  expect((await box.todo(['import', 'csv', kind(name)])).err).toContain(flag);
  await box.ok(`import csv ${kind(name)} ${flag}`);
  expect(await june(box)).toEqual([wanted]);
});

test('an encoding goes to the decoder whole', async () => {
  const box = later();
  const text = 'task,start,end\n5 \x80 \x96 fee,2026-06-15 9:00,10:00';
  await importText(box, 'csv', Buffer.from(text, 'latin1'), '--encoding cp1252');
  await importText(
    box,
    'csv',
    Buffer.from('\ufefftask\tdate\thours\n日本\t2026-06-15\t1', 'utf16le'),
    '--encoding utf-16',
  );
  expect(await june(box)).toEqual(['5 € – fee 09:00-10:00', '日本 10:00-11:00']);
  expect((await importText(box, 'csv', text, '--encoding klingon')).error.code).toBe('usage');
});

test('dates in two orders are refused, even with --skip-bad', async () => {
  const { error } = await importText(later(), 'csv', 'date,hours\n15/06/2026,1\n06/16/2026,1', '--skip-bad');
  expect(error.message).toMatch(/line 3: .* another order .* line 2/);
});

test('unknown columns are listed, and --map and --task bring them in', async () => {
  const box = later();
  await box.ok('task add Office');
  const text = 'Nap;Kezdet;Vege;Hely\n15.06.2026;09:00;10:00;Köln';
  const { error } = await importText(box, 'csv', text);
  expect(error).toMatchObject({
    message: expect.stringContaining('Nap, Kezdet, Vege, Hely'),
    hint: expect.stringContaining('--map'),
  });
  expect((await importText(box, 'csv', text, '--map start=Anfang')).error.message).toContain('"Anfang"');
  await importText(box, 'csv', text, '--map date=Nap,start=kezdet,end=Vege --task 1');
  await importText(box, 'csv', 'task,date,Dauer\nPost,2026-06-16,30', '--map minutes=Dauer --task 1');
  expect(await june(box)).toEqual(['Office', 'Office / Office 09:00-10:00', 'Office / Post 16T09:00-16T09:30']);
});

test('a duration that cannot be reconciled is reported, and the two ends count', async () => {
  const said = await importText(later(), 'csv', 'task,start,end,duration\nA,2026-06-15 9:00,10:00,2h');
  expect(said).toMatchObject({ totalSeconds: 3600, remarks: [expect.stringMatching(/^Line 2: .*"2h".*disagrees/)] });
});

test('hours with no time of day go where the day is free, and show no times in a timesheet', async () => {
  inZone('Europe/Berlin');
  const box = later();
  await box.ok('task add Mine', 'time add 1 --from "2026-06-15 10:00" --to 22:00');
  await importText(box, 'csv', 'date,hours,task\n2026-06-15,2,A\n2026-06-15,2,A\n2026-06-15,1,B');
  expect(await box.minutes()).toEqual({ Mine: 720, A: 240, B: 60 });
  expect((await box.json('report --from 2026-06-15 --to 2026-06-15')).totalSeconds).toBe(17 * 3600);
  expect((await box.json('time ls 2')).every(({ dateOnly }) => dateOnly)).toBe(true);
  expect(await box.ok('time ls 3')).toContain('no time of day');
  expect(await box.ok('timesheet --task 2 --from 2026-06-15 --to 2026-06-15 --csv')).toContain('A,A,,,4.00,');
  const full = 'date,hours,task\n2026-06-15,8,C\n2026-06-16,8,C';
  expect((await importText(box, 'csv', full)).error.message).toContain('line 2: 2026-06-15 has less than 8h');
  expect((await importText(box, 'csv', full, '--skip-bad')).totalSeconds).toBe(8 * 3600);
});

test('descriptions, tags, due dates and priorities come along', async () => {
  const box = later();
  const rows = 'A,Cart,"On hold, css",2026-07-01,High,2026-06-15,1\nA,Tests,,,,2026-06-15,1';
  await importText(box, 'csv', `Task,Notes,Tags,Due,Priority,Date,Hours\n${rows}`);
  const warrior = {
    uuid: 'u',
    description: 'B',
    status: 'pending',
    tags: ['home'],
    due: '20260702T120000Z',
    priority: 'L',
  };
  await importText(box, 'taskwarrior', JSON.stringify([warrior]));
  expect((await box.json('export')).tasks).toMatchObject([
    {
      tags: ['on-hold', 'css'],
      due: '2026-07-01',
      priority: 'high',
      dayNotes: [{ date: '2026-06-15', text: 'Cart; Tests' }],
    },
    { tags: ['home'], due: '2026-07-02', priority: 'low' },
  ]);
});

test.each(['task-control-char.json', 'task-numeric-uda.json', 'task-bad-byte.json'])(
  '%s is refused by its line, and --skip-bad brings in the rest',
  async (name) => {
    const box = later();
    expect((await box.todo(['import', 'taskwarrior', kind(name)])).err).toMatch(/line 3 .*--skip-bad/s);
    expect(box.files()).toEqual({});
    expect(await box.ok(['import', 'taskwarrior', kind(name), '--skip-bad'])).toContain('Left out: line 3');
    expect(await contents(box)).toEqual(['Water plants']);
  },
);

test('a notice ahead of the list is passed over, and a list that is cut short is not', async () => {
  const text = fs.readFileSync(kind('timew-notice.json'), 'utf8');
  expect((await importText(later(), 'timewarrior', text)).totalSeconds).toBe(3600);
  expect((await importText(later(), 'timewarrior', text.trim().slice(0, -1))).error.message).toContain('cut short');
});
