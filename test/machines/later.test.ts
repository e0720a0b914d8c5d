import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { transact } from '../../src/app/transact.ts';
import { beginRun } from '../../src/features/proof/model/receipt.ts';
import { contents, importText } from '../support/importing.ts';
import { exchangeAll, filesIn, Peer, placeBeside, settled, twoMachines } from '../support/machines.ts';

// Of two edits that were made apart, the later wins, whichever machine exchanges first.

const WORK = ['task add A', 'task add B', 'task add C', 'time add 1 --from 1:00 --to 2:00', 'item add Step --task 1'];
const GAP = ['task add A --bind', 'task add B', '12:00', 'task pause --credit later'];
const MESSAGES = ['task add A', 'task add B', 'beat --session x', '09:10', 'beat --session x', '12:00', 'task add C'];

describe.each(['earlier', 'later'])('when the %s one is sent first', (first) => {
  async function apart(start, earlier, later) {
    const { a, b } = await twoMachines(...start);
    await a.ok('13:00', ...earlier);
    await b.ok('14:00', ...later);
    await settled(...(first === 'earlier' ? [a, b] : [b, a]).map((peer) => peer.at('15:00')));
    return { a, conflicts: await a.synced('conflicts') };
  }

  test.each([
    ['task edit 1 --due 2026-07-01', 'task edit 1 --due 2026-08-01', { due: '2026-08-01' }],
    ['task edit 1 --title Early', 'task edit 1 --title Late', { title: 'Late' }],
    ['item edit i1 --text Early', 'item edit i1 --text Late', { items: [{ text: 'Late' }] }],
  ])('%s gives way to %s', async (earlier, later, wanted) => {
    const { a, conflicts } = await apart(WORK, [earlier], [later]);
    expect([await a.json('task show 1'), conflicts]).toMatchObject([wanted, [{ machine: 'laptop' }]]);
  });

  test('each field has its own time', async () => {
    const earlier = ['terms set 1 --rate 1 --currency EUR', 'config set sender Early', '14:30', 'terms set 1 --tax 7'];
    const { a } = await apart(WORK, earlier, [
      'terms set 1 --rate 2 --currency EUR --tax 19',
      'config set sender Late',
    ]);
    const terms = a.context().store.read((state) => state.task(1).terms);
    expect([terms.rates[0].rate, terms.tax, a.head().settings.sender].map(String)).toEqual(['2', '7', 'Late']);
  });

  test("a machine's clock that is set back does not make its next edit older", async () => {
    const earlier = ['14:30', 'task edit 2 --title Other', '08:00', 'task edit 1 --title Last'];
    const { a } = await apart(WORK, earlier, ['task edit 1 --title Between']);
    expect((await a.json('task show 1')).title).toBe('Last');
  });

  test.each([
    ['--to 1:30', '--to 1:45', ['A 01:00-01:45', 'B', 'C']],
    ['--to 3:00', '--to 1:30', ['A 01:00-01:30', 'B', 'C']],
    ['--to 1:30', '--to 3:00', ['A 01:00-03:00', 'B', 'C']],
    ['--task 2', '--task 3', ['A', 'B', 'C 01:00-02:00']],
    ['--from 3:00 --to 4:00', '--from 5:00 --to 6:00', ['A 05:00-06:00', 'B', 'C']],
    ['--from 3:00 --to 4:00 --task 2', '--task 3', ['A', 'B', 'C 01:00-02:00']],
  ])('a period that is given %s and then %s', async (earlier, later, wanted) => {
    const { a, conflicts } = await apart(WORK, [`time edit p1 ${earlier}`], [`time edit p1 ${later}`]);
    expect([await contents(a), conflicts]).toMatchObject([wanted, [{ field: 'period', machine: 'laptop' }]]);
  });

  test.each([
    ['time rm p1', 'time edit p1 --to 1:30', 'A 01:00-01:30', 1],
    ['time edit p1 --to 1:30', 'time rm p1', 'A', 1],
    ['time edit p1 --to 1:30', 'time edit p1 --to 1:30', 'A 01:00-01:30', 0],
    ['time edit p1 --to 1:30', 'time edit p1 --from 1:10', 'A 01:10-01:30', 0],
  ])('%s and then %s', async (earlier, later, wanted, count) => {
    const { a, conflicts } = await apart(WORK, [earlier], [later]);
    expect([(await contents(a))[0], conflicts.length]).toEqual([wanted, count]);
  });

  test.each([
    [GAP, 'credit g1 1h', 'credit g1 30m', { A: 50 }, 1],
    [GAP, 'credit g1', 'credit g1 --to 2', { A: 20, B: 160 }, 1],
    [GAP, 'credit g1', 'credit g1 1h --to 2', { A: 120, B: 60 }, 1],
    [GAP, 'credit g1', 'discard g1', { A: 20 }, 1],
    [GAP, 'discard g1', 'credit g1 1h', { A: 80 }, 1],
    [GAP, 'credit g1 1h', 'credit g1 1h', { A: 80 }, 0],
    [MESSAGES, 'credit g1 --to 1', 'credit g1 --to 2', { B: 30 }, 1],
  ])('a gap (%#) that is answered twice', async (start, earlier, later, wanted, count) => {
    const { a, conflicts } = await apart(start, [`gap ${earlier}`], [`gap ${later}`]);
    expect([await a.minutes('total'), conflicts.length]).toEqual([wanted, count]);
  });
});

