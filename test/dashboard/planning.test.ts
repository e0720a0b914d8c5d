import { expect, test } from 'vitest';
import { preferencesText, savePreferences } from '../../src/dashboard/state/preferences.ts';
import { compactNow } from '../support/compacting.ts';
import { dashboardAfter, HeadlessDashboard } from '../support/headless-dashboard.ts';
import { Sandbox } from '../support/sandbox.ts';

// It is Wednesday, June 10.
const TREE = ['task add acme', 'task add Login --parent 1', 'task add Limits --parent 1', 'task add Invoices'];

const open = (...more: string[]) => dashboardAfter(new Sandbox(), [...TREE, ...more]);
const titles = (tui: HeadlessDashboard) => tui.body.flatMap((row) => /[○●✓▾▸] (\w+)/.exec(row)?.[1] ?? []);
const field = async ({ box }: HeadlessDashboard, name: string) => (await box.json('task ls --all')).map((t) => t[name]);

function reopened({ dash, box }: HeadlessDashboard) {
  savePreferences(dash.context.store, preferencesText(dash.ui));
  return new HeadlessDashboard(box);
}

test('t plans for today and takes it back, and ! goes through the priorities', async () => {
  const tui = (await open()).press('end');
  expect(['t', 't', '!', '!', '!'].map((key) => tui.press(key).selected)).toEqual([
    '○ Invoices planned today',
    '○ Invoices',
    '○ Invoices !high',
    '○ Invoices !low',
    '○ Invoices',
  ]);
});

test('w shows the date that it understood, refuses a bad one, and clears with "none"', async () => {
  const tui = (await open()).press('end w').type('fri');
  expect(tui.dialog.join(' ')).toContain('due Fri Jun 12');
  expect(tui.press('tab').type('soon').press('enter').dialog.join(' ')).toContain('"soon" is not a date');
  expect(tui.press('ctrl-u tab').type('90m').press('enter').selected).toBe('○ Invoices due Fri ~1h 30m');
  expect(tui.press('w ctrl-u').type('none').press('enter').selected).toBe('○ Invoices ~1h 30m');
});

test('+ adds and removes tags, and keeps those that only some marked tasks have', async () => {
  const tui = (await open('task edit 2 --tag auth --tag old', 'task edit 3 --tag old')).press('j * * +');
  expect(tui.dialog).toContain('Tags old');
  tui.press('ctrl-u').type('+New v2').press('enter');
  expect(await field(tui, 'tags')).toEqual([[], ['auth', 'new', 'v2'], ['new', 'v2'], []]);
});

test('J and K move a task among those of its folder, or say why not', async () => {
  const tui = (await open()).press('j J');
  expect([titles(tui), tui.selected]).toEqual([['acme', 'Limits', 'Login', 'Invoices'], '○ Login']);
  expect(tui.press('J').text).toContain('"Login" is already last in its folder');
  expect(titles(tui.press('end K'))).toEqual(['Invoices', 'acme', 'Limits', 'Login']);
  expect(tui.press('s J').text).toContain('The tree is sorted by last use');
});

test.each([
  ['t', 'planned', '2026-06-10'],
  ['!', 'priority', 'high'],
  ['w f r i enter', 'due', '2026-06-12'],
  ['+ z enter', 'tags', ['z']],
  ['x y', 'state', 'closed'],
  ['m n e w enter', 'parent', 5],
])('"%s" changes the %s of all marked tasks, and one u takes it back', async (keys, name, value) => {
  const tui = (await open()).press('j j * *');
  const before = await field(tui, name);
  expect(tui.text).toContain('2 marked');
  tui.press(keys);
  const shown = await Promise.all([2, 3, 4].map(async (id) => (await tui.box.json(`task show ${id}`))[name]));
  expect(shown).toEqual([before[1], value, value]);
  expect(tui.press('u').text).toMatch(/Undid \w+ 2 tasks/);
  expect(await field(tui, name)).toEqual(before);
});

test('a task inside a marked folder moves with it, and Esc clears the marks before the filter', async () => {
  const tui = (await open()).press('* * m').type('2026').press('enter');
  expect(await tui.box.json('task show 2')).toMatchObject({ parent: 1 });
  expect(tui.press('f').type('lo').press('enter end *').body.at(-1)).toBe('❯* ○ Login');
  expect(tui.press('escape').body).toEqual(['▾ 2026', '▾ acme', '❯ ○ Login']);
});

const HISTORY = [
  'time add 2 --from 2026-05-20T08:00Z --to 2026-05-20T16:00Z',
  'time add 2 --from 2026-06-02T08:00Z --to 2026-06-02T12:00Z',
  'time add 2 --from 2026-06-09T22:00Z --to 2026-06-10T01:00Z',
  'time add 4 --from 5:00 --to 7:00',
];

