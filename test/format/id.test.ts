import { expect, test } from 'vitest';
import { formatSession, parseId } from '../../src/format/id.ts';
import { refusalOf } from '../support/world.ts';

test.each([
  ['task', '12'],
  ['task', '#12'],
  ['item', 'i12'],
  ['item', '12'],
  ['gap', 'G12'],
])('the %s id "%s" is 12', (kind, text) => {
  expect(parseId(kind, text)).toBe(12);
});

test.each([
  ['task', 'i12'],
  ['item', 'g12'],
  ['task', '1.5'],
  ['task', '12abc'],
  ['task', ''],
])('no %s has the id "%s"', (kind, text) => {
  expect(refusalOf(() => parseId(kind, text)).code).toBe('bad-id');
});

test('a session is named by its client and the end of its id', () => {
  const sessions = [{ id: 'local' }, { id: 'build' }, { id: '0199aaaa-bbbb-a3f9', client: 'claude' }];
  expect(sessions.map(formatSession)).toEqual(['me', 'build', 'claude a3f9']);
});
