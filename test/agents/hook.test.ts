import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLIENTS } from '../../src/features/agents/clients/index.ts';
import { recentHookErrors } from '../../src/features/agents/hook/log.ts';
import { agentWorkIn } from '../../src/model/sessions/presence.ts';
import { BuiltSandbox, finished } from '../support/built.ts';
import { CLIENT_NAMES, Conversation, PAYLOADS } from '../support/client.ts';
import { compactNow } from '../support/compacting.ts';
import { between } from '../support/instants.ts';
import { Sandbox } from '../support/sandbox.ts';

async function bound(client, box = new Sandbox(), env = {}) {
  const agent = new Conversation(box, client, 's1', env);
  await agent.start();
  await agent.runs('task add "Fix login" --bind');
  return { box, agent };
}

const lastBeat = async (box) => (await box.json('task show 1')).clock.lastBeat.slice(11, 16);
const errors = (box) => recentHookErrors(box.context().store).map(({ message }) => message);

describe.each(CLIENT_NAMES)('%s', (client) => {
  test('a typed message is a beat, and its text is stored nowhere', async () => {
    const { box, agent } = await bound(client);
    box.at('09:10');
    await agent.prompt({ prompt: 'my secret plan' });
    expect(await lastBeat(box)).toBe('09:10');
    expect(Object.values(box.files()).join()).not.toContain('secret plan');
  });

  test('every captured payload is understood, and only a typed message beats', async () => {
    const { box, agent } = await bound(client);
    const typed = /^(UserPromptSubmit|BeforeAgent(\.\w+)?|statusLine.*)\.json$/;
    box.at('09:10');
    for (const file of fs.readdirSync(path.join(PAYLOADS, client)).filter((name) => !typed.test(name))) {
      await agent.send(file.slice(0, -5));
    }
    expect(await lastBeat(box)).toBe('09:00');
    expect(errors(box)).toEqual([]);
  });

  test('the binding survives a resume, also from the archive a year later', async () => {
    const { box, agent } = await bound(client);
    await agent.send('SessionEnd');
    box.at('2027-06-10T09:00:00Z');
    compactNow(box);
    expect(box.head().sessions.map(({ id }) => id)).not.toContain('s1');
    expect((await agent.hears('SessionStart.resume')) + (await agent.prompt())).toContain('bound to 1 "Fix login"');
    expect((await box.json('task show 1')).state).toBe('running');
  });

  test('session ls follows the agent from working to asking permission to waiting', async () => {
    const { box, agent } = await bound(client);
    const status = async () => (await box.json('session ls'))[0].status;
    await agent.prompt();
    expect(await status()).toBe('working');
    await agent.send(client === 'gemini' ? 'Notification' : 'PermissionRequest');
    expect(await status()).toBe('permission');
    await agent.send(client === 'gemini' ? 'AfterTool' : 'PostToolUse');
    expect(await status()).toBe('working');
    box.at('09:06');
    await agent.stop();
    expect(await box.ok('session ls')).toBe(`${client} s1 ~: 1 "Fix login", waiting for you, 14m left`);
    await agent.send('SessionEnd');
    expect(await box.json('session ls')).toEqual([]);
  });
});

test("Gemini's retry after any stop hook is no beat once its turn's end shows what it was, and the person's next message is", async () => {
  const { box, agent } = await bound('gemini');
  box.at('09:10');
  await agent.stop({ timestamp: '2026-06-10T09:10:00.100Z' });
  await agent.send('BeforeAgent.retry', { timestamp: '2026-06-10T09:10:00.300Z' });
  await agent.stop({ timestamp: '2026-06-10T09:10:00.500Z', stop_hook_active: true });
  expect(await lastBeat(box)).toBe('09:00');
  box.at('09:11');
  await agent.prompt({ timestamp: '2026-06-10T09:11:00.000Z' });
  expect(await lastBeat(box)).toBe('09:11');
});

describe('/clear', () => {
  test("Claude's binding moves to the new id of the same process, and the brief says so", async () => {
    const { box } = await bound('claude', undefined, { CLAUDE_PID: '41' });
    const other = new Conversation(box, 'claude', 'other', { CLAUDE_PID: '42' });
    await other.start();
    await other.runs('task add Other --bind');
    const cleared = new Conversation(box.at('09:05'), 'claude', 's2', { CLAUDE_PID: '41' });
    expect(await cleared.hears('SessionStart.clear')).toBe(
      'todo: bound to 1 "Fix login": running, 2m\n' +
        'This binding was carried over from before /clear. If the work now differs, ask the person which task it is.',
    );
    expect(box.head().sessions.map(({ id, task }) => [id, task])).toEqual([
      ['s1', null],
      ['other', 2],
      ['s2', 1],
    ]);
    expect(await lastBeat(box)).toBe('09:00');
  });

  test("Gemini's moves too, and its brief waits for the first message, which is when the model hears", async () => {
    const { box, agent } = await bound('gemini');
    await agent.send('SessionEnd', { reason: 'clear' });
    const cleared = new Conversation(box, 'gemini', 's2');
    expect(await cleared.hears('SessionStart.clear')).toBe('');
    expect(await cleared.turn()).toContain('carried over from before /clear');
    expect(await cleared.turn()).toBe('');
  });

  test('where the ids cannot be linked, the new conversation starts unbound and is told what was here', async () => {
    const { box } = await bound('codex');
    expect(await new Conversation(box, 'codex', 's2').hears('SessionStart.clear')).toContain(
      'Last worked on here: 1 "Fix login"',
    );
    expect(await box.json('--session s2 task current')).toBe(null);
  });
});

