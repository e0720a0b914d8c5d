import { describe, expect, test } from 'vitest';
import { Conversation } from '../support/client.ts';
import { Sandbox } from '../support/sandbox.ts';

async function after(...lines) {
  const box = new Sandbox();
  await box.ok('task add A', 'task add B', 'task add Call', ...lines);
  return box;
}

const timesOf = (list) =>
  list.map(({ start, end, kind }) => `${start.slice(11, 16)}-${end.slice(11, 16)}${kind ? ` ${kind}` : ''}`);
const beats = (...times) => times.flatMap((time) => [time, 'beat']);

describe('bind --at', () => {
  test('moves the beats since, and keeps a gap a gap', async () => {
    const box = await after('task bind 1', ...beats('09:15', '09:30', '09:45', '11:00'), '11:10');
    expect(await box.ok('task bind 2 --at 9:20')).toContain('This takes 55m from 1 "A".');
    expect(await box.minutes()).toEqual({ A: 20, B: 55 });
    expect(await box.json('gap ls')).toMatchObject([{ task: 2, start: '2026-06-10T10:05:00.000Z' }]);
    await box.ok('undo');
    expect(await box.minutes()).toEqual({ A: 75 });
  });

  test('makes the time with no task manual', async () => {
    const box = await after('task bind 1', '09:10', 'task unbind', '10:00', 'task bind 2 --at 9:05');
    expect(timesOf((await box.json('task show 2')).periods)).toEqual(['09:05-09:10 tracked', '09:10-10:00 manual']);
    expect([await box.minutes(), await box.json('gap ls')]).toEqual([{ A: 5, B: 55 }, []]);
  });

  test('counts from a forgotten resume, but not through a pause made since', async () => {
    const forgot = await after('task bind 1', '09:10', 'task pause', '11:00', 'task bind 1 --at 10:00');
    expect(await forgot.minutes()).toEqual({ A: 70 });
    const lunch = await after('task bind 1', '09:15', 'task pause', '11:00', 'task bind 2 --at 9:05');
    expect(await lunch.minutes()).toEqual({ A: 5, B: 10 });
  });

  test('takes a credited gap along, and does not ask again about a discarded one', async () => {
    const box = await after(
      'task bind 1',
      ...beats('10:00', '11:00'),
      'gap credit g1',
      'gap discard g2',
      'task bind 2 --at 9:00',
    );
    expect([await box.minutes(), await box.json('gap ls')]).toEqual([{ B: 80 }, []]);
  });

  test("leaves another session's beats where they are", async () => {
    const box = await after(
      'task bind 1',
      '--session x task bind 1',
      ...beats('09:15', '09:30'),
      'task bind 2 --at "25m ago"',
    );
    expect(await box.minutes('total')).toEqual({ A: 20, B: 25 });
  });

  test.each([
    ['10:00', 'future'],
    ['"2026-06-01 09:00"', 'too-old'],
    ['9', 'bad-time'],
  ])('%s is refused', async (at, code) => {
    expect(JSON.parse((await (await after()).todo(`task bind 1 --at ${at} --json`)).out).error.code).toBe(code);
  });
});

describe('pause --at', () => {
  test('ends the time there, and keeps the beats since as unassigned time', async () => {
    const box = await after('task bind 1', ...beats('09:15', '09:30'), '09:40', 'task pause --at 9:10');
    expect(await box.json('task show 1')).toMatchObject({ state: 'paused', totalSeconds: 600 });
    expect(timesOf(await box.json('gap ls --unassigned'))).toEqual(['09:15-09:40']);
  });

  test('asks about the silence up to then, as a pause then would have', async () => {
    const box = await after('task bind 1', '13:00');
    expect((await box.todo('task pause --at 10:00')).code).toBe(3);
    expect(await box.json('task pause --at 10:00 --credit all')).toMatchObject({ totalSeconds: 3600, gaps: [] });
  });
});

