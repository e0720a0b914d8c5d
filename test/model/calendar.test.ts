import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dayOf, daysIn, monthOf, weekOf } from '../../src/base/dates/calendar.ts';
import { isoDate } from '../../src/base/dates/format.ts';
import { clip, sumOf } from '../../src/base/range.ts';
import { between, instant, inZone, span } from '../support/instants.ts';
import { runs } from '../support/sampling.ts';

const byDay = (range) =>
  Object.fromEntries(daysIn(range).map((day) => [isoDate(day.start), sumOf(clip([range], day))]));

test.each([
  ['Europe/Berlin', '21:30', '22:45', { '2026-06-10': 1800, '2026-06-11': 2700 }],
  ['Europe/Berlin', '2026-10-24T22:00Z', '2026-10-25T23:00Z', { '2026-10-25': 90_000 }],
  ['Europe/Berlin', '2026-03-28T23:00Z', '2026-03-29T22:00Z', { '2026-03-29': 82_800 }],
  ['America/Santiago', '2026-09-06T03:00Z', '2026-09-07T03:00Z', { '2026-09-05': 3600, '2026-09-06': 82_800 }],
])('in %s, %s to %s falls on the days of the local calendar', (zone, start, end, days) => {
  inZone(zone);
  expect(byDay(between(start, end))).toEqual(days);
});

test.each([
  [1, 1800, 1800],
  [0, 0, 3600],
])('with weeks that start on day %d, Sunday midnight splits an hour into %d and %d', (weekStart, last, current) => {
  const period = between('2026-06-14T23:30Z', '2026-06-15T00:30Z');
  const seconds = (offset) => sumOf(clip([period], weekOf(instant('2026-06-15T09:00Z'), weekStart, offset)));
  expect([seconds(-1), seconds(0)]).toEqual([last, current]);
});

test('the month before March 31 is February', () => {
  expect(span(monthOf(instant('2026-03-31T12:00Z'), -1))).toBe('2026-02-01T00:00Z-2026-03-01T00:00Z');
});

test.each(['Europe/Berlin', 'America/Santiago', 'America/Havana', 'Australia/Lord_Howe', 'Asia/Kathmandu'])(
  'in %s, days hold their instants and add up to any range',
  (zone) => {
    inZone(zone);
    fc.assert(
      fc.property(fc.nat(365 * 24), fc.integer({ min: 1, max: 30 * 86_400 }), (hours, length) => {
        const start = instant('2026-01-01T00:00Z') + hours * 3600;
        const range = { start, end: start + length };
        expect(dayOf(start).start <= start && start < dayOf(start).end).toBe(true);
        expect(Object.values(byDay(range)).reduce((sum, seconds) => sum + seconds)).toBe(length);
      }),
      runs(100),
    );
  },
);
