import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { allDays, buildReport, elapsedByDay, elapsedIn } from '../../src/core/reports/report.ts';
import { buildTree, flatten } from '../../src/core/tasks/tree.ts';
import { dayOf } from '../../src/core/time/calendar.ts';
import { periodsAt } from '../../src/core/time/clock.ts';
import { addTime } from '../../src/core/time/period.ts';
import { TIME_SOURCES } from '../../src/core/time/source.ts';
import { isoDate } from '../../src/format/date.ts';
import { instant, inZone } from '../support/instants.ts';
import { moveOf, opening, outcomeOf, perform, plans, runs } from '../support/moves.ts';
import { secondsIn } from '../support/oracle.ts';
import { World } from '../support/world.ts';

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function reportOf({ state, now }, { within, ...request } = {}) {
  const tree = buildTree(state.tasks());
  return buildReport(
    state,
    tree,
    { range: allDays(tree, now), within: tree.byId.get(within), split: 'focus', withBothSplits: true, ...request },
    now,
  );
}

/** The local date, worked out without the calendar under test. */
function localDate(at) {
  const date = new Date(at * 1000);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((n) => `${n}`.padStart(2, '0')).join('-');
}

/** How far the middle of a second is from the task's nearest beat. */
function distance(task, at) {
  const beats = [...task.periods, task.clock ?? {}].flatMap((each) =>
    each.beats
      ? each.beats.flatMap((list) => list.at)
      : each.lastBeat
        ? secondsIn({ start: each.start, end: each.lastBeat + 1 })
        : [],
  );
  return Math.min(1e9, ...beats.map((beat) => Math.abs(at + 0.5 - beat)));
}

/** Of the tasks that hold a second, those whose time it is. */
function focused(holders, at) {
  const rank = ({ task, kind, by }) => (kind === 'tracked' ? distance(task, at) : by ? 1e10 : 0);
  const best = Math.min(...holders.map(rank));
  return holders.filter((each) => rank(each) === best);
}

/** Walks through every second, and hands it out among the tasks that hold it. */
function countSeconds({ state, now }, withoutTail) {
  const holders = new Map();
  for (const task of state.tasks()) {
    for (const { start, end, kind, lastBeat, by } of periodsAt(task, now)) {
      const stop = withoutTail && kind === 'tracked' ? Math.min(end, lastBeat) : end;
      for (let at = start; at < stop; at++) holders.set(at, [...(holders.get(at) ?? []), { task, kind, by }]);
    }
  }
  const counted = { totals: {}, shares: {}, focus: {}, elapsed: {} };
  for (const [at, all] of holders) {
    const ids = all.map(({ task }) => task.id);
    const date = localDate(at);
    counted.elapsed[date] = (counted.elapsed[date] ?? 0) + 1;
    for (const key of ids.map((id) => `${date} ${id}`)) {
      counted.totals[key] = (counted.totals[key] ?? 0) + 1;
      counted.shares[key] = (counted.shares[key] ?? 0) + 1 / ids.length;
    }
    const winners = focused(all, at);
    for (const key of winners.map(({ task }) => `${date} ${task.id}`))
      counted.focus[key] = (counted.focus[key] ?? 0) + 1 / winners.length;
  }
  return counted;
}

/** The beats of the first task are left unlisted, as format 1 left them. */
function played(sequence, from) {
  const world = new World();
  world.now = from;
  world.do(opening, 'local', false);
  for (const plan of sequence) {
    world.now += plan.wait;
    const move = moveOf(plan, world.state, world.now);
    outcomeOf(() => world.do((draft) => perform(draft, move), move.session, false));
  }
  const first = world.state.find(1);
  const periods = first?.periods.map((period) => ({ ...period, beats: undefined }));
  if (first) world.do((draft) => draft.put({ ...first, periods }), 'local', false);
  return world;
}

