import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DIST } from '../support/built.ts';
import { eventually } from '../support/eventually.ts';
import { SyncSandbox } from '../support/syncing.ts';
import { TerminalPane } from '../support/terminal-pane.ts';

const COUNTER = '#!/bin/sh\necho run >> runs\nwc -l < runs >> ~/log\n';

test('add installs a copy and runs it; ls, run, reset and rm follow its cursor', async () => {
  const box = new SyncSandbox();
  expect((await box.sync('ls')).out).toContain('No plugins.');
  await box.ok('task add One');
  box.write('count.sh', COUNTER);
  expect((await box.sync('add count.sh --name count')).out).toContain('Added count.');
  fs.rmSync(path.join(box.home, 'count.sh'));
  await box.logs('log', '1');
  expect((await box.sync('run count')).out).toMatch(/^count: cursor 1, up to date, last ran /);
  expect(await box.states()).toEqual([
    { name: 'count', cursor: 1, lag: 0, running: false, lastRun: '2026-06-10T09:00:00.000Z', lastError: null },
  ]);
  await box.sync('reset count');
  expect((await box.sync('ls')).out).toBe('count: no cursor yet, 1 revision behind\n');
  await box.sync('run');
  expect(box.lines('log')).toEqual(['1', '2', '1']);
  await box.sync('rm count');
  expect(fs.readdirSync(box.config, { recursive: true }).filter((name) => name.includes('count'))).toEqual([]);
});

test("a plugin added under an old one's name runs at once, and inherits none of its state", async () => {
  const box = new SyncSandbox();
  box.plugin('keeps-the-watcher', 'true');
  const old = box.plugin('count', COUNTER);
  await box.ok('task add One');
  await box.logs('log', '1');
  fs.rmSync(old);
  await box.sync(['add', box.write('count', COUNTER)]);
  await box.logs('log', '1', '1');
});

test.each([
  ['add nothing.sh', 1, 'Cannot read nothing.sh'],
  ['add windows.sh', 1, 'Unix line ends'],
  ['add good.sh --name ../up', 2, 'cannot name a plugin'],
  ['add good.sh --name there', 1, 'already a plugin'],
  ['rm ../../../good.sh', 1, 'There are: there'],
  ['add caldav --user me', 2, '--user'],
])('todo-sync %s is refused, and changes nothing', async (line, code, words) => {
  const box = new SyncSandbox();
  box.plugin('there', 'true');
  box.write('good.sh', COUNTER);
  box.write('windows.sh', COUNTER.replaceAll('\n', '\r\n'));
  const before = fs.readdirSync(box.home, { recursive: true });
  expect(await box.sync(line)).toMatchObject({ code, err: expect.stringContaining(words) });
  expect(fs.readdirSync(box.home, { recursive: true })).toEqual(before);
});

test('Ctrl-D at the password prompt is no password, and what is typed there is never shown', async () => {
  const pane = await TerminalPane.open(new SyncSandbox(), 200);
  const server = http.createServer((_, response) => response.writeHead(401).end()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  pane.run(`"${process.execPath}" "${DIST}/todo-sync.cjs" add caldav --url ${url} --user me`);
  await pane.shows('Password:');
  await pane.send('hunter2\x15\x04').shows(/No password was given.*exit 2/s);
  expect(pane.output).not.toContain('hunter2');
});

test('the plugin in docs/reference/sync.md keeps a timesheet through edits, deletions and a restore', async () => {
  const page = fs.readFileSync(path.resolve(import.meta.dirname, '../../docs/reference/sync.md'), 'utf8');
  const box = new SyncSandbox();
  box.write('timesheet.mjs', /^```js\n(#!.*?)^```/ms.exec(page)?.[1] ?? '');
  await box.ok('task add One', 'task add Two', 'time add 1 --from 6:00 --to 7:00');
  await box.at('10:00').ok('time add 2 --from 8:00 --to 8:30');
  await box.sync('add timesheet.mjs');
  await box.logs('timesheet.txt', '2026-06-10T06:00:00.000Z 60m One', '2026-06-10T08:00:00.000Z 30m Two');
  await box.ok('task edit 2 --title Other', 'task rm 1');
  await box.logs('timesheet.txt', '2026-06-10T08:00:00.000Z 30m Other');
  await box.ok(`restore ${(await box.json('restore --list')).find(({ rev }) => rev === 3).name}`);
  await box.logs('timesheet.txt', '2026-06-10T06:00:00.000Z 60m One');
  await eventually(async () => expect(await box.states()).toMatchObject([{ lag: 0, lastError: null }]));
});

test('a plugin of your own serves only the store that it was added for', async () => {
  const box = new SyncSandbox();
  await box.ok('task add One');
  box.write('count.sh', COUNTER);
  await box.sync('add count.sh');
  await box.logs('log', '1');
  const { out } = await box.sync('run', '', { TODO_HOME: path.join(box.home, 'scratch') });
  expect([out, box.lines('log')]).toEqual([expect.stringContaining('it was added for'), ['1']]);
});

test('a plugin that was put in place by hand serves only the first store that runs it', async () => {
  const box = new SyncSandbox();
  const scratch = { TODO_HOME: path.join(box.home, 'scratch') };
  box.plugin('where', 'basename "$TODO_HOME" >> ~/log');
  await box.sync('run', '', scratch);
  expect((await box.sync('run')).out).toMatch(/it was added for the one in .*scratch/);
  await box.sync('run', '', scratch);
  expect(box.lines('log')).toEqual(['scratch', 'scratch']);
});

test('a full disk is named as the cause, and no plugin is installed', async () => {
  const box = new SyncSandbox();
  await box.ok('task add One');
  box.write('count.sh', COUNTER);
  const preload = path.resolve(import.meta.dirname, '../support/full-disk.cjs');
  const full = { NODE_OPTIONS: `--require ${preload}` };
  const { code, out } = await box.sync('add count.sh --json', '', full);
  expect([code, JSON.parse(out).error]).toEqual([
    1,
    { code: 'file-io', message: expect.stringContaining('the disk is full'), hint: 'Free some space and try again.' },
  ]);
  expect(await box.states()).toEqual([]);
});
