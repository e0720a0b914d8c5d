import fs from 'node:fs';
import { expect, test } from 'vitest';
import { readWholeLines } from '../../src/base/system/lines.ts';
import { Conversation } from '../support/client.ts';
import { Sandbox } from '../support/sandbox.ts';
import { append, claudeFile, inputs, reply, spend, stamp } from '../support/transcripts.ts';

async function bound(session = 's1') {
  const box = new Sandbox();
  await box.ok(`--session ${session} task add A --bind`);
  return box;
}

const tokensOfA = async (box) => Object.values((await box.json('cost all')).tasks[0].tokens);

test("Claude Code: a reply's largest copy counts once, and so do sub-agents and advisors", async () => {
  const box = await bound();
  const usage = { input_tokens: 1, cache_read_input_tokens: 100, cache_creation_input_tokens: 1000 };
  append(box, claudeFile('s1'), reply('s1', 'a', '09:01', { ...usage, output_tokens: 2 }));
  expect(await tokensOfA(box)).toEqual([1, 2, 100, 1000]);
  append(box, claudeFile('s1'), reply('s1', 'a', '09:01', { ...usage, output_tokens: 10 }));
  const iterations = [
    { type: 'message', input_tokens: 2 },
    { type: 'advisor_message', model: 'm', input_tokens: 4 },
  ];
  append(
    box,
    '.claude/projects/p/s1/subagents/agent-x.jsonl',
    reply('s1', 'b', '09:02', { input_tokens: 2, iterations }),
  );
  expect(await tokensOfA(box)).toEqual([7, 10, 100, 1000]);
});

test.each([{ requestSessionId: 's1' }, {}])(
  "a fork's copies count for the original, even once it is gone: %o",
  async (mark) => {
    const box = await bound();
    await box.ok('09:05', '--session a-fork task add B --bind');
    append(box, claudeFile('a-fork'), reply('a-fork', 's1 09:01', '09:01', 1, mark));
    spend(box, 'a-fork', '09:06', 10);
    const original = spend(box, 's1', '09:01', 1);
    expect(await inputs(box)).toEqual({ A: 1, B: 10 });
    for (const gone of [original, box.path('cost')]) fs.rmSync(gone, { recursive: true });
    expect(await inputs(box)).toEqual({ A: 1, B: 10 });
  },
);

const codexUsage = (input: number) => ({ input_tokens: input + 100, cached_input_tokens: 100, output_tokens: 7 });
const codexRow = (time: string, type: string, payload: object) => ({ timestamp: stamp(time), type, payload });
const codexCount = (time: string, total: object, last?: object) =>
  codexRow(time, 'event_msg', { type: 'token_count', info: { total_token_usage: total, last_token_usage: last } });

test('Codex: records count and their running totals do not, and a sub-agent counts for its parent', async () => {
  const box = await bound();
  for (const id of ['s1', 'sub'])
    append(
      box,
      `.codex/sessions/2026/06/10/rollout-${id}.jsonl`,
      codexRow('09:00', 'session_meta', { id, session_id: 's1', git: { branch: 'login' } }),
      codexRow('09:01', 'token_usage_record', { session_id: 's1', response_id: id, model: 'm', usage: codexUsage(1) }),
      codexCount('09:01', codexUsage(1), codexUsage(1)),
    );
  expect(await tokensOfA(box)).toEqual([2, 14, 200, 0]);
  fs.renameSync(`${box.home}/.codex/sessions`, `${box.home}/.codex/archived_sessions`);
  expect(await tokensOfA(box)).toEqual([2, 14, 200, 0]);
  expect((await box.json('cost')).tasks[0].branches).toEqual(['login']);
});

test("older Codex: a total that did not move, and a fork's replay, add nothing", async () => {
  const box = await bound();
  const history = (time) => [
    codexRow(time, 'turn_context', { model: 'gpt-5.4' }),
    codexCount(time, codexUsage(1), codexUsage(1)),
    codexCount(time, codexUsage(1), codexUsage(1)),
    codexCount(time, codexUsage(11)),
  ];
  append(box, '.codex/sessions/a.jsonl', codexRow('09:00', 'session_meta', { id: 's1' }), ...history('09:01'));
  const start = codexRow('09:05', 'session_meta', { id: 'fork', forked_from_id: 's1' });
  append(box, '.codex/sessions/b.jsonl', start, ...history('09:05'), codexCount('09:06', codexUsage(111)));
  expect(await inputs(box)).toEqual({ A: 11, none: 100 });
});

