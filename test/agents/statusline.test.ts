import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BuiltSandbox, finished } from '../support/built.ts';
import { Conversation } from '../support/client.ts';
import { Sandbox } from '../support/sandbox.ts';

test('it has the task, its total, the items done and a gap mark', async () => {
  const box = new Sandbox();
  expect(await box.ok('statusline')).toBe('○ no task');
  await box.ok('task add "Fix login" --bind', 'item add a b', 'item done i1');
  expect(await box.at('09:12').ok('statusline')).toBe('● Fix login · 12m · 1/2');
  expect(await box.at('11:00').ok('statusline')).toBe('! Fix login · 20m · 1/2 · ! 1 gap');
  expect(await box.ok('task pause --credit later', 'statusline')).toBe('‖ Fix login · 20m · 1/2 · paused · ! 1 gap');
});

test("it speaks for the session in Claude's payload, and with none for the one that beat last", async () => {
  const box = new Sandbox();
  await box.ok('--session s1 task add Mine --bind');
  await box.at('09:01').ok('--session s2 task add Theirs --bind');
  expect((await box.todo('statusline', {}, new Conversation(box, 'claude').payload('statusLine'))).out).toBe(
    '● Mine · 1m\n',
  );
  expect(await box.ok('statusline')).toBe('● Theirs · 0m');
  expect(await box.ok('--session s3 statusline')).toBe('○ no task');
});

test('a title cannot make tmux run anything, and an open, empty stdin does not hold it up', async () => {
  const box = new BuiltSandbox();
  await box.ok(['task', 'add', '#(reboot) #[fg=red]\x1b[2J #12', '--bind']);
  expect((await finished(box.start('todo.cjs', 'statusline'))).out).toBe('● # (reboot) # [fg=red] #12 · 0m\n');
});

test('a damaged store is said in the line itself', async () => {
  const box = new Sandbox();
  await box.ok('task add A');
  fs.writeFileSync(box.path('store.json'), '{');
  expect(await box.ok('statusline')).toBe('! todo cannot read its store: todo doctor');
});
