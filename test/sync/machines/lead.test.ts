import { expect, test } from 'vitest';
import { settled, twoMachines } from '../../support/machines.ts';

// Invoices, which one machine issues for all.

const BILLED = [
  'task add acme',
  'terms set 1 --rate 100 --currency EUR',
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

test('two invoices with one number, from two machines that each took the lead, are both kept', async () => {
  const { a, b } = await twoMachines(...BILLED);
  await b.synced('lead desk');
  await a.ok('invoice issue --task 1');
  await b.ok('09:01', 'invoice issue --task 1');
  await settled(a, b);
  for (const peer of [a, b])
    expect((await peer.json('invoice ls')).map(({ number }) => number).sort()).toEqual(['2026-001', '2026-001~2']);
  expect(await a.synced('conflicts')).toMatchObject([{ field: 'invoice number' }]);
});