test('v goes through today, the week, the month and all time, names each, and is remembered', async () => {
  const tui = await open(...HISTORY);
  for (const [period, total] of Object.entries({ today: 1, 'this week': 3, 'this month': 7, 'all time': 15 })) {
    const again = reopened(tui.press('v'));
    expect(again.body.slice(1, 3)).toEqual([`○ Login ${total}h 00m`, '○ Limits']);
    expect(again.text).toContain(` ${period} ─`);
  }
  expect(titles(tui.press('s s'))[0]).toBe('acme');
  expect(titles(tui.press('v'))[0]).toBe('Invoices');
});

test("a folder's month includes the tasks that were closed weeks ago", async () => {
  const { box } = await open(...HISTORY, 'task close 2', '2026-06-30T09:00Z');
  compactNow(box);
  expect(new HeadlessDashboard(box).press('v v v').body[0]).toBe('❯ ▾ acme 7h 00m');
});

test('it opens on the running task, and later unfolds it without moving a cursor that is in use', async () => {
  const first = await (await open()).press('h end').todo('task bind 3');
  expect([titles(first), first.selected]).toEqual([['acme', 'Login', 'Limits', 'Invoices'], '○ Invoices']);
  expect(titles(first.press('home h end').at('09:01'))).toEqual(['acme', 'Invoices']);
  expect(reopened(first).selected).toBe('● Limits 1m');
});

test('at 40 columns a whole plan stands under its title, and estimates roll up with their overrun', async () => {
  const tui = await open(
    'task edit 2 --title "Log in with a passkey" --due fri --plan today --priority high --estimate 1h --tag auth',
    'task edit 3 --estimate 15m',
    'time add 2 --from 7:00 --to 8:30',
  );
  expect(tui.resize(40, 30).body).toEqual([
    '❯ ▾ acme 1h 30m',
    '~1h 15m for 2 tasks, 15m over',
    '○ Log in with a passkey 1h 30m',
    '!high due Fri planned today',
    '1h 30m of 1h, 30m over +auth',
    '○ Limits ~15m',
    '○ Invoices',
  ]);
});

test.each([
  ['tag:auth', ['acme', 'Login'], ''],
  ['-tag:auth due:week', ['Invoices'], ''],
  ['acme due:', ['acme', 'Login', 'Limits'], 'The filter "due:" is not understood.'],
  ['priority:hi', ['acme', 'Login', 'Limits', 'Invoices'], 'A priority is high, normal or low.'],
  ['"lim', ['acme', 'Limits'], ''],
])('the filter %s shows %j %s', async (text, expected, message) => {
  const tui = (await open('task edit 2 --tag auth', 'task edit 4 --due fri')).press('f').type(text).press('enter');
  expect(titles(tui)).toEqual(expected);
  expect(tui.text).toContain(message);
});

test('the detail has every field of the plan, each line of the note, and a link that opens', async () => {
  const { box } = await open(
    'task edit 4 --due yesterday --plan fri --priority low --estimate 2h --tag tax --link https://example.com/1',
  );
  await box.ok(['task', 'edit', '4', '--note', 'One\nTwo']);
  expect(new HeadlessDashboard(box).press('end i').body.slice(3)).toEqual([
    'Due yesterday, 1 day overdue',
    'Planned Fri',
    'Priority low',
    'Estimate 0m of 2h',
    'Tags +tax',
    'One',
    'Two',
    'https://example.com/1',
  ]);
  const styled = new HeadlessDashboard(box, { theme: { styles: 'colour', ascii: false } });
  expect(styled.press('end i').screen).toContain('\x1b]8;;https://example.com/1\x07');
});

test('after meetings with three agents idle, titles are whole and only the header counts gaps', async () => {
  const names = ['Refresh the OAuth token', 'Limit the rate by client', 'Index the product search'];
  const binds = names.map((_, index) => `task bind ${index + 1} --session s${index}`);
  const beats = names.map((_, index) => `beat --session s${index}`);
  const lines = [...names.map((name) => `task add "${name}"`), ...binds, '10:00', ...beats, '11:00', ...beats];
  const tui = await dashboardAfter(new Sandbox(), lines, { columns: 40 });
  expect(tui.body).toEqual(names.map((name, index) => expect.stringContaining(`● ${name} ${index ? '' : 'gap '}13m`)));
  expect(tui.text.match(/\d+ gaps?/g)).toEqual(['2 gaps']);
});

test('at 120 columns a title takes the room of the columns beside it, in the tree and among the items', async () => {
  const [long, longer] = ['word '.repeat(12).trim(), 'word '.repeat(20).trim()];
  const tui = await open(`task edit 2 --title "${long}"`, 'task edit 3 --type research', ...HISTORY);
  expect(tui.resize(120, 36).text).toContain(`○ ${long} 15h 00m`);
  await tui.todo(`task edit 2 --title "${longer}"`, 'item add Test --task 2');
  expect(tui.press('3').body[0]).toBe(`${longer} 0/1`);
});
