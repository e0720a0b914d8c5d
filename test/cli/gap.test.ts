import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

/** Task 1 has 20m and the gap 09:20-10:00, and task 2 has 20m and the gap 10:20-13:00. */
async function afterLunch() {
  const box = new Sandbox();
  await box.ok('task add One --bind', '10:00', 'task add Two --bind --session a', '13:00', 'beat');
  return box;
}

const ids = async (box) => (await box.json('gap ls')).map(({ id }) => id);

test('gap ls has one gap for each absence', async () => {
  const box = await afterLunch();
  expect(await box.ok('gap ls')).toBe('g1 09:20–10:00 (40m) on 1 "One"\ng2 10:20–13:00 (2h 40m) on 2 "Two"');
  expect((await box.json('gap ls'))[0]).toEqual({
    id: 'g1',
    start: '2026-06-10T09:20:00.000Z',
    end: '2026-06-10T10:00:00.000Z',
    task: 1,
    seconds: 2400,
    coveredSeconds: 0,
  });
});

test.each([
  ['gap credit g1', 'Credited 40m to 1 "One", now at 1h 00m.', ['g2'], { id: 1, focusSeconds: 3600 }],
  [
    'gap credit g2 45m',
    'Credited 45m to 2 "Two", now at 1h 05m.\nThe other 1h 55m is discarded.',
    ['g1'],
    { id: 2, focusSeconds: 3900 },
  ],
  [
    'gap credit g2 until:11:00 --to 1',
    'Credited 40m to 1 "One", now at 1h 00m.\nThe other 2h 00m stays open as g2.',
    ['g1', 'g2'],
    { id: 1, focusSeconds: 3600 },
  ],
  ['gap discard g1', 'Discarded g1, 40m.', ['g2'], { id: 1, focusSeconds: 1200 }],
  ['gap discard g1 --left', 'Discarded g1, 40m. 1 "One" is at 0m.', ['g2'], { id: 1, focusSeconds: 0 }],
])('%s answers the gap', async (line, text, left, json) => {
  const box = await afterLunch();
  expect([await box.ok(line), await ids(box)]).toEqual([text, left]);
  expect(await (await afterLunch()).json(line)).toMatchObject(json);
});

test('an absence that is going on can be answered by its id', async () => {
  const box = new Sandbox();
  await box.ok('task add One --bind', '10:00');
  expect(await box.json('gap ls')).toMatchObject([{ id: 'g1', ongoing: true }]);
  expect(await box.json('gap credit g1')).toMatchObject({ focusSeconds: 3600, state: 'idle' });
});

test('over 12 hours of credit, or over a week of added time, needs --force', async () => {
  const box = new Sandbox();
  await box.ok('task add One --bind', '2026-06-11T01:00Z');
  const lines = ['gap credit g1', 'task pause --credit all', 'time add 1 --from 1971-01-01T00:00 --to now'];
  for (const line of lines) {
    expect(JSON.parse((await box.todo(`${line} --json`)).out).error).toMatchObject({
      code: 'too-much',
      hint: expect.stringContaining('--force'),
    });
  }
  expect((await box.json('gap credit g1 12h --keep')).focusSeconds).toBe(12 * 3600 + 1200);
  expect((await box.json('time add 1 --from 2026-05-01T00:00 --to 2026-05-09T00:00 --force')).focusSeconds).toBe(
    204 * 3600 + 1200,
  );
});

test('a refusal to close in a silence has words for whoever is there, and 0 is none', async () => {
  const box = new Sandbox();
  await box.ok('task add One --bind', '10:00');
  expect((await box.todo('task close 1')).err).toContain('Say how much of it was work');
  expect((await box.todo('task close 1', { CLAUDE_CODE_SESSION_ID: 'x' })).err).toContain('Ask the person');
  expect(await box.json('task close --credit 0')).toMatchObject({ focusSeconds: 1200, gaps: [] });
});

test('pausing everything ends messages with no task too', async () => {
  const box = new Sandbox();
  await box.ok(
    'task add A --bind',
    'beat --session loose',
    '09:10',
    'beat --session loose',
    '09:12',
    'task pause --all',
  );
  expect(await box.at('10:00').json('gap ls')).toMatchObject([{ task: null, end: '2026-06-10T09:12:00.000Z' }]);
});

test('a night is listed only with --all', async () => {
  const box = new Sandbox();
  await box.at('18:00').ok('task add One --bind');
  await box.at('2026-06-11T09:00Z').ok('beat');
  expect(await box.ok('gap ls')).toBe('No open gaps.');
  expect(await box.ok('gap ls --all')).toBe('g1 Jun 10 18:20–Jun 11 09:00 (14h 40m) on 1 "One", a night');
});

test('messages with no task are asked about until answered, and credited only to a task that is named', async () => {
  const box = new Sandbox();
  await box.ok('task add One', 'beat --session a', '09:05', 'beat --session a', '2026-08-01T09:00Z');
  expect(await box.ok('gap ls --unassigned')).toBe('g1 Jun 10 09:00–09:25 (25m) with no task, from a');
  expect(await box.json('gap ls')).toMatchObject([{ task: null, session: 'a' }]);
  expect((await box.todo('gap credit g1')).code).toBe(1);
  expect(await box.ok('gap credit g1 --to 1')).toBe('Credited 25m to 1 "One", now at 25m.');
  expect(await box.json('gap ls --unassigned')).toEqual([]);
});
