import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { contents } from '../support/importing.ts';
import { exchangeAll, filesIn, Peer, settled, twoMachines } from '../support/machines.ts';

// Files that are not whole, late or gone, and how much the place holds.

const WORK = ['task add acme', 'task add A --parent 1', 'time add 2 --from 1:00 --to 2:00', 'item add Step --task 2'];

const FILLS_A_BASE = ['item', 'add', '--task', '1', ...Array(20).fill('x'.repeat(2000))];

const fileOf = async (peer, place, name = 'latest') =>
  path.join(place, `todo-${(await peer.synced('machines')).find(({ self }) => self).id}`, name);

test.each([
  ['half written', (bytes) => bytes.subarray(0, -9), 0, 'not arrived whole'],
  ['empty', () => '', 0, 'not arrived whole'],
  ['damaged', (bytes) => Buffer.concat([bytes.subarray(0, -1), Buffer.from([bytes.at(-1) ^ 1])]), 1, 'damaged'],
  ['of a newer format', (bytes) => Buffer.concat([Buffer.from('todo-tui 9'), bytes.subarray(10)]), 1, 'newer todo-tui'],
])('a file that is %s is not applied, and ours still go out', async (_, spoil, code, words) => {
  const { a, b, place } = await twoMachines(...WORK);
  await a.ok('task add One');
  await a.synced('run');
  const file = await fileOf(a, place);
  fs.writeFileSync(file, spoil(fs.readFileSync(file)));
  await b.ok('task add Two');
  expect(await b.sync('run')).toMatchObject({ code, err: expect.stringMatching(`laptop .*${words}`) });
  expect([await contents(b), (await b.todo('doctor')).out]).toEqual([
    expect.not.arrayContaining(['One']),
    expect.stringContaining(words),
  ]);
  await exchangeAll(a, b);
  expect(await contents(b)).toEqual(['One', 'Two', 'acme', 'acme / A 01:00-02:00']);
});

test.each([
  ['gone', () => {}],
  ['an empty mount point', (place) => fs.mkdirSync(place)],
])('a place that is %s is reported and not made again', async (_, leave) => {
  const { a, b, place } = await twoMachines(...WORK);
  fs.renameSync(place, `${place}-away`);
  leave(place);
  await a.ok('task add One');
  expect(await a.sync('run')).toMatchObject({ code: 1, err: expect.stringContaining('missing') });
  expect(fs.existsSync(place) ? fs.readdirSync(place) : []).toEqual([]);
  expect((await a.todo('doctor')).out).toMatch(/machines.*missing/);
  fs.renameSync(`${place}-away`, place);
  await exchangeAll(a, b);
  expect(await contents(b)).toContain('One');
});

test('beats add nothing to the document, and a late base is waited for', async () => {
  const { a, b, place } = await twoMachines('task add A --bind');
  const size = async () => fs.statSync(await fileOf(a, place)).size;
  await exchangeAll(a, b);
  const before = await size();
  for (let minute = 10; minute < 60; minute++) await a.ok(`09:${minute}`, 'beat').then(() => a.synced('run'));
  expect([filesIn(place).length, (await size()) - before < 50 * 12]).toEqual([2, true]);

  for (const round of [1, 2]) {
    await a.ok(...[1, 2, 3].map((each) => ['task', 'edit', '1', '--note', `${round}${each}`.repeat(9000)]), [
      'item',
      'add',
      ...Array(20).fill('x'.repeat(2000)),
    ]);
    await a.synced('run');
  }
  const [base, ...others] = filesIn(place).filter((file) => file.includes('base-'));
  expect([others, (await size()) < 2000]).toEqual([[], true]);
  fs.renameSync(base, `${base}.part`);
  expect((await b.sync('run')).err).toContain('not arrived whole');
  expect((await b.json('task show 1')).items).toEqual([]);
  await exchangeAll(a, b);
  expect((await b.json('task show 1')).items).toHaveLength(40);
});

test('a machine that joins keeps the base that it was given, and that alone rebuilds the store', async () => {
  const { a, b, place } = await twoMachines('task add A', FILLS_A_BASE);
  const bases = filesIn(place).filter((file) => file.includes('base-'));
  expect(bases.map((file) => path.basename(file))).toEqual(Array(2).fill(path.basename(bases[0])));
  await b.ok('task add B');
  await b.synced('run');
  fs.rmSync(path.dirname(await fileOf(a, place)), { recursive: true });
  const third = new Peer();
  await third.synced(`join ${place} --name box`);
  expect(await contents(third)).toEqual(['A', 'B']);
});

test("edits that cross with each other and with the other machine's new base all stay", async () => {
  const { a, b } = await twoMachines('task add A', FILLS_A_BASE);
  for (const round of [1, 2]) {
    await a.ok(FILLS_A_BASE, `task add A${round}`);
    await b.ok(`task add B${round}`, `task edit 1 --title Round${round}`);
    for (const peer of [a, b]) await peer.synced('run');
  }
  expect(await settled(a, b)).toEqual(['A1', 'A2', 'B1', 'B2', 'Round2']);
  expect((await b.json('task show 1')).items).toHaveLength(60);
});
