import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { dayOf } from '../../src/base/dates/calendar.ts';
import { isoDate } from '../../src/base/dates/format.ts';
import { clip, sumOf } from '../../src/base/range.ts';
import { coveredTimeOf } from '../../src/model/clock/clock.ts';
import { TIME_SOURCES } from '../../src/model/records/time.ts';
import { buildReport } from '../../src/model/reports/report.ts';
import { flatten } from '../../src/model/tasks/tree.ts';
import { addTime } from '../../src/model/timeline/edit.ts';
import { instant, inZone } from '../support/instants.ts';
import { moveOf, opening, outcomeOf, perform, plans } from '../support/moves.ts';
import { runs } from '../support/sampling.ts';
import { countSeconds } from '../support/seconds.ts';
import { World } from '../support/world.ts';

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function reportOf({ timeline }, { within, ...request } = {}) {
  const { state, now } = timeline;
  return buildReport(
    state,
    { range: timeline.allDays(), within: state.find(within ?? 0), split: 'focus', ...request },
    now,
  );
}

const elapsedIn = (tasks, range, now) => sumOf(clip(coveredTimeOf(tasks, range, now), range));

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

  test('every row is what counting single seconds gives, and both splits add up to the day', () => {
    inZone(zone);
    const edges = fc.constantFrom(at, dayOf(at).start, dayOf(at).end);
    const property = fc.property(plans(), edges, fc.nat(600), fc.boolean(), (sequence, edge, lead, withoutTail) => {
      const world = played(sequence, edge - lead);
      const { rows, days, figures } = reportOf(world, { withoutTail });
      const counted = countSeconds(world.timeline.state, world.now, withoutTail);
      const keyed = rows.map((row) => [`${isoDate(row.day.start)} ${row.node.task.id}`, row.figures]);
      expect(Object.fromEntries(keyed.map(([key, { total }]) => [key, total]))).toEqual(counted.totals);
      for (const [key, own] of keyed) {
        expect(Number.isInteger(own.share) && Math.abs(own.share - counted.shares[key]) < 0.999).toBe(true);
        expect(Number.isInteger(own.focus) && Math.abs(own.focus - (counted.focus[key] ?? 0)) < 0.999).toBe(true);
        expect(sum(TIME_SOURCES.map((source) => own.totalSources[source]))).toBe(own.total);
        expect(sum(TIME_SOURCES.map((source) => own.sources[source]))).toBe(own.focus);
      }
      for (const day of days) {
        const date = isoDate(day.day.start);
        const worked = sum(Object.entries(counted.focus).map(([key, seconds]) => (key.startsWith(date) ? seconds : 0)));
        expect(day.elapsed).toBe(counted.elapsed[date] ?? 0);
        expect(Math.abs(day.figures.focus - worked)).toBeLessThan(0.501);
      }
      expect(figures.share).toBe(figures.focus);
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
        whole.days.map(({ day }) => elapsedIn(state.tasks(), day, now)),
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
