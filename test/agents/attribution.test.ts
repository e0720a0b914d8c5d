import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLIENT_NAMES, Conversation } from '../support/client.ts';
import { Sandbox } from '../support/sandbox.ts';

/** acme holds 3 "Login" and 4 "Standup"; initech holds 5 "Export", which was last worked on in /initech. */
async function clients() {
  const box = new Sandbox().at('2026-06-09T17:00Z');
  await box.ok(
    'task add acme',
    'task add initech',
    'task add Login --parent 1',
    'task add Standup --parent 1',
    'task add Export --parent 2',
  );
  const old = new Conversation(box, 'claude', 'old');
  await old.prompt({ cwd: '/initech' });
  await old.runs('task bind 5', 'task unbind');
  return box.at('09:00');
}

const lastBeat = async (box, id = 1) => (await box.json(`task show ${id}`)).clock?.lastBeat.slice(11, 16);

describe.each(CLIENT_NAMES)('an unbound conversation of %s', (client) => {
  test("follows the person's running task, is told so once, and stays unbound", async () => {
    const box = await clients();
    const agent = new Conversation(box, client);
    await agent.start();
    await box.ok('task bind 3');
    expect(await agent.at('09:15').turn()).toBe(
      'todo: The person is on 3 "Login", and their messages here count for it. Ask before binding.',
    );
    expect(await agent.at('09:30').prompt()).toBe('');
    expect([await lastBeat(box, 3), await box.json('--session s1 task current')]).toEqual(['09:30', null]);
    expect(await box.ok('--session s1 statusline')).toBe('● Login · 30m');
    expect(box.head().places.map(({ directory }) => directory)).toEqual(['/initech']);
    expect((await box.json('export')).tasks[2].clock.beats[1]).toMatchObject({ project: box.home, followed: true });
  });

  test('does not in a foreign project, or once that task is silent', async () => {
    const box = await clients();
    await box.ok('task bind 3');
    await new Conversation(box.at('09:15'), client).prompt({ cwd: '/initech' });
    await new Conversation(box.at('10:00'), client, 's2').prompt();
    expect(await lastBeat(box, 3)).toBe('09:00');
    expect((await box.at('11:00').json('gap ls --unassigned')).map(({ session }) => session)).toEqual(['s1', 's2']);
  });

  test('brings the messages of the last window to its first task, as tracked time', async () => {
    const box = await clients();
    const agent = new Conversation(box, client);
    for (const time of ['09:00', '09:15', '09:25']) await agent.at(time).prompt();
    await agent.at('09:30').runs('task bind 3');
    expect((await box.json('report today')).sources).toMatchObject({ observed: 900, tail: 0, manual: 0 });
    expect(await box.json('gap ls --unassigned')).toMatchObject([{ end: '2026-06-10T09:15:00.000Z' }]);
    await agent.runs('undo');
    expect(await box.json('gap ls --unassigned')).toMatchObject([{ end: '2026-06-10T09:30:00.000Z' }]);
  });
});

test('a project stops being foreign when its task is moved to the same top-level folder', async () => {
  const box = await clients();
  await box.ok('task mv 5 --parent 1', 'task bind 3');
  await new Conversation(box.at('09:15'), 'claude').prompt({ cwd: '/initech' });
  expect(await lastBeat(box, 3)).toBe('09:15');
});

test("plain todo beat follows nobody, and a shell's beat in a foreign project is unassigned", async () => {
  const box = await clients();
  const here = new Conversation(box, 'claude');
  await here.prompt();
  await here.runs('task bind 5', 'task unbind');
  await box.ok('task bind 3', '09:05', '--session s1 beat');
  expect(await box.ok('09:10', 'beat --shell')).toBe('Not counted: 3 "Login" is not this project\'s.');
  expect(await lastBeat(box, 3)).toBe('09:00');
  await box.ok('beat');
  expect(await lastBeat(box, 3)).toBe('09:10');
});

async function bound(client, env = {}) {
  const box = new Sandbox();
  const agent = new Conversation(box, client, 's1', env);
  await box.ok('--session s1 task add One --bind', 'task add Two');
  await agent.start();
  return { box, agent };
}

function transcript(box, header) {
  const file = path.join(box.home, 'rollout.jsonl');
  fs.writeFileSync(file, `${JSON.stringify({ type: 'session_meta', payload: header })}\n`);
  return { transcript_path: file };
}

