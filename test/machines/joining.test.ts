import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openFormat1 } from '../support/format-1.ts';
import { contents, importText } from '../support/importing.ts';
import { exchangeAll, filesIn, Peer, placeBeside, twoMachines } from '../support/machines.ts';

// Stores, configurations and places that are not what they were.

const WORK = ['task add acme', 'task add A --parent 1', 'time add 2 --from 1:00 --to 2:00', 'item add Step --task 2'];

function copied(peer, name) {
  const copy = placeBeside(peer, `copy-of-${name}`);
  fs.cpSync(peer[name], copy, { recursive: true });
  return copy;
}

test('a store in use adds its tasks, and folders of one path merge; --dry-run says the same and writes nothing', async () => {
  const [a, b] = [new Peer(), new Peer()];
  const place = placeBeside(a);
  await a.ok(...WORK);
  await a.synced(`join ${place} --name laptop`);
  await b.ok('task add Acme', 'task add B --parent 1');
  const [files, shared] = [b.files(), filesIn(place)];
  const foretold = await b.synced(`join ${place} --name laptop --dry-run`);
  expect([b.files(), filesIn(place), fs.existsSync(b.config)]).toEqual([files, shared, false]);
  expect(await b.synced(`join ${place} --name laptop`)).toEqual({ ...foretold, dryRun: false });
  expect(foretold).toMatchObject({
    name: 'laptop-2',
    lead: 'laptop',
    sent: 2,
    received: 1,
    sameTitles: [],
  });
  await exchangeAll(b, a);
  expect((await contents(a)).map((line) => line.toLowerCase())).toEqual(['acme', 'acme / a 01:00-02:00', 'acme / b']);
  expect([b.shared(), (await b.json('task show 2')).parent]).toEqual([a.shared(), 1]);
  expect((await b.sync(`join ${place}-2`)).err).toContain('already shared');
});

test.each([
  ['in the store', (peer) => peer.path('shared')],
  ['around the store', (peer) => peer.home],
  ['on a drive that is not there', (peer) => placeBeside(peer, 'drive/todo')],
])('a place %s is refused', async (_, placeOf) => {
  const peer = new Peer();
  expect(JSON.parse((await peer.sync(['join', placeOf(peer), '--json'])).out).error.code).toBe('bad-place');
  expect(fs.existsSync(peer.config)).toBe(false);
});

test('invoice numbers that clash are refused, and nothing is changed', async () => {
  const billed = (title) => [
    `task add ${title}`,
    'config set sender Studio',
    'terms set 1 --rate 1 --currency EUR --tax 0 --address Here',
    'time add 1 --from "2026-05-04 9:00" --to 11:00',
    'invoice issue --task 1',
  ];
  const { place } = await twoMachines(...billed('acme'));
  const other = new Peer();
  await other.ok(...billed('globex'));
  const [files, shared] = [other.files(), filesIn(place)];
  expect(await other.sync(`join ${place}`)).toMatchObject({ code: 1, err: expect.stringContaining('2026-001') });
  expect([other.files(), filesIn(place), await other.synced('machines')]).toEqual([files, shared, []]);
});

test.each([
  ['a copy', async (from, to) => to.copyStore(from.store)],
  ['an import', async (from, to) => importText(to, 'todo', await from.ok('export'))],
  [
    'an import into a used store',
    async (from, to) => importText(to, 'todo', await to.ok('task add Gone', 'task rm 1').then(() => from.ok('export'))),
  ],
])('%s doubles nothing, whatever each has done since', async (_, copy) => {
  const [a, b] = [new Peer(), new Peer()];
  await a.ok(...WORK, 'task bind 2');
  await copy(a, b);
  const { uid } = await a.json('task show 2');
  await a.synced(`join ${placeBeside(a)}`);
  await a.ok('09:06', 'task pause', 'time edit p1 --to 1:30', 'task edit 2 --title Renamed', 'task add New');
  await b.ok(`time add ${uid} --from 3:00 --to 4:00`, `task edit ${uid} --note Mine`, 'task add Other');
  await a.synced('run');
  await b.at('09:06').synced(`join ${placeBeside(a)}`);
  await exchangeAll(a.at('12:00'), b.at('12:00'));
  expect(await contents(a)).toEqual(['New', 'Other', 'acme', 'acme / Renamed 01:00-01:30 03:00-04:00 09:00-09:06']);
  expect(b.shared()).toEqual(a.shared());
  expect([await a.json('task show 2'), await a.synced('conflicts')]).toMatchObject([
    { note: 'Mine', totalSeconds: 5760, items: [{}] },
    [],
  ]);
});

test('two copies of a store of format 1 are one, and another with the same ids and instants is not', async () => {
  const [a, b] = [openFormat1(new Peer()), openFormat1(new Peer())];
  const [before, count] = [await a.minutes('total'), (await a.json('item ls --task 2')).length];
  await b.ok('task edit 2 --title Renamed');
  for (const peer of [a, b]) await peer.synced(`join ${placeBeside(a)}`);
  await exchangeAll(a, b);
  expect([await a.minutes('total'), (await a.json('item ls --task 2')).length]).toEqual([before, count]);
  expect(await a.synced('conflicts')).toMatchObject([{ task: 2, field: 'title', other: 'Renamed' }]);

  const [c, d] = [new Peer(), new Peer()];
  for (const [peer, title] of [
    [c, 'C'],
    [d, 'D'],
  ]) {
    await peer.ok(`task add ${title}`);
    fs.writeFileSync(
      peer.path('store.json'),
      JSON.stringify(peer.head(), (key, value) => (key === 'uid' ? undefined : value)),
    );
    await peer.synced(`join ${placeBeside(c)}`);
  }
  expect(await contents(d)).toEqual(['C', 'D']);
});