test('a restore brings back what the backup has on every machine, and what was added since stays', async () => {
  const { a, b } = await twoMachines(...WORK, 'time add 2 --from 3:00 --to 4:00', 'backup all.json');
  await a.ok('task rm 2', 'task add Later', 'time edit p1 --to 1:30 --task 4', 'item rm i1', 'task close 3');
  await a.ok('task edit 1 --title Renamed --due 2026-07-01');
  await b.ok('time add 1 --from 5:00 --to 6:00');
  await settled(a, b);
  expect(await a.ok('10:00', 'restore all.json')).toContain('added since stay');
  expect(await settled(a, b)).toEqual(['A 01:00-02:00 05:00-06:00', 'B 03:00-04:00', 'C', 'Later']);
  expect(await b.json('task show 1')).toMatchObject({ due: null, items: [{ text: 'Step' }] });
  expect([(await b.json('task show 3')).state, await b.synced('conflicts')]).toEqual(['idle', []]);
});

test('edits after a restore stay, though the place could not be reached', async () => {
  const { a, b, place } = await twoMachines(...WORK, 'backup all.json', 'task edit 1 --title Second');
  fs.renameSync(place, `${place}-away`);
  await a.ok('restore all.json', 'task edit 1 --title Second', 'time rm p1', 'task rm 2', 'item rm i1');
  fs.renameSync(`${place}-away`, place);
  expect([await settled(a, b), (await b.json('task show 1')).items]).toEqual([['C', 'Second'], []]);
});

test('two machines that import one file have each task and each hour once', async () => {
  const { a, b } = await twoMachines();
  const sheet = 'date,client,task,hours\n2026-06-01,acme,Login,2\n2026-06-02,acme,Docs,1\n';
  for (const peer of [a, b]) await importText(peer, 'csv', sheet);
  await b.ok('task add Own --parent 1');
  expect((await settled(a, b)).map((line) => line.split(/ \d/)[0])).toEqual([
    'acme',
    'acme / Docs',
    'acme / Login',
    'acme / Own',
  ]);
  expect([(await a.json('task show 1')).totalSeconds, await a.synced('conflicts')]).toEqual([3 * 3600, []]);
});

test('folders merge at every level and keep their terms, unless one machine has had both', async () => {
  const { a, b } = await twoMachines();
  const tree = (leaf) => ['task add acme', 'task add web --parent 1', `task add ${leaf} --parent 2`];
  await a.ok(...tree('A'), 'terms set 1 --rate 90 --currency EUR');
  await b.ok('09:01', ...tree('B'), 'terms set 1 --rate 80 --currency EUR --tax 19');
  expect(await settled(a, b)).toEqual(['acme', 'acme / web', 'acme / web / A', 'acme / web / B']);
  expect(b.context().store.read((state) => state.task(1).terms)).toMatchObject({ rates: [{ rate: '90' }], tax: '19' });
  expect(await a.synced('conflicts')).toMatchObject([{ task: 1, field: 'rate' }]);
  const { id } = await a.json('task add acme');
  await a.ok(`task add C --parent ${id}`);
  expect((await settled(a, b)).filter((line) => line === 'acme')).toHaveLength(2);
});

