import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Conversation } from '../support/client.ts';
import { exchangeAll, twoMachines } from '../support/machines.ts';
import { Sandbox } from '../support/sandbox.ts';
import { inputs, spend, stamp } from '../support/transcripts.ts';

/** A conversation that spends 1 before its first bind, 10 on A, 100 on B and 1000 on nothing. */
async function switching(box = new Sandbox()) {
  const agent = new Conversation(box, 'claude');
  await box.ok('task add A', 'task add B');
  await agent.start();
  await agent.prompt();
  await agent.at('09:02').runs('task bind 1');
  await agent.at('09:10').runs('task bind 2');
  await agent.at('09:15').stop();
  await agent.at('09:20').runs('task unbind');
  for (const [index, time] of ['09:01', '09:05', '09:11', '09:21'].entries()) spend(box, 's1', time, 10 ** index);
  return { box: box.at('09:30'), agent };
}

const SPENT = { A: 11, B: 100, none: 1000 };
const agentMinutes = async (box) => (await box.json('cost all')).tasks.map(({ agentSeconds }) => agentSeconds / 60);

test('requests and working time go to the task of their moment, and a stranger is unassigned', async () => {
  const { box } = await switching();
  spend(box, 'stranger', '09:05', 10_000);
  expect(await inputs(box)).toEqual({ ...SPENT, none: 11_000 });
  expect(await agentMinutes(box)).toEqual([10, 5]);
});

test('a repair moves the cost, even with the transcript gone, and its undo moves it back', async () => {
  const { box, agent } = await switching();
  await box.ok('cost');
  fs.rmSync(`${box.home}/.claude`, { recursive: true });
  await agent.prompt();
  await agent.runs('task bind 2 --at 09:04');
  expect(await inputs(box)).toEqual({ A: 1, B: 1110 });
  await agent.runs('undo');
  expect(await inputs(box)).toEqual(SPENT);
});

test("an unbound conversation follows the person's task, and the person's repair", async () => {
  const box = new Sandbox();
  const agent = new Conversation(box, 'claude');
  await box.ok('task add A --bind', 'task add B');
  for (const [index, time] of ['09:01', '09:11'].entries()) {
    await agent.at(time).turn();
    spend(box, 's1', time, 10 ** index);
  }
  expect(await inputs(box.at('09:15'))).toEqual({ A: 11 });
  await box.ok('task bind 2 --at 09:10');
  expect(await inputs(box)).toEqual({ A: 1, B: 10 });
});

test('the first reading is right after the session has lost its moves and been forgotten', async () => {
  const { box, agent } = await switching();
  await agent.send('Notification.idle_prompt');
  for (let move = 0; move < 101; move++) await agent.runs(`task bind ${1 + (move % 2)}`);
  await agent.runs('task unbind');
  await box.at('2026-07-20T09:00:00Z').ok('task add C');
  expect(box.context().store.read((state) => state.session('s1'))).toBeUndefined();
  expect(await inputs(box)).toEqual(SPENT);
});

test('cost follows the work when a task becomes a folder, and is unassigned while its task is removed', async () => {
  const { box } = await switching();
  await box.ok('cost', 'task add Part --parent 1', 'task add Other');
  const { tasks, folders } = await box.json('cost');
  expect([folders[0].id, folders[0].tokens.input, tasks[0].id, tasks[0].tokens.input]).toEqual([1, 11, 4, 11]);
  await box.ok('task rm 2 --force');
  expect(await inputs(box)).toEqual({ A: 11, none: 1100 });
  await box.ok('undo');
  expect(await inputs(box)).toEqual(SPENT);
});

test.each(['cost', 'cost/s1-*', 'cost trail', 'cost trail ../.claude'])(
  'losing %s changes nothing, and later requests add',
  async (lost) => {
    const { box } = await switching();
    await box.ok('cost');
    execFileSync('/bin/sh', ['-c', `/bin/rm -r ${lost}`], { cwd: box.store, env: {} });
    spend(box, 's1', '09:25', 10_000);
    expect(await inputs(box)).toEqual({ ...SPENT, none: 11_000 });
    expect(await agentMinutes(box)).toEqual([10, 5]);
  },
);

