import { expect, test } from 'vitest';
import { fillDemo } from '../../src/features/demo/demo.ts';
import { dashboardAfter, HeadlessDashboard } from '../support/headless-dashboard.ts';
import { Sandbox } from '../support/sandbox.ts';

// It is Wednesday, June 10.
const PLAN = [
  '04:00',
  'task add Login --plan today --estimate 1h',
  'task add Invoice --due yesterday',
  'task add Search --plan today --estimate 2h',
  'task add Docs --due fri',
  'task add Spare',
  '09:00',
  'time add 1 --from 5:00 --to 6:30',
  'time add 3 --from 7:00 --to 7:30',
];

const open = async (...more: string[]) =>
  (await dashboardAfter(new Sandbox(), [...PLAN, ...more], { columns: 40 })).press('2');
const titles = (tui: HeadlessDashboard) => tui.body.flatMap((row) => /[○●✓] (\w+)/.exec(row)?.[1] ?? []);

function demo(columns: number, rows = 60) {
  const box = new Sandbox().at('15:00');
  fillDemo(box.context());
  return new HeadlessDashboard(box, { columns, rows }).press('2');
}

test('Today has what is planned and due, how much of it is left, and what is next', async () => {
  const tui = await open();
  // Login's overrun does not reduce what is left of Search.
  expect(tui.body).toEqual([
    '─ planned 1h 30m left',
    '❯○ Invoice 1d late',
    '○ Login 1h 30m',
    '○ Search 30m',
    '─ next',
    '○ Docs due Fri',
    '○ Spare',
  ]);
  expect([tui.lines[0], tui.press('j').facts]).toEqual(['Tasks [Today] Hours 2h 00m', '~1h, 30m over · planned today']);
});

test('time that two tasks share counts once', async () => {
  const tui = await open('time add 3 --from 5:00 --to 6:00');
  expect([tui.lines[0], tui.body[0]]).toEqual(['Tasks [Today] Hours 2h 00m', '─ planned 1h left']);
});

test('a planned folder and a planned task in it count once', async () => {
  const lines = ['task add Site --plan today --estimate 5h', 'task add Menu --parent 1 --plan today --estimate 1h'];
  expect((await dashboardAfter(new Sandbox(), lines)).press('2').body[0]).toBe('─ planned 5h left');
});

test('Enter starts a task, and one that was not planned moves to what was also worked on', async () => {
  const tui = (await open()).press('end enter').at('09:05');
  expect(tui.body.slice(4, 7)).toEqual(['─ also worked on', '❯● Spare 5m', '─ next']);
});

test('a closed task counts as done, and the cursor stays for the next one', async () => {
  const tui = (await open()).press('x');
  expect([tui.body[0], ...tui.body.slice(-2)]).toEqual(['─ planned 1/3 done · 1h 30m left', '─ done', '✓ Invoice']);
  expect(tui.selected).toContain('Login');
});

test('a task that is added here is planned for today, and selected', async () => {
  const tui = (await open()).press('a').type('Call Kim ~20m').press('enter');
  expect(tui.selected).toBe('○ Call Kim');
  expect(await tui.box.json('task show 6')).toMatchObject({ title: 'Call Kim', planned: '2026-06-10' });
});

test('with nothing planned it says how to plan, and after midnight it has the new day', async () => {
  expect(new HeadlessDashboard(new Sandbox()).press('2').body.slice(0, 2)).toEqual([
    'Nothing is planned or due.',
    'a add a task for today',
  ]);
  const tui = (await dashboardAfter(new Sandbox(), ['task add Docs --plan tomorrow'])).press('2');
  expect(tui.body[0]).toBe('Nothing is planned or due.');
  expect(tui.at('2026-06-11T00:01Z').body).toEqual(['─ planned', '❯○ Docs']);
});

