import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { allCommands } from '../../src/features/index.ts';
import { syncDirectory } from '../../src/features/trackers/plugins/directory.ts';
import { isLocked } from '../../src/store/lock.ts';
import { Conversation } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { HeadlessDashboard } from '../support/headless-dashboard.ts';
import { Sandbox } from '../support/sandbox.ts';
import { SyncSandbox } from '../support/syncing.ts';
import { isRunning } from '../support/terminal-pane.ts';

const LOG_REVISION = `grep -o -m1 '"rev": *[0-9]*' "$TODO_HOME/store.json" | tr -dc '0-9\\n' >> ~/log`;
const WAIT_FOR_GO = 'until [ -e ~/go ]; do sleep 0.05; done';

test('an executable in the plugins directory runs after a command, a hook and a key in the dashboard', async () => {
  const box = new SyncSandbox();
  box.plugin('log', LOG_REVISION);
  for (const ignored of ['.hidden', 'backup~', 'plain']) box.plugin(ignored, 'echo wrong >> ~/log');
  fs.chmodSync(path.join(box.config, 'plugins/plain'), 0o644);
  await box.ok('task add One');
  await box.logs('log', '1');
  await new Conversation(box, 'claude').prompt();
  await box.logs('log', '1', '2');
  new HeadlessDashboard(box).press('enter');
  await box.logs('log', '1', '2', '3');
  expect((await box.states()).map(({ name }) => name)).toEqual(['log']);
});

test("a plugin gets no payload and none of the writer's environment, finds todo and node, and cannot write", async () => {
  const box = new SyncSandbox();
  box.plugin(
    'probe',
    `const run = (line) => require('child_process').spawnSync(line, { shell: true, encoding: 'utf8' });
    const writes = ['task add Two', 'undo', 'task bind 1'].map((line) => JSON.parse(run('todo --json ' + line).stdout).error.code);
    const fs = require('fs');
    const seen = { env: process.env, args: process.argv.slice(2), stdin: fs.readFileSync(0, 'utf8'), writes, rev: JSON.parse(run('todo export').stdout).rev };
    fs.writeFileSync(process.env.HOME + '/seen', JSON.stringify(seen));`,
    '/usr/bin/env node',
  );
  await box.todo('task add One', { API_KEY: 'secret', TODO_SESSION: 'a', PATH: '/nowhere' }, 'payload');
  expect(await eventually(() => JSON.parse(box.lines('seen')[0] ?? ''))).toEqual({
    env: {
      HOME: box.home,
      TODO_HOME: box.store,
      PATH: expect.stringMatching(/^[^:]+:\/opt\/homebrew\/bin:\/usr\/local\/bin:\/usr\/bin:\/bin$/),
      TODO_PLUGIN: 'probe',
    },
    args: [],
    stdin: '',
    writes: ['read-only', 'read-only', 'read-only'],
    rev: 1,
  });
});

test('a hook ends and its pipes close while a plugin is still asleep', async () => {
  const box = new SyncSandbox();
  box.plugin('slow', 'echo $$ > ~/pid; sleep 10');
  await new Conversation(box, 'claude').prompt();
  const pid = await eventually(() => JSON.parse(box.lines('pid')[0] ?? ''));
  expect(isRunning(pid)).toBe(true);
});

test('one copy of a plugin runs at a time, and writes during a run cause just one more', async () => {
  const box = new SyncSandbox();
  box.plugin('gated', `${LOG_REVISION}; ${WAIT_FOR_GO}; echo end >> ~/log`);
  box.plugin('quick', LOG_REVISION.replace('>> ~/log', '> ~/quick'));
  await box.ok('task add One');
  await box.logs('log', '1');
  await Promise.all(['Two', 'Three', 'Four'].map((title) => box.ok(`task add ${title}`)));
  await box.logs('quick', '4');
  expect(box.lines('log')).toEqual(['1']);
  expect(await box.states()).toMatchObject([{ name: 'gated', running: true, lag: 4 }, { name: 'quick' }]);
  box.write('go', '');
  await box.logs('log', '1', 'end', '4', 'end');
});

