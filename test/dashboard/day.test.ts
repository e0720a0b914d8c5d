import { expect, test } from 'vitest';
import { dashboardAfter, type HeadlessDashboard } from '../support/headless-dashboard.ts';
import { exchangeAll, twoMachines } from '../support/machines.ts';
import { Sandbox } from '../support/sandbox.ts';

const DAY = [
  'task add Login',
  'task add Limits',
  '15:00',
  'time add 1 --from "yesterday 14:00" --to "yesterday 15:00"',
  'time add 1 --from 9:00 --to 10:00',
  'time add 2 --from 11:00 --to 12:30',
];

const open = async (...more: string[]) => (await dashboardAfter(new Sandbox(), [...DAY, ...more])).press('3 enter end');
const caption = (tui: HeadlessDashboard) => tui.body.find((row) => /^. .*\d\d:\d\d–/.test(row));

async function periods({ box }: HeadlessDashboard, task: number) {
  const all = await box.json(`time ls ${task}`);
  return all.map(({ start, end }) => `${start.slice(8, 16)}-${end.slice(11, 16)}`).sort();
}

test('arrows move between periods and on into other days, but never past today', async () => {
  const tui = await open();
  expect(['right', 'left', 'left', 'right', 'down', 'up'].map((key) => caption(tui.press(key)))).toEqual([
    '▒ 11:00–12:30 added by hand 1h 30m',
    '▒ 09:00–10:00 added by hand 1h 00m',
    '▒ 14:00–15:00 added by hand 1h 00m',
    '▒ 09:00–10:00 added by hand 1h 00m',
    '▒ 11:00–12:30 added by hand 1h 30m',
    '▒ 09:00–10:00 added by hand 1h 00m',
  ]);
  expect(tui.press('[ [').body).toEqual(['‹ Mon Jun 8 › 0m', 'No time on this day.', 'a add time G go to a date']);
  expect(tui.press('t ]').body[0]).toBe('‹ Wed Jun 10 today 2h 30m');
});

test('a adds a period on the day that is shown', async () => {
  const tui = (await open()).press('[ a').type('lim').press('enter').type('9.30').press('tab').type('11am');
  expect(tui.press('enter').text).toContain('Added 1h 30m to "Limits".');
  expect(await periods(tui, 2)).toEqual(['09T09:30-11:00', '10T11:00-12:30']);
});

test.each([
  ['e ctrl-u 1 0 : 3 0 enter', ['10T10:30-12:30']],
  ['enter tab ctrl-u 2 p m enter', ['10T11:00-14:00']],
  ['s enter', ['10T11:00-11:45', '10T11:45-12:30']],
  ['s 1 2 : 0 0 enter', ['10T11:00-12:00', '10T12:00-12:30']],
  ['d', []],
  ['d u', ['10T11:00-12:30']],
])('"%s" turns 11:00-12:30 into %j', async (keys, expected) => {
  expect(await periods((await open()).press(keys), 2)).toEqual(expected);
});

test('m gives a period to another task, and the cursor goes with it', async () => {
  const tui = (await open()).press('m enter');
  expect([tui.selected, caption(tui)]).toEqual(['Login 2h 30m', '▒ 11:00–12:30 added by hand 1h 30m']);
});

test.each([
  ['10:00', 'That period ends before it starts.'],
  ['16:00', 'That period ends in the future.'],
  ['2', '"2" is ambiguous: it needs minutes, or am or pm.'],
])('an end of "%s" is refused with the reason', async (end, reason) => {
  const tui = (await open()).press('e tab ctrl-u').type(end).press('enter');
  expect(tui.text).toContain(reason);
  expect(await periods(tui, 2)).toEqual(['10T11:00-12:30']);
});

test('time that is still on a clock cannot be edited, and a gap opens its question', async () => {
  const tui = await open('task bind 1', '16:00');
  expect(tui.press('e').dialog[1]).toBe('No messages 15:20 → 16:00, 40m');
  expect(tui.press('escape left d').text).toContain(
    'That time is still on the clock of "Login". Pause the task first.',
  );
});

test("time on another machine's clock cannot be edited, and the message names that machine", async () => {
  const { a, b } = await twoMachines('task add Login');
  await a.ok('task bind 1');
  await exchangeAll(a, b);
  const tui = (await dashboardAfter(b, ['09:10'])).press('3 enter d');
  expect(tui.text).toContain('That time is still on a clock of laptop.');
});

test("the detail's periods take the same keys", async () => {
  const tui = (await open()).press('1 j i end s enter');
  expect(await periods(tui, 2)).toEqual(['10T11:00-11:45', '10T11:45-12:30']);
});

test('an end that was moved elsewhere while the form was open stays moved', async () => {
  const tui = (await open()).press('e ctrl-u').type('10:30');
  await tui.box.ok('time edit 3 --to 14:00');
  expect(await periods(tui.press('enter'), 2)).toEqual(['10T10:30-14:00']);
});

test('d says what it removed, not what the screen last showed', async () => {
  const tui = await open();
  await tui.box.ok('time edit 3 --to 14:00');
  expect(tui.press('d').text).toContain('Removed 3h 00m from "Limits"');
});
