import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { dashboardAfter } from '../support/headless-dashboard.ts';
import { Sandbox } from '../support/sandbox.ts';

/** Login and Limits run side by side for half an hour; 20 of Invoices' 30 minutes are a tail. */
const WEEK = [
  'task add acme',
  'task add Login --parent 1 --type bug',
  'task add =Limits --parent 1',
  'task add Invoices --bind',
  '09:10',
  'beat',
  '15:00',
  'task pause --credit none',
  'time add 2 --from 11:00 --to 12:00',
  'time add 3 --from 11:30 --to 12:10',
  'time add 2 --from "2026-06-02 9:00" --to "2026-06-02 11:00"',
];

const open = async (...more: string[]) =>
  (await dashboardAfter(new Sandbox(), [...WEEK, ...more], { rows: 50 })).press('3 i');

test("the person's own time is the one figure, and each task has its part of it", async () => {
  const { body, text } = await open();
  expect(body.slice(0, 2)).toEqual(['‹ Week Jun 8–14 ›', '❯Your time 1h 40m']);
  expect(text).toContain('Tasks acme 1h 10m Login 45m =Limits 25m Invoices 30m');
});

test.each([
  ['left', '‹ Week Jun 1–7 ›', '2h 00m'],
  ['right', '‹ Week Jun 8–14 ›', '1h 40m'],
  ['v', '‹ Month Jun 1–30 ›', '3h 40m'],
  ['v v', '‹ Wed Jun 10 ›', '1h 40m'],
  ['t', '‹ Week Jun 8–14 ›', '1h 20m'],
  ['e backspace 2 enter', '‹ Jun 2–14 ›', '3h 40m'],
  ['f down enter f enter', '‹ Week Jun 8–14 ›', '1h 40m'],
  ['f down enter', '‹ Week Jun 8–14 › acme', '1h 10m'],
])('"%s" shows %s with %s', async (keys, title, time) => {
  expect((await open()).press(keys).body.slice(0, 2)).toEqual([title, `❯Your time ${time}`]);
});

test('Enter opens a total into its sources', async () => {
  expect((await open()).press('enter').body.slice(2, 5)).toEqual([
    'tracked 10m',
    'after the last message 20m',
    'added by hand 1h 10m',
  ]);
});

test('rounding says how it rounded', async () => {
  const { text } = (await open()).press('r').type('30m up').press('enter');
  expect(text).toContain('Your time on each task each day is rounded up to a multiple of 30m: 1h 40m becomes 2h 00m.');
});

test('it warns of open gaps, and for a folder of the time that is in none', async () => {
  const tui = await open('task bind 2', '16:00');
  expect(tui.text).toContain('░ 1 open gap (40m) not counted: press g');
  expect(tui.press('f down enter').text).toContain('· 30m is in no folder: Invoices');
});

test('a date that does not exist is refused in the form', async () => {
  expect((await open()).press('e ctrl-u').type('2026-02-30').press('enter').text).toContain(
    '"2026-02-30" is not a date that exists.',
  );
});

test('w writes the CSV that the command prints, and never over a file', async () => {
  const tui = (await open()).press('w enter');
  const read = () => fs.readFileSync(path.join(tui.box.home, 'time-2026-06-08-to-2026-06-14.csv'), 'utf8');
  const { out } = await tui.box.todo('report --csv --split focus');
  expect(out).toContain("'=Limits");
  expect(read()).toBe(out);
  expect(tui.press('t w enter').text).toContain('it is already there. Pick another name.');
  expect(read()).toBe(out);
});

test.each([40, 80, 120])(
  'at %i columns the parts of every total stand under a figure that they add up to',
  async (width) => {
    const tui = (await open()).resize(width, 60);
    const figures = (row = '') => [...row.matchAll(/(?:(\d+)h )?(\d+)m\b/g)];
    const minutes = ([, hours, rest]: RegExpMatchArray) => 60 * Number(hours ?? 0) + Number(rest);
    const endOf = (match: RegExpExecArray) => match.index + match[0].length;
    let opened = 0;
    for (let stop = 0; stop < 10; stop++) {
      const rows = tui.press('enter').screen.split('\n');
      const parts = rows.flatMap((row, y) => {
        const name = / {4}(tracked|after (the )?last message|added by hand)/.exec(row);
        const figure = name && figures(row).find(({ index }) => index > name.index);
        return figure ? { y, figure } : [];
      });
      const [first] = parts;
      if (first) {
        const total = figures(rows[first.y - 1]).find((each) => endOf(each) === endOf(first.figure));
        expect(total && minutes(total), tui.screen).toBe(parts.reduce((sum, { figure }) => sum + minutes(figure), 0));
        opened++;
      }
      tui.press('enter j');
    }
    expect(opened).toBe(8);
  },
);

test.each([
  ['type:bug', '45m'],
  ['-acme', '30m'],
  ['tag:auth', '25m'],
  ['nothing', '0m'],
])('F with "%s" shows %s, and w writes what the command prints for it', async (filter, time) => {
  const tui = (await open('task edit 3 --tag auth')).press('F').type(filter).press('enter');
  expect(tui.body.slice(1, 3)).toEqual([`Only ${filter}`, `❯Your time ${time}`]);
  tui.press('w enter');
  const { out } = await tui.box.todo(`report --csv --split focus --filter=${filter}`);
  expect(fs.readFileSync(path.join(tui.box.home, 'time-2026-06-08-to-2026-06-14.csv'), 'utf8')).toBe(out);
  expect(tui.press('F ctrl-u enter').body[1]).toBe('❯Your time 1h 40m');
});

test('the calendar follows the filter', async () => {
  const tui = await open();
  const tuesdays = () => tui.body.find((row) => row.startsWith('Tu '));
  expect(tuesdays()).toContain('▒');
  tui.press('F').type('invoices').press('enter');
  expect(tuesdays()).not.toContain('▒');
});

test('a filter that is not understood is refused in the form', async () => {
  const tui = (await open()).press('F').type('priority:urgent').press('enter');
  expect(tui.dialog.join(' ')).toContain('A priority is high, normal or low.');
  expect(tui.press('escape').body[1]).toBe('❯Your time 1h 40m');
});