describe('a gap in parts', () => {
  test('gap credit --keep leaves the rest open under the same id', async () => {
    const box = await after('task bind 1', '12:20', 'beat');
    expect(await box.ok('gap credit g1 45m --to 3 --keep')).toContain('The other 2h 15m stays open as g1.');
    await box.ok('gap credit g1 last:30m --to 2 --keep');
    expect([await box.minutes(), timesOf(await box.json('gap ls'))]).toEqual([
      { A: 20, B: 30, Call: 45 },
      ['10:05-11:50'],
    ]);
  });

  test('so does --credit, and so does unassigned time', async () => {
    const box = await after('task bind 1', '--session x beat', '12:20', 'task pause --credit 1h --keep');
    expect(timesOf(await box.json('gap ls'))).toEqual(['10:20-12:20']);
    const loose = await after('beat', '09:05', 'beat', '12:00', 'gap credit g1 5m --to 1 --keep');
    expect(timesOf(await loose.json('gap ls --unassigned'))).toEqual(['09:05-09:25']);
  });
});

describe('a hold', () => {
  test('runs with no beats and no tail, and then the person is back on their task', async () => {
    const box = await after('task bind 1', '--session x task bind 2', '09:10');
    expect(await box.ok('task hold 3 --for 1h')).toContain('Holding 3 "Call" until 10:10; then back on 1 "A".');
    expect(await box.ok('09:50', 'beat', 'task current')).toBe('3 "Call": held until 10:10, 40m');
    expect(await box.at('12:00').json('task current')).toMatchObject({ id: 1, state: 'idle' });
    expect(await box.json('task show 3')).toMatchObject({ state: 'idle', gaps: [], periods: [{ kind: 'held' }] });
    expect(await box.minutes()).toEqual({ A: 5, B: 5, Call: 60 });
    expect(await box.json('beat')).toMatchObject({ id: 1, state: 'running', gaps: [] });
  });

  test.each([
    ['task pause', 1],
    ['task close 3', 1],
    ['task bind 2', 2],
    ['task unbind', undefined],
  ])('%s ends it early', async (line, next) => {
    const box = await after('task bind 1', 'task hold 3 --until 11:00', '09:30', line, '12:00');
    expect([(await box.json('task show 3')).totalSeconds, (await box.json('task current'))?.id]).toEqual([1800, next]);
  });

  test('can be undone after it has run out', async () => {
    const box = await after('task bind 1', '09:10', 'task hold 3 --for 1h', '12:00');
    expect([await box.ok('undo'), await box.minutes()]).toEqual([
      'Undid the hold on 3 "Call".\nThis takes 10m from 3 "Call".',
      { A: 20 },
    ]);
  });

  test.each(['--for 13h', '--until 8:00', '--for 0m', '', '--for 1h --until 10:00'])(
    '%j is refused',
    async (options) => {
      expect((await (await after()).todo(`task hold 3 ${options}`)).code).toBe(2);
    },
  );
});

test('a beat dated a month ahead is set aside and named, and the messages after it count', async () => {
  const box = await after(
    '2026-06-09T09:00Z',
    '--session loose beat',
    '2026-06-09T09:05Z',
    '--session loose beat',
    '09:00',
    '--session s1 task bind 1',
  );
  const agent = new Conversation(box, 'claude');
  await new Conversation(box.at('2026-07-10T09:00Z'), 'claude', 'other').prompt({ cwd: '/elsewhere' });
  await agent.prompt();
  for (const time of ['09:15', '09:30', '09:45', '10:00']) await agent.at(time).prompt();
  expect(await box.json('task show 1')).toMatchObject({ totalSeconds: 3600, gaps: [], state: 'running' });
  expect(await box.json('gap ls --unassigned')).toMatchObject([{ session: 'loose' }]);
  expect((await box.todo('doctor')).out).toContain('Beats dated in the future, Fri Jul 10 09:00, are set aside');
});
