import fs from 'node:fs';
import { expect, test } from 'vitest';
import { dashboardAfter, type HeadlessDashboard } from '../support/headless-dashboard.ts';
import { inZone } from '../support/instants.ts';
import { Sandbox } from '../support/sandbox.ts';

/** 30m on the clock, and silent from 09:30 to 13:00. */
const LUNCH = ['task add Limits --bind', 'task add Checkout', '09:10', 'beat', '13:00'];
const NIGHT = ['task add Limits', '2026-06-09T16:00Z', 'task bind 1', '09:00'];
const THREE_SILENT = [
  '--session a task add One --bind',
  '09:05',
  '--session b task add Two --bind',
  '09:10',
  '--session c task add Three --bind',
  '11:00',
];

const after = (lines: string[]) => dashboardAfter(new Sandbox(), lines);

async function outcome({ box }: HeadlessDashboard, id = 1) {
  const { state, totalSeconds, gaps } = await box.json(`task show ${id}`);
  return [state, totalSeconds / 60, gaps.length];
}

test('a silence is highlighted, and never takes the keyboard by itself', async () => {
  const tui = (await after(LUNCH.slice(0, -1))).at('13:00');
  expect(tui.top).toEqual(['○ Limits stopped 30m', '░ away since 09:30 3h 30m g']);
  expect([tui.selected, tui.facts]).toEqual(['○ Limits ░ 30m', 'Jun 10 / no messages 3h 30m']);
  expect(tui.dialog).toEqual([]);
});

test('the question shows the gap and the total that each answer would make', async () => {
  expect((await after(LUNCH)).press('p').dialog).toEqual([
    'Pause "Limits"?',
    'No messages 09:30 → 13:00, 3h 30m',
    expect.stringMatching(/^█+▄+░+$/),
    'c count all → 4h 00m',
    'd discard → 30m',
    'x left at the last message → 10m',
    't count part…',
    's split into parts…',
    'm move to another task…',
    'l decide later esc cancel',
  ]);
});

test.each([
  ['p c', 'paused', 240, 0],
  ['p d', 'paused', 30, 0],
  ['p x', 'paused', 10, 0],
  ['p l', 'paused', 30, 1],
  ['x c', 'closed', 240, 0],
  ['x d', 'closed', 30, 0],
  ['x l', 'closed', 30, 1],
  ['space c', 'running', 240, 0],
  ['space d', 'running', 30, 0],
  ['space l', 'running', 30, 1],
  ['g c', 'idle', 240, 0],
  ['g d', 'idle', 30, 0],
  ['g l', 'silent', 30, 0],
  ['p c u', 'silent', 30, 0],
])('on a silent task, "%s" leaves it %s with %i minutes and %i gaps', async (keys, ...expected) => {
  const tui = (await after(LUNCH)).press(keys);
  expect(await outcome(tui)).toEqual(expected);
  expect(tui.dialog).toEqual([]);
});

test.each([
  ['45m', '09:30', '10:15'],
  ['1:30', '09:30', '11:00'],
  ['last:45m', '12:15', '13:00'],
  ['until:12:00', '09:30', '12:00'],
  ['11am', '09:30', '11:00'],
  ['12:15', '09:30', '12:15'],
])('the part "%s" credits %s to %s and discards the rest', async (part, start, end) => {
  const tui = (await after(LUNCH)).press('p t').type(part).press('enter');
  const { periods, gaps } = await tui.box.json('task show 1');
  expect(periods[1]).toMatchObject({
    kind: 'credited',
    start: `2026-06-10T${start}:00.000Z`,
    end: `2026-06-10T${end}:00.000Z`,
  });
  expect(gaps).toEqual([]);
});

test.each([
  ['4h', 'That is more than the gap, which lasts 210 minutes.'],
  ['soon', '"soon" is not an amount to credit.'],
])('the part "%s" is refused in the form, and Esc leads back to the question', async (part, message) => {
  const tui = (await after(LUNCH)).press('p t').type(part).press('enter');
  expect(tui.text).toContain(message);
  expect(tui.press('escape').dialog[0]).toBe('Pause "Limits"?');
  expect(await outcome(tui)).toEqual(['silent', 30, 0]);
});

test('m gives the gap to another task', async () => {
  const tui = (await after(LUNCH)).press('p m enter');
  expect(tui.body).toEqual(['❯‖ Limits 30m', '○ Checkout 3h 30m']);
});

