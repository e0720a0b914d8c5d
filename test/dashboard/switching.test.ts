import { expect, test } from 'vitest';
import { dashboardAfter, HeadlessDashboard } from '../support/headless-dashboard.ts';
import { Sandbox } from '../support/sandbox.ts';

const TASKS = ['task add Login', 'task add Checkout', 'task add Search'];
const TWO_AGENTS = [...TASKS, '--session a task bind 1', '09:05', '--session b task bind 2', '09:10'];

const bindings = (box: Sandbox) => Object.fromEntries(box.head().sessions.map(({ id, task }) => [id, task]));

test('Enter starts the selected task, and its clock grows with the ticks', async () => {
  const tui = (await dashboardAfter(new Sandbox(), TASKS)).press('j enter').at('09:06');
  expect([tui.lines[0], ...tui.top]).toEqual(['[Tasks] Today Hours 6m', '● Checkout 6m']);
  expect(tui.press('j k').facts).toBe('Jun 10 / stops in 14m');
  expect(tui.body).toEqual(['○ Login', '❯● Checkout 6m', '○ Search']);
});

test('with one agent, a switch rebinds it without asking, so its next beats go to the new task', async () => {
  const box = new Sandbox();
  const tui = (await dashboardAfter(box, [...TASKS, '--session a task bind 1', '09:10'])).press('j enter');
  expect(tui.text).toContain('a is on "Checkout".');
  await tui.at('09:25').todo('--session a beat');
  expect(tui.at('09:40').body).toEqual(['○ Login 10m', '❯● Checkout 30m', '○ Search']);
});

test('with two live sessions, a switch asks which by one digit, with "me" first', async () => {
  const box = new Sandbox();
  const tui = (await dashboardAfter(box, TWO_AGENTS)).press('end enter');
  expect(tui.dialog).toEqual(['Who works on "Search"?', '1 me', '2 a · Login', '3 b · Checkout esc cancel']);
  tui.press('enter 2');
  expect(bindings(box)).toEqual({ a: 3, b: 2, local: null });
});

test('a session that has not beaten within the window is not asked about', async () => {
  const box = new Sandbox();
  (await dashboardAfter(box, [...TWO_AGENTS, '09:21'])).press('end enter');
  expect(bindings(box)).toEqual({ a: 1, b: 3, local: null });
});

test(': pins a session, for which every key then acts, and unpins it', async () => {
  const tui = await dashboardAfter(new Sandbox(), TWO_AGENTS);
  const pin = () => tui.press(':').type('pin a').press('enter');
  expect(pin().dialog.slice(1)).toEqual(['1 me', '2 a · Login', '3 b · Checkout esc cancel']);
  expect(tui.press('2 end enter').text).toContain('for a ─');
  expect(bindings(tui.box)).toEqual({ a: 3, b: 2, local: null });
  expect([pin().text.includes('for a ─'), tui.press('home enter').dialog[0]]).toEqual([false, 'Who works on "Login"?']);
});

test.each([
  ['@', 'Who was on the wrong task?'],
  ['-', 'Who goes back?'],
])('with two agents, %s asks whom it is for', async (key, title) => {
  const lines = [...TASKS, '--session a task bind 3', '--session b task bind 3', ...TWO_AGENTS.slice(3)];
  expect((await dashboardAfter(new Sandbox(), lines)).press(key).dialog[0]).toBe(title);
});

test('a pinned session is switched without a question', async () => {
  const box = new Sandbox();
  (await dashboardAfter(box, TWO_AGENTS, { session: 'a' })).press('end enter');
  expect(bindings(box)).toEqual({ a: 3, b: 2, local: null });
});

test('- goes back to the previous task, and again forth', async () => {
  const tui = (await dashboardAfter(new Sandbox(), TASKS)).press('-');
  expect(tui.text).toContain('There is no previous task to go back to.');
  tui.press('enter').at('09:05').press('j enter').at('09:08');
  expect([tui.press('-').selected, tui.press('-').selected]).toEqual(['● Login 5m', '● Checkout 3m']);
});

test('/ finds a task by a few letters, and reveals it', async () => {
  const tui = await dashboardAfter(new Sandbox(), [...TASKS, 'task add acme', 'task add "Rate limits" --parent 4']);
  tui.press('end h h /').type('rlm').press('enter');
  expect(tui.selected).toBe('● Rate limits 0m');
});

test("/ offers to create what it does not find, in the selection's folder", async () => {
  const tui = await dashboardAfter(new Sandbox(), ['task add acme', 'task add Login --parent 1']);
  expect(tui.press('/').type('Quotas').selected).toBe('+ new "Quotas" in acme');
  expect(tui.press('enter').text).toContain('On "Quotas", new in acme.');
  expect(await tui.box.json('task current')).toMatchObject({ id: 3, parent: 1, state: 'running' });
});

