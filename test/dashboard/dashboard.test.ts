import fs from 'node:fs';
import { expect, test } from 'vitest';
import { dashboardAfter, HeadlessDashboard } from '../support/headless-dashboard.ts';
import { inZone } from '../support/instants.ts';
import { Sandbox } from '../support/sandbox.ts';

const BUSY = [
  'task add acme',
  'task add Login --parent 1 --bind',
  'task add Limits --parent 1',
  'item add Test',
  'time add 3 --from 7:00 --to 8:00',
  '13:00',
];

test('an empty store teaches what to press, and looking at it makes no file', () => {
  const tui = new HeadlessDashboard(new Sandbox(), { columns: 40 });
  expect(tui.body.slice(0, 4)).toEqual(['No tasks yet.', 'a add a task', '⏎ start its clock', '? see every key']);
  expect(tui.body.at(-1)).toContain('todo-tui --demo');
  expect(tui.press('2 3 enter escape v 4 1 j enter p x e i g space').box.files()).toEqual({});
  expect(tui.press('a').type('First').press('enter enter').top[0]).toBe('● First 0m');
});

test.each([
  ['empty', () => ''],
  ['cut in half', (head: string) => head.slice(0, head.length / 2)],
  ['of a newer format', (head: string) => head.replace(/"(format|version)": ?\d+/, '"$1": 99')],
])('a head that is %s leaves the last view under a warning, until it is mended', async (_, damage) => {
  const tui = await dashboardAfter(new Sandbox(), BUSY, { columns: 80 });
  const { body, box } = tui;
  const head = fs.readFileSync(box.path('store.json'), 'utf8');
  fs.writeFileSync(box.path('store.json'), damage(head));
  const damaged = box.files();
  tui.dash.reload();
  expect(tui.body).toEqual(body);
  expect(tui.text).toContain(box.path('store.json'));
  tui.press('p c escape P u');
  expect(box.files()).toEqual(damaged);
  fs.writeFileSync(box.path('store.json'), head);
  expect(tui.at('13:00').text).not.toContain('store.json');
});

test('a store that is damaged from the start is never shown as empty', async () => {
  const box = new Sandbox();
  await box.ok('task add Login');
  fs.writeFileSync(box.path('store.json'), '{');
  expect(new HeadlessDashboard(box).body).toEqual(['The store cannot be read.']);
});

test.each([
  ...['a N', 'A N', 'e N', 'm', 'd', 'x', 'f N', '/ N', '?', 'i', 'p', 'p t 5 m', 'p m', 'g', 'space'],
  ...['? ?', ':', '@', 'H', '= enter 2', 'i a N', 'i j e N', 'i j b N', '2 a N', '3 j j 2', '3 a enter 2', '3 G'],
  ...['3 enter a enter 9', '3 enter e 9', '3 enter s', '3 enter m', '3 e', '3 i f', '3 r 5 m', '3 w', '4 a enter 9'],
])('after "%s", Esc backs out to the tree, and never writes or quits', async (keys) => {
  const tui = await dashboardAfter(new Sandbox(), BUSY);
  const [screen, files] = [tui.screen, tui.box.files()];
  expect(tui.press(keys).screen).not.toBe(screen);
  expect(tui.press('escape escape escape escape').screen).toBe(screen);
  expect([tui.box.files(), fs.readdirSync(tui.box.home), tui.hasQuit]).toEqual([files, ['store'], false]);
});

test.each([
  ['q', true],
  ['? q', true],
  ['p q', true],
  ['a ctrl-c', true],
  ['a q', false],
  ['/ q', false],
])('after "%s", that it has quit is %s', async (keys, hasQuit) => {
  expect((await dashboardAfter(new Sandbox(), BUSY)).press(keys).hasQuit).toBe(hasQuit);
});

test('a notice goes by itself, and an error stays until the next key', async () => {
  const tui = new HeadlessDashboard(new Sandbox()).press('g');
  const wait = () => tui.at('09:00').at('09:00').at('09:00').text;
  expect(tui.text).toContain('No gaps to settle.');
  expect(wait()).not.toContain('No gaps to settle.');
  tui.press('u');
  expect(wait()).toContain('There is nothing of yours to undo.');
  expect(tui.press('j').text).not.toContain('There is nothing of yours to undo.');
});

test('a period across midnight in Berlin falls on the same days in the command and in the dashboard', async () => {
  inZone('Europe/Berlin');
  const time = 'time add 1 --from 2026-06-10T21:30Z --to 2026-06-10T22:45Z';
  const tui = await dashboardAfter(new Sandbox(), ['task add Late', '2026-06-11T08:00Z', time]);
  const { days } = await tui.box.json('report --from 2026-06-10 --to 2026-06-11');
  expect(days.map(({ totalSeconds }) => totalSeconds)).toEqual([1800, 2700]);
  expect([tui.lines[0], tui.press('3').facts]).toEqual([
    '[Tasks] Today Hours 45m',
    'All your time / Thu Jun 11 45m · week 1h 15m',
  ]);
  expect([tui.press('enter').body[0], tui.press('[').body[0]]).toEqual([
    '‹ Thu Jun 11 today 45m',
    '‹ Wed Jun 10 › 30m',
  ]);
  expect(tui.press('3 i').text).toMatch(/Wed 10 ▆+ 30m Thu 11 ▆+ 45m/);
});

test("help leads with the current view's keys, and scrolls to its last line at 40 columns", () => {
  const tui = new HeadlessDashboard(new Sandbox(), { columns: 40, rows: 15 });
  expect(tui.press('3 enter ?').body[0]).toBe('Day');
  expect(tui.press('? end').body.join(' ')).toMatch(/D discard every night$/);
  expect(tui.press('?').body[0]).toBe('‹ Wed Jun 10 today 0m');
});
