import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { calendarsOf } from '../../src/features/trackers/caldav/calendar.ts';
import { syncCalendar } from '../../src/features/trackers/caldav/plugin.ts';
import { RunReport } from '../../src/features/trackers/plugins/bundled.ts';
import { Sandbox } from '../support/sandbox.ts';

// These need hosts other than loopback, so `fetch` is replaced and nothing reaches the network.

const BASIC = `Basic ${Buffer.from('me:secret').toString('base64')}`;

/** A server that has one calendar, Work, and says that the account is at `home`. Returns the requests that it gets. */
function pretendServer(home: string) {
  const requests: { method: string; origin: string; authorization: string | null }[] = [];
  const body = `<d:multistatus xmlns:d="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav"><d:response>
    <d:href>/me/</d:href><d:propstat><d:status>HTTP/1.1 200 OK</d:status><d:prop>
      <d:current-user-principal><d:href>/me/</d:href></d:current-user-principal>
      <c:calendar-home-set><d:href>${home}/me/</d:href></c:calendar-home-set>
      <d:resourcetype><d:collection/><c:calendar/></d:resourcetype><d:displayname>Work</d:displayname>
    </d:prop></d:propstat></d:response></d:multistatus>`;
  const fetch = vi.spyOn(globalThis, 'fetch').mockImplementation(async (url, { method = 'GET', headers } = {}) => {
    const authorization = new Headers(headers).get('authorization');
    requests.push({ method, origin: new URL(String(url)).origin, authorization });
    return new Response(body, { status: 207, headers: { 'content-type': 'text/xml' } });
  });
  onTestFinished(() => fetch.mockRestore());
  return requests;
}

const findCalendars = (origin) => calendarsOf({ url: `${origin}/`, user: 'me', password: 'secret', env: {} });

test('the login goes to another https host that the server names in its own domain', async () => {
  const home = 'https://p7.cloud.test';
  const requests = pretendServer(home);
  expect(await findCalendars('https://dav.cloud.test')).toEqual([{ name: 'Work', url: `${home}/me/` }]);
  expect(requests.at(-1)).toEqual({ method: 'PROPFIND', origin: home, authorization: BASIC });
});

test.each([
  ['https://dav.cloud.test', 'https://dav.other.test', 'does not follow it there'],
  ['https://dav.cloud.test', 'https://othercloud.test', 'does not follow it there'],
  ['https://dav.cloud.test', 'https://dav.cloud.test.other.test', 'does not follow it there'],
  ['https://cloud.test', 'https://other.test', 'does not follow it there'],
  ['https://example.co.uk', 'https://other.co.uk', 'does not follow it there'],
  ['https://dav.cloud.test', 'http://dav.cloud.test', 'unencrypted'],
  ['http://dav.cloud.test', 'http://p7.cloud.test', 'unencrypted'],
])('the login for %s is not sent to %s', async (origin, home, words) => {
  const requests = pretendServer(home);
  await expect(findCalendars(origin)).rejects.toThrow(words);
  expect(new Set(requests.map((each) => each.origin))).toEqual(new Set([origin]));
});

test.each([{}, { allowsHttp: true }])(
  'a calendar that was added over http works with the settings %j',
  async (extra) => {
    const origin = 'http://dav.cloud.test';
    const requests = pretendServer(origin);
    const box = new Sandbox();
    await box.ok('task add One', 'time add 1 --from 1:00 --to 2:00');
    const [file, stdout] = [path.join(box.home, 'caldav.json'), await box.ok('export')];
    const settings = { url: `${origin}/me/`, user: 'me', password: 'secret', tag: 'a1', store: box.store, ...extra };
    fs.writeFileSync(file, JSON.stringify(settings));
    const childProcess = () => ({ spawnSync: () => ({ stdout }) }) as never;
    await syncCalendar({ ...box.context(), cwd: box.home, env: {}, childProcess }, file, new RunReport(true));
    expect(requests.at(-1)).toEqual({ method: 'PUT', origin, authorization: BASIC });
  },
);
