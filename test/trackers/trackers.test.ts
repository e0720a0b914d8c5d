import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/eventually.ts';
import { inFrontOf, serve } from '../support/server.ts';
import { SyncSandbox } from '../support/syncing.ts';
import { fakeTracker, TOKEN } from '../support/trackers.ts';

// The trackers' plugins as the built programs run them.

async function withHours(name) {
  const [tracker, box] = [await fakeTracker(name), new SyncSandbox()];
  await box.ok(
    'task add Shop',
    'task add "SHOP-1 Cart" --parent 1',
    'time add 2 --from "2026-06-08 23:00" --to 23:30',
    'time add 2 --from "2026-06-09 9:00" --to 10:00',
  );
  const front = await inFrontOf(tracker.url);
  const add = (flags = '', token = TOKEN, env = {}) =>
    box.sync(`add ${name} --task 1 --from 2026-06-01 --url ${front.url} ${flags}`, `${token}\r\n`, env);
  return { tracker, box, front, add };
}

test('the token is checked first, --dry-run sends nothing, and the days are those of the zone at add', async () => {
  const { tracker, box, add } = await withHours('clockify');
  const refused = await add('', 'wr0ng-token');
  expect(refused).toMatchObject({ code: 1, err: expect.stringContaining('refused the login') });
  expect(refused.err).not.toContain('wr0ng');
  expect((await add('--project Nope')).err).toContain('--project: "Shop" (p5), "Other" (p6)');
  expect((await add('--dry-run')).out).toContain('Would create 2026-06-08 0.50 h SHOP-1 Cart');
  expect(fs.existsSync(box.config)).toBe(false);

  expect((await add('', TOKEN, { TZ: 'Asia/Tokyo' })).out).toContain('to the project "Shop"');
  await eventually(() => expect(tracker.entries.held).toMatchObject([{ seconds: 5400 }]));
  expect((await box.sync('run clockify --dry-run', '', { TZ: 'Asia/Tokyo' })).out).toBe(
    'clockify has nothing to send.\n',
  );
  for (const task of [1, 2]) expect((await add(`--name again --task ${task}`)).err).toContain('already sends');
  const holders = fs.readdirSync(box.home, { recursive: true }).filter((name) => {
    const file = path.join(box.home, name);
    return fs.lstatSync(file, { throwIfNoEntry: false })?.isFile() && fs.readFileSync(file, 'utf8').includes(TOKEN);
  });
  expect(holders).toEqual(['.config/todo/plugin-settings/clockify.json']);
});

test.each([
  ['toggl', 402, 'x-toggl-quota-resets-in'],
  ['jira', 429, 'retry-after'],
])(
  '%s is left alone for as long as it asks, and then gets the rest with no further write',
  async (name, status, header) => {
    const { tracker, box, front, add } = await withHours(name);
    let [until, early] = [0, 0];
    front.meddle = ({ method }, pass) => {
      if (Date.now() < until) early++;
      if (method !== 'POST' || until || tracker.entries.held.length === 0) return pass();
      until = Date.now() + 4000;
      return [status, 'Too many', { [header]: '4' }];
    };
    await add();
    await eventually(async () => expect((await box.sync('ls')).out).toContain('will try again at'));
    expect(await box.sync('run')).toMatchObject({ code: 0 });
    await eventually(() => expect(tracker.entries.held).toHaveLength(2));
    expect(early).toBe(0);
    await eventually(async () => expect((await box.states())[0]).not.toHaveProperty('retryAt'));
  },
);

test('any plugin can ask to wait, and list what it has left out', async () => {
  const box = new SyncSandbox();
  box.plugin(
    'patient',
    'echo run >> ~/log; echo 2999-01-01T00:00:00Z > retry-at; echo Tuesday > left-out.txt; exit 75',
  );
  await box.ok('task add One');
  await box.logs('log', 'run');
  expect((await box.sync('run')).out).toMatch(/will try again at .*2999.*\n {2}Not sent: Tuesday\n$/);
  expect(await box.states()).toMatchObject([
    { retryAt: '2999-01-01T00:00:00.000Z', leftOut: ['Tuesday'], lastError: null },
  ]);
  expect(box.lines('log')).toEqual(['run']);
});

test("a refusal fails the run with the server's reason, in which the token never shows", async () => {
  const { box, front, add } = await withHours('toggl');
  front.meddle = ({ method, headers }, pass) =>
    method === 'POST' ? [400, `Locked for ${TOKEN}, ${headers.authorization}\x1b[2J`] : pass();
  await add();
  const { code, out } = await box.sync('run');
  expect([code, out]).toEqual([1, expect.stringContaining('Not sent: 2026-06-09 1.00 h SHOP-1 Cart: ')]);
  expect(out).toContain('400: Locked for [hidden], Basic [hidden].\n');
});

test('a token follows no redirect to another origin, and goes over plain http only to loopback', async () => {
  const { box, front, add } = await withHours('clockify');
  const other = await serve(() => [200, {}]);
  front.meddle = () => [307, '', { location: `${other.url}api/v1/user` }];
  expect((await add()).err).toContain('the login does not follow it there');
  expect(other.log).toEqual([]);
  expect(await box.sync('add redmine --task 1 --url http://tracker.invalid/', TOKEN)).toMatchObject({
    code: 2,
    err: expect.stringContaining('--allow-http'),
  });
});

test('doctor names a plugin that fails, and adding it again replaces only its token', async () => {
  const { tracker, box, add } = await withHours('jira');
  await add();
  await eventually(() => expect(tracker.entries.held).toHaveLength(2));
  const file = path.join(box.config, 'plugin-settings/jira.json');
  const settings = fs.readFileSync(file, 'utf8');
  fs.writeFileSync(file, settings.replace(TOKEN, 'expired'));
  await box.ok('time rm p1');
  await box.sync('run');
  expect(await box.todo('doctor')).toMatchObject({
    code: 1,
    out: expect.stringMatching(/jira fails.*refused the login/),
  });
  expect(await box.sync('add jira', `${TOKEN}\n`)).toMatchObject({ code: 0 });
  expect([(await box.sync('run')).code, tracker.entries.held.length]).toEqual([0, 1]);
  expect(JSON.parse(fs.readFileSync(file, 'utf8'))).toEqual(JSON.parse(settings));
});

test.each(['toggl --calendar Work', 'caldav --project Shop', './own.mjs --task 1', 'jira --workspace 7'])(
  'add %s is refused, because the option would be ignored',
  async (line) => {
    expect(await new SyncSandbox().sync(`add ${line}`)).toMatchObject({
      code: 2,
      err: expect.stringContaining('goes with'),
    });
  },
);

test('a request goes through the proxy that the environment names', async () => {
  const asked = [];
  const proxy = http.createServer().on('connect', ({ url }, socket) => {
    asked.push(url);
    socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
  });
  await new Promise((listening) => proxy.listen(0, '127.0.0.1', listening));
  onTestFinished(() => void proxy.close());
  const { box } = await withHours('toggl');
  const env = { HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}` };
  const { code } = await box.sync('add toggl --task 1 --url https://tracker.invalid', `${TOKEN}\n`, env);
  expect([code, asked[0]]).toEqual([1, 'tracker.invalid:443']);
});