test('Space is a beat for the running task, wherever the selection is', async () => {
  const tui = await dashboardAfter(new Sandbox(), [...TASKS, '--session a task bind 1']);
  expect(tui.at('09:15').press('end space').at('11:00').body[0]).toBe('○ Login ░ 35m');
});

test('Space starts no clock', async () => {
  const tui = (await dashboardAfter(new Sandbox(), TASKS)).press('space');
  expect(tui.text).toContain('No clock is running; Enter starts one.');
  expect(tui.press('enter p space').text).toContain('"Login" is paused; p resumes it.');
});

test('a key acts on the time as it is, not as it was at the last tick', async () => {
  const tui = await dashboardAfter(new Sandbox(), [...TASKS, 'task bind 1']);
  tui.box.at('13:00');
  expect(tui.press('space').dialog[0]).toBe('Back on "Login"?');
});

test('p pauses, and resumes the session that had the task', async () => {
  const box = new Sandbox();
  const tui = (await dashboardAfter(box, TWO_AGENTS)).press('home p').at('09:15');
  expect(tui.selected).toBe('‖ Login 5m');
  expect(tui.press('p').at('09:20').selected).toBe('● Login 10m');
  expect(bindings(box)).toEqual({ a: 1, b: 2, local: null });
});

test('P pauses every clock, and keeps a silence as a gap', async () => {
  const tui = (await dashboardAfter(new Sandbox(), [...TWO_AGENTS, '09:30'])).press('P');
  expect(tui.body).toEqual(['‖ Login 5m', '❯‖ Checkout ░ 20m', '○ Search']);
  expect(tui.text).toContain('Paused 2 tasks. Time with no messages is not counted yet; g asks about it.');
  expect(await tui.box.json('gap ls --all')).toMatchObject([{ task: 2, end: '2026-06-10T09:30:00.000Z' }]);
});

test('x closes at once when nothing remains, leaves the cursor on the next row, and reopens', async () => {
  const tui = (await dashboardAfter(new Sandbox(), TASKS)).press('j x');
  expect(tui.body).toEqual(['○ Login', '❯○ Search']);
  expect(tui.press('c k enter').text).toContain('"Checkout" is closed; x reopens it.');
  expect(tui.press('x').selected).toBe('○ Checkout');
});

test('x asks if a live agent or open items remain', async () => {
  const tui = (await dashboardAfter(new Sandbox(), [...TWO_AGENTS, 'item add Test --task 2'])).press('x');
  expect(tui.dialog).toEqual([
    'Close "Checkout"?',
    'Still at work: b.',
    'It has 1 open item.',
    'y close it esc cancel',
  ]);
  expect(tui.press('n').body).toHaveLength(3);
  expect(tui.press('x y').body).toEqual(['● Login 5m', '❯○ Search']);
});

test('closing a folder says that the silence in it is kept as a gap', async () => {
  const tui = await dashboardAfter(new Sandbox(), ['task add acme', 'task add Login --parent 1 --bind', '13:00']);
  expect(tui.press('home x y').text).toContain(
    'Closed "acme"; u undoes it. Time with no messages is not counted yet; g asks about it.',
  );
  expect(tui.press('g').dialog[1]).toBe('No messages 09:20 → 13:00, 3h 40m');
});

test('undoing a wrong switch gives the time since to the task that was left', async () => {
  const tui = await dashboardAfter(new Sandbox(), [...TASKS, '--session a task bind 1', '09:05']);
  tui.press('j enter').at('09:15').press('u');
  expect(tui.text).toContain('Undid the switch to 2 "Checkout".');
  expect(tui.body).toEqual(['● Login 15m', '❯○ Checkout', '○ Search']);
});

test("u takes back the person's changes and never an agent's, even when that agent is pinned", async () => {
  const lines = ['task add Mine', '--session a task add Theirs'];
  const tui = (await dashboardAfter(new Sandbox(), lines, { session: 'a' })).press('u u');
  expect(tui.body).toEqual(['❯○ Theirs']);
  expect(tui.text).toContain('There is nothing of yours to undo.');
});

test("a dashboard started from an agent's shell still acts as the person", async () => {
  const box = new Sandbox();
  await box.ok('--session a task add Theirs');
  box.env.TODO_SESSION = 'a';
  expect(new HeadlessDashboard(box).press('u').body).toEqual(['❯○ Theirs']);
});

test('an undo that conflicts says why, and can be passed over', async () => {
  const lines = ['task add First', 'task add Second', '--session a task edit 2 --title Changed'];
  const tui = (await dashboardAfter(new Sandbox(), lines)).press('u');
  expect(tui.dialog[0]).toBe('Cannot undo');
  expect(tui.press('y u').body).toEqual(['❯○ Changed']);
});

test('the selection follows a bind from elsewhere, unless the person is at the keys', async () => {
  const tui = await dashboardAfter(new Sandbox(), TASKS);
  expect((await tui.todo('task bind 3')).selected).toBe('● Search 0m');
  expect((await tui.press('home').todo('task bind 2')).selected).toBe('○ Login');
});
