import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { preferencesText } from '../../src/dashboard/state/preferences.ts';
import { CLIENTS } from '../../src/features/agents/clients/index.ts';
import { runAgent } from '../../src/features/agents/commands/run.ts';
import { type Execute, startAgent } from '../../src/features/agents/launch/run.ts';
import { issueTicket } from '../../src/features/agents/launch/ticket.ts';
import { BuiltSandbox, finished } from '../support/built.ts';
import { Conversation } from '../support/client.ts';
import { HeadlessDashboard } from '../support/headless-dashboard.ts';
import { Project } from '../support/project.ts';
import { argsOf } from '../support/sandbox.ts';

function install(box, name: string, script: string): void {
  fs.mkdirSync(path.join(box.home, 'bin'), { recursive: true });
  fs.writeFileSync(path.join(box.home, 'bin', name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  box.env.PATH = path.join(box.home, 'bin');
}

/** Task 2 is "Login", in the folder "Shop". Each program records its directory and arguments, and exits. */
async function withPrograms(...names: string[]) {
  const box = new Project();
  for (const name of names) install(box, name, `printf '%s\\0' "$PWD" "$@" > '${box.home}/call'`);
  await box.ok('task add Shop', 'task add Login --parent 1');
  return box;
}

const lastCall = (box) => fs.readFileSync(path.join(box.home, 'call'), 'utf8').split('\0').slice(0, -1);
const wasCalled = (box) => fs.existsSync(path.join(box.home, 'call'));

async function todoRun(box, line, env = {}) {
  let err = '';
  const io = { out() {}, err: (more) => (err += more), isInteractive: () => true, input: () => Buffer.alloc(0) };
  const { status } = await runAgent(argsOf(line), box.host(env), io, () => {});
  return { status, err };
}

/** Plays a client that raises its start and then its first prompt. Returns the brief. */
async function converse(box, client, prompt, env, id = 's1'): Promise<string> {
  if (client !== 'opencode') {
    const agent = new Conversation(box, client, id, env);
    const brief = await agent.start({ cwd: box.root });
    await agent.prompt({ cwd: box.root, prompt });
    return brief;
  }
  const send = (event) =>
    box.todo('hook generic', env, JSON.stringify({ event, client, session: id, cwd: box.root, prompt }));
  const { out } = await send('start');
  await send('prompt');
  return JSON.parse(out).context;
}

/** Hands task 2 over, with `play` in place of the client's process. */
function handOver(box, client, play: (args: string[], env) => Promise<unknown>) {
  const execute: Execute = async ({ env }, [, ...args]) => {
    await play(args, env);
    return { status: 0 };
  };
  return startAgent(box.context(), { client, id: '2', inWorktree: false }, execute);
}

const clockOf = async (box) => (await box.json('task show 2')).clock;

describe.each(CLIENTS)('%s', (client) => {
  test("is bound before its first message, which is the person's beat", async () => {
    const box = await withPrograms(client);
    let brief = '';
    await handOver(
      box,
      client,
      async (args, env) =>
        (brief = await converse(box, client, args.at(-1), { ...env, TODO_NOW: box.at('09:05').env.TODO_NOW })),
    );
    expect(brief).toMatch(/^todo: bound to 2 "Login"/);
    expect((await clockOf(box)).start).toContain('T09:05');
  });

  test('started by an agent is bound, but starts no clock and may not extend the work', async () => {
    const box = await withPrograms(client);
    box.env.CODEX_SESSION_ID = 'outer';
    await handOver(box, client, (args, env) => {
      expect(env.CODEX_SESSION_ID).toBe(undefined);
      box.env.CODEX_SESSION_ID = undefined;
      return converse(box, client, args.at(-1), env);
    });
    expect([(await box.json('--session s1 task current')).id, await clockOf(box)]).toEqual([2, null]);
    expect((await box.refused('--session s1 task allow --turns 2'))[0]).toContain('Only the person');
  });
});

test.each([
  ['claude', '-- PROMPT', '--worktree NAME -- PROMPT', '--resume s1'],
  ['codex', '--no-daemon -- PROMPT', '--worktree --no-daemon -- PROMPT', 'resume --no-daemon s1'],
  ['gemini', '-i PROMPT', '--worktree NAME -i PROMPT', '--resume s1'],
  ['copilot', '-i PROMPT', '--worktree NAME -i PROMPT', '--resume=s1'],
  ['opencode', '--prompt PROMPT', '', '--session s1'],
])('%s gets its own arguments', async (client, ...expected) => {
  const box = await withPrograms(client);
  await converse(box, client, 'Hello', {});
  const seen = [];
  for (const line of [`--agent ${client} --task 2`, `--agent ${client} --task 2 --worktree`, '--resume s1']) {
    fs.writeFileSync(path.join(box.home, 'call'), '');
    await todoRun(box, line);
    seen.push(
      lastCall(box)
        .slice(1)
        .join(' ')
        .replace('Work on task 2: Login', 'PROMPT')
        .replace(/task-2-\w{4}/, 'NAME'),
    );
  }
  expect(seen).toEqual(expected);
});

describe('the prompt', () => {
  test('is one argument with the title, the note and the open items, whatever they hold', async () => {
    const box = await withPrograms('claude');
    const note = '$(touch a); `b` \'c\' "d"\n\t!e #{f};';
    await box.ok(
      ['task', 'edit', '2', '--title=--help', '--note', note],
      'item add --task 2 Done /clear',
      'item done i1',
    );
    await todoRun(box, '--agent claude --task 2');
    expect(lastCall(box).slice(1)).toEqual(['--', `Work on task 2: --help\n\n${note}\n\nOpen items:\ni2 [ ] /clear`]);
  });

  test('is cut to what the system takes, and says where the rest is', async () => {
    const box = await withPrograms('claude');
    await box.ok(['item', 'add', '--task', '2', ...Array.from({ length: 250 }, (_, n) => `${n}${'語'.repeat(200)}`)]);
    await todoRun(box, '--agent claude --task 2');
    expect(lastCall(box).at(-1)).toMatch(/…\nRead the rest with: todo task show$/);
  });
});

test("it starts in the task's project, else its folder's, else here", async () => {
  const box = await withPrograms('claude');
  await box.ok('task add Cart --parent 1', 'task add Search --parent 1', 'task add Other');
  const [api, web] = [
    box.write('../api/.git/HEAD', '').file('../api'),
    box.write('../web/.git/HEAD', '').file('../web'),
  ];
  for (const [cwd, task] of [
    [api, 2],
    [web, 3],
  ]) {
    const agent = new Conversation(box, 'claude', `s${task}`);
    await agent.start({ cwd });
    await agent.runs(`task bind ${task}`);
  }
  const directoryFor = async (task) => (await todoRun(box, `--agent claude --task ${task}`)) && lastCall(box)[0];
  expect([await directoryFor(2), await directoryFor(4), await directoryFor(5)]).toEqual([api, web, box.root]);
  fs.rmSync(api, { recursive: true });
  expect(await directoryFor(2)).toBe(web);
});

test('only the first conversation of that client is bound, and a pause is lifted', async () => {
  const box = await withPrograms('claude');
  await box.ok('task bind 2', 'task pause 2', 'task unbind');
  await handOver(box, 'claude', async (_, env) => {
    for (const [client, id] of [
      ['codex', 'other'],
      ['claude', 'own'],
      ['claude', 'nested'],
    ])
      await converse(box, client, 'Hello', env, id);
  });
  expect((await box.json('session ls')).map(({ id, task }) => `${id} ${task}`)).toEqual([
    'other null',
    'own 2',
    'nested null',
  ]);
  expect(await clockOf(box)).not.toBe(null);
});

test('an allocation that was granted beforehand carries the new conversation on', async () => {
  const box = await withPrograms('claude');
  await box.ok('item add --task 2 Test', 'task allow 2 --turns 2');
  await handOver(box, 'claude', (args, env) => converse(box, 'claude', args.at(-1), env));
  expect(await new Conversation(box, 'claude').sentOn()).toContain('go on with item i1');
});

test('a start hook that never comes is said, and leaves nothing behind', async () => {
  const box = await withPrograms('claude');
  const before = box.files();
  expect(await todoRun(box, '--agent claude --task 2')).toEqual({
    status: 1,
    err: 'claude never ran its start hook, so nothing was bound to task 2 and no time was counted.\nRun: todo setup claude\n',
  });
  expect(box.files()).toEqual(before);
});

test.each([
  ['--agent codex --task 2', 1, 'codex is not on PATH.'],
  ['--agent vim --task 2', 2, '"vim" is not a known client.'],
  ['--agent claude', 2, 'The task is missing.'],
  ['--task 2', 2, 'The client is missing.'],
  ['--agent claude --task 1', 1, 'folder'],
  ['--agent claude --task 9', 1, 'There is no task 9.'],
  ['--agent claude --task 2 -- -p', 2, 'Unexpected argument'],
  ['--agent opencode --task 2 --worktree', 1, 'opencode cannot make a work tree.'],
  ['--resume nobody', 1, 'There is no session nobody.'],
  ['--resume=--yolo', 1, 'No known client can resume --yolo.'],
  ['--resume s1 --task 2', 2, 'Give --resume alone.'],
])('%s is refused', async (line, status, cause) => {
  const box = await withPrograms('claude', 'opencode');
  await new Conversation(box, 'claude', '--yolo').start();
  const before = box.files();
  expect(await todoRun(box, line)).toEqual({ status, err: expect.stringContaining(cause) });
  expect([wasCalled(box), box.files()]).toEqual([false, before]);
});

test("the built todo-run binds through the client's hook, and exits as the client did", async () => {
  const box = new BuiltSandbox();
  await box.ok('task add Login');
  const hook = `'${process.execPath}' '${box.host().programs}/todo.cjs' hook claude`;
  install(
    box,
    'claude',
    `echo '{"hook_event_name":"SessionStart","source":"startup","session_id":"s1"}' | ${hook}; exit 7`,
  );
  const { code, out } = await finished(box.start('todo-run.cjs', '--agent claude --task 1'));
  expect([code, out]).toEqual([7, expect.stringContaining('todo: bound to 1')]);
  expect((await box.json('task show 1')).clock).toBe(null);
});

describe('in the dashboard', () => {
  async function inTmux() {
    const box = await withPrograms('tmux', 'claude', 'codex');
    box.env.TMUX = '/sockets/one,1,0';
    return box;
  }
  const started = (box) => lastCall(box).join(' ').split('todo-run.cjs ')[1];

  test('R asks once which installed client to use, and opens a window that is given only ids', async () => {
    const box = await inTmux();
    const tui = new HeadlessDashboard(box).press('1 end R');
    expect(tui.dialog.join()).toMatch(/Hand "Login" to.*1 claude,2 codex[^,]*$/);
    expect(tui.press('2').facts).toBe('Started codex on "Login".');
    expect(lastCall(box)).toEqual(expect.arrayContaining(['new-window', `TODO_HOME=${box.store}`, 'CLAUDECODE=']));
    expect(lastCall(box).join()).not.toContain('Login');
    await tui.todo('task add Cart --parent 1');
    tui.press('end R');
    expect(started(box)).toBe('--agent codex --task 3');
    expect(JSON.parse(preferencesText(tui.dash.ui)).client).toBe('codex');
  });

  test('on a folder, R takes the next task that is ready and has no agent', async () => {
    const box = await inTmux();
    await box.ok('task add Cart --parent 1', 'task add Pay --parent 1 --needs 2', 'task add Ship --parent 1');
    await box.ok('--session s1 task bind 2');
    issueTicket(box.context(), 'claude', 3);
    new HeadlessDashboard(box).runJobs().press('1 home R 1');
    expect(started(box)).toBe('--agent claude --task 5');
  });

  test('outside tmux, R shows the command', async () => {
    const box = await withPrograms('tmux', 'claude');
    const tui = new HeadlessDashboard(box, { columns: 40 }).press('1 end R 1');
    expect(tui.text).toContain('todo-run --agent claude --task 2');
    expect([tui.press('y').copied, wasCalled(box)]).toEqual([['todo-run --agent claude --task 2'], false]);
  });

  test('with no client, R says so', async () => {
    expect(new HeadlessDashboard(await withPrograms()).press('R').text).toContain('No agent client is on PATH.');
  });

  test('a client that stays silent has a row until its hook comes', async () => {
    const box = await inTmux();
    const { name } = issueTicket(box.context(), 'codex', 2);
    const tui = new HeadlessDashboard(box, { columns: 40 }).runJobs();
    expect(tui.text).not.toContain('No word');
    expect(tui.at('09:01').top).toContain('▲ No word from codex on task 2');
    await new Conversation(box, 'codex', 's1', { TODO_LAUNCH: name }).start();
    expect(tui.runJobs().text).not.toContain('No word');
  });

  test('Today lists a conversation that has ended, and Enter resumes it', async () => {
    const box = await inTmux();
    await handOver(box, 'codex', (args, env) => converse(box, 'codex', args.at(-1), env));
    await new Conversation(box, 'codex').send('SessionEnd');
    const tui = new HeadlessDashboard(box).press('2');
    expect(tui.selected).toBe('○ Login codex ended');
    tui.press('enter');
    expect(started(box)).toBe('--resume s1');
    expect(tui.at('22:00').text).not.toContain('ended');
  });
});