test('a backup and an export have the counts, and importing twice adds them once', async () => {
  const { box } = await switching();
  await box.ok('cost', `backup ${box.home}/backup.json`);
  fs.writeFileSync(`${box.home}/export.json`, await box.ok('export'));
  const [restored, imported] = [new Sandbox().at('09:30'), new Sandbox().at('09:30')];
  await restored.ok(`restore ${box.home}/backup.json`);
  const importing = `import todo ${box.home}/export.json`;
  await imported.ok('task add Own', importing, 'undo', importing, importing);
  expect([await inputs(restored), await inputs(imported)]).toEqual([SPENT, SPENT]);
});

test('restoring an earlier backup reads again what it lacks', async () => {
  const { box } = await switching();
  await box.ok(`backup ${box.home}/backup.json`, 'cost', `restore ${box.home}/backup.json`);
  expect(await inputs(box)).toEqual(SPENT);
});

test('hundreds of conversations stay whole when they move to the older file', async () => {
  const box = new Sandbox();
  for (let each = 0; each < 201; each++) spend(box, `s${each}`, '09:00', 1);
  await box.ok('cost');
  spend(box, 's0', '09:01', 1000);
  expect([await inputs(box), Object.keys(box.head().archive)]).toEqual([
    { none: 1201 },
    expect.arrayContaining(['costs', 'olderCosts']),
  ]);
});

test("machines add each other's counts once, even if both have a transcript", async () => {
  const { a, b } = await twoMachines('config set window 20m');
  await b.ok('--session s2 task add C --bind', 'config set price "m 1 1 1 1"');
  spend(b, 's2', '09:01', 5, { model: 'm' });
  await switching(a);
  for (const peer of [a, b.at('09:30')]) await peer.ok('cost');
  await exchangeAll(a, b);
  fs.cpSync(`${a.home}/.claude`, `${b.home}/.claude`, { recursive: true });
  await b.ok('cost');
  await exchangeAll(a, b);
  expect([await inputs(a), await inputs(b)]).toEqual([
    { ...SPENT, C: 5 },
    { ...SPENT, C: 5 },
  ]);
  expect((await a.json('cost')).unpricedTokens).toBe(0);
});

test('commits are those made in the work tree while on the task, and they outlive a removed work tree', async () => {
  const box = new Sandbox();
  box.env.PATH = '/usr/bin:/bin';
  const [main, tree] = [`${box.home}/main`, `${box.home}/tree`];
  const git = (cwd: string, time: string, line: string) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...line.split(' ')], {
      cwd,
      env: { ...box.env, GIT_COMMITTER_DATE: stamp(time, 0) },
      stdio: 'ignore',
    });
  const commit = (cwd: string, time: string, words: string) => git(cwd, time, `commit --allow-empty -m ${words}`);
  git(box.home, '08:00', 'init -b main main');
  commit(main, '08:00', 'Before');
  git(main, '08:30', 'worktree add -b fix ../tree');
  const [one, two, idle] = ['s1', 's2', 's3'].map((id) => new Conversation(box, 'claude', id));
  for (const [agent, cwd] of [
    [one, main],
    [two, tree],
    [idle, main],
  ] as const) {
    await agent.start({ cwd });
    await agent.runs(`task add ${agent.id} --bind`);
  }
  await one.prompt({ cwd: main });
  git(main, '09:01', 'checkout -b login');
  commit(main, '09:02', 'Draft');
  commit(main, '09:03', 'Login --amend');
  commit(tree, '09:04', 'Fix');
  spend(box, 's2', '09:04', 1, { gitBranch: 'fix' });
  await one.at('09:05').stop({ cwd: main });
  for (const agent of [one, idle]) await agent.send('SessionEnd', { cwd: main });
  commit(main, '09:10', 'After');
  git(main, '09:11', 'worktree remove ../tree');
  const { tasks } = await box.at('09:12').json('cost');
  expect(tasks.map(({ branches, commits }) => [branches, commits.map(({ subject }) => subject)])).toEqual([
    [['login'], ['Login']],
    [['fix'], ['Fix']],
    [[], []],
  ]);
  expect(await box.ok('cost --task 1')).toContain(`${tasks[0].commits[0].hash.slice(0, 7)} Login`);
});
