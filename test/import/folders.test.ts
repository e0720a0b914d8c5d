import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

test("another store's new time goes to the child that took over from a task that became a folder here", async () => {
  const [there, here] = [new Sandbox(), new Sandbox()];
  await here.todo('import todo -', {}, await there.ok('task add A', 'time add 1 --from 7:00 --to 8:00', 'export'));
  await here.ok('task add Child --parent 1');
  await here.todo('import todo -', {}, await there.ok('time add 1 --from 8:00 --to 8:45', 'export'));
  expect((await here.json('task ls')).map(({ title, totalSeconds }) => [title, totalSeconds])).toEqual([
    ['A', 6300],
    ['Child', 0],
    ['A', 6300],
  ]);
});

test('repeating an import changes nothing, even after its task has become a folder', async () => {
  const box = new Sandbox();
  const file = JSON.stringify([
    { start: '20260609T080000Z', end: '20260609T090000Z', tags: ['A'], annotation: 'Call' },
  ]);
  await box.todo('import timewarrior -', {}, file);
  await box.ok('task add Child --parent 1');
  const before = box.files();
  expect((await box.todo('import timewarrior -', {}, file)).out).toContain('Nothing new to import.');
  expect(box.files()).toEqual(before);
});
