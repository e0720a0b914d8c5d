import { expect, test } from 'vitest';
import { parseDay, parseWhen, parseWhenAfter } from '../../src/base/dates/when.ts';
import { instant, inZone, span, written } from '../support/instants.ts';
import { refusalOf } from '../support/world.ts';

/** A Wednesday. */
const NOW = instant('15:00');

test.each([
  ['now', '15:00'],
  ['9:30', '09:30'],
  ['9.30', '09:30'],
  ['2pm', '14:00'],
  ['2:15 PM', '14:15'],
  ['12am', '00:00'],
  ['12pm', '12:00'],
  ['24:00', '2026-06-11T00:00Z'],
  ['45m ago', '14:15'],
  ['yesterday 14:00', '2026-06-09T14:00Z'],
  ['mon 9am', '2026-06-08T09:00Z'],
  ['Wednesday at noon', '12:00'],
  ['thu 9:00', '2026-06-04T09:00Z'],
  ['2026-06-01 08:00', '2026-06-01T08:00Z'],
  ['2026-06-01T08:00', '2026-06-01T08:00Z'],
  ['2026-06-10T09:00:30.900Z', '09:00:30'],
  ['2026-06-10T09:00+02:00', '07:00'],
])('"%s" is read as %s', (text, expected) => {
  expect(written(parseWhen(text, NOW))).toBe(expected);
});

test.each([
  ['9', 'is ambiguous: it needs minutes, or am or pm'],
  ['06/10/2026 9:00', 'is ambiguous: the day or the month could come first'],
  ['yesterday', 'names a day but no time'],
  ...['', '25:00', '13pm', '2026-02-30 09:00', '2026-02-30T09:00Z', '999999h ago'].map((text) => [
    text,
    'is not a date and time that exists',
  ]),
])('"%s" is refused because it %s', (text, cause) => {
  expect(refusalOf(() => parseWhen(text, NOW)).message).toBe(`"${text}" ${cause}.`);
});

test("a typed time takes the offset of its own day, not today's", () => {
  inZone('Europe/Berlin');
  expect(written(parseWhen('2026-03-01 15:00', instant('2026-04-15T12:00Z')))).toBe('2026-03-01T14:00Z');
});

test('a time that the clocks skipped is refused', () => {
  inZone('Europe/Berlin');
  expect(refusalOf(() => parseWhen('2026-03-29 02:30', NOW)).code).toBe('no-such-time');
});

test('a time that came twice is refused with both offsets', () => {
  inZone('Europe/Berlin');
  expect(refusalOf(() => parseWhen('2026-10-25 02:30', NOW))).toMatchObject({
    code: 'ambiguous-time',
    remedy: 'Give an offset: 2026-10-25T02:30+02:00 or 2026-10-25T02:30+01:00',
  });
});

test.each([
  ['UTC', '2026-06-09T17:00Z', '17:30', '2026-06-09T17:30Z'],
  ['UTC', '2026-06-09T23:00Z', '1:00', '01:00'],
  ['Europe/Berlin', '2026-03-29T21:00Z', '2:30', '2026-03-30T00:30Z'],
  ['Europe/Berlin', '2025-10-26T22:00Z', '2:30', '2025-10-27T01:30Z'],
])('in %s, from %s on, the first %s is %s', (zone, after, text, expected) => {
  inZone(zone);
  expect(written(parseWhenAfter(text, NOW, instant(after)))).toBe(expected);
});

test('a date starts at local midnight', () => {
  inZone('America/Los_Angeles');
  expect(span(parseDay('2026-06-10', NOW))).toBe('07:00-2026-06-11T07:00Z');
});

test('a date that does not exist is refused with an example', () => {
  expect(refusalOf(() => parseDay('2026-02-30', NOW))).toMatchObject({
    code: 'bad-date',
    remedy: 'Write it like 2026-06-10, today, yesterday or mon.',
  });
});