test('of nested clients, the session is the one whose hook ran last', async () => {
  const { box } = await bound('claude');
  const inner = new Conversation(box, 'codex', 'inner');
  await inner.start();
  await box.todo('task add Inner --bind', { CLAUDE_CODE_SESSION_ID: 's1', CODEX_SESSION_ID: 'inner' });
  expect((await box.json('--session inner task current')).title).toBe('Inner');
});

test('work that outlasts the window is evidence and earns nothing; waiting for permission is not work', async () => {
  const { box, agent } = await bound('claude');
  await agent.prompt();
  for (const [time, event] of [
    ['09:30', 'PostToolUse'],
    ['09:40', 'PermissionRequest'],
    ['10:40', 'PostToolUse'],
    ['10:45', 'Stop'],
  ]) {
    box.at(time);
    await agent.send(event);
  }
  expect(box.context().store.read((state) => agentWorkIn(state, [1], between('09:20', '12:00')))).toBe(25 * 60);
  expect((await box.json('task show 1')).totalSeconds).toBe(20 * 60);
});

test('messages sent while unbound are kept until answered, and can be credited', async () => {
  const box = new Sandbox();
  const agent = new Conversation(box, 'claude');
  await agent.prompt();
  await agent.at('09:15').prompt();
  await box.at('12:00').ok('task add Forgotten');
  expect(await box.ok('gap ls --unassigned')).toBe('g1 09:00–09:35 (35m) with no task, from claude home');
  expect(await box.at('2026-06-18T09:00:00Z').json('gap ls --unassigned')).toHaveLength(1);
  expect((await box.at('12:00').json('gap credit g1 --to 1')).totalSeconds).toBe(35 * 60);
});

test('old unbound sessions leave the head with no command but the hook', async () => {
  const box = new Sandbox();
  for (let count = 0; count < 40; count++) await new Conversation(box, 'claude', `old${count}`).start();
  await new Conversation(box.at('2026-06-20T09:00:00Z'), 'claude', 'new').start();
  expect(box.head().sessions.map(({ id }) => id)).toEqual(['new']);
});

describe('a hook never fails', () => {
  test.each([
    ['hook claude', '', 'The payload on stdin is empty.'],
    ['hook claude', '{"prompt": "secret', 'The payload on stdin is not a JSON object.'],
    ['hook claude', '[]', 'The payload on stdin is not a JSON object.'],
    ['hook claude', '{"hook_event_name":"Stop"}', 'The Stop payload has no session_id.'],
    ['hook claude', '{"hook_event_name":"constructor","session_id":"s"}', 'The event "constructor" is not known.'],
    ['hook claude --frob', '{"hook_event_name":"PreCompact"}', 'Unknown argument: --frob.'],
    ['hook nosuch', '{}', `"nosuch" is not one of ${CLIENTS.join(', ')}, generic.`],
    ['hook', '{}', `"" is not one of ${CLIENTS.join(', ')}, generic.`],
  ])('%s with %j exits 0 in silence and logs why', async (line, stdin, cause) => {
    const box = new BuiltSandbox();
    expect(await box.todo(line, {}, stdin)).toEqual({ code: 0, out: '', err: '' });
    expect(errors(box)).toEqual([expect.stringContaining(cause)]);
    expect(errors(box).join()).not.toContain('secret');
  });

  test('not even with a broken environment', async () => {
    expect(await new BuiltSandbox().todo('hook claude', { TODO_NOW: 'soon' }, '{}')).toEqual({
      code: 0,
      out: '',
      err: '',
    });
  });

  test.each(['', '{"format":1,"rev', '{"format":99}'])(
    'a head of %j is left alone, and the beats wait for it',
    async (text) => {
      const { box, agent } = await bound('claude');
      const good = fs.readFileSync(box.path('store.json'));
      fs.writeFileSync(box.path('store.json'), text);
      const kept = () => Object.entries(box.files()).filter(([name]) => /^(store|backups)/.test(name));
      const before = kept();
      for (let minute = 10; minute < 20; minute++) await agent.at(`09:${minute}`).prompt();
      expect(kept()).toEqual(before);
      expect(errors(box).at(-1)).toContain('store.json');
      fs.writeFileSync(box.path('store.json'), good);
      await box.ok('task add Next');
      expect(await lastBeat(box)).toBe('09:19');
    },
  );

  test('with the lock held it gives up, still sends the brief, and its beat lands with the next write', async () => {
    const box = new Sandbox();
    await box.ok('--session s1 task add "Fix login" --bind');
    const draft = box.path('lock', `${process.pid}-held`);
    fs.mkdirSync(path.dirname(draft));
    fs.writeFileSync(draft, '');
    expect(await new Conversation(box.at('09:15'), 'claude').prompt()).toContain('bound to 1');
    expect(await lastBeat(box)).toBe('09:00');
    fs.rmSync(draft);
    expect((await box.at('09:30').json('task pause 1')).totalSeconds).toBe(30 * 60);
    expect(fs.readdirSync(box.path('pending'))).toEqual([]);
  });

  test.each(['whole', 'half', 'none'])('it ends though stdin stays open after %s of a payload', async (part) => {
    const { box, agent } = await bound('claude', new BuiltSandbox());
    const payload = agent.payload('UserPromptSubmit');
    const child = box.at('09:10').start('todo.cjs', 'hook claude');
    child.stdin.write({ whole: payload, half: payload.slice(0, 40), none: '' }[part]);
    expect((await finished(child)).code).toBe(0);
    expect(await lastBeat(box)).toBe(part === 'whole' ? '09:10' : '09:00');
  });
});
