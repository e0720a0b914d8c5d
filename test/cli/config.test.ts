import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

test('the window is 20 minutes and weeks start on Monday unless configured', async () => {
  const box = new Sandbox();
  expect(await box.ok('config ls')).toBe(
    'window 20m\nweek-start monday\nevening 15:00\npresence on\nnotify on\nstart-view tasks',
  );
  expect(await box.json('config ls')).toEqual({
    window: '20m',
    'week-start': 'monday',
    presence: 'on',
    evening: '15:00',
    notify: 'on',
    'start-view': 'tasks',
  });
});

test.each([
  ['window', '1.5h', '1h 30m'],
  ['window', '90s', '1m 30s'],
  ['weekStart', 'Sun', 'sunday'],
])('%s set to %s reads back as %s, which can be set again', async (key, value, shown) => {
  const box = new Sandbox();
  expect(await box.ok(`config set ${key} ${value}`, `config get ${key}`)).toBe(shown);
  expect(Object.values(await box.json(`config set ${key} "${shown}"`))).toEqual([shown]);
});

test('the next beat takes the new window', async () => {
  const box = new Sandbox();
  await box.ok('config set window 5m', 'task add One --bind');
  expect((await box.at('10:00').json('task current')).totalSeconds).toBe(300);
});
