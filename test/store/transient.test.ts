import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Conversation } from '../support/client.ts';
import { intercept } from '../support/disk-faults.ts';
import { Sandbox } from '../support/sandbox.ts';

const activityIn = (box) => box.context().store.read((state) => state.session('s1').presence.activity);

/** An agent whose turn has just ended, with the number of flushes that its stop made. */
async function stopped() {
  const box = new Sandbox();
  const agent = new Conversation(box, 'claude');
  await agent.runs('task add Login --bind');
  await agent.at('09:05').prompt();
  const before = box.head();
  let flushes = 0;
  const stop = intercept(['fsyncSync'], () => flushes++);
  await agent.at('09:06').stop();
  stop();
  return { box, agent, before, flushes };
}

test('a hook that only tells what an agent is doing makes no flush and no revision', async () => {
  const { box, before, flushes } = await stopped();
  expect([flushes, box.head(), activityIn(box)]).toEqual([0, before, 'waiting']);
});

test('the next write takes that state into the head, and the old file counts no more', async () => {
  const { box, agent } = await stopped();
  await box.ok('task add Other');
  expect(box.head().sessions.find(({ id }) => id === 's1').presence.activity).toBe('waiting');
  await agent.at('09:07').prompt();
  expect([fs.existsSync(box.path('agents.json')), activityIn(box)]).toEqual([true, 'working']);
});

test.each([
  ['gone', (file) => fs.rmSync(file)],
  ['empty', (file) => fs.writeFileSync(file, '')],
  ['cut short', (file) => fs.truncateSync(file, 200)],
])('with that file %s, no time and no binding is lost', async (_, spoil) => {
  const { box } = await stopped();
  const before = await box.json('--session s1 task current');
  spoil(box.path('agents.json'));
  expect([await box.json('--session s1 task current'), activityIn(box)]).toEqual([before, 'working']);
});