test('two copies that join before either has seen the other double nothing', async () => {
  const [a, b] = [new Peer(), new Peer()];
  await a.ok(...WORK);
  b.copyStore(a.store);
  for (const peer of [a, b]) await peer.synced(`join ${placeBeside(peer)}`);
  for (const [from, to] of [
    [a, b],
    [b, a],
  ])
    fs.cpSync(placeBeside(from), placeBeside(to), { recursive: true });
  await exchangeAll(a, b);
  expect(await b.json('task show 2')).toMatchObject({ totalSeconds: 3600, items: [{ text: 'Step' }] });
  expect((await b.synced('machines')).filter(({ lead }) => lead)).toHaveLength(1);
});

test.each([
  [
    'lost and then restored from a backup',
    async (peer) => [fs.rmSync(peer.store, { recursive: true }), await peer.ok('restore all.json')],
  ],
  ['replaced by an older copy', async (peer, copy) => peer.copyStore(copy)],
  [
    'replaced by an older copy and used for a while',
    async (peer, copy) => [peer.copyStore(copy), await peer.ok(...Array(12).fill('task edit 2 --link x'))],
  ],
  ['lost', async (peer) => fs.rmSync(peer.store, { recursive: true })],
])('a store that is %s gets everything back, and deletes nothing elsewhere', async (_, setBack) => {
  const { a, b } = await twoMachines(...WORK, 'task add Gone');
  await a.ok('backup all.json');
  const copy = copied(a, 'store');
  await a.ok(
    'task add Later',
    'time edit p1 --to 1:30',
    'task edit 2 --title Renamed',
    'task rm 3',
    'item done i1',
    'task bind 4',
    '09:10',
    'beat',
  );
  await a.synced('run');
  await setBack(a.at('12:00'), copy);
  await a.ok('task add After');
  await exchangeAll(a, b.at('12:00'));
  expect(await contents(b)).toEqual(['After', 'Later 09:00-09:30', 'acme', 'acme / Renamed 01:00-01:30']);
  expect(a.shared()).toEqual(b.shared());
  expect([(await b.json('task show 2')).items[0].status, await b.synced('conflicts')]).toEqual(['done', []]);
});

test('an edit that follows a restore is kept, and a task that comes back has its old id', async () => {
  const { a, b } = await twoMachines(...WORK);
  await a.ok('backup all.json', 'task add Later');
  await a.synced('run');
  await a.ok('restore all.json', 'task edit 2 --title Renamed');
  await exchangeAll(a, b);
  expect([(await b.json('task show 2')).title, (await a.json('task show 3')).title]).toEqual(['Renamed', 'Later']);
});

test('a copied configuration becomes a machine of its own, which does not lead', async () => {
  const { a, b } = await twoMachines(...WORK);
  const twin = new Peer();
  twin.copyStore(a.store);
  fs.cpSync(a.config, twin.config, { recursive: true });
  await twin.ok('task add Twin');
  await a.ok('task add Original');
  await exchangeAll(twin, a, b);
  expect(await contents(b)).toEqual(['Original', 'Twin', 'acme', 'acme / A 01:00-02:00']);
  expect([a.shared(), twin.shared()]).toEqual([b.shared(), b.shared()]);
  expect(await twin.synced('machines')).toMatchObject([
    { name: 'laptop', lead: true },
    { name: 'desk' },
    { name: 'laptop-2', self: true },
  ]);
});

test.each([
  ['set back', (peer, copy) => fs.cpSync(copy, peer.config, { recursive: true })],
  [
    'damaged',
    (peer) =>
      fs.writeFileSync(
        filesIn(peer.config).find((file) => file.endsWith('replica')),
        'x',
      ),
  ],
])('a configuration that is %s loses nothing', async (_, spoil) => {
  const { a, b } = await twoMachines(...WORK);
  const copy = copied(a, 'config');
  await a.ok('task add One');
  await a.synced('run');
  spoil(a, copy);
  await a.ok('task add Two');
  await exchangeAll(a, b);
  expect(await contents(b)).toEqual(['One', 'Two', 'acme', 'acme / A 01:00-02:00']);
  expect(a.shared()).toEqual(b.shared());
});

test('a store that is moved is still shared, and a scratch store never is', async () => {
  const { a, b } = await twoMachines(...WORK);
  const scratch = copied(a, 'store');
  a.env.TODO_HOME = scratch;
  expect(await a.synced('machines')).toEqual([]);
  fs.rmSync(a.store, { recursive: true });
  await a.ok('task add Moved');
  await exchangeAll(a, b);
  expect(await contents(b)).toContain('Moved');
});

test('a machine that leaves keeps all that it has, hands on the lead, and can join again', async () => {
  const { a, b, place } = await twoMachines(...WORK, 'task bind 2');
  await b.ok('task add B --bind');
  await exchangeAll(b.at('09:10'), a.at('09:10'));
  await a.synced('leave');
  expect([fs.existsSync(path.join(a.config, 'machines')), await contents(a)]).toEqual([
    false,
    expect.arrayContaining(['B 09:00-09:10']),
  ]);
  await b.synced('run');
  expect([await b.synced('machines'), await contents(b)]).toMatchObject([
    [{ name: 'desk', lead: true }],
    expect.arrayContaining(['acme / A 01:00-02:00 09:00-09:10']),
  ]);
  await a.synced(`join ${place} --name laptop`);
  await exchangeAll(a, b);
  expect(await a.minutes('total')).toEqual({ A: 70, B: 10 });
});
