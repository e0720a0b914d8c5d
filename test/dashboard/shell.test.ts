import { describe, expect, test } from 'vitest';
import { targetOf } from '../../src/dashboard/state/cursor.ts';
import { Conversation } from '../support/client.ts';
import { dashboardAfter, HeadlessDashboard } from '../support/headless-dashboard.ts';
import { Project } from '../support/project.ts';
import { Sandbox } from '../support/sandbox.ts';

const TASKS = ['task add Login', 'task add Limits', 'task add Search'];
const open = (...lines: string[]) => dashboardAfter(new Sandbox(), [...TASKS, ...lines], { columns: 40 });

describe(':', () => {
  test('shows the key of an action, and runs it', async () => {
    const tui = (await open()).press(':').type('close or');
    expect(tui.selected).toMatch(/^x close or reopen/);
    expect(tui.press('enter').text).toContain('Closed "Login"');
  });

  test('says why an action is unavailable, before Enter and after it', async () => {
    const tui = (await open()).press(':').type('redo');
    expect(tui.dialog).toContain('There is nothing to redo.');
    expect([tui.press('enter').dialog, tui.text]).toEqual([[], expect.stringContaining('There is nothing to redo.')]);
  });

  test("goes to another view for that view's action, and Esc does not bring the list back", async () => {
    const tui = (await open()).press(':').type('csv').press('enter');
    expect([tui.dash.ui.view.name, tui.dash.ui.dialogs.length]).toEqual(['report', 1]);
    expect(tui.press('escape').dialog).toEqual([]);
  });

  test.each([
    ['delete', /^d remove/],
    ['qiut', /^q quit/],
    ['hours', /^3 go to Hours/],
    ['report', /report on/],
    ['timeline', /day's lanes/],
    ['rate', /^e edit the client's terms/],
    ['done', /^x close/],
    ['forgot', /^@ switch or pause/],
  ])('finds "%s"', async (typed, row) => {
    expect((await open()).press(':').type(typed).selected).toMatch(row);
  });
});

test('at 40 columns all four tabs are on one row in every tab, and Tab goes round them', async () => {
  const tui = await open('terms set 1 --rate 95');
  expect(
    ['tab', 'tab', 'tab', 'tab', 'shift-tab'].map((key) => [tui.press(key).lines[0], tui.hints.slice(-6)]),
  ).toEqual([
    ['Tasks [Today] Hours Money 0m', '? help'],
    ['Tasks Today [Hours] Money 0m', '? help'],
    ['Tasks Today Hours [Money] 0m', '? help'],
    ['[Tasks] Today Hours Money 0m', '? help'],
    ['Tasks Today Hours [Money] 0m', '? help'],
  ]);
});

test('the dashboard opens on the view that is set, and Esc returns there', async () => {
  expect((await open()).dash.ui.view.name).toBe('tasks');
  const tui = await open('config set start-view today');
  expect([tui.dash.ui.view.name, tui.press('3 escape').dash.ui.view.name]).toEqual(['today', 'today']);
});

test('a side pane has room in its footer for the keys that a day starts with', async () => {
  expect((await open()).hints).toBe('⏎ start p pause / find a add ? help');
});

test('the help explains the marks and the day strip', async () => {
  const { text } = (await open()).resize(40, 120).press('? ?');
  expect(text).toContain('● you or an agent work on it');
  expect(text).toContain('▄▄▄ after the last message');
});

describe('the mouse', () => {
  test('selects a task, turns the wheel and picks a view, and writes nothing', async () => {
    const tui = await open();
    const files = tui.box.files();
    expect(tui.click('Search').selected).toContain('Search');
    expect(tui.press('wheel-up').selected).toContain('Limits');
    expect(tui.click('Hours').dash.ui.view.name).toBe('hours');
    expect(tui.box.files()).toEqual(files);
  });

  test('selects an entry of several rows by any of them, in a list that has scrolled', async () => {
    const items = Array.from({ length: 30 }, (_, index) => `Step${index + 1}.`).join(' ');
    const tui = (await open(`item add ${items} --task 1`, `item add "Last ${'word '.repeat(9)}ending" --task 1`)).press(
      'i end',
    );
    expect(tui.click('Step27.').selected).toContain('Step27.');
    expect(tui.click('ending').selected).toContain('Last');
  });

  test('selects in Today, and a lane or a period in a day', async () => {
    const tui = await open('time add 1 --from 6:00 --to 6:30', 'time add 2 --from 7:00 --to 8:00');
    expect(tui.press('2').click('Search').selected).toContain('Search');
    const selected = () => targetOf(tui.dash.ui)?.task.title;
    tui.press('3 enter end').click('Login');
    expect(selected()).toBe('Login');
    tui.resize(120, 36).click('07:00–08:00');
    expect(selected()).toBe('Limits');
  });

  test('selects an option, and leaves alone the view behind a dialog', async () => {
    const tui = (await open()).press('/');
    expect(tui.click('Limits').dash.ui.dialogs).toHaveLength(1);
    expect(tui.press('escape').selected).toContain('Login');
    expect(tui.press(':').click('close or reopen').selected).toMatch(/^x /);
  });
});

describe('a notification', () => {
  async function working() {
    const box = new Project();
    const agent = new Conversation(box, 'claude', 's1');
    await agent.start();
    await agent.runs('task add Login --bind');
    await agent.prompt();
    return { box, agent, ask: () => agent.send('PermissionRequest') };
  }

  test('comes once for each wait', async () => {
    const { box, agent, ask } = await working();
    const tui = new HeadlessDashboard(box);
    await ask();
    await tui.todo();
    await tui.todo('task edit 1 --title Signup');
    expect(tui.at('09:10').notified).toEqual(['claude home asks permission']);
    await agent.prompt();
    await tui.todo();
    await ask();
    expect((await tui.todo()).notified).toHaveLength(2);
  });

  test('names a task in which all that is left is blocked', async () => {
    const { box, agent } = await working();
    const tui = new HeadlessDashboard(box);
    await agent.runs('item add Deploy', 'item block 1 --reason "Needs a key"');
    await agent.send('Stop');
    expect((await tui.todo()).notified).toEqual([expect.stringContaining('"Login" waits for you')]);
  });

  test('does not come for a wait that was there at the start', async () => {
    const { box, ask } = await working();
    await ask();
    expect((await new HeadlessDashboard(box).todo('task add Other')).notified).toEqual([]);
  });

  test('does not come when it is turned off', async () => {
    const { box, ask } = await working();
    const tui = await new HeadlessDashboard(box).todo('config set notify off');
    await ask();
    expect((await tui.todo()).notified).toEqual([]);
  });
});

test('the end of a turn rings once, and the opening of a conversation does not', async () => {
  const box = new Project();
  const tui = new HeadlessDashboard(box);
  const agent = new Conversation(box, 'claude', 's1');
  await agent.start();
  await tui.todo('--session s1 task add Login --bind');
  await agent.prompt();
  expect((await tui.todo()).notified).toEqual([]);
  await agent.send('Stop');
  await tui.todo();
  expect((await tui.todo('task add Other')).notified).toEqual(['claude home waits for you']);
  expect(tui.press('2').body.slice(0, 2)).toEqual(['─ needs you', '❯◐ Login claude waits 0m']);
});

test.each(['1', '2', '3', '4', '3 enter', '3 v', 'i'])(
  'after "%s", S shows the stand-up and Esc comes back',
  async (key) => {
    const tui = (await open()).press(key);
    const { screen } = tui;
    expect([tui.press('S').dash.ui.view.name, tui.copied.length]).toEqual(['stand-up', 1]);
    expect(tui.press('escape').screen).toBe(screen);
  },
);

test('the stand-up does not lose the way back from a detail, even one whose task has gone', async () => {
  const tui = await open();
  expect(tui.press('2 i S escape escape').dash.ui.view.name).toBe('today');
  await tui.press('1 i S').todo('task rm 1');
  expect(tui.press('escape').dash.ui.view.name).toBe('tasks');
});

test.each(['1', '2', '3', '3 enter', '3 v', '4'])('after %s, no two actions of : read the same', async (key) => {
  const [picker] = (await open()).press(`${key} :`).dash.ui.dialogs;
  if (picker.kind !== 'picker') throw new Error('The list of actions did not open.');
  const rows = Array.from({ length: picker.options.count }, (_, index) => picker.options.rowAt(index));
  const names = rows.map(({ label, folders }) => `${label} ${folders}`);
  expect(names).toEqual([...new Set(names)]);
});

test(': runs either way of a two-way key', async () => {
  const tui = (await open()).press('j :').type('task up').press('enter');
  expect(tui.body).toEqual(['❯○ Limits', '○ Login', '○ Search']);
});

test.each(['1', '2', '/'])('after "%s", clicks leave a long list where it is, until a key moves it', async (key) => {
  const lines = Array.from({ length: 60 }, (_, index) => `task add Job${index + 1}. --plan today`);
  const tui = (await dashboardAfter(new Sandbox(), lines, { columns: 40 })).press(`${key}${' down'.repeat(30)}`);
  const shown = () => (key === '/' ? tui.dialog : tui.body).join().match(/Job\d+\./g) ?? [];
  const before = shown();
  for (const title of [before[1], before[before.length - 2]]) {
    expect(tui.click(title).selected).toContain(title);
    expect(shown()).toEqual(before);
  }
  tui.press('down');
  expect(shown()).not.toEqual(before);
});

test('while tasks are marked, the footer has the keys that act on them', async () => {
  const tui = (await open()).press('* *');
  expect(tui.resize(70, 30).hints).toMatch(/m move x close t today \+ tag esc unmark/);
  expect(tui.press('escape').hints).toContain('⏎ start');
});

test('n writes a note of several lines, and : finds it', async () => {
  const tui = (await open()).press('n').type('one').press('ctrl-n').type('two').press('enter');
  expect(tui.dash.model.state.task(1).note).toBe('one\ntwo');
  expect(tui.press(':').type('note').selected).toMatch(/^n /);
});

test('the add form says that a date was not understood, once it has been typed', async () => {
  const tui = (await open()).press('a').type('Guide due:soon');
  expect(tui.text).not.toContain('no date');
  expect(tui.type(' please').text).toContain('"soon" is no date');
});

test('removing a task that has no time says so', async () => {
  expect((await open()).press('d').dialog).toContain('It has no time.');
});

test("a task's detail names its periods as a day's lanes do", async () => {
  expect((await open('time add 1 --from 6:00 --to 6:30')).press('i').text).toContain('06:00–06:30 added by hand');
});

test.each([20, 21, 22])(
  'at %i rows a list that has scrolled does not start in the middle of an entry',
  async (rows) => {
    const texts = Array.from({ length: 20 }, (_, index) => `"Job${index} has a text that is too long for one row"`);
    const tui = (await open(`item add ${texts.join(' ')} --task 1`)).resize(40, rows).press('i end');
    expect([tui.body[0], tui.selected]).toEqual([expect.stringContaining('Job'), expect.stringContaining('Job19')]);
  },
);

test('the add form takes a date with a space in it', async () => {
  const tui = (await open()).press('a').type('Gifts due:dec 24 for all').press('enter');
  expect(tui.dash.model.state.tasks().at(-1)).toMatchObject({ title: 'Gifts for all', due: '2026-12-24' });
});