test('what a store removed before it joined is set aside when an older copy joins', async () => {
  const [a, b] = [new Peer(), new Peer()];
  await a.ok(...WORK, 'time add 1 --from 3:00 --to 4:00', 'time add 3 --from 5:00 --to 6:00');
  b.copyStore(a.store);
  await a.ok('time rm p2', 'item rm i1', 'task rm 3', 'time add 2 --from 6:00 --to 7:00');
  await b.ok('time add 1 --from 7:00 --to 8:00');
  for (const peer of [a, b]) await peer.synced(`join ${placeBeside(a)}`);
  expect(await settled(a, b)).toEqual(['A 01:00-02:00 07:00-08:00', 'B 06:00-07:00']);
  expect((await a.synced('conflicts')).map(({ other }) => other).sort()).toEqual([
    expect.stringContaining('03:00–04:00'),
    'C (1h 00m)',
    'Step',
  ]);
});

test('of two machines that join under one name at once, one is renamed, and each knows its own time', async () => {
  const [a, b] = [new Peer(), new Peer()];
  await a.ok('task add A --bind', '09:10', 'task pause');
  await b.ok('09:20', 'task add B --bind', '09:30', 'task pause');
  for (const peer of [a, b]) await peer.synced(`join ${placeBeside(peer)} --name mac`);
  for (const [from, to] of [
    [a, b],
    [b, a],
  ])
    fs.cpSync(placeBeside(from), placeBeside(to), { recursive: true });
  await exchangeAll(a.at('10:00'), b.at('10:00'));
  const madeOn = async (peer) => (await peer.json('time ls --all')).map(({ machine }) => machine ?? 'here').sort();
  expect([await madeOn(a), await madeOn(b)]).toEqual([
    ['here', 'mac-2'],
    ['here', 'mac'],
  ]);
  expect(await b.synced('machines')).toMatchObject([{ name: 'mac' }, { name: 'mac-2', self: true }]);
});

test("a run's arguments stay on their machine", async () => {
  const { a, b, place } = await twoMachines('task add A', 'item add Test --task 1 --verify action --expect true');
  const command = ['/usr/bin/deploy', '--token=SECRET'];
  transact(a.context(), (draft) => beginRun(draft, 1, { id: 'r1', command, directory: a.home }));
  await exchangeAll(a, b);
  await b.ok('item edit i1 --text Deploy');
  await exchangeAll(b, a);
  const commandOn = (peer) => peer.context().store.read((state) => state.task(1).items[0].receipts[0].command);
  expect([commandOn(a), commandOn(b)]).toEqual([command, ['deploy', expect.stringMatching(/^sha256:\w{12}$/)]]);
  expect(filesIn(place).filter((file) => fs.readFileSync(file).includes('SECRET'))).toEqual([]);
});

test('two machines that close the same repeating task make one successor', async () => {
  const { a, b } = await twoMachines('task add Call --every week', 'item add Agenda --task 1');
  await a.ok('13:00', 'task close 1');
  await b.ok('14:00', 'task add Other', 'task close 1');
  await settled(a.at('15:00'), b.at('15:00'));
  for (const peer of [a, b]) {
    const calls = (await peer.json('task ls')).filter(({ title }) => title === 'Call');
    expect(calls).toMatchObject([{ planned: '2026-06-17', every: 'week', items: [{ text: 'Agenda' }] }]);
  }
  await a.ok('16:00', 'task reopen 1');
  await settled(a, b.at('16:00'));
  await b.ok('17:00', 'task close 1');
  await settled(b, a.at('17:00'));
  expect((await a.json('task ls')).map(({ title }) => title).sort()).toEqual(['Call', 'Other']);
});

test('needs that two machines add apart are both kept', async () => {
  const { a, b } = await twoMachines('task add A', 'task add B', 'task add C');
  await a.ok('task edit 3 --needs 1');
  await b.ok('task edit 3 --needs 2');
  await settled(a, b);
  expect((await a.json('task show 3')).needs.sort()).toEqual([1, 2]);
});
