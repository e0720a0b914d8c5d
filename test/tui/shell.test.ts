import { describe, expect, test } from 'vitest';
import { targetOf } from '../../src/tui/selectors/cursor.ts';
import { tabsOf } from '../../src/tui/view.ts';
import { VIEWS } from '../../src/tui/views/index.ts';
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
    expect([tui.dash.ui.view.name, tui.dash.ui.modes.length]).toEqual(['report', 1]);
    expect(tui.press('escape').dialog).toEqual([]);
  });

  test.each([
    ['delete', /^d remove/],
    ['qiut', /^q quit/],
    ['report', /^4 go to report/],
  ])('finds "%s"', async (typed, row) => {
    expect((await open()).press(':').type(typed).selected).toMatch(row);
  });
});

test('at 40 columns every view is named in every view, beside the way to all the keys', async () => {
  const tui = await open('terms set 1 --rate 95');
  const tabs = tabsOf(VIEWS).map(({ name }, index) => `${index + 1} ${name}`);
  for (const tab of tabs) {
    const { text } = tui.press(tab[0]);
    expect([...tabs, ': actions ? help'].filter((each) => !text.includes(each))).toEqual([]);
  }
});

test('the dashboard opens on the view that is set, and Esc returns there', async () => {
  expect((await open()).dash.ui.view.name).toBe('tasks');
  const tui = await open('config set start-view today');
  expect([tui.dash.ui.view.name, tui.press('4 escape').dash.ui.view.name]).toEqual(['today', 'today']);
});

test('a side pane has room in its footer for the keys that a day starts with', async () => {
  expect((await open()).lines.slice(-2).join(' ')).toMatch(/⏎ start.* a add/);
});

test('the help explains the marks and the day strip', async () => {
  const { text } = (await open()).resize(40, 120).press('?');
  expect(text).toContain('● its clock is running');
  expect(text).toContain('▄▄▄ after the last message');
});

describe('the mouse', () => {
  test('selects a task, turns the wheel and picks a view, and writes nothing', async () => {
    const tui = await open();
    const files = tui.box.files();
    expect(tui.click('Search').selected).toContain('Search');
    expect(tui.press('wheel-up').selected).toContain('Limits');
    expect(tui.click('4 report').dash.ui.view.name).toBe('report');
    expect(tui.box.files()).toEqual(files);
  });

  test('selects an entry of several rows by any of them, in a list that has scrolled', async () => {
    const items = Array.from({ length: 30 }, (_, index) => `Step${index + 1}.`).join(' ');
    const tui = (await open(`item add ${items} --task 1`, `item add "Last ${'word '.repeat(9)}ending" --task 2`)).press(
      '3 end',
    );
    expect(tui.click('Step27.').selected).toContain('Step27.');
    expect(tui.click('Limits').selected).toContain('Step27.');
    expect(tui.click('ending').selected).toContain('Last');
  });

  test('selects in Today, and a lane or a period in the timeline', async () => {
    const tui = await open('time add 1 --from 6:00 --to 6:30', 'time add 2 --from 7:00 --to 8:00');
    expect(tui.press('6').click('Search').selected).toContain('Search');
    const selected = () => targetOf(tui.dash.ui)?.task.title;
    tui.press('2').click('Login');
    expect(selected()).toBe('Login');
    tui.resize(120, 36).click('07:00–08:00');
    expect(selected()).toBe('Limits');
  });

  test('selects an option, and leaves alone the view behind a dialog', async () => {
    const tui = (await open()).press('/');
    expect(tui.click('Limits').dash.ui.modes).toHaveLength(1);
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
