import { expect, test } from 'vitest';
import { twoClients } from '../support/billing.ts';
import { Conversation } from '../support/client.ts';
import { openFormat1 } from '../support/format-1.ts';
import { Machine } from '../support/machine.ts';
import { Peer, placeBeside, twoMachines } from '../support/machines.ts';

// Documented JSON fields and error codes that scripts rely on, and that no feature's own tests look at.

const [TEXT, NUMBER] = [expect.any(String), expect.any(Number)];

const failureOf = ({ code, out }) => [code, JSON.parse(out).error.code];

test.each([
  ['task add New --parent 5', 'workMovedTo', NUMBER],
  ['export', 'tasks.1.scopes.0', { text: TEXT, at: TEXT }],
  ['export', 'tasks.1.allocation', { grantedAt: TEXT, grantedRev: NUMBER }],
  ['restore 2026-06-10T08Z', 'passedOver', []],
  ['hub init', 'ciStep', TEXT],
  ['hub init --standalone', 'briefCommand', TEXT],
])('todo %s has %s', async (line, field, value) => {
  const answer = await openFormat1(new Machine()).json(line);
  expect({ value: field.split('.').reduce((inner, key) => inner[key], answer) }).toMatchObject({ value });
});

test('a session tells when it was last heard, and how long its clock has left', async () => {
  const box = new Machine();
  await box.ok('--session a task add One --bind', '09:05');
  await new Conversation(box, 'claude', 'a').prompt();
  expect(await box.json('session ls --all')).toMatchObject([{ lastHeard: TEXT, secondsLeft: 1200 }]);
});

test('a handoff names the next move', async () => {
  const box = openFormat1(new Machine());
  await box.ok('hub init');
  expect(await box.json('handoff')).toMatchObject({ nextMove: TEXT });
});

test('billing tells the amount that a budget has used, the time on other tasks, and the day of a payment', async () => {
  const box = await twoClients();
  expect((await box.json('terms set 1 --budget 40h')).budget).toHaveProperty('usedAmount');
  expect((await box.json('timesheet all --task 1')).rows[0]).toMatchObject({ otherSeconds: 0 });
  await box.ok('invoice issue --task 1');
  expect(await box.json('invoice paid 2026-001')).toMatchObject({ paidOn: '2026-07-01' });
});

test('too long a hold is bad input', async () => {
  expect(failureOf(await openFormat1().todo('task hold 2 --for 13h --json'))).toEqual([2, 'bad-hold']);
});

test('todo-sync says when each machine was heard, and refuses a second join and a leave without a join', async () => {
  const { a } = await twoMachines('task add One');
  expect(await a.synced('machines')).toContainEqual(expect.objectContaining({ lastHeard: TEXT }));
  expect(failureOf(await a.sync(`join ${placeBeside(a, 'other')} --json`))).toEqual([1, 'joined']);
  expect(failureOf(await new Peer().sync('leave --json'))).toEqual([1, 'not-joined']);
});
