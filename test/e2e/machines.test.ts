import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { DIST, finished } from '../support/built.ts';
import { eventually } from '../support/eventually.ts';
import { preloading } from '../support/preload.ts';
import { serve } from '../support/server.ts';
import { SyncSandbox } from '../support/syncing.ts';
import { hasSyncthing, syncthingPair } from '../support/syncthing.ts';

if (!hasSyncthing && process.env.REQUIRE_SYNCTHING) throw new Error('syncthing is not installed.');
if (!hasSyncthing) process.stderr.write('Skipped the test with Syncthing: it is not installed.\n');

/** It keeps the system's time, as the watcher does. */
function machine() {
  const box = new SyncSandbox();
  Object.assign(box.env, { TODO_NOW: undefined, PATH: process.env.PATH });
  return box;
}

const titles = async (box) => (await box.json('task ls')).map(({ title }) => title).sort();
const ok = async (box, line, env = {}) => expect(await box.sync(line, '', env)).toMatchObject({ code: 0 });
const besideHome = (box, name) => path.join(path.dirname(box.home), name);
const git = (box, ...args) => execFileSync('git', args, { env: box.env, encoding: 'utf8', stdio: 'pipe' }).trim();

test('through a bare git repository, each machine has one branch, and no history piles up', async () => {
  const [a, b] = [machine(), machine()];
  const bare = besideHome(a, 'todo.git');
  git(a, 'init', '--bare', bare);
  await a.ok('task add One');
  await ok(a, `join ${bare} --name laptop`);
  await ok(b, `join file://${bare} --name desk`);
  await Promise.all([a.ok('task add Two'), b.ok('task add Three', 'task edit 1 --title First')]);
  await Promise.all([ok(a, 'run'), ok(b, 'run'), ok(a, 'run')]);
  for (const box of [a, b]) await ok(box, 'run');
  expect([await titles(a), await titles(b)]).toEqual(Array(2).fill(['First', 'Three', 'Two']));
  expect(git(a, '-C', bare, 'rev-list', '--all', '--count')).toBe('3');

  git(a, '-C', bare, 'config', 'receive.denyNonFastForwards', 'true');
  await a.ok('task add Four');
  for (const box of [a, b]) await ok(box, 'run');
  expect(await titles(b)).toContain('Four');
  fs.renameSync(bare, `${bare}-away`);
  expect(await a.sync('run')).toMatchObject({ code: 1, err: expect.stringContaining('git fetch failed') });
  expect(fs.existsSync(bare)).toBe(false);
});

test('git asks for nothing when nobody can answer, and a password in its address is never shown', async () => {
  const box = machine();
  const { url } = await serve(() => [401, '', { 'www-authenticate': 'Basic realm="git"' }]);
  const env = { GIT_ASKPASS: box.write('ask', '#!/bin/sh\necho asked >> ~/log\n', 0o755) };
  expect(await box.sync(`join ${url}todo.git`, '', env)).toMatchObject({
    code: 1,
    err: expect.stringContaining('prompts disabled'),
  });
  expect((await box.sync(`join ${url.replace('//', '//me:hunter2@')}todo.git`)).err).not.toContain('hunter2');
  expect([box.lines('log'), fs.existsSync(path.join(box.config, 'machines'))]).toEqual([[], false]);
});

test.skipIf(!hasSyncthing)('through two Syncthing processes, with nothing for them to conflict over', async () => {
  const [[here, there], a, b] = [await syncthingPair(), machine(), machine()];
  const agree = (wanted) =>
    eventually(async () => {
      await new Promise((resolve) => setTimeout(resolve, 4000));
      for (const box of [a, b]) await ok(box, 'run');
      expect([await titles(a), await titles(b)]).toEqual([wanted, wanted]);
    });
  await Promise.all([a.ok('task add One'), b.ok('task add Two')]);
  await Promise.all([ok(a, `join ${here} --name laptop`), ok(b, `join ${there} --name desk`)]);
  await agree(['One', 'Two']);
  await Promise.all([a.ok('task edit 2 --title Second'), b.ok('task edit 2 --title First')]);
  await agree(['First', 'Second']);
  expect(
    [here, there]
      .flatMap((folder) => fs.readdirSync(folder, { recursive: true }))
      .filter((name) => name.includes('conflict')),
  ).toEqual([]);
});

