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
  // The second key clears the notice that covers the facts.
  expect(['t', 't', '!', '!', '!'].map((key) => [tui.press(`${key} end`).selected, tui.facts])).toEqual([
    ['○ Invoices', 'planned today'],
    ['○ Invoices', ''],
    ['○ Invoices !', '!high'],
    ['○ Invoices', '!low'],
    ['○ Invoices', ''],
  ]);
});

test('w shows the date that it understood, refuses a bad one, and clears with "none"', async () => {
  const tui = (await open()).press('end w').type('fri');
  expect(tui.dialog.join(' ')).toContain('due Fri Jun 12');
  expect(tui.press('tab').type('soon').press('enter').dialog.join(' ')).toContain('"soon" is not a date');
  expect(tui.press('ctrl-u tab').type('90m').press('enter end').facts).toBe('due Fri · ~1h 30m');
  expect(tui.press('w ctrl-u').type('none').press('enter end').facts).toBe('~1h 30m');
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
  expect(tui.press('f').type('lo').press('enter end *').body.at(-1)).toBe('❯ ○ Login *');
  expect(tui.press('escape').body).toEqual(['▾ 2026 0m', '▾ acme 0m', '❯ ○ Login']);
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
  expect(new HeadlessDashboard(box).press('v v v').body[0]).toBe('❯▾ acme May 20–Jun 10 7h 00m');
});

test('it opens on the running task, and later unfolds it without moving a cursor that is in use', async () => {
  const first = await (await open()).press('h end').todo('task bind 3');
  expect([titles(first), first.selected]).toEqual([['acme', 'Login', 'Limits', 'Invoices'], '○ Invoices']);
  expect(titles(first.press('home h end').at('09:01'))).toEqual(['acme', 'Invoices']);
  expect(reopened(first).selected).toBe('● Limits 1m');
});

test('at 40 columns the plan is in the two rows under the tree, and estimates roll up with their overrun', async () => {
  const tui = await open(
    'task edit 2 --title "Log in with a passkey" --due fri --plan today --priority high --estimate 1h --tag auth',
    'task edit 3 --estimate 15m',
    'time add 2 --from 7:00 --to 8:30',
  );
  expect(tui.resize(40, 30).body).toEqual([
    '❯▾ acme Jun 10 1h 30m',
    '○ Log in with a passkey ! 1h 30m',
    '○ Limits',
    '○ Invoices',
  ]);
  expect([tui.facts, tui.press('j').facts, tui.press('j').facts]).toEqual([
    '~1h 15m for 2 tasks, 15m over / 2 open tasks',
    'Jun 10 · due Fri · ~1h, 30m over / planned today · !high · +auth',
    '~15m',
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
    'Estimate 0m of 2h',
    'Planned Fri',
    'Priority low',
    'Tags +tax',
    'One',
    'Two',
    'https://example.com/1',
  ]);
  const styled = new HeadlessDashboard(box, { theme: { styles: 'colour', ascii: false } });
  expect(styled.press('end i').screen).toContain('\x1b]8;;https://example.com/1\x07');
});

test('after meetings with three agents idle, titles are whole and one row at the top counts the gaps', async () => {
  const names = ['Refresh the OAuth token', 'Limit the rate by client', 'Index the product search'];
  const binds = names.map((_, index) => `task bind ${index + 1} --session s${index}`);
  const beats = names.map((_, index) => `beat --session s${index}`);
  const lines = [...names.map((name) => `task add "${name}"`), ...binds, '10:00', ...beats, '11:00', ...beats];
  const tui = await dashboardAfter(new Sandbox(), lines, { columns: 40 });
  expect(tui.body).toEqual(names.map((name, index) => expect.stringContaining(`● ${name} ${index ? '' : '░ '}13m`)));
  expect(tui.top.filter((row) => row.startsWith('░'))).toEqual(['░ 10:20–11:00 away +1 40m g']);
});

test('a long title takes the room of columns, and where it is still cut, the rest is beside or under the tree', async () => {
  const title = 'Rewrite the checkout flow for returning customers';
  const tui = await open(`task edit 2 --title "${title}"`, 'task edit 3 --due fri --estimate 2h', ...HISTORY);
  expect(tui.resize(90, 24).press('j').selected).toBe(`○ ${title} May 20–Jun 10 15h 00m`);
  expect(tui.resize(120, 36).side).toContain(title);
  expect([tui.resize(40, 30).selected, tui.facts]).toEqual([
    '○ Rewrite the checkout flow… 15h 00m',
    '…for returning customers / May 20–Jun 10',
  ]);
});

test('a task shows that it repeats and what it needs, and "next week" follows the first day of the week', async () => {
  const lines = ['config set week-start sunday', 'task add Design', 'task add Build --needs 1'];
  const tui = await dashboardAfter(new Sandbox(), lines, { columns: 40 });
  expect(tui.press('j').facts).toContain('needs Design');
  expect(tui.press('a').type('Backups every:week due:next week').text).toContain('every week');
  expect(tui.press('enter').selected).toContain('Backups ↻');
  expect(tui.box.head().tasks[2].due).toBe('2026-06-14');
});
