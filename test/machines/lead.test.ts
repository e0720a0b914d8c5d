import fs from 'node:fs';
import { expect, test } from 'vitest';
import { filesIn, settled, twoMachines } from '../support/machines.ts';

// Invoices, which one machine issues for all.

const BILLED = [
  'task add acme',
  'config set sender Studio',
  'terms set 1 --rate 100 --currency EUR --tax 0 --address Acme',
  'time add 1 --from "2026-05-04 9:00" --to 11:00',
];

test('only the lead issues invoices, it names machines that are unheard, and a late change is an adjustment', async () => {
  const { a, b } = await twoMachines(...BILLED);
  const unheard = async (range) =>
    (await a.json(`invoice preview ${range} --task 1`)).checks.find(({ kind }) => kind === 'unheard')?.machines;
  await a.synced('run');
  expect([await unheard('last-month'), await unheard('today')]).toEqual([undefined, undefined]);
  a.at('2026-06-11T09:00:00Z');
  expect(await unheard('yesterday')).toEqual(['desk']);
  expect(JSON.parse((await b.todo('invoice issue --task 1 --json')).out).error.code).toBe('not-lead');
  await a.ok('invoice issue --task 1');
  await b.ok('time edit p1 --to 10:00');
  await settled(a, b.at('2026-06-11T09:00:00Z'));
  expect(await unheard('yesterday')).toBeUndefined();
  expect((await b.todo('invoice void 2026-001')).err).toContain('issued on laptop');
  await b.ok('invoice paid 2026-001');

  await b.synced('lead desk');
  await settled(a, b);
  expect((await a.todo('invoice issue --task 1')).err).toContain('todo-sync lead laptop');
  expect(await b.json('invoice issue --task 1')).toMatchObject({
    number: '2026-002',
    total: '-100.00',
    lines: [{ adjusts: '2026-001' }],
  });
  await settled(a, b);
  expect(await a.json('invoice ls')).toEqual(await b.json('invoice ls'));
  expect((await a.json('invoice show 2026-001')).status).toBe('paid');
});

test('an invoice waits for an exchange, and for every machine to be heard from since its days', async () => {
  const { a, b, place } = await twoMachines(...BILLED);
  const issue = 'invoice issue --from 2026-05-01 --to 2026-06-10 --task 1';
  a.at('2026-06-11T09:00Z');
  expect((await a.todo(issue)).err).toMatch(/Not heard from.*desk.*--force/s);
  expect((await a.todo('timesheet week --task 1')).err).toMatch(/Not heard from.*desk/);
  await b.ok('2026-06-11T08:00Z', 'time add 1 --from "2026-05-05 9:00" --to 17:00');
  await b.synced('run');
  fs.renameSync(place, `${place}-away`);
  expect((await a.todo(issue)).err).toContain('Not heard from');
  fs.renameSync(`${place}-away`, place);
  expect((await a.json(issue)).total).toBe('1000.00');
  expect(filesIn(place).map((file) => fs.statSync(file).mode & 0o077)).toEqual(filesIn(place).map(() => 0));
});

test('two invoices with one number are both kept, and an adjustment stays with its own', async () => {
  const second = ['task add globex', 'terms set 2 --rate 10 --currency EUR --tax 0 --address Globex'];
  const { a, b, place } = await twoMachines(...BILLED, ...second, 'time add 2 --from "2026-05-05 9:00" --to 11:00');
  await b.synced('leave laptop');
  fs.renameSync(place, `${place}-away`);
  await a.ok('invoice issue --task 1 --force');
  await b.ok('09:01', 'invoice issue --task 2 --force', 'time set 2 1h --date 2026-05-05 --force');
  await b.ok('09:02', 'invoice issue --task 2 --force');
  fs.renameSync(`${place}-away`, place);
  await settled(a, b);
  for (const peer of [a, b]) {
    const rows = (await peer.json('invoice ls')).map(({ number, title, lines }) => [number, title, lines[0].adjusts]);
    expect(rows.sort()).toEqual([
      ['2026-001', 'acme', undefined],
      ['2026-001~2', 'globex', undefined],
      ['2026-002', 'globex', '2026-001~2'],
    ]);
    for (const task of [1, 2]) expect((await peer.json(`invoice preview --task ${task}`)).lines).toEqual([]);
  }
  expect(await a.synced('conflicts')).toMatchObject([{ field: 'invoice number' }]);
});

test('the lead changes only once the old one has handed over, with all its invoices', async () => {
  const { a, b, place } = await twoMachines(...BILLED);
  expect((await b.sync('lead desk')).err).toContain('laptop hands over at its next exchange');
  expect((await b.todo('invoice issue --task 1 --force')).err).toContain('todo-sync leave laptop');
  fs.renameSync(place, `${place}-away`);
  await a.ok('invoice issue --task 1 --force');
  fs.renameSync(`${place}-away`, place);
  await a.synced('run');
  expect((await a.todo('invoice void 2026-001')).err).toContain('issued on desk');
  expect(JSON.parse((await b.todo('invoice issue --task 1 --json')).out).error.code).toBe('nothing-to-bill');
});

test('a lead that was given up does not lead when it comes back', async () => {
  const { a, b } = await twoMachines(...BILLED);
  await b.synced('leave laptop');
  await settled(a, b);
  expect(await a.synced('machines')).toMatchObject([{ lead: false }, { name: 'desk', lead: true }]);
});

test('terms that two machines set differently stop the next invoice, and no later one', async () => {
  const { a, b } = await twoMachines(...BILLED);
  await a.ok('09:01', 'terms set 1 --rate 110 --from 2026-05-01');
  await b.ok('09:02', 'terms set 1 --rate 120 --from 2026-05-01');
  await settled(a.at('09:03'), b.at('09:03'));
  expect((await a.todo('invoice issue --task 1')).err).toMatch(/different terms for 1 "acme".*todo-sync conflicts/s);
  expect((await a.json('invoice issue --task 1 --force')).total).toBe('240.00');
  await a.ok('time add 1 --from "2026-06-01 9:00" --to 10:00');
  expect((await a.json('invoice issue --task 1 --from 2026-06-01 --to 2026-06-02')).total).toBe('120.00');
});

test('setting the terms again ends their conflict', async () => {
  const { a, b } = await twoMachines(...BILLED);
  await a.ok('09:01', 'terms set 1 --tax 7');
  await b.ok('09:02', 'terms set 1 --tax 19');
  await settled(a, b);
  await a.ok('terms set 1 --tax 10');
  expect((await a.json('invoice issue --task 1')).total).toBe('220.00');
});

test("another machine's messages with no task stop an invoice", async () => {
  const { a, b } = await twoMachines(...BILLED);
  await b.ok('beat --session loose', '09:10', 'beat --session loose');
  await settled(a.at('2026-06-11T09:00Z'), b.at('2026-06-11T09:00Z'));
  expect((await a.todo('invoice issue --from 2026-05-01 --to 2026-06-10 --task 1')).err).toContain('gap with no task');
});

test('a folder that has been invoiced keeps its invoice when it is merged', async () => {
  const { a, b } = await twoMachines('config set sender Studio');
  await b.ok('task add acme', 'task add Desk --parent 1', 'time add 2 --from "2026-05-05 9:00" --to 10:00');
  await a.ok('09:01', ...BILLED, 'task add More --parent 1', 'invoice issue --task 1 --force');
  await settled(a, b);
  for (const peer of [a, b]) {
    expect(await peer.json('invoice ls')).toMatchObject([{ task: 1, total: '200.00' }]);
    expect(await peer.json('invoice preview --task 1')).toMatchObject({ total: '100.00' });
  }
});
