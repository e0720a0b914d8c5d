import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readStore } from '../../src/app/context.ts';
import { sessionName } from '../../src/format/session.ts';
import { BuiltSandbox } from '../support/built.ts';
import { CLIENT_NAMES, Conversation } from '../support/client.ts';
import { HeadlessDashboard } from '../support/headless-dashboard.ts';
import { instant } from '../support/instants.ts';
import { Project } from '../support/project.ts';

async function working(client, env = {}) {
  const box = new Project();
  const agent = new Conversation(box, client, 's1', env);
  const transcript = { transcript_path: box.file('talk/projects/here/s1.jsonl') };
  await agent.start(transcript);
  await agent.runs('task add Login --bind', 'item add Test Fix', 'task add Checkout');
  await agent.prompt(transcript);
  const write = (...rows) =>
    box.write('talk/projects/here/s1.jsonl', rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  return { box, agent, transcript, write };
}

const state = async (box) => /"Login", ([^,]*)/.exec(await box.ok('session ls'))?.[1];
const stamp = (time) => new Date(instant(time) * 1000).toISOString();

describe('what no event tells', () => {
  const ESC = {
    claude: { type: 'user', message: { content: [{ type: 'text', text: '[Request interrupted by user]' }] } },
    codex: { type: 'event_msg', payload: { type: 'turn_aborted' } },
    gemini: { type: 'info', content: 'Request cancelled.' },
  };

  test.each(CLIENT_NAMES)("is read from %s's transcript, unless that is older than the turn", async (client) => {
    const { box, write } = await working(client);
    write({ ...ESC[client], timestamp: stamp('08:59') });
    expect(await state(box)).toBe('working');
    write({ ...ESC[client], timestamp: stamp('09:01') }, { type: 'note' });
    expect(await state(box.at('09:01'))).toBe('waiting for you');
  });

  test('an approved command is work, though it has not ended', async () => {
    const { box, agent, transcript, write } = await working('claude');
    await agent.send('PermissionRequest', transcript);
    expect(await state(box)).toBe('asking permission');
    write({ type: 'call-started', timestamp: stamp('09:01') });
    expect(await state(box.at('09:01'))).toBe('working');
  });

  test("an early Esc shows in Claude Code's own status file", async () => {
    const { box } = await working('claude', { CLAUDE_PID: '41' });
    const status = { sessionId: 's1', status: 'idle', statusUpdatedAt: instant('09:01') * 1000 };
    expect(await state(box.write('talk/sessions/41.json', JSON.stringify(status)).at('09:01'))).toBe('waiting for you');
  });

  test.each(['', '\0\0{"type":', 'null\n[]\n"a"\n'])(
    'is given with its age where the transcript is %j',
    async (text) => {
      const { box, agent, transcript } = await working('gemini');
      box.write('talk/projects/here/s1.jsonl', text);
      expect(await state(box.at('09:12'))).toBe('was working 12m ago');
      await agent.send('Notification', transcript);
      expect(await state(box.at('09:16'))).toBe('asked permission 4m ago');
    },
  );

  test('a client whose process is gone is ended', async () => {
    const box = new BuiltSandbox();
    const client = spawn('sleep', ['60']);
    await new Conversation(box, 'claude', 's1', { CLAUDE_PID: String(client.pid) }).start();
    expect(await box.json('session ls')).toMatchObject([{ id: 's1' }]);
    client.kill();
    await once(client, 'exit');
    expect(await box.json('session ls --all')).toMatchObject([{ id: 's1', status: 'ended' }]);
  });
});

test('an API error ends the turn, and a failed command does not', async () => {
  const { box, agent } = await working('claude');
  await agent.send('PermissionRequest');
  await agent.send('PostToolUseFailure');
  expect(await state(box)).toBe('working');
  await agent.stop({ hook_event_name: 'StopFailure' });
  expect(await state(box)).toBe('stopped by an error');
});

describe('a sub-agent', () => {
  test("keeps Claude Code working after its own stop, and spends none of the allocation's turns", async () => {
    const { box, agent } = await working('claude');
    await box.ok('task allow 1 --turns 3');
    for (let stop = 0; stop < 3; stop++) expect(await agent.send('Stop.background_tasks')).toBe(undefined);
    expect([await state(box), (await box.json('task ledger 1')).allocation.usedTurns]).toEqual(['working', 0]);
    await agent.runs('item done i1');
    await agent.send('UserPromptSubmit.task-notification');
    expect(await agent.sentOn()).toContain('go on with item i2');
  });

  test("that outlasts Codex's turn is working, and then the conversation waits", async () => {
    const { box, agent } = await working('codex');
    await agent.send('SubagentStart');
    await agent.stop();
    await agent.send('PostToolUse.in-subagent');
    expect(await state(box)).toBe('working');
    await agent.send('SubagentStop');
    expect(await state(box)).toBe('waiting for you');
    await agent.send('PostToolUse.in-subagent');
    expect(await state(box)).toBe('waiting for you');
  });
});

test.each([
  ['claude', 'prompt_id'],
  ['codex', 'turn_id'],
])("a tool's event that reaches %s's hook after its turn's end changes nothing", async (client, field) => {
  const { box, agent } = await working(client);
  await agent.stop({ [field]: 'one' });
  await agent.send('PostToolUse', { [field]: 'one' });
  expect(await state(box)).toBe('waiting for you');
});

test.each(CLIENT_NAMES)('news for %s is told again if its turn was cancelled, and only then', async (client) => {
  const { box, agent } = await working(client);
  await agent.stop();
  await box.ok('item edit i1 "Test it all"');
  const news = 'todo: changed in task 1:\ni1 [ ] Test it all';
  expect(await agent.prompt()).toBe(news);
  if (client === 'codex') await agent.send('Interrupt');
  expect([await agent.turn(), await agent.turn()]).toEqual([news, '']);
});

test("with the person's hooks and a project's, a continued turn counts once", async () => {
  const { box, agent } = await working('claude');
  await box.ok('task allow 1 --turns 3');
  const copy = new Conversation(box, 'claude', 's1', { TODO_HOOK: 'project' });
  expect([await copy.sentOn(), await agent.sentOn()]).toEqual([undefined, expect.stringContaining('item i1')]);
  expect((await box.json('task ledger 1')).allocation.usedTurns).toBe(1);
});

describe("Claude Code's status file", () => {
  const report = (box, fields) =>
    box.write(
      'talk/sessions/41.json',
      JSON.stringify({ sessionId: 's1', statusUpdatedAt: instant('08:59') * 1000, ...fields }),
    );

  test.each([
    ['permission prompt', 'asking permission'],
    ['input needed', 'asking you'],
  ])('shows a wait for %s, though a prompt came after it', async (waitingFor, words) => {
    const { box } = await working('claude', { CLAUDE_PID: '41' });
    const tui = new HeadlessDashboard(report(box, { status: 'waiting', waitingFor })).runJobs().runJobs();
    expect([await state(box), tui.notified.length]).toEqual([words, 1]);
    expect(await state(report(box, { status: 'busy', statusUpdatedAt: instant('09:01') * 1000 }))).toBe('working');
  });

  test('hides a spare process until it is given a prompt', async () => {
    const box = new Project();
    const agent = new Conversation(box, 'claude', 's1', { CLAUDE_PID: '41' });
    const transcript = { transcript_path: box.file('talk/projects/here/s1.jsonl') };
    await agent.start(transcript);
    const tui = new HeadlessDashboard(report(box, { status: 'idle', spare: true })).runJobs().press('2');
    expect([await box.json('session ls'), tui.text]).toEqual([[], expect.not.stringContaining('claude')]);
    await agent.send('UserPromptSubmit.task-notification', transcript);
    expect(await box.json('session ls')).toMatchObject([{ id: 's1', status: 'working' }]);
  });
});

test('a question is not a request for permission, even when its notification says so', async () => {
  const { box, agent } = await working('claude');
  await agent.send('PermissionRequest', { tool_name: 'AskUserQuestion' });
  await agent.send('Notification');
  expect([await state(box), await state(box.at('09:04'))]).toEqual(['asking you', 'asked you 4m ago']);
  await agent.send('PermissionRequest');
  expect(await state(box)).toBe('asking permission');
});

test.runIf(process.platform === 'linux').each([['--resume', 's1'], ['-r', 's1'], ['--resume=s1']])(
  "a fork made with %s starts on its parent's task, and a /branch of it on its own",
  async (...args) => {
    const { box } = await working('claude');
    const client = spawn('/bin/sh', ['-c', 'echo; read line', 'claude', ...args, '--fork-session']);
    onTestFinished(() => void client.kill());
    // Its arguments may not be in /proc yet when "spawn" fires, so wait until it runs.
    await once(client.stdout, 'data');
    const [fork, branch] = ['s2', 's3'].map(
      (id) => new Conversation(box, 'claude', id, { CLAUDE_PID: String(client.pid) }),
    );
    expect(await fork.hears('SessionStart.fork')).toContain('bound to 1 "Login"');
    await fork.runs('task bind 2');
    await fork.send('SessionEnd.resume');
    expect(await branch.hears('SessionStart.fork')).toContain('bound to 2 "Checkout"');
    expect((await box.json('--session s1 task current')).id).toBe(1);
  },
);

test('a client that has gone no longer waits for you, though its task is stuck', async () => {
  const { box, agent } = await working('claude');
  await box.ok('task bind 1');
  await agent.runs('item done i1', 'item block i2 --reason Key');
  await agent.stop();
  const tui = new HeadlessDashboard(box).press('2');
  expect(tui.top).toEqual(['◐ Login waits 0m']);
  await agent.send('SessionEnd');
  expect((await tui.todo()).text).not.toContain('waits');
  expect(tui.text).toContain('Fix blocked');
});

test('an agent that exits as soon as it is blocked rings once', async () => {
  const { box, agent } = await working('claude');
  const tui = new HeadlessDashboard(box);
  await agent.runs('item done i1', 'item block i2 --reason Key');
  await agent.send('SessionEnd');
  expect((await tui.todo()).at('09:01').notified).toEqual(['"Login" has stopped: all that is left is blocked']);
});

test("work trees that have their repository's name go by branch, or else by task", async () => {
  const box = new Project();
  await box.ok('--session b task add Checkout --bind');
  for (const [id, head] of [
    ['a', 'ref: refs/heads/fix/login'],
    ['b', '57df4fd'],
  ]) {
    box
      .write(`.git/worktrees/${id}/HEAD`, `${head}\n`)
      .write(`../${id}/project/.git`, `gitdir: ${box.file(`.git/worktrees/${id}`)}\n`);
    await new Conversation(box, 'codex', id).start({ cwd: box.file(`../${id}/project`) });
  }
  const names = readStore(box.context(), (store, now) => ['a', 'b'].map((id) => sessionName(store, id, now)));
  expect(names).toEqual(['codex fix/login', 'codex Checkout']);
});
