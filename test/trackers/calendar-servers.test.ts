import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { eventually } from '../support/eventually.ts';
import { hasRadicale, PASSWORD, Radicale } from '../support/radicale.ts';
import { forward, inFrontOf, serve } from '../support/server.ts';
import { SyncSandbox } from '../support/syncing.ts';

// Radicale, behind something that makes it behave as other servers do.

const withServer = test.skipIf(!hasRadicale);

function certificateFor(box) {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => path.join(box.home, name));
  const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject], {
    stdio: 'ignore',
  });
  return { key: fs.readFileSync(key), cert: fs.readFileSync(cert) };
}

async function calendar(isSecure = false) {
  const [server, box] = [await Radicale.open(), new SyncSandbox()];
  const front = await inFrontOf(server.url, isSecure ? certificateFor(box) : undefined);
  await box.ok('task add One', ...[1, 2, 3, 4, 5].map((hour) => `time add 1 --from ${hour}:00 --to ${hour}:30`));
  const add = (rest = 'me/work/', password = PASSWORD) =>
    box.sync(
      `add caldav --user me --url ${front.url}${rest}`,
      password,
      isSecure ? { NODE_EXTRA_CA_CERTS: 'cert.pem' } : {},
    );
  return { server, box, front, add, count: async () => (await server.events()).length };
}

withServer(
  'a private authority that worked at add works in a run, and no redirect leads the password to http',
  async () => {
    const { box, front, add, count } = await calendar(true);
    const plain = await serve(() => [404]);
    front.meddle = ({ url }, pass) =>
      url.pathname.startsWith('/.well-known') ? [301, '', { location: plain.url }] : pass();
    expect(await add(' --calendar Work')).toMatchObject({ code: 0 });
    expect([(await box.sync('run')).code, await count(), plain.log]).toEqual([0, 5, []]);
  },
);

withServer.each([
  [[302, '', { location: '/sign-in' }]],
  [[200, '<html>Sign in</html>', { 'content-type': 'text/html' }]],
])('a sign-in page is a failure: %j', async (answer) => {
  const { box, front, add, count } = await calendar();
  front.meddle = ({ method }, pass) => (method === 'PUT' ? answer : pass());
  await add();
  expect(await box.sync('run')).toMatchObject({ code: 1, out: expect.stringContaining('sign-in page') });
  front.meddle = (_, pass) => pass();
  expect([(await box.sync('run')).code, await count()]).toEqual([0, 5]);
});

withServer("deletions that are refused stop nothing else, and show the server's reason", async () => {
  const { box, front, add, count } = await calendar();
  await add();
  await box.sync('run');
  front.meddle = ({ method }, pass) =>
    method === 'DELETE' ? [403, '<d:error xmlns:d="DAV:"><d:need-privileges/></d:error>'] : pass();
  await box.ok(...[1, 2, 3, 4].map((id) => `time rm p${id}`), 'time add 1 --from 7:00 --to 8:00');
  const { code, out } = await box.sync('run');
  expect([code, await count(), out.match(/Not sent: .*403: need-privileges/g).length]).toEqual([1, 6, 4]);
  expect(out).not.toContain('login');
  front.meddle = (_, pass) => pass();
  expect([(await box.sync('run')).code, await count()]).toEqual([0, 2]);
});

withServer('a server that takes only Digest connects, and one that takes only OAuth is named', async () => {
  const { server, box, front, add, count } = await calendar();
  front.meddle = () => [401, '', { 'www-authenticate': 'Bearer realm="accounts"' }];
  for (const rest of ['me/work/', ' --calendar Work'])
    expect((await add(rest)).err).toContain('only OAuth, which is not supported');
  const md5 = (...parts) => createHash('md5').update(parts.join(':')).digest('hex');
  front.meddle = (asked) => {
    const field = (name) => new RegExp(`\\b${name}="?([^",]*)`).exec(asked.headers.authorization)?.[1];
    const wanted = md5(
      md5('me', 'Baikal', 'a:b ö'),
      'n1',
      field('nc'),
      field('cnonce'),
      'auth',
      md5(asked.method, asked.url.pathname),
    );
    if (field('response') !== wanted || field('opaque') !== 'o1')
      return [401, '', { 'www-authenticate': 'Digest realm="Baikal",qop="auth",nonce="n1",opaque="o1"' }];
    return forward(server.url, asked, { authorization: `Basic ${Buffer.from(`me:${PASSWORD}`).toString('base64')}` });
  };
  expect((await add(' --calendar Work', 'wrong')).err).toContain('refused the login');
  await add(' --calendar Work', 'a:b ö');
  expect([(await box.sync('run')).code, await count()]).toEqual([0, 5]);
});

withServer('a server that asks for a pause gets it, and then its events', async () => {
  const { box, front, add, count } = await calendar();
  let until = 0;
  front.meddle = ({ method }, pass) => {
    until ||= method === 'PUT' ? Date.now() + 3000 : 0;
    return Date.now() < until ? [503, '', { 'retry-after': new Date(until + 1000).toUTCString() }] : pass();
  };
  await add();
  await eventually(async () =>
    expect((await box.states())[0]).toMatchObject({ retryAt: expect.any(String), lastError: null }),
  );
  await eventually(async () => expect(await count()).toBe(5), 500);
  expect(front.log.filter(({ method }) => method === 'PUT').length).toBeLessThanOrEqual(5 + 4);
});

withServer('a calendar named 2026 that lists no components is found', async () => {
  const { server, front, add } = await calendar();
  await server.makeCalendar('year', '2026');
  front.meddle = async (_, pass) => {
    const [status, body, headers] = await pass();
    return [status, body.replace(/<\w+:comp name="\w+" ?\/>/g, ''), headers];
  };
  await add(' --calendar 2026');
  await eventually(async () => expect(await server.events(`${server.url}me/year/`)).toHaveLength(5), 200);
});

withServer(
  'it goes on when the store is moved and linked, and knows its events when it is added again there',
  async () => {
    const { box, add, count } = await calendar();
    await add();
    await box.sync('run');
    fs.renameSync(box.store, `${box.store}-moved`);
    fs.symlinkSync(`${box.store}-moved`, box.store);
    await box.ok('time rm p1');
    await box.sync('run');
    expect(await count()).toBe(4);
    await box.sync('rm caldav');
    await box.ok('time rm p2');
    await add();
    expect([(await box.sync('run')).code, await count()]).toEqual([0, 3]);
  },
);
