import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { linesIn, refusalIn, twoClients, worked } from '../support/billing.ts';
import { Conversation } from '../support/client.ts';
import { Sandbox } from '../support/sandbox.ts';

const checksIn = async (box, line = '--task 1') =>
  (await box.json(`invoice preview ${line}`)).checks
    .filter(({ seconds }) => seconds)
    .map(({ kind, seconds }) => `${kind} ${seconds / 60}`);
const on = (box, time) => Object.assign(box.env, { TODO_NOW: `2026-${time}:00Z` });

test('hours are rounded and then multiplied, and tax is worked out once', async () => {
  const box = await twoClients();
  const invoice = await box.json('invoice issue last-month --task 1');
  expect(invoice).toMatchObject({
    number: '2026-001',
    status: 'issued',
    from: '2026-06-01',
    to: '2026-06-30',
    currency: 'EUR',
  });
  expect([...linesIn(invoice), invoice.net, invoice.tax, invoice.total]).toEqual([
    'Login 2 x 100.00 = 200.00',
    'Search 0.33 x 100.00 = 33.00',
    '233.00',
    '44.27',
    '277.27',
  ]);
});

test('only days that are over are billed, and each only once', async () => {
  const box = await twoClients();
  await box.ok(worked(2, '07-01 07:00', '08:00'), 'invoice issue all --task 2');
  expect(await checksIn(box, 'all --task 1')).toEqual(['not-over 60']);
  expect(linesIn(await box.json('invoice issue all --task 1'))).toEqual(['Search 0.33 x 100.00 = 33.00']);
  expect(await refusalIn(box, 'invoice issue all --task 1')).toMatchObject({ exit: 1, code: 'nothing-to-bill' });
  on(box, '07-02T09:00');
  expect(linesIn(await box.json('invoice issue all --task 1'))).toEqual(['Login 1 x 100.00 = 100.00']);
});

test('gaps, running clocks and missing rates stop an invoice, and --force passes over only the gaps', async () => {
  const box = await twoClients();
  on(box, '06-02T09:00');
  await box.ok('task bind 2');
  on(box, '06-02T11:00');
  await box.ok('beat');
  on(box, '06-02T11:10');
  await box.ok('task bind 5 --session other');
  on(box, '06-02T11:25');
  await box.ok('task pause 5');
  on(box, '06-30T23:50');
  await box.ok('task bind 3 --session late');
  on(box, '07-01T00:05');
  await box.ok('terms set 1 --rate none', 'terms set 1 --rate 100 --from 2026-06-05');
  expect(await checksIn(box)).toEqual(['clock 10', 'no-rate 30', 'gaps 100']);
  const refused = async (flag) => (await refusalIn(box, `invoice issue --task 1 ${flag}`)).message;
  expect(await refused('--force')).toMatch(/on a clock/);
  await box.ok('task pause 3');
  expect(await refused('--force')).toMatch(/no rate: 2 "Login"/);
  await box.ok('terms set 1 --rate 90 --from none');
  expect(await refused('')).toMatch(/open gap/);
  await box.ok('invoice issue --task 1 --force');
  expect(await checksIn(box)).toEqual([]);
  expect((await refusalIn(box, 'gap credit g1')).code).toBe('billed');
});

test('a preview lists what else could make it wrong', async () => {
  const box = await twoClients();
  await box.ok('task add Loose', worked(6, '06-11 09:00', '09:30'), `${worked(2, '06-12 09:00', '09:40')} --session a`);
  await box.ok(worked(3, '05-04 09:00', '09:25'), 'terms set 1 --round 1h --up');
  const agent = new Conversation(box, 'claude', 'b');
  on(box, '06-29T09:00');
  await box.ok('task bind 2');
  on(box, '06-29T09:10');
  await agent.prompt();
  on(box, '06-29T09:15');
  await box.ok('task pause');
  for (const time of ['09:00', '09:05']) {
    on(box, `06-30T${time}`);
    await agent.prompt();
  }
  on(box, '07-01T09:00');
  expect(await checksIn(box)).toEqual([
    'unassigned 25',
    'by-agent 40',
    'unfiled 30',
    'followed 5',
    'earlier 25',
    'rounding 105',
  ]);
});

