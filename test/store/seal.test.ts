import fs from 'node:fs';
import { expect, test } from 'vitest';
import { isSealed } from '../../src/store/seal.ts';
import { Sandbox } from '../support/sandbox.ts';

async function written() {
  const box = new Sandbox();
  await box.ok('task add "Grüße 日本語" --bind', 'item add One');
  return { box, bytes: fs.readFileSync(box.path('store.json')) };
}

test('a head is sealed as written, and no longer once any one byte differs', async () => {
  const { bytes } = await written();
  expect(isSealed(bytes)).toBe(true);
  const flipped = (at) => Buffer.from(bytes.map((byte, index) => (index === at ? byte ^ 1 : byte)));
  expect([...bytes.keys()].filter((at) => isSealed(flipped(at)))).toEqual([]);
});

test('an edit that leaves the seal in place is checked like any other, and the next write seals it once', async () => {
  const { box, bytes } = await written();
  fs.writeFileSync(box.path('store.json'), bytes.toString().replace('"pending"', '"Pending"'));
  expect((await box.todo('task current')).err).toContain('tasks.0.items.0.status should be');
  fs.writeFileSync(box.path('store.json'), bytes.toString().replace('"One"', '"Two"'));
  expect(await box.ok('item add Three', 'task current')).toContain('i1 [ ] Two');
  const after = fs.readFileSync(box.path('store.json'));
  expect([isSealed(after), after.toString().match(/"seal"/g).length]).toEqual([true, 1]);
});