test('the question has no default answer', async () => {
  const tui = await after(LUNCH);
  const before = tui.box.files();
  expect(tui.press('p enter space y p').paste('c').dialog[0]).toBe('Pause "Limits"?');
  expect(tui.box.files()).toEqual(before);
});

test('the question counts only the minutes that are on no task', async () => {
  const tui = (await after([...LUNCH, 'time add 2 --from 11:00 --to 11:40'])).press('g');
  expect(tui.dialog).toContain('The other 40m of that time is on other work.');
  expect(tui.dialog).toContain('c count all → 3h 20m');
  expect(tui.press('c').lines[0]).toMatch(/ 4h 00m$/);
});

test('a gap that other tasks cover completely is not highlighted', async () => {
  const tui = await after([...LUNCH, 'beat', 'time add 2 --from 9:30 --to 13:00']);
  expect([tui.lines[0], ...tui.top]).toEqual(['[Tasks] Today Hours 4h 00m', '● Limits 30m']);
  expect(tui.selected).toBe('● Limits 30m');
  expect(tui.press('g').text).toContain('No gaps to settle.');
});

test('one absence is one question, about the task whose clock ran out last', async () => {
  const tui = (await after(THREE_SILENT)).press('g');
  expect(tui.top.at(-1)).toBe('░ away since 09:30 1h 30m g');
  expect(tui.dialog.slice(0, 2)).toEqual(['Gap in "Three"', 'No messages 09:30 → 11:00, 1h 30m']);
  expect(tui.press('c').body).toEqual(['○ One 5m', '○ Two 5m', '❯○ Three 1h 50m']);
  expect(await tui.box.json('gap ls --all')).toEqual([]);
});

test('discarding one absence settles every task that was silent over it, in one undo step', async () => {
  const tui = (await after(THREE_SILENT)).press('g d');
  expect([tui.lines[0], tui.screen.includes('░')]).toEqual(['[Tasks] Today Hours 30m', false]);
  expect(tui.press('u g').dialog[0]).toBe('Gap in "Three"');
});

test('g walks gaps and lasting silences, newest first, and Esc starts the walk again', async () => {
  const tui = await after([...LUNCH, 'beat', '14:00', 'beat', '15:00']);
  expect([1, 2, 3, 4, 5].map(() => tui.press('g').dialog[1])).toEqual([
    'No messages 14:20 → 15:00, 40m',
    'No messages 13:20 → 14:00, 40m',
    'No messages 09:30 → 13:00, 3h 30m',
    'No messages 14:20 → 15:00, 40m',
    'No messages 13:20 → 14:00, 40m',
  ]);
  expect(tui.press('escape g').dialog[0]).toBe('1/3 Gap in "Limits"');
});

test('after an answer the next gap follows, until none is left', async () => {
  const tui = await after([...LUNCH, 'beat', '14:00', 'beat', '15:00']);
  expect(tui.top.at(-1)).toBe('░ away since 14:20 +2 40m g');
  expect([tui.press('g d').dialog[1], tui.lines.at(-1)]).toEqual(['No messages 13:20 → 14:00, 40m', 'Discarded 40m.']);
  expect(tui.press('l').dialog[1]).toBe('No messages 09:30 → 13:00, 3h 30m');
  expect([tui.press('c').dialog, tui.top.at(-1)]).toEqual([[], '░ 13:20–14:00 away 40m g']);
});

test('after an answer is undone, g asks that question again', async () => {
  const tui = await after([...LUNCH, 'beat', '14:00']);
  expect(tui.press('g d escape u g').dialog[1]).toBe('No messages 13:20 → 14:00, 40m');
});

test('unassigned time is offered, and goes to the task that is picked', async () => {
  const tui = (await after(['task add Limits', '--session a beat', '09:10', '--session a beat', '10:00'])).press('g');
  expect(tui.dialog.slice(0, 2)).toEqual(['Time with no task', 'Messages 09:00 → 09:30, 30m']);
  expect(tui.press('c enter').body).toEqual(['❯○ Limits 30m']);
});

test('a night is not highlighted, and its question leads with "worked until"', async () => {
  const tui = await after(NIGHT);
  expect([tui.top, tui.selected]).toEqual([['○ Limits stopped 0m'], '○ Limits 20m']);
  expect(tui.press('p').dialog[3]).toBe('t worked until…');
  expect(await outcome(tui.press('t').type('17:30').press('enter'))).toEqual(['paused', 90, 0]);
});

