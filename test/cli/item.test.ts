import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

async function checklist() {
  const box = new Sandbox();
  await box.ok('task add One --bind', 'task add Two', 'item add First Second', 'item block i2 --reason "No key"');
  return box;
}

const first = { id: 'i1', text: 'First', status: 'pending', task: 1 };

test.each([
  ['item add Third --task 2', 'Added i3 to 2 "Two".', [{ id: 'i3', text: 'Third', status: 'pending', task: 2 }]],
  ['item done i1', 'Ticked i1; task 1 has 1/2 done.', { ...first, status: 'done', doneAt: '2026-06-10T09:00:00.000Z' }],
  ['item block i1 --reason Why', 'Blocked i1; task 1 has 0/2 done.', { ...first, status: 'blocked', reason: 'Why' }],
  ['item reopen i2', 'Reopened i2; task 1 has 0/2 done.', { ...first, id: 'i2', text: 'Second' }],
  ['item edit i1 New', 'Changed i1; task 1 has 0/2 done.', { ...first, text: 'New' }],
  ['item edit i1 --text New', 'Changed i1; task 1 has 0/2 done.', { ...first, text: 'New' }],
  ['item rm i1', 'Removed i1; task 1 has 0/1 done.', first],
])('%s answers in text and in JSON', async (line, text, json) => {
  expect(await (await checklist()).ok(line)).toBe(text);
  expect(await (await checklist()).json(line)).toEqual(json);
});

test('item ls has the open items of all open tasks, and the rest only with --all', async () => {
  const box = await checklist();
  await box.ok('item done i1', 'item add Third --task 2', 'task add Three', 'item add Fourth --task 3', 'task close 3');
  expect(await box.ok('item ls')).toBe('1 "One" 1/2\n  i2 [!] Second (blocked: No key)\n2 "Two" 0/1\n  i3 [ ] Third');
  expect((await box.json('item ls --all')).map(({ id, task }) => task + id)).toEqual(['1i1', '1i2', '2i3', '3i4']);
  expect(await box.json('item ls --task 2')).toHaveLength(1);
});
