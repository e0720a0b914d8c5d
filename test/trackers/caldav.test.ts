import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { checkedUrl } from '../../src/features/trackers/http/http.ts';
import { eventually } from '../support/eventually.ts';
import { hasRadicale, PASSWORD, Radicale } from '../support/radicale.ts';
import { SyncSandbox } from '../support/syncing.ts';

if (!hasRadicale && process.env.REQUIRE_RADICALE) throw new Error('radicale is not installed.');
if (!hasRadicale) process.stderr.write('Skipped the CalDAV tests: radicale is not installed.\n');
const withServer = test.skipIf(!hasRadicale);

const FOREIGN = `BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//other//EN\r\nBEGIN:VEVENT\r\nUID:todo-tui-other-p1\r
DTSTAMP:20260101T000000Z\r\nDTSTART:20260101T100000Z\r\nDTEND:20260101T110000Z\r\nSUMMARY:Dentist\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n`;

const add = (box, url, flags = '', password = PASSWORD) =>
  box.sync(`add caldav --url ${url} --user me ${flags}`, `${password}\n`);

const hour = (stamp) => `${stamp.slice(9, 11)}:${stamp.slice(11, 13)}`;
const rows = async (server, calendar?) =>
  (await server.events(calendar)).map(
    ({ DTSTART, DTEND, SUMMARY, DESCRIPTION = '' }) =>
      `${hour(DTSTART)}-${hour(DTEND)} ${SUMMARY} [${DESCRIPTION.split(' · ')[0]}]`,
  );
const shows = (server, ...wanted) => eventually(async () => expect(await rows(server)).toEqual(wanted), 200);
const uids = async (server) => (await server.events()).map(({ UID }) => UID);

withServer('the calendar ends equal to the store after an outage, a restore, a reset, and rm then add', async () => {
  const server = await Radicale.open();
  const box = new SyncSandbox();
  const foreign = `${server.work}todo-tui-other-p1.ics`;
  await server.request('PUT', foreign, FOREIGN);
  const untouched = await server.request('GET', foreign);
  const DENTIST = '10:00-11:00 Dentist []';
  box.write(
    'hours.csv',
    `task,start,end
    acme / Login,2026-06-10 1:00,2:00
    acme / Login,2026-06-10 2:30,3:00
    acme / Docs,2026-06-10 4:00,5:00
    acme / Idle,2026-06-10 5:00,6:00
    acme / Gone,2026-06-10 7:00,8:00`,
  );
  await box.ok('import csv hours.csv');
  expect(await add(box, server.work)).toMatchObject({ code: 0, err: '' });
  const first = [
    DENTIST,
    '01:00-02:00 Login [acme]',
    '02:30-03:00 Login [acme]',
    '04:00-05:00 Docs [acme]',
    '05:00-06:00 Idle [acme]',
    '07:00-08:00 Gone [acme]',
  ];
  await shows(server, ...first);
  const firstUids = await uids(server);

  await server.stop();
  await box.at('10:00').ok('time edit p1 --to 1:30', 'time edit p2 --task 3', 'time rm p3', 'task rm 5');
  expect(await box.sync('run')).toMatchObject({ code: 1, out: expect.stringContaining('ECONNREFUSED') });
  await box.ok('task edit 1 --title globex');
  await server.start();
  expect((await box.sync('run')).code).toBe(0);
  expect(await rows(server)).toEqual([
    DENTIST,
    '01:00-01:30 Login [globex]',
    '02:30-03:00 Docs [globex]',
    '05:00-06:00 Idle [globex]',
  ]);
  expect(await uids(server)).toEqual([0, 1, 2, 4].map((index) => firstUids[index]));

  await box.ok('time add 2 --from 9:00 --to 9:30', 'time edit p4 --task 2', 'time rm p1');
  await shows(server, DENTIST, '02:30-03:00 Docs [globex]', '05:00-06:00 Login [globex]', '09:00-09:30 Login [globex]');
  await box.ok(`restore ${(await box.json('restore --list')).find(({ rev }) => rev === 1).name}`);
  await shows(server, ...first);

  await box.sync('reset caldav');
  await server.request('DELETE', `${server.work}${firstUids[1]}.ics`);
  await box.sync('run');
  expect(await uids(server)).toEqual(firstUids);

  await box.sync('rm caldav');
  expect(fs.readdirSync(path.join(box.config, 'plugin-settings'))).toEqual([]);
  await box.ok('time rm p5');
  await add(box, server.work);
  await shows(server, ...first.slice(0, -1));
  expect(await server.request('GET', foreign)).toBe(untouched);
});

withServer('a calendar is found by name, nothing is installed without a login, and titles stay text', async () => {
  const server = await Radicale.open();
  await server.makeCalendar('home', 'Home');
  const box = new SyncSandbox();
  const titles = ['a, b; c: "d" \\n \\', 'x\r\nEND:VEVENT\nBEGIN:VEVENT', `é${'👩‍💻日本語'.repeat(20)}`];
  for (const [index, title] of titles.entries())
    await box.ok(['task', 'add', title], `time add ${index + 1} --from ${index}:00 --to ${index}:30`);

  const refusals = await Promise.all([
    add(box, server.work, '', 'wrong'),
    add(box, server.url, '--calendar Work', 'wrong'),
    add(box, server.url),
    add(box, server.url, '--calendar Play'),
  ]);
  expect(refusals).toMatchObject(
    [/refused the login/, /refused the login/, /--calendar: .*"Work"/, /no calendar "Play"/].map((words) => ({
      code: 1,
      err: expect.stringMatching(words),
    })),
  );
  expect(fs.existsSync(box.config)).toBe(false);

  await add(box, server.url, '--calendar work');
  expect((await box.sync('run')).code).toBe(0);
  expect((await server.events()).map(({ SUMMARY }) => SUMMARY)).toEqual(
    titles.map((title) => title.replace(/\s+/g, ' ')),
  );
  expect(await server.events(`${server.url}me/home/`)).toEqual([]);
  expect(fs.statSync(path.join(box.config, 'plugin-settings/caldav.json')).mode & 0o777).toBe(0o600);
  expect(JSON.stringify(box.files())).not.toContain('pass w');

  const scratch = { TODO_HOME: path.join(box.home, 'scratch') };
  await box.todo('task add Scratch', scratch);
  expect((await box.sync('run', '', scratch)).code).toBe(0);
  expect(await server.events()).toHaveLength(3);
});

test('a password travels over plain http only to loopback, or when that is allowed', () => {
  expect(() => checkedUrl('http://cloud.example.com/dav', false)).toThrow('unencrypted');
  expect(() => checkedUrl('https://me:secret@cloud.example.com/', false)).toThrow('not a plain');
  expect(checkedUrl('http://cloud.example.com/dav', true)).toBe('http://cloud.example.com/dav/');
  expect(checkedUrl('http://localhost:5232', false)).toBe('http://localhost:5232/');
});

withServer('--task and --from keep all other time, and the folders above, off the calendar', async () => {
  const [server, box] = [await Radicale.open(), new SyncSandbox()];
  box.write(
    'hours.csv',
    `task,start,end
    Clients / acme / Login,2026-06-09 1:00,2:00
    Clients / acme / Login,2026-06-10 2:30,3:00
    Clients / globex / Export,2026-06-10 4:00,5:00`,
  );
  await box.ok('import csv hours.csv');
  expect(await add(box, server.work, '--task 2 --from 2026-06-10')).toMatchObject({ code: 0 });
  await shows(server, '02:30-03:00 Login [acme]');
});
