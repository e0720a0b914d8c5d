import { expect, test } from 'vitest';
import { Conversation } from '../support/client.ts';
import { Sandbox } from '../support/sandbox.ts';
import { append, claudeFile, reply, spend } from '../support/transcripts.ts';

async function allowed(limits: string) {
  const box = new Sandbox();
  const agent = new Conversation(box, 'claude');
  await agent.start();
  await agent.runs('task add Ship --bind', 'item add A B C D');
  await box.ok('09:05', `task allow 1 ${limits}`);
  await agent.prompt();
  const goesOn = async () => (await agent.stop({ transcript_path: `${box.home}/${claudeFile('s1')}` })) !== undefined;
  return { box, agent, goesOn, allocation: async () => (await box.ok('task ledger 1')).split('\n').at(-1) };
}

test("tokens bound a continuation: the sub-agents' and those written late, each once, and none from before", async () => {
  const { box, agent, goesOn, allocation } = await allowed('--tokens 2M');
  spend(box, 's1', '09:01', 5_000_000);
  spend(box, 's1', '09:06', { input_tokens: 100_000, cache_read_input_tokens: 400_000 });
  box.at('09:10');
  expect(await goesOn()).toBe(true);
  expect(await allocation()).toBe('Allocation: 500k of 2M tokens used');
  await agent.runs('item done i1');
  spend(box, 's1', '09:06', 500_000);
  spend(box, 's1', '09:09', 500_000);
  append(box, '.claude/projects/p/s1/subagents/agent-a.jsonl', reply('s1', 'sub', '09:11', 1_000_000));
  box.at('09:12');
  expect(await goesOn()).toBe(false);
  expect(await allocation()).toBe('Allocation: 2M of 2M tokens used; stopped: the allocation is spent');
  expect(await box.ok('task allow 1 --tokens 1.5m')).toBe('Allocation of 1 "Ship": 2M of 3.5M tokens used.');
  expect(await goesOn()).toBe(true);
  expect((await box.json('task ledger 1')).allocation).toMatchObject({ tokens: 3_500_000, usedTokens: 2_000_000 });
});

test('with no transcript, tokens alone allow nothing, and another limit still applies', async () => {
  const { box, goesOn, allocation } = await allowed('--tokens 2M');
  expect(await goesOn()).toBe(false);
  expect(await allocation()).toContain("stopped: the conversation's tokens cannot be read");
  await box.ok('task allow 1 --turns 1');
  expect(await goesOn()).toBe(true);
});

test.each(['0', '1.5', 'many', '2MB', '11B', '1e3'])('--tokens %s is refused', async (count) => {
  const box = new Sandbox();
  await box.ok('task add Ship');
  expect(JSON.parse((await box.todo(`task allow 1 --tokens ${count} --json`)).out).error.code).toBe('bad-allocation');
});
