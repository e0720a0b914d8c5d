import { expect, test } from 'vitest';
import { parseDays, SPANS } from '../../src/base/dates/span.ts';
import { formatBar } from '../../src/format/report.ts';
import { instant, inZone, span } from '../support/instants.ts';
import { refusalOf } from '../support/world.ts';

/** A Wednesday, three days after Berlin's clocks went forward. */
const NOW = instant('2026-04-01T10:00Z');

test.each([
  ['today', 1, '2026-03-31T22:00Z-2026-04-01T22:00Z'],
  ['yesterday', 1, '2026-03-30T22:00Z-2026-03-31T22:00Z'],
  ['week', 1, '2026-03-29T22:00Z-2026-04-05T22:00Z'],
  ['week', 0, '2026-03-28T23:00Z-2026-04-04T22:00Z'],
  ['last-week', 1, '2026-03-22T23:00Z-2026-03-29T22:00Z'],
  ['month', 1, '2026-03-31T22:00Z-2026-04-30T22:00Z'],
  ['last-month', 1, '2026-02-28T23:00Z-2026-03-31T22:00Z'],
])('in Berlin, %s with weeks from day %i is %s', (name, weekStart, expected) => {
  inZone('Europe/Berlin');
  expect(span(SPANS[name](NOW, weekStart))).toBe(expected);
});

test('both dates are included', () => {
  expect(span(parseDays('mon', 'yesterday', NOW))).toBe('2026-03-30T00:00Z-2026-04-01T00:00Z');
});

test.each([
  ['2026-06-11', '2026-06-10', 'The last date, 2026-06-10, is before the first, 2026-06-11.'],
  ['2026-06-10', '2926-06-10', 'That is more than 100 years.'],
])('%s to %s is refused', (from, to, message) => {
  expect(refusalOf(() => parseDays(from, to, NOW)).message).toBe(message);
});

test('a bar shows anything above zero, and never outgrows its width', () => {
  expect([0, 1, 500, 1000, 2000].map((value) => formatBar(value, 1000, 10).length)).toEqual([0, 1, 5, 10, 10]);
});
