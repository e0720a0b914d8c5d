import fs from 'node:fs';
import { expect, test } from 'vitest';
import { contents } from '../support/importing.ts';
import { exchangeAll, Peer, placeBeside, twoMachines } from '../support/machines.ts';

// A store that comes back, or comes late, must not undo a correction.

const WORK = ['task add A', 'task add B', 'time add 1 --from 1:00 --to 3:00', 'item add Step --task 1'];

test('what was corrected or removed between leaving and joining again stays so', async () => {
  const { a, b, place } = await twoMachines(...WORK);
  await b.synced('leave');
  await b.ok('time edit p1 --to 2:00', 'task edit 1 --title Renamed', 'item rm i1', 'task rm 2');
  await a.ok('task add New');
  await a.synced('run');
  const foretold = await b.synced(`join ${place} --name desk --dry-run`);
  expect(await b.synced(`join ${place} --name desk`)).toEqual({ ...foretold, dryRun: false, name: 'desk' });
  await exchangeAll(a, b);
  expect([await contents(a), (await a.json('task show 1')).items]).toEqual([['New', 'Renamed 01:00-02:00'], []]);
  expect([b.shared(), fs.readdirSync(b.config).includes('machines-left')]).toEqual([a.shared(), false]);
});

test('a number that both have given out since one left refuses its return', async () => {
  const { a, b, place } = await twoMachines(
    ...WORK,
    'config set sender Studio',
    'terms set 1 --rate 1 --currency EUR --tax 0 --address Here',
  );
  await b.synced('leave');
  await a.ok('2026-06-11T09:00:00Z', 'invoice issue all --task 1 --force');
  await b.ok('2026-06-11T08:00:00Z', 'invoice issue all --task 1');
  await a.synced('run');
  expect(await b.sync(`join ${place}`)).toMatchObject({ code: 1, err: expect.stringContaining('2026-001') });
});

test.each([
  ['time edit p1 --to 2:00', ['A 01:00-02:00', 'B'], '01:00–02:00'],
  ['time edit p1 --task 2', ['A', 'B 01:00-03:00'], null],
])('an older copy does not undo "%s", and its own period is shown until it is added', async (line, wanted, kept) => {
  const [a, b] = [new Peer(), new Peer()];
  await a.ok(...WORK);
  b.copyStore(a.store);
  await a.ok(line);
  await a.synced(`join ${placeBeside(a)}`);
  expect(await b.synced(`join ${placeBeside(a)}`)).toMatchObject({ setAside: 1 });
  await exchangeAll(a, b);
  expect([await contents(a), await contents(b)]).toEqual([wanted, wanted]);
  expect(await a.synced('conflicts')).toMatchObject([
    {
      task: 1,
      field: 'period',
      kept: kept && expect.stringContaining(kept),
      other: expect.stringContaining('01:00–03:00'),
    },
  ]);
  await a.ok('time add 1 --from 1:00 --to 3:00');
  await a.synced('run');
  expect(await a.synced('conflicts')).toEqual([]);
});

test('a backup that was taken while a clock ran does not bring back time that has been moved', async () => {
  const { a, b } = await twoMachines('task add A', 'task add B');
  await a.ok('task bind 1', '09:10', 'beat', 'backup all.json', '09:12', 'task pause', 'time edit p1 --task 2');
  await exchangeAll(a, b);
  await a.ok('12:00', 'restore all.json');
  await exchangeAll(a, b.at('12:00'));
  expect([await a.minutes('total'), await b.minutes('total')]).toEqual([{ B: 12 }, { B: 12 }]);
});

test('a machine that was given up for lost does not undo a correction of its time', async () => {
  const { a, b } = await twoMachines('task add A');
  await a.ok('task bind 1', '09:10', 'beat');
  await exchangeAll(a, b.at('12:00'));
  await b.synced('leave laptop');
  await b.ok('time edit p1 --to 9:10');
  await exchangeAll(b, a.at('12:00'));
  expect([await a.minutes('total'), await b.minutes('total')]).toEqual([{ A: 10 }, { A: 10 }]);
});

test('the first to join leads, even if the second has not seen its files', async () => {
  const peers = ['09:02', '09:00', '09:01'].map((time) => new Peer().at(time));
  for (const [index, peer] of peers.entries()) await peer.synced(`join ${placeBeside(peer)} --name m${index}`);
  for (const peer of peers.slice(1)) fs.cpSync(placeBeside(peer), placeBeside(peers[0]), { recursive: true });
  await peers[0].synced('run');
  expect(await peers[0].synced('machines')).toMatchObject([{ name: 'm1', lead: true }, { name: 'm2' }, { name: 'm0' }]);
});
