import { expect, test } from 'vitest';
import { formatDates, formatStretch } from '../../src/base/dates/format.ts';
import { between, instant, inZone } from '../support/instants.ts';

const NOW = instant('15:00');

test.each([
  ['09:00', '10:00', 'Jun 10'],
  ['09:00', '2026-06-11T00:00Z', 'Jun 10'],
  ['2026-06-01T09:00Z', '10:00', 'Jun 1–10'],
  ['2026-05-30T09:00Z', '10:00', 'May 30–Jun 10'],
  ['2025-12-01T09:00Z', '2025-12-25T09:00Z', 'Dec 1–25 2025'],
  ['2025-06-10T09:00Z', '10:00', 'Jun 2025–Jun 2026'],
])('%s to %s touches the days %s', (start, end, text) => {
  expect(formatDates(between(start, end), NOW)).toBe(text);
});

test.each([
  ['UTC', '09:30', '13:00', '09:30–13:00 (3h 30m)'],
  ['UTC', '2026-06-09T09:30Z', '2026-06-09T10:00Z', 'Jun 9 09:30–10:00 (30m)'],
  ['Europe/Berlin', '21:30', '22:45', 'Jun 10 23:30–Jun 11 00:45 (1h 15m)'],
])('in %s, %s to %s is written %s', (zone, start, end, text) => {
  inZone(zone);
  expect(formatStretch(between(start, end), NOW)).toBe(text);
});
