import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { Conversation } from '../support/client.ts';
import { Machine } from '../support/machine.ts';

async function bound() {
  const box = new Machine();
  await box.ok('--session s1 task add Login --bind');
  return box;
}

const BRIEF = 'todo: bound to 1 "Login": running, 0m';
const status = async (box) => (await box.json('session ls --all')).find(({ id }) => id === 's1').status;
const lastBeat = async (box) => (await box.json('task show 1')).clock.lastBeat.slice(11, 16);

test('the generic payload gives the brief, beats and presence', async () => {
  const box = await bound();
  const send = async (event, more = {}) =>
    (await box.todo('hook generic', {}, JSON.stringify({ event, session: 's1', cwd: box.project, ...more }))).out;
  expect(JSON.parse(await send('start'))).toEqual({ context: BRIEF });
  box.at('09:05');
  const seen = [];
  for (const event of ['prompt', 'permission', 'tool', 'stop', 'end'])
    seen.push((await send(event)) + (await status(box)));
  expect(seen).toEqual(['working', 'permission', 'working', 'waiting', 'ended']);
  box.at('09:09');
  await send('prompt', { unattended: true });
  expect(await lastBeat(box)).toBe('09:05');
});

describe('Copilot', () => {
  test('gets the brief in its own form, and beats', async () => {
    const box = await bound();
    const agent = new Conversation(box, 'copilot');
    expect(await agent.send('SessionStart')).toEqual({ additionalContext: BRIEF });
    await agent.at('09:05').turn();
    expect([await lastBeat(box), await status(box)]).toEqual(['09:05', 'waiting']);
    expect((await box.todo('task current', { COPILOT_AGENT_SESSION_ID: 's1' })).out).toContain('Login');
  });

  test.each([
    ['todo item add "A; B" \'$C\'', true],
    ['todo task current', true],
    ['todo task current; rm a', false],
    ['todo item add "$(rm a)"', false],
    ['todo item ls\nrm a', false],
    ['todo task rm 1', false],
    ['todo-run --item i1 -- rm a', false],
  ])('may run %j unasked: %s', async (command, isAllowed) => {
    const agent = new Conversation(await bound(), 'copilot');
    expect(await agent.send('PermissionRequest', { toolInput: { command } })).toEqual(
      isAllowed ? { behavior: 'allow' } : undefined,
    );
  });
});

test("opencode's plugin, as setup writes it, briefs, names the session and adds our rules", async () => {
  const box = await bound();
  await box.ok('setup opencode');
  box.write({ '.config/opencode/package.json': '{"type": "module"}' });
  const script = `
    const { TodoTui } = await import(${JSON.stringify(pathToFileURL(box.file('.config/opencode/plugins/todo-tui.js')))});
    const plugin = await TodoTui({ directory: process.cwd() });
    const [parts, env, settings] = [[{ id: 'p' }], {}, { permission: { bash: 'ask', edit: 'deny' } }];
    await plugin['chat.message']({ sessionID: 's1' }, { message: { id: 'm' }, parts });
    await plugin.event({ event: { type: 'session.created', properties: { sessionID: 'sub', info: { parentID: 's1' } } } });
    await plugin['shell.env']({ sessionID: 'sub' }, { env });
    await plugin.config(settings);
    const info = { id: 'r', sessionID: 'sub', modelID: 'm', cost: 2, tokens: { input: 7 }, time: { created: 1e12, completed: 1e12 } };
    await plugin.event({ event: { type: 'message.updated', properties: { info } } });
    await plugin.event({ event: { type: 'session.idle', properties: { sessionID: 's1' } } });
    console.log(JSON.stringify({ text: parts[1].text, env, ...settings }));`;
  const { out } = box.at('09:00').sh(`'${process.execPath}' --input-type=module`, script);
  expect(JSON.parse(out)).toMatchObject({
    text: BRIEF,
    env: { TODO_AGENT_SESSION: 's1' },
    permission: { bash: { '*': 'ask', 'todo item *': 'allow' }, edit: 'deny', read: { '*.config/todo/*': 'deny' } },
  });
  expect(await box.json('session ls')).toMatchObject([{ client: 'opencode', status: 'waiting' }]);
  expect(await box.json('cost all')).toMatchObject({ tasks: [{ tokens: { input: 7 }, usd: '2.0000' }] });
});

test("opencode's plugin continues a finished turn in the same mode, with no beat, and not after Esc or an error", async () => {
  const box = await bound();
  await box.ok('setup opencode', 'item add --task 1 Test', 'task allow 1 --turns 5');
  box.write({ '.config/opencode/package.json': '{"type": "module"}' });
  const script = `
    const { TodoTui } = await import(${JSON.stringify(pathToFileURL(box.file('.config/opencode/plugins/todo-tui.js')))});
    const sent = [];
    const plugin = await TodoTui({ directory: process.cwd(), client: { session: { promptAsync: (each) => sent.push(each) } } });
    const say = (parts) => plugin['chat.message']({ sessionID: 's1' }, { message: { id: 'm', agent: 'plan' }, parts });
    const raise = (type, info) => plugin.event({ event: { type, properties: { sessionID: 's1', info } } });
    const end = (how) => raise('message.updated', { role: 'assistant', ...how }).then(() => raise('session.idle'));
    await say([{ text: 'Go' }]);
    await end({ finish: 'stop' });
    process.env.TODO_NOW = '2026-06-10T09:09:00Z';
    await say([...sent[0].body.parts]);
    for (const how of [{}, { finish: 'tool-calls' }, { error: { name: 'APIError' } }]) await end(how);
    console.log(JSON.stringify(sent));`;
  const { out } = box.at('09:05').sh(`'${process.execPath}' --input-type=module`, script);
  expect(JSON.parse(out)).toEqual([
    {
      path: { id: 's1' },
      body: { agent: 'plan', parts: [{ type: 'text', text: expect.stringContaining('item i1') }] },
    },
  ]);
  expect([await lastBeat(box.at('09:09')), await box.ok('session ls')]).toEqual([
    '09:05',
    expect.stringContaining('stopped by an error'),
  ]);
});

test('a generic client that cannot continue spends no turn', async () => {
  const box = await bound();
  await box.ok('item add --task 1 Test', 'task allow 1 --turns 5');
  expect((await box.todo('hook generic', {}, '{"event": "stop", "session": "s1"}')).out).toBe('');
  expect((await box.json('task ledger 1')).allocation.usedTurns).toBe(0);
});
