import fs from 'node:fs';
import { expect, test } from 'vitest';
import { filesIn, settled, twoMachines } from '../../support/machines.ts';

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
  await b.synced('lead desk');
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
