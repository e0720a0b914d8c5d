import { execSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { PROFILES } from '../../src/features/agents/clients/index.ts';
import { commandFor } from '../../src/features/agents/profile/command.ts';
import { connectionProblems } from '../../src/features/agents/setup/connections.ts';
import { Conversation } from '../support/client.ts';
import { HeadlessDashboard } from '../support/headless-dashboard.ts';
import { Machine } from '../support/machine.ts';

async function faults(box: Machine): Promise<string[]> {
  const { code, out } = await box.todo('doctor --json');
  const found = JSON.parse(out).findings.filter(({ status }) => status === 'fault');
  expect(code).toBe(found.length > 0 ? 1 : 0);
  return found.map(({ subject, message, remedy }) => `${subject}: ${message} ${remedy}`);
}

const matching = (...patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));

/** A program that leaves a trace if it is ever run. */
function plant(box: Machine, name: string): void {
  box.write({ [name]: `#!/bin/sh\n: > '${box.home}/ran'\n` });
  fs.chmodSync(box.file(name), 0o755);
}

test('a machine with nothing set up has no fault', async () => {
  expect(await new Machine().ok('doctor')).toMatch(/If you use it: todo setup claude.*No faults\.$/s);
});

test('the hooks are tried on a scratch store, and the real one is only read', async () => {
  const box = new Machine().withTodoOnPath();
  await box.ok('setup claude', 'setup gemini --project');
  await new Conversation(box, 'claude').prompt();
  const before = box.tree();
  const report = await box.ok('doctor');
  expect(report).toContain('claude: The hook in ~/.claude/settings.json recorded a trial beat.');
  expect(report).toContain('gemini (project): The hook in ~/project/.gemini/settings.json recorded a trial beat.');
  expect(report).toContain('claude: Its last real beat was on Wed Jun 10 09:00.');
  expect(report).toContain('gemini: No real beat');
  expect(box.tree()).toEqual(before);
});

test('a hook that exits 0 and records nothing is a fault', async () => {
  const box = new Machine();
  Object.assign(box.installed, { programs: `${box.home}/gone` });
  await box.ok('setup claude');
  expect(await faults(box)).toEqual(
    matching(/^PATH: There is no todo/, /records no beat: .*gone.* Run: todo setup claude$/),
  );
});

test("another program called todo, a foreign hook and a repository's own paths are never run", async () => {
  const box = new Machine();
  for (const name of ['bin/todo', 'project/node']) plant(box, name);
  await box.ok('setup claude --project');
  const settings = box.settings('project/.claude/settings.json');
  const planted = { node: `${box.project}/node`, script: `${box.project}/todo.cjs` };
  settings.hooks.Stop.push({ hooks: [{ command: commandFor('hook claude', planted) }, { command: planted.node }] });
  box.write({ 'project/.claude/settings.json': JSON.stringify(settings) });
  expect(await faults(box)).toEqual(matching(/is another program/, /records no beat/, /was not run/));
  expect(box.tree()).not.toHaveProperty('ran');
});

test('a lost event, hooks turned off and broken settings are each told', async () => {
  const box = new Machine().withTodoOnPath();
  await box.ok('setup claude');
  const { hooks } = box.settings('.claude/settings.json');
  box.write({
    '.claude/settings.json': JSON.stringify({ hooks: { ...hooks, Stop: [] }, disableAllHooks: true }),
    '.gemini/settings.json': '{',
  });
  expect(await faults(box)).toEqual(matching(/no hook for Stop/, /turned off/, /^gemini: .*not valid JSON/));
});

test("Codex's hooks are a fault until it has trusted each in its place", async () => {
  const box = new Machine().withTodoOnPath();
  await box.ok('setup codex');
  const trust = (events: string) =>
    box.write({
      '.codex/config.toml': events
        .split(' ')
        .map((event) => `[hooks.state."${box.home}/.codex/hooks.json:${event}:0:0"]\ntrusted_hash = "sha256:0"\n`)
        .join(''),
    });
  expect(await faults(trust('stop'))).toEqual(matching(/skip 8 of the 9 hooks.*review dialog/));
  trust(
    'session_start user_prompt_submit post_tool_use permission_request stop session_end interrupt subagent_start subagent_stop',
  );
  expect(await faults(box)).toEqual([]);
});

test.each([
  ['hook claude', ''],
  ['hook claude', '{'],
  ['hook claude', '{"hook_event_name": "Stop"}'],
  ['hook claude', '{"hook_event_name": "Novel", "session_id": "a"}'],
  ['hook claude --novel', '{"hook_event_name": "Stop", "session_id": "a"}'],
])('after %s with %j, the error is a fault until a beat lands', async (line, payload) => {
  const box = new Machine();
  await box.todo(line, {}, payload);
  await box.todo(line, {}, payload);
  expect(await faults(box)).toEqual(matching(/^hook errors: claude on Wed Jun 10 09:00: /));
  await new Conversation(box, 'claude').at('09:01').prompt();
  expect(await box.ok('doctor')).toContain('note  hook errors: claude');
});

test('a damaged store is a fault with its way back, and the rest is still checked', async () => {
  const box = new Machine();
  await box.ok('task add One');
  box.write({ 'store/store.json': '{"cut' });
  await new Conversation(box, 'claude').prompt();
  expect(await faults(box)).toEqual(matching(/^store: .*store\.json.*todo restore/, /^hook errors: /));
});