describe('only a person beats', () => {
  test('a scheduled prompt does not, and its turn is evidence of the agent’s work', async () => {
    const { box, agent } = await bound('claude');
    await agent.send('Stop.session_crons');
    await agent.at('09:30').prompt({ prompt: 'check the build' });
    await agent.at('09:35').send('Stop.session_crons');
    expect([await lastBeat(box), box.head().work.length]).toEqual(['09:00', 1]);
    await agent.at('09:40').prompt({ prompt: 'check the tests' });
    expect(await lastBeat(box)).toBe('09:40');
  });

  test.each([
    ['claude', { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' }, () => ({})],
    ['claude', {}, () => ({ source: 'loop_wakeup' })],
    ['codex', {}, (box) => transcript(box, { originator: 'codex_exec' })],
    ['gemini', {}, () => ({ prompt: '<hook_context>todo: …</hook_context>\n\nhi' })],
  ])('a headless or looped prompt of %s does not, and nor does the bind in its turn', async (client, env, fields) => {
    const { box, agent } = await bound(client, env);
    await agent.at('09:10').prompt(fields(box));
    expect(await lastBeat(box)).toBe('09:00');
    expect(await agent.runs('task bind 2')).toContain("Its clock starts with the person's next message.");
    expect(await box.json('task show 2')).toMatchObject({ state: 'idle', totalSeconds: 0 });
  });

  test('an agent cannot keep a clock going with resume, and what it credits is marked as its own', async () => {
    const { box, agent } = await bound('claude');
    const shell = { CLAUDE_CODE_SESSION_ID: 's1' };
    await agent.prompt();
    await agent.stop();
    for (const time of ['09:15', '09:30', '09:45']) await box.at(time).todo('task resume', shell);
    await agent.at('10:00').prompt();
    await box.todo('gap credit g1 --session local', shell);
    expect((await box.json('report today')).sources).toMatchObject({
      observed: 0,
      tail: 1200,
      credited: 2400,
      byAgent: 2400,
    });
  });

  test('a message typed to Gemini while it works does', async () => {
    const { box, agent } = await bound('gemini');
    await agent.at('09:10').stop({ timestamp: '2026-06-10T09:10:00.100Z' });
    await agent.prompt({ timestamp: '2026-06-10T09:10:00.300Z' });
    await agent.stop({ timestamp: '2026-06-10T09:10:05.000Z' });
    expect(await lastBeat(box)).toBe('09:10');
  });

  test.each(['PostToolUse', 'PostToolUseFailure'])(
    'the answer to a permission dialog does, at the instant that %s shows',
    async (event) => {
      const { box, agent } = await bound('claude');
      const call = { tool_name: 'Bash', tool_input: { command: 'make' } };
      await agent.at('09:01').send('PermissionRequest', call);
      await agent.at('09:10').send(event, { tool_name: 'Read', duration_ms: 5 });
      expect(await lastBeat(box)).toBe('09:00');
      await agent.at('09:45').send(event, { ...call, duration_ms: 30 * 60_000 });
      expect(await lastBeat(box)).toBe('09:15');
    },
  );

  test.each([
    ['claude', 'PostToolUse', 'AskUserQuestion'],
    ['gemini', 'AfterTool', 'ask_user'],
  ])('so does the answer to a question of %s', async (client, event, tool_name) => {
    const { box, agent } = await bound(client);
    await agent.at('09:12').send(event, { tool_name });
    expect(await lastBeat(box)).toBe('09:12');
  });
});

test('a conversation that is resumed after a /clear has its own task again', async () => {
  const { box, agent } = await bound('claude', { CLAUDE_PID: '41' });
  await agent.send('SessionEnd', { reason: 'clear' });
  const cleared = new Conversation(box, 'claude', 's2', { CLAUDE_PID: '41' });
  await cleared.send('SessionStart.clear');
  await cleared.runs('task bind 2');
  await cleared.send('SessionEnd.resume');
  expect(await agent.hears('SessionStart.resume')).toContain('bound to 1 "One"');
});

test("a fork in Codex starts on its parent's task, which the parent keeps", async () => {
  const { box } = await bound('codex');
  await new Conversation(box, 'codex', 's2').send('SessionStart.fork', transcript(box, { forked_from_id: 's1' }));
  expect((await box.json('session ls')).map(({ id, task }) => `${id} ${task}`)).toEqual(['s1 1', 's2 1']);
});
