import { expect, test } from 'vitest';
import { dashboardAfter } from '../support/headless-dashboard.ts';
import { Sandbox } from '../support/sandbox.ts';

const TASKS = ['task add Meetings --tag billing', 'task add Globex', 'task add Search --parent 2'];
const open = (...lines: (string | string[])[]) => dashboardAfter(new Sandbox(), [...TASKS, ...lines]);

test('the add form shows what it understood, and adds it as one step', async () => {
  const tui = (await open()).press('a').paste('Fix login +auth !high ~2h due:fri');
  expect(tui.text).toContain('tag auth · high priority · estimate 2h · due Fri');
  expect(await tui.press('enter').box.json('task show 4')).toMatchObject({
    title: 'Fix login',
    tags: ['auth'],
    priority: 'high',
    estimateSeconds: 7200,
    due: '2026-06-12',
  });
  expect(await tui.press('u').box.json('task ls')).toHaveLength(3);
});

test('a preset plan is shown, and the title outranks it', async () => {
  const tui = await open();
  tui.press('2 a');
  expect(tui.text).toContain('planned for today');
  tui.paste('Call plan:tomorrow').press('enter');
  expect(await tui.box.json('task show 4')).toMatchObject({ title: 'Call', planned: '2026-06-11' });
});

test('Tab completes a tag in the title, and a folder', async () => {
  const tui = (await open()).press('a').type('Send +bi').press('tab tab tab').type('glo').press('tab enter');
  expect(await tui.box.json('task show 4')).toMatchObject({ title: 'Send', tags: ['billing'], parent: 2 });
});

test.each([
  ['Glo', 'enter', ['Meetings', 'Globex', 'Search', 'New']],
  ['Golbex', 'enter', ['Meetings', 'Globex', 'Search', 'New']],
  ['Glo', 'down enter', ['Meetings', 'Globex', 'Search', 'Glo', 'New']],
])('the folder "%s" offers the near one first; then "%s"', async (typed, keys, titles) => {
  const tui = (await open()).press('a').paste('New').press('shift-tab').paste(typed).press('enter');
  expect(tui.selected ?? '').toBe('▾ Globex');
  expect((await tui.press(keys).box.json('task ls')).map(({ title }) => title)).toEqual(titles);
});

test('a slip in the switcher finds the task, and creating is the next choice', async () => {
  const tui = (await open()).press('/').type('meetigns');
  expect(tui.dialog.slice(2)).toEqual(['❯1 ○ Meetings', '+ new "meetigns"']);
  expect(tui.press('enter').text).toContain('On "Meetings"');
});

test('the edit form changes and clears the plan, and keeps a tag that was given meanwhile', async () => {
  const tui = (await open('task edit 1 --priority low')).press('e tab tab tab tab').paste('tomorrow');
  tui.press('tab').paste('today').press('tab ctrl-u tab').paste('90m').press('tab tab ctrl-u').paste('a, b');
  await tui.todo('task edit 1 --tag other');
  const task = await tui.press('enter').box.json('task show 1');
  expect(task).toMatchObject({ due: '2026-06-11', planned: '2026-06-10', estimateSeconds: 5400 });
  expect([task.priority, task.tags]).toEqual(['normal', ['other', 'a', 'b']]);
});

test('a date that is none is refused in the form, and nothing is written', async () => {
  const tui = (await open()).press('e').type('!').press('tab tab tab tab').paste('soon');
  const files = tui.box.files();
  expect(tui.press('enter').dialog.join(' ')).toContain('"soon" is not a date');
  expect(tui.box.files()).toEqual(files);
});

test('a note shows all its lines, and keeps them through an edit', async () => {
  const tui = (await open(['task', 'edit', '1', '--note', 'one\ntwo'])).press('e');
  expect(tui.dialog.slice(3, 5)).toEqual(['Note one', 'two']);
  tui.press('tab tab ctrl-n').paste('three\r\nfour').press('up up home ctrl-k').type('2').press('enter');
  expect((await tui.box.json('task show 1')).note).toBe('one\n2\nthree\nfour');
});

test.each(['a', 'e', 'e shift-tab', 'e tab tab', 'a enter', '/', ':', 'm', 'd', 'H', 'p'])(
  'at 24x7, the dialog after "%s" shows its keys',
  async (keys) => {
    const tui = (await open('task bind 1', '13:00')).resize(24, 7).press(keys);
    expect(tui.screen).toMatch(/╭.*\besc\b.*╯$/s);
    if (keys === 'p') for (const key of 'cdtsml') expect(tui.screen).toContain(` ${key} `);
  },
);

test('a long line of a note wraps, and is edited where the cursor shows', async () => {
  const note = 'Tokens expire in the middle of a request when the clock is skewed';
  const tui = (await dashboardAfter(new Sandbox(), ['task add Login'], { columns: 40 })).press('n').type(note);
  expect(tui.text).toContain(note);
  expect(tui.press('left left').type('X').text).toContain('skewXed');
  expect(tui.press('enter').dash.model.state.task(1).note).toBe(note.replace('skewed', 'skewXed'));
});
