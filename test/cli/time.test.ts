import { expect, test } from 'vitest';
import { instant, inZone, span } from '../support/instants.ts';
import { Sandbox } from '../support/sandbox.ts';

/** At 15:00 on a Wednesday, task 1 has p1 and task 2 has nothing. */
async function withPeriod(ends = '--from "yesterday 9:00" --to 11:00') {
  const box = new Sandbox().at('15:00');
  await box.ok('task add One', 'task add Two', `time add 1 ${ends}`);
  return box;
}

const periodsOf = async (box) =>
  (await box.json('time ls')).map(
    ({ id, task, start, end }) => `${id} ${span({ start: instant(start), end: instant(end) })} on ${task}`,
  );

test.each([
  ['--from 9:30 --to 2pm', '09:30-14:00'],
  ['--from 9.30 --to now', '09:30-15:00'],
  ['--from "45m ago" --to "15m ago"', '14:15-14:45'],
  ['--from "mon 9am" --to 17:00', '2026-06-08T09:00Z-2026-06-08T17:00Z'],
  ['--from "yesterday 23:00" --to "today 1:00"', '2026-06-09T23:00Z-01:00'],
  ['--from 2026-06-10T09:00+02:00 --to 2026-06-10T08:00Z', '07:00-08:00'],
])('time add %s adds %s', async (ends, expected) => {
  expect(await periodsOf(await withPeriod(ends))).toEqual([`p1 ${expected} on 1`]);
});

test('in Berlin in April, a time typed for March is stored with the offset of March', async () => {
  inZone('Europe/Berlin');
  const box = new Sandbox().at('2026-04-15T12:00Z');
  await box.ok('task add One', 'time add 1 --from "2026-03-01 15:00" --to 16:00');
  expect(await box.json('time ls 1')).toEqual([
    { id: 'p1', start: '2026-03-01T14:00:00.000Z', end: '2026-03-01T15:00:00.000Z', kind: 'manual', task: 1 },
  ]);
});

test.each([
  [
    'time add 1 --from "yesterday 10:00" --to 12:00',
    'p2 Jun 9 11:00–12:00 (1h 00m) manual\n1 "One" is at 3h 00m; 1h 00m that it already had counts once.',
  ],
  ['time edit p1 --from 8:00 --to noon', 'p1 Jun 9 08:00–12:00 (4h 00m) manual\n1 "One" is at 4h 00m.'],
  [
    'time edit p1 --task 2',
    'p1 Jun 9 09:00–11:00 (2h 00m) manual\n2 "Two" is at 2h 00m.\nThis takes 2h 00m from 1 "One".',
  ],
  [
    'time split p1 --at 9.45',
    'p1 Jun 9 09:00–09:45 (45m) manual\np2 Jun 9 09:45–11:00 (1h 15m) manual\n1 "One" is at 2h 00m.',
  ],
  ['time rm p1', 'Removed p1 Jun 9 09:00–11:00 (2h 00m) manual; 1 "One" is at 0m.'],
])('%s says what changed, and can be undone', async (line, text) => {
  const box = await withPeriod();
  expect(await box.ok(line)).toBe(text);
  await box.ok('undo');
  expect(await periodsOf(box)).toEqual(['p1 2026-06-09T09:00Z-2026-06-09T11:00Z on 1']);
});

test('a write answers in JSON with the task that has the time', async () => {
  const box = await withPeriod();
  expect(await box.json('time edit p1 --task 2')).toMatchObject({ id: 2, totalSeconds: 7200, periods: [{ id: 'p1' }] });
});

test.each([
  ['edit p1 --from 22:00', ['p1 2026-06-09T22:00Z-01:00 on 1']],
  ['edit p1 --from 0:15', ['p1 00:15-01:00 on 1']],
  ['edit p1 --to 23:30', ['p1 2026-06-09T23:00Z-2026-06-09T23:30Z on 1']],
  ['edit p1 --to 2:00', ['p1 2026-06-09T23:00Z-02:00 on 1']],
  ['split p1 --at 0:30', ['p1 2026-06-09T23:00Z-00:30 on 1', 'p2 00:30-01:00 on 1']],
])('on a period from 23:00 to 01:00, %s picks the day that is meant', async (line, periods) => {
  const box = await withPeriod('--from "yesterday 23:00" --to "today 1:00"');
  await box.ok(`time ${line}`);
  expect(await periodsOf(box)).toEqual(periods);
});

test.each([
  ['add 1 --from 9 --to 10:00', 2, 'bad-time'],
  ['add 1 --from "2026-02-30 9:00" --to 10:00', 2, 'bad-time'],
  ['add 1 --from "1970-01-01 0:30" --to 2:00', 2, 'bad-time'],
  ['add 1 --from "2026-03-29 02:30" --to 4:00', 2, 'no-such-time'],
  ['add 1 --from "2025-10-26 02:30" --to 4:00', 2, 'ambiguous-time'],
  ['add 1 --from 11:00 --to 10:00', 1, 'ends-before-start'],
  ['add 1 --from 11:00 --to 23:00', 1, 'future'],
  ['add 1 --from 11:00', 2, 'usage'],
  ['add 9 --from 9:00 --to 10:00', 1, 'not-found'],
  ['add --from 9:00 --to 10:00', 1, 'unbound'],
  ['edit p1', 2, 'usage'],
  ['edit p1 --to 8:00', 1, 'ends-before-start'],
  ['edit p1 --task 9', 1, 'not-found'],
  ['split p1 --at 11:00', 1, 'outside'],
  ['rm p9', 1, 'not-found'],
  ['rm g1', 2, 'bad-id'],
])('in Berlin, time %s exits %i with %s and writes nothing', async (line, exit, error) => {
  inZone('Europe/Berlin');
  const box = await withPeriod();
  const before = box.files();
  const { code, out } = await box.todo(`time ${line} --json`);
  expect([code, JSON.parse(out).error?.code]).toEqual([exit, error]);
  expect(box.files()).toEqual(before);
});

test("time ls lists a folder's periods and clocks, and names their tasks", async () => {
  const box = await withPeriod();
  expect(await box.ok('time ls 2')).toBe('No time yet.');
  await box.ok('task mv 1 --parent 2', 'task bind 1');
  expect(await box.at('15:05').ok('time ls 2')).toBe(
    'p1 Jun 9 09:00–11:00 (2h 00m) manual on 1 "One"\nclock 15:00–15:05 (5m) on 1 "One"',
  );
});

test('time ls prints the latest 20 unless asked for all, and its JSON is always whole', async () => {
  const box = await withPeriod();
  for (let minute = 10; minute < 31; minute++) await box.ok(`time add 1 --from 9:${minute} --to 9:${minute}:30`);
  const lines = (await box.ok('time ls')).split('\n');
  expect([lines[0], lines.length]).toEqual(['2 earlier ones left out; add --all', 21]);
  expect([(await box.ok('time ls --all')).split('\n').length, (await box.json('time ls')).length]).toEqual([22, 22]);
});

test("with no task named, time ls is about the session's, and --all about every task", async () => {
  const box = new Sandbox().at('12:00');
  await box.ok(
    'task add A',
    'task add B --bind',
    'time add 1 --from 9:00 --to 9:30',
    'time add --from 10:00 --to 10:30',
  );
  const tasksIn = async (line) => (await box.json(line)).map(({ task }) => task);
  expect([await tasksIn('time ls'), await tasksIn('time ls --all'), await tasksIn('time ls --session other')]).toEqual([
    [2],
    [1, 2],
    [1, 2],
  ]);
});