test('J and K order tasks that tie, as `task next` then does', async () => {
  const tui = (await open()).press('j J');
  expect([titles(tui).slice(0, 3), tui.selected]).toEqual([
    ['Invoice', 'Search', 'Login'],
    expect.stringContaining('Login'),
  ]);
  expect((await tui.box.json('task next')).map(({ title }) => title)).toEqual(titles(tui));
  expect(titles(tui.press('K')).slice(1, 3)).toEqual(['Login', 'Search']);
});

test.each([
  ['K', '"Invoice" is already first.'],
  ['j K', '"Invoice" stays above: it is overdue.'],
  ['j ! J', '"Login" stays above: its priority is higher.'],
  ['end K', '"Docs" stays above: it is due sooner.'],
  ['end enter K', 'Only what is planned or next has an order'],
])('"%s" moves nothing, and says: %s', async (keys, reason) => {
  const tui = (await open()).press(keys);
  expect(tui.text).toContain(reason);
  expect(titles(tui).slice(0, 3)).toEqual(['Invoice', 'Login', 'Search']);
});

test('waiting agents, gaps, late invoices and blocked items need you, and Enter goes to each', () => {
  const tui = demo(60);
  const goTo = (text: string) => {
    for (let step = 0; step < 20 && !tui.selected?.includes(text); step++) tui.press('j');
    return tui.press('enter');
  };
  // The demo's agents are in no tmux pane, so Enter leads to the task.
  expect(goTo('codex').body[0]).toBe('Slow search');
  tui.press('escape');
  expect(goTo('away').dialog[0]).toContain('Rate limits');
  tui.press('escape');
  expect(goTo('days late').body[0]).toContain('2026-001 globex');
  tui.press('escape');
  expect(goTo('Try a live payment').body[0]).toBe('Checkout');
  expect(tui.selected).toBe('■ Try a live payment');
  expect(tui.press('escape').selected).toBe('■ Try a live payment blocked');
});

test('on a row that is no task, the keys for tasks touch none', async () => {
  const tui = (await open('item add Key --task 5', 'item block i1 --reason Kim')).press('home');
  const files = tui.box.files();
  expect(tui.selected).toContain('blocked');
  expect(tui.press('t ! x * J').box.files()).toEqual(files);
});

test('the demo shows every part of a plan, uncut at 40 columns', () => {
  const tui = demo(40);
  const text = Array.from({ length: 20 }, () => tui.press('j').text).join(' ');
  for (const part of ['1d late', 'due today', '!high', '+launch', '~45m', 'm over', '─ done'])
    expect(text).toContain(part);
});

test('S shows the stand-up, copies the same Markdown as the command, scrolls, and leads back', async () => {
  const tui = demo(40, 20).press('S');
  const { out } = await tui.box.todo('standup');
  expect(tui.copied).toEqual([out]);
  expect(tui.body.slice(0, 2)).toEqual(['Stand-up since Tue Jun 9', 'Finished']);
  expect(tui.press('end').body.join(' ')).toContain(out.trimEnd().split('\n').at(-1));
  expect(tui.press('escape').body[0]).toContain('needs you');
  expect(tui.press('1 S').body[0]).toContain('Stand-up');
  expect(tui.press('escape').dash.ui.view.name).toBe('tasks');
});

test('left open for 13 hours, nothing needs you that would not at a fresh start', async () => {
  const lines = ['task add Login --bind --session s1', 'item add Key --task 1', 'item block i1 --reason Kim'];
  const tui = await dashboardAfter(new Sandbox(), lines);
  expect(tui.top).toEqual(['◐ Login waits 0m']);
  expect(tui.press('2').at('22:00').press('home').text).toBe(new HeadlessDashboard(tui.box).press('2').text);
  expect(tui.text).not.toMatch(/waits/);
});

test.each([40, 80, 120, 160])(
  'at %i columns a task with a long title and plan still names its client',
  async (columns) => {
    const lines = [
      'task add Globex',
      'task add "Rewrite the checkout flow for returning customers" --parent 1 --due fri --priority high --tag payments',
    ];
    const { lines: rows } = (await dashboardAfter(new Sandbox(), lines, { columns })).press('2');
    expect(rows.join(' ')).toContain('Globex');
  },
);
