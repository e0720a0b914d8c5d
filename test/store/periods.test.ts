import { expect, test } from 'vitest';
import { ALL_TIME, sumOf } from '../../src/base/range.ts';
import {
  allPeriods,
  changePeriodsFrom,
  closedTimeOf,
  periodsIn,
  stampOfPeriods,
  withoutSharedPast,
  withRecentPeriodsOnly,
} from '../../src/model/clock/periods.ts';
import { compactNow } from '../support/compacting.ts';
import { importHours } from '../support/history.ts';
import { Sandbox } from '../support/sandbox.ts';

const COUNT = 6000;

async function longTask() {
  const box = new Sandbox();
  await importHours(box, Array(COUNT).fill('Long'));
  compactNow(box);
  return { box, read: () => box.context().store.read((state) => state.task(1)) };
}

test("a long task's periods read as one list, though few of them are loaded", async () => {
  const task = (await longTask()).read();
  const all = allPeriods(task);
  expect([all.length, withRecentPeriodsOnly(task).periods.length < 200]).toEqual([COUNT, true]);
  expect(closedTimeOf(task)).toEqual({ seconds: sumOf(all), start: all[0].start, end: all.at(-1).end });
  expect(periodsIn(task, ALL_TIME)).toEqual(all);
  expect(periodsIn(task, { start: all[2000].start, end: all[4000].end })).toEqual(all.slice(2000, 4001));
});

test.each([0, 3000, COUNT - 1])('removing period number %i is the only difference from before', async (index) => {
  const { read } = await longTask();
  const task = read();
  const removed = allPeriods(task)[index];
  const changed = changePeriodsFrom(task, removed.end, (periods) => periods.filter((each) => each !== removed));
  expect(allPeriods(changed)).toEqual(allPeriods(task).toSpliced(index, 1));
  expect(stampOfPeriods(changed, Infinity)).not.toEqual(stampOfPeriods(task, Infinity));
  const [before, after] = withoutSharedPast(read(), changed).map((each) => each.periods.map(({ id }) => id));
  expect(before.filter((id) => id !== removed.id)).toEqual(after);
  expect([before.length - after.length, before.length < COUNT]).toEqual([1, index > 0]);
});

test('a long task that becomes a folder hands all its periods to the new child', async () => {
  const { box, read } = await longTask();
  await box.ok('task add Child --parent 1');
  expect(allPeriods(read())).toEqual([]);
  expect((await box.json('task show 3')).periods).toHaveLength(COUNT);
});
