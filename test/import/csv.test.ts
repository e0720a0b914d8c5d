import { expect, test } from 'vitest';
import { contents, importText } from '../support/importing.ts';
import { inZone } from '../support/instants.ts';
import { Sandbox } from '../support/sandbox.ts';

const later = () => new Sandbox().at('2026-12-26T12:00:00Z');

test.each([
  ['commas', 'task,start,end\nacme / Café,2026-06-10 09:00,2026-06-10 10:30\n'],
  ['a BOM, CRLF and semicolons', '\ufeffTask;Start;Duration\r\nacme / Café;2026-06-10 09:00;1,5h\r\n;;\r\n\r\n'],
  ['tabs, in another order', 'END\tnote\tTASK\tSTART\n10:30\t\tacme › Café\t2026-06-10T09:00:00\n'],
  ['a title above the header', 'Hours, "June\n\n,,\ntask,start,duration\n"acme / Café",10 Jun 2026 9:00 AM,1:30:00'],
  ['a separator line', 'sep=;\ntask;start;end;duration\nacme / Café;2026-06-10T07:00Z;2026-06-10 10:30+02:00;90m'],
])('a sheet saved with %s is read, in local time', async (_, text) => {
  inZone('Europe/Berlin');
  const box = later();
  await importText(box, 'csv', text);
  expect(await contents(box)).toEqual(['acme', 'acme / Café 07:00-08:30']);
});

test('a date that could be day-first or month-first needs --date-order', async () => {
  const text = 'task,start,duration\nA,01/02/2026 9:00,1h';
  const read = async (flags) => {
    const box = later();
    return (await importText(box, 'csv', text, flags)).error?.hint ?? (await contents(box))[0];
  };
  expect(await read('')).toContain('--date-order');
  expect(await read('--date-order dmy')).toContain('2026-02-01T09:00');
  expect(await read('--date-order mdy')).toContain('2026-01-02T09:00');
});

test.each([
  [',2026-06-10 9:00,10:00,', 'no task'],
  ['B,2026-06-10 9:00,,', 'no end or duration'],
  ['B,2026-02-30 9:00,10:00,', 'not a date and time that exists'],
  ['B,yesterday 9:00,10:00,', 'not a date and time'],
  ['B,2026-06-10,10:00,', 'not a date with a time of day'],
  ['B,2026-06-10 9:00,,5', 'not a duration'],
  ['B,2026-06-10,,25h', 'do not fit in one day'],
  ['B,2026-06-10 23:00,1:00,', 'ends before it starts'],
  ['B,2027-06-10 9:00,10:00,', 'future'],
  ['B,2026-06-10 9:00,,1,5h', 'more cells'],
  ['"B,2026-06-10 9:00,10:00,', 'quote'],
  ['B,2026-03-29 02:30,,1h', 'no such time'],
  ['B,2026-10-25 02:30,,1h', 'two such times'],
])('the row %s is named by its line, and nothing is written', async (row, cause) => {
  inZone('Europe/Berlin');
  const box = later();
  const text = `Hours\r\ntask,start,end,duration\r\n"Two\r\nlines",2026-06-10 7:00,8:00,\r\n\r\n${row}\r\n`;
  expect((await importText(box, 'csv', text)).error.message).toMatch(new RegExp(`line 6: .*${cause}`));
  expect(box.files()).toEqual({});
});

test("a local time takes its own day's offset, and the days of a clock change have 23 and 25 hours", async () => {
  inZone('Europe/Berlin');
  const box = later();
  const rows = 'A,2026-03-01 15:00,16:00\nB,2026-03-29 0:00,2026-03-30 0:00\nB,2026-10-25 0:00,2026-10-26 0:00';
  await importText(box, 'csv', `task,start,end\n${rows}`);
  expect((await contents(box))[0]).toBe('A 2026-03-01T14:00-2026-03-01T15:00');
  const { rows: days } = await box.json('report all');
  expect(days.map(({ date, totalSeconds }) => `${date} ${totalSeconds / 3600}`)).toEqual([
    '2026-03-01 1',
    '2026-03-29 23',
    '2026-10-25 25',
  ]);
});

test('a path joins the task that has it, overlaps count once, and time on a folder goes to a child', async () => {
  const box = new Sandbox();
  await box.ok('task add Acme', 'task add Login --parent 1', 'time add 2 --from 1:00 --to 2:00');
  const text = 'task,start,end\nacme / login,2026-06-10 1:30,3:00\nacme,2026-06-10 4:00,5:00';
  expect(await importText(box, 'csv', text)).toMatchObject({ tasks: 1, totalSeconds: 7200, knownSeconds: 1800 });
  expect(await contents(box)).toEqual(['Acme', 'Acme / Login 01:00-02:00 02:00-03:00', 'Acme / acme 04:00-05:00']);
});

test('a repeated import finds a task that it joined by path, whatever that is called by then', async () => {
  const box = new Sandbox();
  const text = 'task,start,end\nLogin,2026-06-10 1:00,2:00';
  await box.ok('task add Login');
  await importText(box, 'csv', text);
  await box.ok('task edit 1 --title Renamed');
  await importText(box, 'csv', text);
  expect(await contents(box)).toEqual(['Renamed 01:00-02:00']);
});
