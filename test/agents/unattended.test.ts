import { expect, test } from 'vitest';
import { twoClients } from '../support/billing.ts';
import { Conversation } from '../support/client.ts';
import { Sandbox } from '../support/sandbox.ts';

const codeOf = async (box, line) => JSON.parse((await box.todo(`--session s1 ${line} --json`)).out).error?.code;

test.each([
  'time rm p2',
  'task rm 5',
  'task mv 5 --parent 1',
  'gap discard g1',
  'terms set 1 --rate 1',
  'invoice void 2026-001',
  'invoice paid 2026-001',
  'invoice issue --task 4',
])('%s needs a message from the person in the turn', async (line) => {
  const box = await twoClients();
  await box.ok('invoice issue --task 3', 'task bind 2', '2026-07-01T11:00Z', 'task pause --credit later');
  const agent = new Conversation(box, 'claude');
  await agent.turn();
  expect(await codeOf(box, line)).toBe('unattended');
  await agent.at('2026-07-01T11:01Z').prompt();
  expect(await codeOf(box, line)).toBe(undefined);
});

test("an agent's --at reaches back two hours", async () => {
  const box = new Sandbox();
  await box.ok('task add A');
  expect([await codeOf(box, 'task bind 1 --at 6:59'), await codeOf(box, 'task bind 1 --at 7:00')]).toEqual([
    'too-old',
    undefined,
  ]);
});

test("a Copilot sub-agent's prompt is no beat, and no session", async () => {
  const box = new Sandbox();
  const agent = new Conversation(box, 'copilot');
  await agent.prompt();
  await agent.runs('task add A --bind');
  const inside = { session_id: 'sub', agent_id: 'sub', parent_agent_id: 's1' };
  await agent.at('09:15').prompt(inside);
  await agent.stop(inside);
  expect(await box.json('session ls')).toMatchObject([
    { id: 's1', status: 'working', lastBeat: '2026-06-10T09:00:00.000Z' },
  ]);
});

test("prompts through Claude Code's SDK are a gap where there is no other time, and a single run is none", async () => {
  const box = new Sandbox();
  const editor = new Conversation(box, 'claude', 'editor', { CLAUDE_CODE_ENTRYPOINT: 'sdk-ts' });
  await box.ok('task add A');
  for (const [index, time] of ['07:00', '07:10'].entries())
    await new Conversation(box, 'claude', `run${index}`, { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' })
      .at(time)
      .send('UserPromptSubmit');
  for (const time of ['09:00', '09:15']) await editor.at(time).send('UserPromptSubmit');
  await box.ok('09:20', 'task bind 1');
  await editor.at('09:25').send('UserPromptSubmit');
  await box.ok('09:30', 'task pause', '11:00');
  expect([await box.minutes(), await box.json('gap ls')]).toMatchObject([
    { A: 10 },
    [{ task: null, seconds: 35 * 60 }],
  ]);
});