// Santiago's clocks change at midnight, Havana's repeat it, and Lord Howe's move by half an hour.
describe.each([
  ['Europe/Berlin', '2026-03-29T01:00Z', 23],
  ['Europe/Berlin', '2026-10-25T01:00Z', 25],
  ['America/Los_Angeles', '2026-03-08T10:00Z', 23],
  ['America/Los_Angeles', '2025-11-02T09:00Z', 25],
  ['Australia/Lord_Howe', '2025-04-05T15:00Z', 24.5],
  ['Australia/Lord_Howe', '2025-10-04T15:30Z', 23.5],
  ['America/Santiago', '2025-04-06T02:59Z', 25],
  ['America/Santiago', '2025-09-07T04:00Z', 23],
  ['America/Havana', '2025-11-02T05:00Z', 25],
  ['Asia/Kathmandu', '2026-06-10T00:00Z', 24],
])('in %s around %s', (zone, change, hours) => {
  const at = instant(change);

  test(`work around the clock puts ${hours} hours on that day`, () => {
    inZone(zone);
    const world = new World().at('2027-01-01T00:00Z');
    world.add('One');
    world.do((draft) => addTime(draft, 1, { start: at - 200_000, end: at + 200_000 }));
    expect(reportOf(world, { range: dayOf(at) }).elapsed).toBe(hours * 3600);
  });

  test('every row is what counting single seconds gives, and both splits add up to elapsed time', () => {
    inZone(zone);
    const edges = fc.constantFrom(at, dayOf(at).start, dayOf(at).end);
    const property = fc.property(plans(), edges, fc.nat(600), fc.boolean(), (sequence, edge, lead, withoutTail) => {
      const world = played(sequence, edge - lead);
      const { rows, days, figures, elapsed } = reportOf(world, { withoutTail });
      const counted = countSeconds(world, withoutTail);
      const keyed = rows.map((row) => [`${isoDate(row.day.start)} ${row.node.task.id}`, row.figures]);
      expect(Object.fromEntries(keyed.map(([key, { total }]) => [key, total]))).toEqual(counted.totals);
      for (const [key, own] of keyed) {
        expect(Number.isInteger(own.share) && Math.abs(own.share - counted.shares[key]) < 0.999).toBe(true);
        expect(Number.isInteger(own.focus) && Math.abs(own.focus - (counted.focus[key] ?? 0)) < 0.999).toBe(true);
        expect(sum(TIME_SOURCES.map((source) => own[source]))).toBe(own.total);
      }
      for (const day of days) {
        const seconds = counted.elapsed[isoDate(day.day.start)] ?? 0;
        expect([day.elapsed, day.figures.share, day.figures.focus]).toEqual([seconds, seconds, seconds]);
      }
      expect(figures.share).toBe(elapsed);
    });
    fc.assert(property, runs(25));
  });

  test('days add up to the range, and a folder is the sum of its tasks whatever the filter', () => {
    inZone(zone);
    const entry = fc.record({ task: fc.constantFrom(3, 4, 5, 6), from: fc.nat(400_000), length: fc.nat(100_000) });
    const property = fc.property(fc.array(entry, { maxLength: 12 }), (entries) => {
      const world = new World().at('2027-01-01T00:00Z');
      for (const parent of [undefined, 1, 2, 2, 1, undefined]) world.add('Task', parent);
      for (const { task, from, length } of entries) {
        const start = at - 250_000 + from;
        world.do((draft) => addTime(draft, task, { start, end: start + length + 1 }));
      }
      const { state, now } = world;
      const whole = reportOf(world);
      const { range } = whole.request;
      const daily = whole.days.map(({ day }) => reportOf(world, { range: day }));
      expect(sum(daily.map(({ figures }) => figures.total))).toBe(
        sum([1, 6].map((id) => Math.round(world.look(id).minutes * 60))),
      );
      expect(daily.map(({ figures }) => figures)).toEqual(whole.days.map(({ figures }) => figures));
      expect(daily.map(({ elapsed }) => elapsed)).toEqual(
        elapsedByDay(state.tasks(), range, now).map((d) => d.seconds),
      );
      expect(whole.elapsed).toBe(elapsedIn(state.tasks(), range, now));
      for (const { node, figures } of whole.nodes) {
        const branch = flatten([node]);
        const rows = whole.rows.filter((row) => branch.includes(row.node));
        for (const key of ['total', 'share', 'focus'])
          expect(figures[key]).toBe(sum(rows.map((row) => row.figures[key])));
        const alone = reportOf(world, { within: node.task.id });
        const tasks = branch.map(({ task }) => task);
        expect([alone.figures, alone.elapsed]).toEqual([figures, elapsedIn(tasks, range, now)]);
      }
    });
    fc.assert(property, runs(25));
  });
});
