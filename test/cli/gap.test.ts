import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

/** Task 1 has 20m and the gap 09:20-13:00, of which 20m went to task 2. */
async function afterLunch() {
  const box = new Sandbox();
  await box.ok('task add One --bind');
  await box.at('10:00').ok('task add Two --bind --session a');
  await box.at('13:00').ok('beat');
  return box;
}

test('gap ls says how much of a gap went to other tasks', async () => {
  const box = await afterLunch();
  expect(await box.ok('gap ls')).toBe(
    'g1 09:20–13:00 (3h 40m) on 1 "One", 20m spent on other tasks\n2 "Two" is still silent, 10:20–13:00 (2h 40m): todo task pause 2 --credit ANSWER',
  );
  expect(await box.json('gap ls')).toEqual([
    { id: 'g1', start: '2026-06-10T09:20:00.000Z', end: '2026-06-10T13:00:00.000Z', task: 1, coveredSeconds: 1200 },
  ]);
});

test.each([
  [
    'gap credit g1',
    'Credited 3h 40m to 1 "One", now at 4h 00m.\nThis takes 20m from 2 "Two".',
    { id: 1, totalSeconds: 14_400 },
  ],
  [
    'gap credit g1 45m',
    'Credited 45m to 1 "One", now at 1h 05m.\nThe other 2h 55m is discarded.\nThis takes 5m from 2 "Two".',
    { id: 1, totalSeconds: 3900 },
  ],
  [
    'gap credit g1 until:11:00 --to 2',
    'Credited 1h 20m to 2 "Two", now at 1h 40m.\nThe other 2h 00m is discarded.',
    { id: 2, totalSeconds: 6000 },
  ],
  ['gap discard g1', 'Discarded g1, 3h 40m.', { id: 1, totalSeconds: 1200 }],
])('%s settles the gap', async (line, text, json) => {
  const box = await afterLunch();
  expect([await box.ok(line), await box.json('gap ls')]).toEqual([text, []]);
  expect(await (await afterLunch()).json(line)).toMatchObject(json);
});

test('a night is listed only with --all', async () => {
  const box = new Sandbox();
  await box.at('18:00').ok('task add One --bind');
  await box.at('2026-06-11T09:00Z').ok('beat');
  expect(await box.ok('gap ls')).toBe('No open gaps.\n1 night or old gap left out: todo gap ls --all');
  expect(await box.ok('gap ls --all')).toBe('g1 Jun 10 18:20–Jun 11 09:00 (14h 40m) on 1 "One", a night');
});

test('unassigned time is offered, and credited only to a task that is named', async () => {
  const box = new Sandbox();
  await box.ok('task add One', 'beat --session a');
  expect(await box.at('10:00').ok('gap ls --unassigned')).toBe('g1 09:00–09:20 (20m) from a');
  expect((await box.todo('gap credit g1')).code).toBe(1);
  expect(await box.ok('gap credit g1 --to 1')).toBe('Credited 20m to 1 "One", now at 20m.');
  expect(await box.json('gap ls --unassigned')).toEqual([]);
});