test('currencies are never added together', async () => {
  const box = await twoClients();
  await box.ok('terms set 3 --currency CHF --rate 90');
  expect(await refusalIn(box, 'invoice issue --task 1')).toMatchObject({
    code: 'mixed-terms',
    message: expect.stringContaining('EUR on 2 "Login", CHF on 3 "Search"'),
  });
  await box.ok('invoice issue --task 3');
  expect((await box.json('invoice issue --task 1')).net).toBe('200.00');
});

test('numbers have no gaps, follow the pattern, and are kept by a void invoice', async () => {
  const box = await twoClients();
  await box.ok('config set invoice-number R{year}/{0042}', 'invoice preview --task 1', 'invoice issue --task 1');
  await refusalIn(box, 'invoice issue --task 1');
  expect((await box.json('invoice void R2026/0042')).creditNote).toMatchObject({
    number: 'CN-1',
    credits: 'R2026/0042',
    total: '-277.27',
  });
  await box.ok('invoice issue --task 4', 'invoice paid r2026/0043');
  box.env.TODO_NOW = '2027-01-04T09:00:00Z';
  await box.ok('invoice issue all --task 1');
  expect((await box.json('invoice ls')).map(({ number, status }) => `${number} ${status}`)).toEqual([
    'R2026/0042 void',
    'R2026/0043 paid',
    'R2027/0001 issued',
  ]);
  expect(await box.json('invoice show CN-1')).toMatchObject({ credits: 'R2026/0042', net: '-233.00' });
  expect((await refusalIn(box, 'invoice paid R2026/0042')).code).toBe('void');
  expect((await refusalIn(box, 'config set invoice-number {year}')).code).toBe('bad-pattern');
});

test('an issued invoice never changes, and neither undo nor a restore takes it back', async () => {
  const box = await twoClients();
  await box.ok(['config', 'set', 'sender', String.raw`Studio\nBerlin`]);
  const issued = await box.json('invoice issue --task 1');
  expect(issued.sender).toBe('Studio\nBerlin');
  await box.ok('undo', 'terms set 1 --rate 1 --tax 7 --round 1h', 'task edit 2 --title Other');
  expect(await box.json('invoice show 2026-001')).toEqual(issued);
  expect(linesIn(await box.json('invoice preview --task 1'))).toEqual([]);
  await box.ok(`restore ${(await box.json('restore --list'))[0].name}`);
  expect(await box.json('invoice ls')).toEqual([issued]);
});

test('no invoice is in the head, which every hook reads', async () => {
  const box = await twoClients();
  await box.ok('invoice issue --task 1', 'invoice paid 2026-001');
  expect(JSON.stringify(box.head())).not.toContain('2026-001');
});

test.each([
  ['a backup', []],
  ['an export', []],
  ['an export', ['task add Here', 'task add There']],
])('terms, notes and invoices travel in %s, into a store after %j', async (way, before) => {
  const [from, to] = [await twoClients(), new Sandbox()];
  on(to, '07-01T09:00');
  await from.ok(
    'time note 2 Fixed --date 2026-06-10',
    'invoice issue --task 1',
    'task add Part --parent 2',
    'task rm 3 --force',
  );
  const file = path.join(from.home, 'file.json');
  if (way === 'a backup') await to.ok(['restore', await from.ok(['backup', file]).then(() => file)]);
  else {
    fs.writeFileSync(file, await from.ok('export'));
    await to.ok(...before, ['import', 'todo', file], ['import', 'todo', file]);
  }
  const client = `--task ${before.length + 1}`;
  expect((await to.json('invoice ls')).map(({ number, total }) => [number, total])).toEqual([['2026-001', '277.27']]);
  expect((await to.json(`timesheet ${client}`)).rows).toMatchObject([{ description: 'Fixed' }]);
  await to.ok('config set sender Studio');
  const next = await to.json(`invoice issue ${client}`);
  expect([next.number, ...linesIn(next)]).toEqual(['2026-002', 'Search -0.33 x 100.00 = -33.00 for 2026-001']);
});
