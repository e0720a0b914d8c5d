import { expect, test } from 'vitest';
import { dashboardAfter } from '../support/headless-dashboard.ts';
import { Sandbox } from '../support/sandbox.ts';

// It is Wednesday, June 10.
const WEEK = [
  'task add acme',
  'task add Login --parent 1',
  'task add Limits --parent 1',
  'task add Spare',
  '15:00',
  'time add 2 --from "mon 9:00" --to "mon 11:30"',
  'time add 2 --from 9:00 --to 10:00',
  'time add 3 --from "tue 9:00" --to "tue 9:45"',
];
const GAP = ['task bind 3', '16:00', 'task pause --credit later'];
const open = async (...more: string[]) =>
  (await dashboardAfter(new Sandbox(), [...WEEK, ...more], { columns: 40 })).press('3');

test("it has the week's folders and tasks by day, their sums, and what is unanswered", async () => {
  expect((await open(...GAP)).body).toEqual([
    '‹ Jun 8–14 › Mo Tu We Th Fr Sum',
    '❯all 2.5 0.8[1.3] · · 4.6',
    'acme 2.5 0.8 1.3 · · 4.6',
    'Login 2.5 · 1.0 · · 3.5',
    'Limits · 0.8 0.3 · · 1.1',
    '░ unanswered · · 0.7 · · 0.7',
  ]);
});

test('with room it has minutes and the weekend, and from 100 columns the lanes of the day beside it', async () => {
  const tui = (await open()).resize(80, 24);
  expect(tui.body.slice(0, 2)).toEqual([
    '‹ Jun 8–14 › Mo 8 Tu 9 We 10 Th 11 Fr 12 Sa 13 Su 14 Sum',
    '❯all 2:30 0:45[ 1:00] · · · · 4:15',
  ]);
  expect(tui.resize(120, 36).press('left').body[0]).toMatch(/│ ‹ Tue Jun 9 › 45m$/);
});

test('a weekend day with time has a column at 40 columns too', async () => {
  const tui = await open('time add 2 --from "2026-06-06 9:00" --to "2026-06-06 10:00"');
  expect(tui.press('[').body[0]).toBe('Jun 1–7 Mo Tu We Th Fr Sa Sum');
});

test.each([
  ['2', 120],
  ['.5', 30],
  ['1,5', 90],
  ['1:15', 75],
  ['45m', 45],
  ['0', 0],
])('typing "%s" in a cell makes it %i minutes, and u takes that back', async (typed, minutes) => {
  const tui = (await open()).press('j j').type(typed).press('enter');
  expect((await tui.box.minutes()).Login).toBe(150 + minutes);
  expect((await tui.press('u').box.minutes()).Login).toBe(210);
});

test('a cell is set as `todo time set` sets it', async () => {
  const [typed, commanded] = [(await open()).press('j j left 3 enter'), await open('time set 2 3h --date tue')];
  expect(await typed.box.json('time ls 2')).toEqual(await commanded.box.json('time ls 2'));
});

test('what is no amount is refused in the form, and so is a day that has not come', async () => {
  const tui = await open();
  const files = tui.box.files();
  expect(tui.press('j j').type('2x').press('enter').dialog.join(' ')).toContain('"2x"');
  expect(tui.press('escape right 2').text).toContain('That day has not come yet.');
  expect(tui.box.files()).toEqual(files);
});

test("outside a task's cell a digit still changes tabs, and the tab always opens outside one", async () => {
  const tui = await open();
  expect(['1', '3 j 2', '3 j j tab 3 1'].map((keys) => tui.press(keys).dash.ui.view.name)).toEqual([
    'tasks',
    'today',
    'tasks',
  ]);
});

test('a sets the hours of a task that has no row yet', async () => {
  const tui = (await open()).press('left a').type('spare').press('enter 2 enter');
  expect(tui.body.at(-1)).toBe('Spare · 2.0 · · · 2.0');
});

test.each([
  ['left left left', 'Sun Jun 7'],
  ['[ ] ]', 'Wed Jun 10'],
  ['[ [ t', 'Wed Jun 10'],
  ['G 2 0 2 6 - 0 3 - 0 5 enter', 'Thu Mar 5'],
])('"%s" leads to %s', async (keys, day) => {
  expect((await open()).press(keys).facts).toContain(`/ ${day} `);
});

test("Enter opens the day on that task's work, and on what is unanswered it asks", async () => {
  const tui = (await open(...GAP)).press('j j j enter');
  expect([tui.body[0], tui.selected]).toEqual(['‹ Wed Jun 10 today 1h 20m', 'Limits 20m']);
  expect(tui.press('escape j enter').dialog[0]).toBe('Gap in "Limits"');
});

test('a click selects a cell', async () => {
  expect((await open()).click('3.5').click('2.5   ·').facts).toBe('Login / Mon Jun 8 2h 30m · week 3h 30m');
});

test.each([
  ['v', '‹ Month Jun 1–30 ›', undefined],
  ['[ i', '‹ Week Jun 1–7 ›', undefined],
  ['e', '‹ Week Jun 8–14 ›', 'Report dates'],
  ['r', '‹ Week Jun 8–14 ›', 'Round each day of each task'],
  ['w', '‹ Week Jun 8–14 ›', 'Write as CSV'],
])('"%s" opens the report %s', async (keys, heading, title) => {
  const tui = (await open()).press(keys);
  expect([tui.body[0], tui.dialog[0]]).toEqual([heading, title]);
});