test('plugins that crash, cannot start or hang are named by todo-sync and the dashboard, and never by a write', async () => {
  const box = new SyncSandbox();
  box.write(path.join(box.config, 'sync.json'), '{"timeoutSeconds": 1}');
  box.plugin('crash', 'echo no token >&2; exit 3');
  box.plugin('hung', 'sleep 600 & echo $! >> ~/pids; wait');
  box.plugin('missing', '', '/no/such/interpreter');
  const plain = new Sandbox();
  expect(await box.todo('task add One')).toEqual(await plain.todo('task add One'));
  const dashboard = new HeadlessDashboard(box, { columns: 120 });
  await eventually(() => expect(dashboard.at('09:00').text).toContain('▲ Sync is failing: crash, hung, missing'));
  expect(dashboard.press('2').selected).toContain('▲ Sync is failing');
  expect(await box.states()).toMatchObject([
    { cursor: null, lag: 1, lastError: 'exit 3: no token' },
    { lastError: 'ended after 1 s' },
    { lastError: expect.stringContaining('cannot be started') },
  ]);
  expect(box.lines('pids').map(Number).map(isRunning)).toEqual([false]);
  expect(await box.sync('run crash')).toMatchObject({ code: 1, out: expect.stringContaining('exit 3: no token') });

  for (const name of ['crash', 'hung', 'missing']) box.plugin(name, 'true');
  expect(await box.todo('task add Two')).toEqual(await plain.todo('task add Two'));
  await eventually(() => expect(dashboard.at('09:00').text).not.toContain('sync'));
});

test('a plugin that exits 75 is run again at once', async () => {
  const box = new SyncSandbox();
  await box.ok('task add One');
  box.plugin('more', 'echo run >> ~/log; [ $(wc -l < ~/log) -ge 3 ] || exit 75');
  expect((await box.sync('run')).code).toBe(0);
  expect(box.lines('log')).toHaveLength(3);
});

test('no help, completion or refusal of todo mentions plugins', async () => {
  const box = new Sandbox();
  const texts: string[] = [];
  async function read(command: string[]) {
    const { out } = await box.todo([...command, '--help']);
    texts.push(out);
    const listed = /^Options:\n.*?\n\n(.*)/ms.exec(out.split('Examples:')[0])?.[1] ?? '';
    for (const [, name = ''] of listed.matchAll(/^ {2}(?!help)([a-z-]+)/gm)) await read([...command, name]);
  }
  await read([]);
  expect(texts.length).toBeGreaterThan(2 * allCommands().length);
  for (const shell of ['bash', 'zsh', 'fish']) texts.push(await box.ok(`completion ${shell}`));
  texts.push((await box.todo('task add One', { TODO_PLUGIN: 'x' })).err, (await box.todo('export --since 9')).err);
  expect(texts.filter((text) => /plugin|todo-sync|caldav/i.test(text))).toEqual([]);
});

test.each([
  ['store', (box) => box.store],
  ['last plugin', (box) => path.join(box.config, 'plugins/log')],
])('the watcher ends when its %s goes', async (_, target) => {
  const box = new SyncSandbox();
  box.plugin('log', LOG_REVISION);
  await box.ok('task add One');
  await box.logs('log', '1');
  expect(box.processes('watch')).toHaveLength(1);
  fs.rmSync(target(box), { recursive: true });
  await eventually(() => expect(box.processes()).toEqual([]));
  expect(fs.existsSync(target(box))).toBe(false);
});

test('a write after the watcher was killed starts another', async () => {
  const box = new SyncSandbox();
  box.plugin('log', LOG_REVISION);
  await box.ok('task add One');
  await box.logs('log', '1');
  for (const pid of box.processes('watch')) process.kill(pid, 'SIGKILL');
  // Where nothing collects orphans its id stays in use, and only the age of its lock tells that it has gone.
  const context = { ...box.context(), isAlive: (pid) => fs.existsSync(`/proc/${pid}`) };
  await eventually(() => expect(isLocked(syncDirectory(context), context)).toBe(false));
  await box.ok('task add Two');
  await box.logs('log', '1', '2');
});
