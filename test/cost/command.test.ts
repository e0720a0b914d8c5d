import fs from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { ASKED_COMMANDS } from '../../src/features/agents/permissions.generated.ts';
import { TIERS } from '../../src/features/cost/reading/count.ts';
import { Conversation } from '../support/client.ts';
import { Sandbox } from '../support/sandbox.ts';
import { append, claudeFile, reply, spend } from '../support/transcripts.ts';

async function working() {
  const box = new Sandbox();
  const agent = new Conversation(box, 'claude');
  await box.ok('task add Acme', 'task add =Login --parent 1');
  await agent.start();
  await agent.runs('task bind 2');
  await agent.prompt();
  await agent.at('09:10').stop();
  return box;
}

const usd = async (box) => (await box.json('cost')).usd;

test('the JSON, the table and the CSV', async () => {
  const box = await working();
  spend(box, 's1', '09:01', 100_000, { gitBranch: 'login' });
  spend(box, 's1', '09:02', 500, { model: 'new' });
  spend(box, 'stranger', '09:03', 1000, { model: 'new' });
  const tokens = (input) => ({ input, output: 0, cacheRead: 0, cacheWrite: 0 });
  const line = {
    focusSeconds: 600,
    agentSeconds: 600,
    tokens: tokens(100_500),
    usd: '0.3000',
    unpricedTokens: 500,
    branches: ['login'],
    commits: [],
  };
  expect(await box.json('cost today')).toEqual({
    from: '2026-06-10',
    to: '2026-06-10',
    tokens: tokens(101_500),
    usd: '0.3000',
    unpricedTokens: 1500,
    tasks: [{ id: 2, title: '=Login', ...line }],
    folders: [{ id: 1, title: 'Acme', ...line }],
    unassigned: { tokens: tokens(1000), usd: '0.0000' },
  });
  expect((await box.ok('cost today')).split('\n').slice(1, 6)).toEqual([
    'You  Agents  Tokens  List price  Commits',
    '10m     10m    101k      $0.30+           1 Acme/',
    '10m     10m    101k      $0.30+             2 =Login (login)',
    '                 1k    unpriced           Unassigned',
    '10m     10m    102k      $0.30+           Total',
  ]);
  expect((await box.todo('cost --csv')).out.split('\r\n').slice(1)).toEqual([
    "2026-06-10,2,Acme / =Login,'=Login,0.1667,0.1667,100500,0,0,0,0.3000,500,login,",
    '2026-06-10,,,Unassigned,0.00,0.00,1000,0,0,0,unpriced,1000,,',
    '',
  ]);
  expect((await box.json('cost --task 1')).tokens).toEqual(tokens(100_500));
  expect((await box.json('cost yesterday')).tokens).toEqual(tokens(0));
});

test('bad input is refused before anything is read, and an agent must ask', async () => {
  const box = new Sandbox();
  spend(box, 's1', '09:01', 1);
  for (const line of ['cost fortnight', 'cost --task 9', 'config set price "m 1 2"', 'config set price "m 1 2 3 -4"'])
    expect((await box.todo(line)).code, line).toBeGreaterThan(0);
  expect(box.files()).toEqual({});
  expect(ASKED_COMMANDS).toContain('todo cost');
});

test('each request is priced in its own tier, and a cache write by how long it is kept', async () => {
  const box = await working();
  for (const time of ['09:01', '09:02']) spend(box, 's1', time, 150_000);
  expect(await usd(box)).toBe('0.9000');
  spend(box, 's1', '09:03', 250_000);
  expect(await usd(box)).toBe('2.4000');
  spend(box, 's1', '09:04', {
    cache_creation_input_tokens: 30_000,
    cache_creation: { ephemeral_1h_input_tokens: 10_000 },
  });
  expect(await usd(box)).toBe('2.5350');
});

test('the tiers are all those of the library', () => {
  const source = fs.readFileSync(createRequire(import.meta.url).resolve('@pydantic/genai-prices'), 'utf8');
  const starts = new Set([...source.matchAll(/\bstart: ?(\d[\de]*)/g)].map(([, start]) => Number(start)));
  expect([...starts].sort((a, b) => b - a)).toEqual(TIERS);
});

test("a model with no list price takes the person's price, or else the client's dollars", async () => {
  const box = await working();
  const total = (session, inputTokens, costUSD) => ({
    type: 'cost-state',
    sessionId: session,
    modelUsage: { 'new[1m]': { inputTokens, costUSD } },
  });
  spend(box, 's1', '09:01', 1000, { model: 'new' });
  append(box, claudeFile('s1'), total('s1', 1000, 2));
  const copy = reply('fork', 's1 09:01', '09:01', 1000, { model: 'new', requestSessionId: 's1' });
  append(box, claudeFile('fork'), copy, reply('fork', 'own', '09:02', 500, { model: 'new' }), total('fork', 1500, 3));
  expect(await box.json('cost')).toMatchObject({ usd: '3.0000', unassigned: { usd: '1.0000' } });
  spend(box, 's1', '09:05', 500, { model: 'new' });
  expect(await box.json('cost')).toMatchObject({ usd: '3.0000', unpricedTokens: 500 });
  await box.ok('config set price "other 1 1 1 1"', 'config set price "NEW 10 0 0 0"');
  expect(await box.json('cost')).toMatchObject({ usd: '0.0200', unpricedTokens: 0 });
  expect(await box.ok('config set price "new none"')).toBe('price other 1 1 1 1');
  expect(await usd(box)).toBe('3.0000');
});

test('fast mode is not priced as the usual mode', async () => {
  const box = await working();
  spend(box, 's1', '09:01', { input_tokens: 10, speed: 'fast' }, { model: 'claude-opus-4-6' });
  expect(await box.ok('cost')).toContain('10 tokens are unpriced: claude-opus-4-6-fast.');
});
