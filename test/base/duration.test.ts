import { expect, test } from 'vitest';
import { formatDuration, parseDuration } from '../../src/base/dates/duration.ts';
import { refusalOf } from '../support/world.ts';

test.each([
  [0, '0m'],
  [59, '0m'],
  [300, '5m'],
  [3600, '1h 00m'],
  [7199, '1h 59m'],
  [90_000, '25h 00m'],
])('%d seconds are shown as %s', (seconds, text) => {
  expect(formatDuration(seconds)).toBe(text);
});

test.each([
  ['5m', 300],
  ['90s', 90],
  ['.5h', 1800],
  ...['90m', '1h30m', '1h 30m', '1h30', '1.5h', '1,5h', '1:30', '90 MIN', ' 1 hour 30 minutes '].map((text) => [
    text,
    5400,
  ]),
])('"%s" is read as %d seconds', (text, seconds) => {
  expect(parseDuration(text)).toBe(seconds);
});

test.each(['5', '-5m', '1h30x', '', 'h', '1:60', '1,000m', '1e3m', '30m1h', `${'9'.repeat(20)}h`])(
  '"%s" is refused with an example of a good value',
  (text) => {
    expect(refusalOf(() => parseDuration(text))).toMatchObject({
      code: 'bad-duration',
      remedy: 'Give it with a unit, such as 45m, 1h30m, 1.5h or 1:30.',
    });
  },
);