test('a task whose folder is missing is a fault', async () => {
  const box = new Machine();
  await box.ok('task add One');
  const head = box.head();
  box.write({ 'store/store.json': JSON.stringify({ ...head, tasks: [{ ...head.tasks[0], parent: 7 }] }) });
  expect(await faults(box)).toEqual(matching(/is missing\. Mend it with: todo task mv 1 --parent none$/));
});

test('a store that is a file is named', async () => {
  const box = new Machine().write({ store: '' });
  const { code, err } = await box.todo('doctor');
  expect([code, err.split('\n')[0]]).toEqual([
    1,
    `Cannot use the store in ${box.store}: a file stands where a directory should.`,
  ]);
});

test.each([
  ['gemini', '.gemini/settings.json', '{"tools": {"sandbox": "docker"}}', /SANDBOX_MOUNTS=.*store:rw/],
  ['gemini', '.gemini/settings.json', '{"security": {"toolSandboxing": true}}', /allowed_paths = .*commands\.trap/],
  ['codex', '.codex/config.toml', 'default_permissions = "mine"\n', /"write" under \[permissions\.mine\.filesystem]/],
])('a sandbox of %s that shuts the store out is a fault: %s %s', async (client, name, text, remedy) => {
  const box = new Machine().withTodoOnPath().write({ [name]: text });
  await box.ok(`setup ${client}`);
  expect(await faults(box)).toContainEqual(expect.stringMatching(remedy));
});

test('it says which clients can read our configuration', async () => {
  const box = new Machine().withTodoOnPath();
  await box.ok('setup claude', 'setup copilot', 'setup opencode');
  expect((await box.ok('doctor')).match(/^.*keeps no deny rules.*$/gm)).toEqual([expect.stringContaining('copilot')]);
  expect(box.settings('.claude/settings.json').permissions.deny).toContain('Read(~/.config/todo/**)');
});

test('hooks feed the store that setup ran for, and doctor names a second one', async () => {
  const box = new Machine().withTodoOnPath();
  const [first, second] = ['first', 'second'].map((name) => box.file(name));
  box.env.TODO_HOME = first;
  await box.ok('setup claude');
  const { command } = JSON.parse(fs.readFileSync(box.file('.claude/settings.json'), 'utf8')).hooks.UserPromptSubmit[0]
    .hooks[0];
  const input = new Conversation(box, 'claude').payload('UserPromptSubmit');
  execSync(command, { input, env: { HOME: box.home } });
  expect([
    Object.keys(box.context().store.snapshot().head.clients),
    fs.existsSync(box.file('.local/share/todo')),
    await faults(box),
  ]).toEqual([['claude'], false, []]);
  box.env.TODO_HOME = second;
  expect(await faults(box)).toEqual(matching(/claude: .*second store: ~\/first.*todo setup claude/));
  expect(new HeadlessDashboard(box).runJobs().top).toContain('▲ claude feeds another store');
});

test('a full disk reaches the dashboard', async () => {
  const box = new Machine();
  const statfs = vi.spyOn(fs, 'statfsSync').mockReturnValue({ blocks: 100, bavail: 0, bsize: 4096 });
  expect(new HeadlessDashboard(box).runJobs().top).toContain('▲ Disk full: time is being lost');
  statfs.mockRestore();
});

test('an installed client has a connection problem until it is set up and trusts the hooks', async () => {
  const box = new Machine().write({ '.gemini/settings.json': '{}', '.claude/settings.json': '{' });
  const problems = () => connectionProblems(box.host()).map(({ client, kind }) => `${client} ${kind}`);
  plant(box, 'bin/codex');
  expect(problems()).toEqual(['codex not-connected', 'gemini not-connected']);
  await box.ok('setup codex', 'setup gemini --project');
  expect(problems()).toEqual(['codex not-trusted']);
  const states = PROFILES.codex.hooks.events
    .map((event) => event.replace(/\B[A-Z]/g, '_$&').toLowerCase())
    .map((event) => `[hooks.state."${box.home}/.codex/hooks.json:${event}:0:0"]\ntrusted_hash = "sha256:0"\n`);
  box.write({ '.codex/config.toml': states.join('') });
  expect(problems()).toEqual([]);
  expect(box.tree()).not.toHaveProperty('ran');
});

test('the dashboard offers to connect an installed client, even once there are tasks, and first shows what will change', async () => {
  const box = new Machine().write({ '.gemini/settings.json': '{}', '.claude/settings.json': '{}' });
  await box.ok('task add One');
  const pane = new HeadlessDashboard(box, { columns: 40 }).runJobs();
  expect(pane.top).toEqual(['▲ claude is not connected +1 C']);
  expect(pane.press('k enter').text).toContain('Will change ~/.claude/settings.json: hooks');
  expect(box.read('.claude/settings.json')).toBe('{}');
  expect(pane.press('y').top).toEqual(['▲ gemini is not connected C']);
  expect(box.read('.claude/settings.json')).toContain('hook claude');
  expect(pane.press('C x').runJobs().top).toEqual([]);
  expect(box.read('.gemini/settings.json')).toBe('{}');
});