test('crediting over 12 hours needs a second key', async () => {
  const tui = (await after(NIGHT)).press('p c');
  expect(tui.dialog.slice(0, 2)).toEqual(['Count so much?', 'That would credit 16 hours at once.']);
  expect(await outcome(tui.press('c'))).toEqual(['silent', 20, 0]);
  expect(await outcome(tui.press('y'))).toEqual(['paused', 1020, 0]);
});

test('a silence from the local morning is a gap, whose question leads with "worked until"', async () => {
  inZone('America/Los_Angeles');
  const lines = ['task add Limits', '2026-06-09T16:00Z', 'task bind 1', '16:00'];
  const tui = await after(lines);
  expect([tui.selected, tui.press('g').dialog[3]]).toEqual(['○ Limits ░ 20m', 't worked until…']);
});

test('a gap stays highlighted until it is answered', async () => {
  const tui = (await after([...LUNCH, 'task pause --credit later'])).at('2026-08-17T13:00Z');
  expect(tui.selected).toBe('‖ Limits ░ 30m');
  expect(tui.press('g c').selected).toBe('‖ Limits 4h 00m');
});

test('g passes over nights, and D discards them and nothing else', async () => {
  const tui = await after([...NIGHT, 'beat', '10:00', 'beat']);
  expect([tui.press('g').dialog[1], tui.press('g').dialog[1]]).toEqual(Array(2).fill('No messages 09:20 → 10:00, 40m'));
  expect(tui.press('escape D').text).toContain('Discarded 1 night; u undoes it.');
  expect(await tui.box.json('gap ls --all')).toMatchObject([{ start: '2026-06-10T09:20:00.000Z' }]);
});

test('no lock is held while a question is open', async () => {
  const tui = (await after(LUNCH)).press('p t');
  const lock = tui.box.path('lock');
  expect(fs.existsSync(lock) ? fs.readdirSync(lock) : []).toEqual([]);
  await tui.todo('--session a task add Other');
  expect(await outcome(tui.type('45m').press('enter'))).toEqual(['paused', 75, 0]);
});

test('a silence that only grows is the same question', async () => {
  const tui = (await after(LUNCH)).press('p').at('13:10');
  expect(tui.dialog[1]).toBe('No messages 09:30 → 13:10, 3h 40m');
  expect(await outcome(tui.press('c'))).toEqual(['paused', 250, 0]);
});

test.each(['beat', '--session a task bind 2'])(
  'an absence that "%s" ended this very second is the same question a moment later',
  async (line) => {
    const tui = (await after([...LUNCH, line])).press('g').at('13:00:05');
    expect(tui.text).not.toContain('This has just changed.');
    expect(tui.press('d').text).toContain('Discarded 3h 30m.');
  },
);

test('if the store changes the stretch, the question shows the new facts', async () => {
  const tui = await (await after(LUNCH)).press('p').todo('time add 2 --from 11:00 --to 11:40');
  expect(tui.dialog[1]).toBe('This has just changed. Look again:');
  expect(tui.at('13:01').dialog).toContain('The other 40m of that time is on other work.');
  expect(await outcome(tui.press('c'))).toEqual(['paused', 201, 0]);
});

test.each([
  ['p', 'c'],
  ['p t 4 5 m', 'enter'],
  ['p m', 'enter'],
])('after "%s", an answer to facts that changed unseen writes nothing and asks again', async (opening, answer) => {
  const tui = (await after(LUNCH)).press(opening);
  await tui.box.ok('time add 1 --from 9:30 --to 12:00');
  const before = tui.box.files();
  expect(tui.press(answer).dialog.slice(0, 3)).toEqual([
    'Pause "Limits"?',
    'This has just changed. Look again:',
    'No messages 12:00 → 13:00, 1h 00m',
  ]);
  expect(tui.box.files()).toEqual(before);
});

test.each(['seen', 'unseen'])('a gap that is settled elsewhere, %s, closes its question with a word', async (how) => {
  const tui = (await after(LUNCH)).press('p');
  await tui.box.ok('task pause --credit none');
  if (how === 'seen') tui.dash.reload();
  else tui.press('c');
  expect(tui.text).toContain('That has just changed elsewhere, so nothing was done.');
  expect(await outcome(tui)).toEqual(['paused', 30, 0]);
});
