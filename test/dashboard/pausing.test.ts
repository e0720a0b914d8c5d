import { expect, test } from 'vitest';
import { dashboardAfter, type HeadlessDashboard } from '../support/headless-dashboard.ts';
import { Sandbox } from '../support/sandbox.ts';

/** The cursor is on Idle, the last task. */
const onIdle = async (...lines: string[]) =>
  (await dashboardAfter(new Sandbox(), [...lines, 'task add Idle', '09:10'])).press('end');
const states = async ({ box }: HeadlessDashboard) => (await box.json('task ls')).map(({ state }) => state);
const TWO = ['--session a task add A --bind', '--session b task add B --bind'];

test('p off the running task offers that one', async () => {
  const tui = (await onIdle('task add A --bind')).press('p');
  expect(tui.dialog).toEqual(['Pause "A"?', 'No clock is running on "Idle".', 'y pause it esc cancel']);
  expect(await states(tui)).toEqual(['running', 'idle']);
  expect(await states(tui.press('y'))).toEqual(['paused', 'idle']);
});

test.each([
  ['2', ['running', 'paused', 'idle']],
  ['P', ['paused', 'paused', 'idle']],
  ['escape', ['running', 'running', 'idle']],
])('with several running, "%s" leaves them %j', async (key, expected) => {
  expect(await states((await onIdle(...TWO)).press(`p ${key}`))).toEqual(expected);
});

test('a clock that has stopped for want of messages is offered too, and asks about them', async () => {
  const tui = (await onIdle('task add A --bind')).at('10:00').press('p y');
  expect(tui.dialog.slice(0, 2)).toEqual(['Pause "A"?', 'No messages 09:20 → 10:00, 40m']);
});

test('with no clock anywhere it says so', async () => {
  const tui = (await onIdle()).press('p');
  expect([tui.dialog, tui.text.includes('No clock is running.')]).toEqual([[], true]);
});

test('the offer is withdrawn when that clock is paused elsewhere', async () => {
  const tui = await (await onIdle('task add A --bind')).press('p').todo('task pause 1');
  expect(tui.dialog).toEqual([]);
});

test('the question about closing counts the items that were added meanwhile', async () => {
  const tui = (await dashboardAfter(new Sandbox(), ['task add A', 'item add One --task 1'])).press('x');
  expect((await tui.todo('item add Two --task 1')).dialog).toContain('It has 2 open items.');
});

test('p after P resumes all that P paused, each for whoever was on it', async () => {
  const lines = ['--session x task add A --bind', '--session y task add B --bind', 'task add C', '09:10'];
  const tui = (await dashboardAfter(new Sandbox(), lines)).press('P').at('10:00');
  expect(tui.press('end p').text).toContain('Resumed "A", "B".');
  await tui.todo('10:05', '--session x beat', '10:10', '--session y beat');
  expect((await tui.box.json('task ls')).map(({ state }) => state)).toEqual(['running', 'running', 'idle']);
  expect([await tui.box.json('gap ls'), (await tui.box.json('report today')).focusSeconds]).toEqual([[], 1200]);
});
