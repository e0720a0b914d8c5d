import { expect, test } from 'vitest';
import { ALLOWED_COMMANDS, ASKED_COMMANDS } from '../../src/features/agents/permissions.generated.ts';
import { hoursOf, percentOf, product } from '../../src/features/billing/model/money.ts';
import { linesIn, refusalIn, twoClients, worked } from '../support/billing.ts';
import { Conversation } from '../support/client.ts';
import { Sandbox } from '../support/sandbox.ts';

test('money is exact, and a half goes away from zero', () => {
  expect([18, 17, -18, 3600].map(hoursOf)).toEqual(['0.01', '0.00', '-0.01', '1.00']);
  expect([product('1.01', '99.5', 2), product('-1.01', '99.5', 2), product('0.25', '1002', 0)]).toEqual([
    '100.50',
    '-100.50',
    '251',
  ]);
  expect(percentOf('999999999999999.50', '19', 2)).toBe('189999999999999.91');
});

test('each term is inherited by itself, and none gives the inherited one back', async () => {
  const box = await twoClients();
  await box.ok('terms set 1 --round 15m --up', 'terms set 2 --rate 120,5 --from 2026-06-15');
  expect(await box.json('terms show 2')).toMatchObject({
    rate: '120.50',
    rates: [
      { from: null, rate: '100.00' },
      { from: '2026-06-15', rate: '120.50' },
    ],
    currency: 'EUR',
    tax: '19',
    rounding: { stepSeconds: 900, up: true },
  });
  expect(await box.ok('terms show 3')).toContain('rate: 100.00 EUR an hour (from 1 "acme")');
  expect((await box.json('terms set 2 --rate none')).rate).toBe('100.00');
});

test("a day is priced at that day's rate, and rate 0 is not billed", async () => {
  const box = await twoClients();
  await box.ok(
    'terms set 1 --rate 110 --from 2026-06-15',
    'terms set 3 --rate 0',
    'time add 2 --from "2026-06-14 23:00" --to "2026-06-15 00:30"',
  );
  expect(linesIn(await box.json('invoice preview --task 1'))).toEqual([
    'Login 3 x 100.00 = 300.00',
    'Login 0.5 x 110.00 = 55.00',
  ]);
});

test.each([
  ['JPY', '9001', '2970', '20972'],
  ['KWD', '30.125', '9.941', '70.191'],
])('%s is kept in its own minor unit', async (currency, rate, amount, net) => {
  const box = await twoClients();
  await box.ok(`terms set 1 --currency ${currency} --rate ${rate}`);
  expect(await box.json('invoice preview --task 1')).toMatchObject({ lines: [{ rate }, { amount }], net });
});

test.each([
  ['--rate 1,000', 'bad-amount'],
  ['--budget 4.000', 'bad-amount'],
  ['--rate €95', 'bad-amount'],
  ['--rate 95.5 --currency JPY', 'bad-amount'],
  ['--tax 190', 'bad-amount'],
  ['--currency EURO', 'bad-currency'],
  ['--rate 95 --from 2026-02-30', 'bad-date'],
  ['--from 2026-06-01', 'usage'],
  ['--up', 'usage'],
  ['', 'usage'],
])('terms set %s is refused', async (options, code) => {
  expect(await refusalIn(await twoClients(), `terms set 1 ${options}`)).toMatchObject({ exit: 2, code });
});

test('a budget counts hours or money, ever or in this month, and warns from 80%', async () => {
  const box = await twoClients();
  expect(await box.ok('terms set 1 --budget 3h')).toContain('budget: 2h 20m of 3h (77%)\n');
  expect(await box.ok('terms set 1 --budget 290')).toContain('233.00 of 290.00 EUR (80%); nearly used up');
  await box.ok(worked(2, '07-01 07:00', '08:30'));
  expect(await box.ok('terms set 1 --budget 1h --monthly')).toContain('1h 30m of 1h this month (150%); over it');
});

test('nothing that an agent may run unasked, or is told, has a rate or an amount', async () => {
  const box = await twoClients();
  await box.ok(
    'terms set 1 --rate 987 --budget 654321',
    'invoice issue --task 1',
    'task bind 2 --session a',
    'item add Step --task 2',
  );
  const reads = [
    'task ls --all',
    'task next',
    'task show 1',
    'task show 2',
    'task find a',
    'task current',
    'task ledger 2',
    'item ls',
    'gap ls',
    'report all',
    'brief',
    'task edit 1 --title acme',
  ];
  const said = [JSON.stringify(await new Conversation(box, 'claude', 'a').start())];
  for (const line of reads) for (const form of ['', '--json']) said.push(await box.ok(`${line} --session a ${form}`));
  expect(said.join('\n')).not.toMatch(/987|654,?321|EUR|1,?974/);
  for (const command of ['todo terms', 'todo invoice', 'todo export']) {
    expect(ASKED_COMMANDS).toContain(command);
    expect(ALLOWED_COMMANDS).not.toContain(command);
  }
});

test('someone who does not bill sees no setting, flag or field of it', async () => {
  const box = new Sandbox();
  await box.ok('task add One');
  const seen = [await box.ok('config ls'), await box.ok('time add --help'), await box.ok('export')];
  expect(seen.join('\n')).not.toMatch(/sender|invoice|force|terms/);
});

test.each([
  ['tomorrow', '2026-07-02'],
  ['jan 1', '2027-01-01'],
  ['mon', '2026-06-29'],
])('a rate can hold from %s', async (typed, from) => {
  const box = await twoClients();
  expect((await box.json(`terms set 1 --rate 120 --from "${typed}"`)).rates.at(-1)).toEqual({ from, rate: '120.00' });
});