test('a write goes out by itself, only the lead runs plugins, and the dashboard says how it went', async () => {
  const [a, b] = [machine(), machine()];
  const place = besideHome(a, 'place');
  // The watcher keeps exchanges 20 s apart, so the machines join that long ago.
  const earlier = preloading(a, 'const { now } = Date; Date.now = () => now() - 20_000;');
  for (const [box, name] of [
    [a, 'laptop'],
    [b, 'desk'],
  ]) {
    await ok(box, `join ${place} --name ${name}`, earlier);
    box.plugin('note', 'echo run >> ~/log');
  }
  await b.ok('task add One');
  await eventually(async () => {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    await ok(a, 'run');
    expect(await titles(a)).toEqual(['One']);
  });
  expect((await b.sync('run')).out).toContain('note: not run here, since laptop leads');
  expect([a.lines('log').length > 0, b.lines('log')]).toEqual([true, []]);

  const screen = async () => (await finished(b.start('todo-tui.mjs', '--once', { COLUMNS: '80' }))).out;
  expect(await screen()).toContain('all time · synced');
  fs.rmSync(place, { recursive: true });
  await b.sync('run');
  expect(await screen()).toContain('Sync: The shared place is missing');
});

test('exchanges that are killed at any moment lose nothing and double nothing', async () => {
  const [a, b] = [machine(), machine()];
  for (const box of [a, b]) await ok(box, `join ${besideHome(a, 'place')}`);
  const wanted = [];
  for (let delay = 60; delay < 300; delay += 20) {
    const box = delay % 40 ? a : b;
    wanted.push(`T${delay}`);
    await box.ok(`task add T${delay}`);
    const child = box.start('todo-sync.cjs', 'run');
    setTimeout(() => child.kill('SIGKILL'), delay);
    await finished(child);
  }
  for (const box of [a, b, a]) await ok(box, 'run');
  expect([await titles(a), await titles(b)]).toEqual([wanted.sort(), wanted]);
});

test('only todo-sync holds Loro', () => {
  const holders = fs
    .readdirSync(DIST)
    .filter((name) => /js$/.test(name) && fs.readFileSync(path.join(DIST, name), 'utf8').includes('LoroDoc'));
  expect(holders).toEqual(['todo-sync-main.cjs']);
});

test("a repository that holds code is refused, and one with only a README or with git's other hash is not", async () => {
  const [a, b] = [machine(), machine()];
  const [work, bare, other] = ['work', 'code.git', 'sha256.git'].map((name) => besideHome(a, name));
  const commit = (name) => {
    fs.writeFileSync(path.join(work, name), 'text');
    git(a, '-C', work, 'add', '.');
    git(a, '-C', work, '-c', 'user.name=t', '-c', 'user.email=t@localhost', 'commit', '-m', name);
    git(a, '-C', work, 'push', bare, 'HEAD:refs/heads/main');
  };
  for (const args of [[work], ['--bare', bare], ['--bare', '--object-format=sha256', other]]) git(a, 'init', ...args);
  await a.ok('task add One');
  commit('README.md');
  await ok(a, `join ${bare} --dry-run`);
  commit('main.c');
  for (const place of [bare, work])
    expect(await a.sync(`join ${place}`)).toMatchObject({ code: 1, err: expect.stringContaining('other files') });
  expect(git(a, '-C', bare, 'branch', '--list', 'todo/*')).toBe('');
  await ok(a, `join ${other} --name laptop`);
  await ok(b, `join ${other} --name desk`);
  expect(await titles(b)).toEqual(['One']);
});
