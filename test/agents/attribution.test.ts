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

/** A repository, or with `main` a linked work tree of that one. */
function repository(box, name, main) {
  const directory = path.join(box.home, name);
  fs.mkdirSync(main ? directory : path.join(directory, '.git'), { recursive: true });
  if (main) fs.writeFileSync(path.join(directory, '.git'), `gitdir: ${main}/.git/worktrees/${name}\n`);
  return directory;
}

describe('a project', () => {
  /** acme has a repository, and the person's clock is on initech's task from 09:00. */
  async function onInitech() {
    const box = await clients();
    const acme = repository(box, 'acme');
    const agent = new Conversation(box.at('08:00'), 'claude', 'first');
    await agent.prompt({ cwd: acme });
    await agent.runs('task bind 3', 'task unbind');
    await box.ok('09:00', 'task bind 5');
    return { box, acme };
  }

  async function write(box, cwd, ...times) {
    for (const time of times) await new Conversation(box.at(time), 'claude', cwd).prompt({ cwd });
  }

  test('is the same in a work tree, for following and in the brief', async () => {
    const { box, acme } = await onInitech();
    const tree = repository(box, 'tree', acme);
    expect(await new Conversation(box, 'claude', tree).start({ cwd: tree })).toContain(
      'Last worked on here: 3 "Login"',
    );
    await write(box, tree, '09:02', '09:10');
    expect([await lastBeat(box, 5), await box.json('gap ls')]).toMatchObject([
      '09:00',
      [{ task: null, project: acme }],
    ]);
    await box.ok('task bind 4');
    await write(box, repository(box, 'other', acme), '09:15');
    expect(await lastBeat(box, 4)).toBe('09:15');
  });

  test('that is not known does not follow a folder that has one, from a conversation or a shell', async () => {
    const { box } = await onInitech();
    const blog = repository(box, 'blog');
    await write(box, blog, '09:02');
    box.host = ((host) => (env) => ({ ...host(env), cwd: blog }))(box.host.bind(box));
    expect(await box.ok('09:10', 'beat --shell')).toContain('Not counted');
    expect([await box.minutes(), await box.json('gap ls')]).toMatchObject([{ Export: 2 }, [{ seconds: 480 }]]);
    const [{ id }] = await box.json('gap ls');
    expect(await box.ok(`gap discard ${id} --not-work`)).toContain(`Messages in ${blog} are not work`);
    await write(box, blog, '09:15', '09:25');
    expect([await box.minutes(), await box.json('gap ls')]).toEqual([{ Export: 2 }, []]);
    await box.ok('task bind 3');
    await write(box, blog, '09:30');
    expect(await lastBeat(box, 3)).toBe('09:30');
  });

  test("that is one folder's has a gap of its own, apart from the messages in any other", async () => {
    const { box, acme } = await onInitech();
    await box.ok('task pause');
    const blog = repository(box, 'blog');
    await write(box, acme, '09:00', '09:10');
    await write(box, blog, '09:20', '09:30');
    expect(await box.at('09:35').json('gap ls')).toMatchObject([
      { project: acme, seconds: 1200 },
      { project: blog, seconds: 900 },
    ]);
  });

  test("becomes a folder's by the answer to a gap there", async () => {
    const { box } = await onInitech();
    await write(box, '/second', '09:02', '09:10');
    await box.ok(`gap credit ${(await box.json('gap ls'))[0].id} --to 5`);
    await write(box, '/second', '09:15');
    expect([await lastBeat(box, 5), await box.minutes()]).toEqual(['09:15', { Export: 15 }]);
  });

  test.each([
    ['09:45', '10:05'],
    ['10:00', '10:00'],
  ])("becomes a folder's by an hour of following: from 09:00 to %s, another follows until %s", async (until, last) => {
    const box = await clients();
    await box.ok('task bind 3');
    await write(box, '/acme', '09:00', '09:15', '09:30', until === '10:00' ? '09:45' : '09:40', until);
    await write(box, '/blog', '10:05');
    expect(await lastBeat(box, 3)).toBe(last);
  });
});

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
    expect(box.head().places.flatMap(({ directory, top }) => (top ? directory : []))).toEqual(['/initech']);
    expect((await box.json('export')).tasks[2].clock.beats[1]).toMatchObject({ project: box.home, followed: true });
  });

  test('does not in a foreign project, on a paused task, or the day after', async () => {
    const box = await clients();
    await box.ok('task bind 3');
    const send = async (id, times, fields = {}) => {
      for (const time of times) await new Conversation(box.at(time), client, id).prompt(fields);
    };
    await send('s1', ['09:15', '09:20'], { cwd: '/initech' });
    await send('s2', ['2026-06-11T10:00Z', '2026-06-11T10:05Z']);
    await box.ok('2026-06-11T11:00Z', 'task bind 3', 'task pause');
    await send('s3', ['2026-06-11T11:05Z', '2026-06-11T11:10Z']);
    expect((await box.json('gap ls --unassigned')).map(({ session }) => session)).toEqual(['s1', 's2', 's3']);
    expect(await box.minutes()).toEqual({ Login: 15 });
  });

  test('follows again after lunch', async () => {
    const box = await clients();
    await box.ok('task bind 3');
    await new Conversation(box.at('13:00'), client).prompt();
    expect([await lastBeat(box, 3), await box.json('gap ls')]).toMatchObject(['13:00', [{ task: 3 }]]);
  });

  test('brings the messages of the last window to its first task, as tracked time', async () => {
    const box = await clients();
    const agent = new Conversation(box, client);
    for (const time of ['09:00', '09:05', '09:15', '09:25']) await agent.at(time).prompt();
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
    expect([await lastBeat(box), box.context().store.read(({ notes }) => notes.work.length)]).toEqual(['09:00', 1]);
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
