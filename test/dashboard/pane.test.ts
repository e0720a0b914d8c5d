import { describe, expect, test } from 'vitest';
import { MARKS } from '../../components/ui/marks.tsx';
import { fillDemo } from '../../src/features/demo/demo.ts';
import { Conversation } from '../support/client.ts';
import { dashboardAfter, HeadlessDashboard } from '../support/headless-dashboard.ts';
import { Sandbox } from '../support/sandbox.ts';

const PLAN = '--due fri --plan today --priority high --estimate 2h --tag payments';

/** At 11:10, agents a and b are on Job1 and Job2 since 11:00, and 09:20 to 11:00 is a gap. Every task has a plan. */
async function busy(jobs = 7, columns = 40) {
  const tasks = Array.from(
    { length: jobs },
    (_, index) => `task add "Job${index + 1} of some length" --parent 1 ${PLAN}`,
  );
  const lines = ['task add acme', ...tasks, '--session a task bind 2', '11:00', '--session a beat'];
  return dashboardAfter(new Sandbox(), [...lines, '--session b task bind 3', '11:10'], { columns });
}

describe('the tree', () => {
  test('has 18 rows at 40x30, under two agents and a gap', async () => {
    const tui = await busy(25);
    expect([tui.top.map((row) => row[0]), tui.body.length >= 18]).toEqual([['●', '●', '░'], true]);
  });

  test("has one row for each task at every width, and always a folder's range and total", async () => {
    const tui = await busy();
    for (const columns of [30, 40, 50, 60, 70, 80, 99, 100, 120, 200]) {
      const rows = tui
        .resize(columns, 30)
        .body.map((row) => row.split('│')[0].trim())
        .filter(Boolean);
      expect(
        rows.map((row) => /acme|Job\d/.exec(row)?.[0]),
        `${columns}`,
      ).toEqual(['acme', ...[1, 2, 3, 4, 5, 6, 7].map((n) => `Job${n}`)]);
      expect(rows[0], `${columns}`).toBe('▾ acme Jun 10 30m');
    }
  });

  test('with room has columns that line up', async () => {
    const tui = await (await busy(2, 80)).todo('item add Test --task 3', 'task edit 3 --due yesterday --estimate 90m');
    expect(tui.screen.split('\n').slice(6, 9)).toEqual([
      ' ▾ acme                                                         Jun 10      30m',
      '❯  ● Job1 of some length ░ !             due Fri     ~2h        Jun 10      25m',
      '   ● Job2 of some length !      0/1      1d late ~1h 30m        Jun 10       5m',
    ]);
  });
});

describe('the rows at the top', () => {
  /** One agent that works, one that waits and one that asks, each on its own task, and a gap. */
  async function crowd() {
    const box = new Sandbox();
    await box.ok(
      'task add Going',
      'task add Waiting',
      'task add Asking',
      'task add More',
      'task bind 1',
      '10:00',
      'task unbind',
    );
    const [going, waiting, asking] = ['a', 'b', 'c'].map((id) => new Conversation(box, 'claude', id));
    for (const [index, agent] of [going, waiting, asking].entries()) {
      await agent.runs(`task bind ${index + 1}`);
      await agent.prompt();
    }
    await waiting.at('10:02').stop();
    await asking.at('10:04').send('PermissionRequest');
    return new HeadlessDashboard(box.at('10:06'), { columns: 40 });
  }

  test('are the same in every tab, the most urgent first', async () => {
    const tui = await crowd();
    for (const tab of '1234')
      expect(tui.press(tab).top).toEqual([
        '◆ Asking asks 2m',
        '◐ Waiting waits 4m',
        '● Going 22m',
        '░ 09:20–10:00 away 40m g',
      ]);
  });

  test('are never more than four, which keep the gap and the task at work, and Today has the rest', async () => {
    const tui = await (await crowd()).todo('--session d task bind 4');
    expect(tui.top.map((row) => row.split(' ')[1])).toEqual(['Asking', 'Waiting', 'More', '09:20–10:00']);
    expect([tui.text.includes('+1 in Today'), tui.press('2').body.join()]).toEqual([
      true,
      expect.stringContaining('Going'),
    ]);
    expect(tui.resize(40, 14).top).toHaveLength(2);
  });

  test("take the cursor from the list's first row, and give it back", async () => {
    const tui = (await crowd()).press('home');
    const marks = ['k', 'k', 'k', 'k', 'k', 'j', 'escape', 'k j'].map(
      (keys) => tui.press(keys).selected?.split(' ')[1],
    );
    expect(marks).toEqual(['09:20–10:00', 'Going', 'Waiting', 'Asking', 'Asking', 'Waiting', 'Going', 'Going']);
    expect(tui.screen.match(/❯/g)).toHaveLength(1);
  });

  test("are what p means, while the list's own keys do nothing", async () => {
    const tui = (await crowd()).click('Waiting');
    const files = tui.box.files();
    expect([tui.press('x').facts, tui.box.files()]).toEqual(['That key needs the cursor in the list.', files]);
    expect(tui.press('p').text).toContain('Paused "Waiting"');
  });
});

describe.each(['1', '2', '3', '4'])('from tab %s, not counting typed text', (tab) => {
  const open = async () => (await busy()).press(tab);

  test('a gap takes 2 keys', async () => {
    expect(await (await open()).press('g c').box.json('gap ls')).toEqual([]);
  });

  test('a switch to the fifth latest task takes 3, and 4 if it must ask for whom', async () => {
    const binds = [2, 3, 4, 5, 6].flatMap((id) => [`11:1${id}`, `task bind ${id}`]);
    const tui = await (await open()).todo(
      '--session a task unbind',
      '--session b task unbind',
      ...binds,
      '11:40',
      'beat',
    );
    expect(tui.press('/ 5 enter').text).toContain('On "Job1 of some length"');
    await tui.todo('--session a task bind 7', '--session b task bind 8');
    expect(tui.press('/ 5 enter 1').text).toMatch(/On "Job\d/);
  });

  test('an hour is fixed in 4, with Tab for another day', async () => {
    const tui = (await open()).press('=').type('job5').press('enter').type('2').press('tab').type('mon').press('enter');
    expect(tui.text).toContain('"Job5 of some length" has 2h 00m on Mon Jun 8');
  });

  test("another agent's wrong task, as of earlier, takes 4", async () => {
    const tui = (await open()).press('@ 3').type('job6').press('enter').type('11:02').press('enter');
    expect(tui.text).toContain('b was on "Job6 of some length" since 11:02.');
  });
});

test('the first page of help fits 40x30 in every view, with a row for each key', () => {
  const box = new Sandbox().at('15:00');
  fillDemo(box.context());
  const tui = new HeadlessDashboard(box, { columns: 40 });
  const seen = ['1', 'i', '2', 'S', '3', 'enter', '3 v', '4', 'enter', '4 end enter'].map((keys) => {
    const { body } = tui.press(`${keys} ?`);
    const rows = tui.screen.split('\n').filter((row) => /^ {3,}\S/.test(row));
    expect([body.at(-1), rows], keys).toEqual(['q quit', []]);
    return tui.press('escape').dash.ui.view.name;
  });
  expect(seen.toSorted()).toEqual(tui.dash.ui.views.map(({ name }) => name).sort());
});

test('no two marks look the same', () => {
  const texts = Object.values(MARKS).map(({ text }) => text);
  expect(texts).toEqual([...new Set(texts)]);
});
