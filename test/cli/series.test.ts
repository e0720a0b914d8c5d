import { expect, test } from 'vitest';
import { readComingDate } from '../../src/base/dates/coming-date.ts';
import { repeatAfter } from '../../src/base/dates/repeat.ts';
import { instant } from '../support/instants.ts';
import { Sandbox } from '../support/sandbox.ts';

const ids = async (box, line) => (await box.json(line)).map(({ id }) => id);

test.each([
  ['next week', 1, '2026-06-15'],
  ['next week', 0, '2026-06-14'],
  ['Next Fri', 1, '2026-06-19'],
  ['next mon', 1, '2026-06-15'],
  ['next month', 1, '2026-07-01'],
  ['eom', 1, '2026-06-30'],
  ['in 1 month', 1, '2026-07-10'],
  ['31.12.2026', 1, '2026-12-31'],
  ['31.11.2026', 1, undefined],
  ['next time', 1, undefined],
])('on a Wednesday, "%s" in weeks from day %i is %s', (text, weekStart, date) => {
  expect(readComingDate(text, instant('2026-06-10T09:00:00Z'), weekStart)).toBe(date);
});

test.each([
  ['month', '2026-01-31', '2026-01-31', '2026-02-28'],
  ['month', '2026-01-31', '2026-02-28', '2026-03-31'],
  ['month', '2026-01-31', '2026-04-02', '2026-04-30'],
  ['2 weeks', '2026-06-01', '2026-06-16', '2026-06-29'],
  ['week', '2026-06-15', '2026-06-10', '2026-06-15'],
  ['day', '2026-06-01', '2026-06-10', '2026-06-11'],
  ['fri', '2026-06-01', '2026-06-12', '2026-06-19'],
  ['year', '2024-02-29', '2027-02-28', '2028-02-29'],
])('every %s from %s, the first date after %s is %s', (rule, start, after, date) => {
  expect(repeatAfter(rule, start, after)).toBe(date);
});

test('closing a repeating task makes the next, which is not offered until its day', async () => {
  const box = new Sandbox();
  await box.ok('task add Backups --every fri --tag ops', 'item add Check --task 1', 'item done i1');
  expect(await ids(box, 'task next')).toEqual([]);
  expect(await box.ok('task close 1')).toContain('The next is 2 "Backups": planned for Jun 19, every fri.');
  expect(await box.json('task show 2')).toMatchObject({
    planned: '2026-06-19',
    tags: ['ops'],
    items: [{ text: 'Check', status: 'pending' }],
  });
  box.at('2026-06-19T09:00:00Z');
  expect(await ids(box, 'task next')).toEqual([2]);
});

test('a late one is followed by the first date after today, and its planned day keeps its distance', async () => {
  const box = new Sandbox();
  await box.ok('task add Taxes --every month --due 2026-01-31 --plan 2026-01-29', 'task close 1');
  expect(await box.json('task show 2')).toMatchObject({ due: '2026-06-30', planned: '2026-06-28' });
  await box.ok('task close 2');
  expect((await box.json('task show 3')).due).toBe('2026-07-31');
});

test('only one of a series is open, after an undo or a reopen too', async () => {
  const box = new Sandbox();
  await box.ok('task add Call --every week', 'task close 1', 'undo');
  expect(await ids(box, 'task ls')).toEqual([1]);
  await box.ok('task close 1', 'task reopen 1');
  expect(await ids(box, 'task ls')).toEqual([1]);
  await box.ok('task close 1', 'task bind Call');
  expect((await box.todo('task reopen 1')).err).toContain('work has begun on the next one');
});

test('a series ends with --every none, or with its folder', async () => {
  const box = new Sandbox();
  await box.ok(
    'task add Acme',
    'task add A --parent acme --every day',
    'task add B --every day',
    'task edit B --every none',
  );
  await box.ok('task close B', 'task close Acme --force');
  expect(await ids(box, 'task ls')).toEqual([]);
});

test('a task waits for those that it needs, and closing them says what is free', async () => {
  const box = new Sandbox();
  await box.ok('task add A', 'task add B', 'task add C --needs 1 --needs b', 'task add D --parent C');
  expect((await box.json('task show 3')).needs).toEqual([1, 2]);
  expect(await ids(box, 'task next')).toEqual([1, 2]);
  expect(await box.ok('task bind D')).toContain('It waits for 1 "A", 2 "B".');
  expect(await box.ok('task close 1')).not.toContain('ready');
  expect(await box.ok('task close 2')).toContain('Now ready: 3 "C".');
  expect(await ids(box, 'task next')).toEqual([4]);
  expect((await box.json('task edit 3 --needs none')).needs).toBeUndefined();
});

test.each(['1 --needs 1', '1 --needs 3', '3 --needs 4', '4 --needs 3', '1 --needs 4'])(
  'task edit %s is a circle',
  async (line) => {
    const box = new Sandbox();
    await box.ok('task add A', 'task add B --needs 1', 'task add C --needs 2', 'task add D --parent 3');
    expect(JSON.parse((await box.todo(`task edit ${line} --json`)).out).error.code).toBe('loop');
  },
);

test('an agent is not offered what another live conversation is on, and a bind names that one', async () => {
  const box = new Sandbox();
  await box.ok('task add A', 'task add B', 'task bind 1 --session one');
  expect(await ids(box, 'task next --session two')).toEqual([2]);
  expect(await ids(box, 'task next --session one')).toEqual([1, 2]);
  expect(await ids(box, 'task next')).toEqual([1, 2]);
  expect(await box.ok('task bind 1 --session two')).toContain('Also on it: one.');
});

test('a title stands for an id only if one open task has it', async () => {
  const box = new Sandbox();
  await box.ok('task add Shop --bind', '09:10', 'task add Cart --parent SHOP', 'task add Cart --parent shop');
  expect((await box.json('task ls')).map(({ parent }) => parent)).toEqual([null, 1, 1, 1]);
  expect(await box.todo('item add Test --task cart')).toMatchObject({
    code: 2,
    err: expect.stringContaining('Give the id of one: 2, 4'),
  });
  await box.ok('task close 2');
  expect((await box.json('item add Test --task cart'))[0].task).toBe(4);
});

test('a stand-up for one client names no other, and begins on the last day worked for that one', async () => {
  const box = new Sandbox();
  await box.ok(
    'task add Work',
    'task add Acme --parent 1',
    'task add Login --parent 2',
    'task add Globex',
    'task add Secret --parent 4',
  );
  await box.ok(
    'time set Login 1h --date 2026-06-05',
    'time set Secret 2h --date yesterday',
    'item add Keys --task 5',
    'item block i1 --reason "Ops must act"',
  );
  const text = await box.ok('standup --task acme');
  expect(text).toContain('Login');
  expect(text).not.toMatch(/Globex|Secret|Keys|Work \/|2h/);
  expect((await box.json('standup --task acme')).since).toBe('2026-06-05');
});