test('Gemini CLI: thoughts are output, a repeated row counts once, and a sub-agent counts for its parent', async () => {
  const box = await bound();
  const tokens = { input: 101, cached: 100, output: 5, thoughts: 2, tool: 0 };
  const row = (id) => ({ id, timestamp: stamp('09:01'), type: 'gemini', model: 'gemini-2.5-flash', tokens });
  append(box, '.gemini/tmp/p/chats/session-1.jsonl', { sessionId: 's1' }, row('a'), row('a'));
  append(box, '.gemini/tmp/p/chats/s1/sub.jsonl', { sessionId: 'sub', kind: 'subagent' }, row('b'));
  expect(await tokensOfA(box)).toEqual([2, 14, 200, 0]);
});

test('Copilot CLI: input excludes both kinds of cached tokens', async () => {
  const box = await bound();
  const usage = { model: 'm', inputTokens: 111, outputTokens: 5, cacheReadTokens: 100, cacheWriteTokens: 10 };
  const row = {
    type: 'session.usage_record',
    timestamp: stamp('09:01'),
    data: { usage: { ...usage, apiCallId: 'a' } },
  };
  append(box, '.copilot/session-state/s1/events.jsonl', row, { type: 'session.shutdown', data: { usage } });
  expect(await tokensOfA(box)).toEqual([1, 5, 100, 10]);
});

test("opencode: the plugin's figures count once, and its dollars price a model that has no list price", async () => {
  const box = await bound();
  const tokens = { input: 1, output: 5, reasoning: 2, cache: { read: 100, write: 10 } };
  const message = { id: 'a', modelID: 'new', cost: 0.25, tokens, time: { created: Date.parse(stamp('09:01')) } };
  const payload = JSON.stringify({ event: 'usage', session: 's1', client: 'opencode', message });
  for (let times = 0; times < 2; times++) await box.todo('hook generic', {}, payload);
  expect(await tokensOfA(box)).toEqual([1, 7, 100, 10]);
  expect((await box.json('cost')).usd).toBe('0.2500');
});

test('a torn last line is waited for, and rows that make no sense are skipped and counted', async () => {
  const box = await bound();
  const line = `${JSON.stringify(reply('s1', 'a', '09:01', 1))}\n`;
  const bad = [
    reply('s1', 'b', '09:01', -5),
    reply('s1', 'c', '09:01', { input_tokens: '9' }),
    'garbage\n',
    '{"input_tokens":}\n',
  ];
  append(box, claudeFile('s1'), ...bad, { type: 'user' }, line.slice(0, 150));
  expect((await box.todo('cost')).err).toBe('Skipped 4 rows of the transcripts that could not be understood.\n');
  expect(await inputs(box)).toEqual({});
  append(box, claudeFile('s1'), line.slice(150));
  expect(await inputs(box)).toEqual({ A: 1 });
});

test('a reading goes on from its offset, keeps no words, and leaves the head only a reference', async () => {
  const box = await bound();
  const file = spend(box, 's1', '09:01', 1);
  await box.ok('cost');
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('"input_tokens":1', '"input_tokens":9'));
  spend(box, 's1', '09:02', 10);
  expect(await inputs(box)).toEqual({ A: 11 });
  const before = box.head();
  await box.ok('cost');
  expect(box.head()).toEqual(before);
  expect([before.costs, before.archive.costs]).toEqual([undefined, expect.stringMatching(/^costs-/)]);
  expect(JSON.stringify(box.files())).not.toContain('private words');
});

test('the prompt hook and the status line read no transcript', async () => {
  const box = await bound();
  await new Conversation(box, 'claude').turn({ transcript_path: spend(box, 's1', '09:01', 1) });
  await box.ok('statusline');
  expect(Object.keys(box.files()).filter((name) => /cost|meter/.test(name))).toEqual([]);
});

test('lines are whole across chunks, and one of any length does not stop the reading', () => {
  const box = new Sandbox();
  const lengths = [700_000, 700_000, 3_000_000, 5, 34_000_000, 6];
  const file = append(box, 'long', ...lengths.map((length) => `${'x'.repeat(length)}\n`), 'torn');
  const found: number[] = [];
  const offset = readWholeLines(file, 0, (bytes) => {
    for (const line of bytes.toString('latin1').split('\n').slice(0, -1)) found.push(line.length);
  });
  expect([found, offset]).toEqual([lengths.toSpliced(4, 1), fs.statSync(file).size - 4]);
});
