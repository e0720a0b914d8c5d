import { expect, test } from 'vitest';
import { clientSummaries } from '../../src/features/billing/model/clients.ts';
import { moneyTotals } from '../../src/features/billing/model/due.ts';
import { refusalIn, twoClients } from '../support/billing.ts';

test('an invoice can be dated back, but not before the last of its sequence or into the future', async () => {
  const box = await twoClients();
  await box.ok('terms set 1 --due-days 14');
  expect((await refusalIn(box, 'invoice issue --task 1 --date 2026-07-02')).code).toBe('future');
  expect(await box.json('invoice issue --task 1 --date 2026-06-30 --reference "PO 7"')).toMatchObject({
    date: '2026-06-30',
    dueOn: '2026-07-14',
    reference: 'PO 7',
  });
  expect(await refusalIn(box, 'invoice issue --task 4 --date 2026-06-29')).toMatchObject({
    code: 'bad-date',
    message: expect.stringContaining('2026-001'),
  });
  await box.ok('config set invoice-number {year}{month}-{1}', 'invoice issue --task 4', 'invoice void 202607-1');
  expect((await box.json('invoice issue --task 4 --date 2026-06-29')).number).toBe('202606-1');
});

test('an invoice is overdue from the day after it is due, until it is paid', async () => {
  const box = await twoClients();
  await box.ok(
    'terms set 1 --due-days 14',
    'invoice issue --task 1',
    'invoice issue --task 4',
    'charge add 1 Fee --amount 5',
  );
  const overdueOn = async (day) =>
    (await box.at(`2026-07-${day}T09:00Z`).json('invoice ls')).map(({ overdue }) => overdue);
  expect([await overdueOn(15), await overdueOn(16)]).toEqual([
    [false, false],
    [true, false],
  ]);
  expect(await box.ok('invoice ls')).toContain('(unpaid, 1 day late)');
  const { store, now } = box.context();
  expect(store.read((state) => moneyTotals(clientSummaries(state, now()), state, '2026-07-16'))).toEqual({
    unbilled: [{ currency: 'EUR', amount: '5.00' }],
    due: [{ currency: 'USD', amount: '80.00' }],
    late: [{ currency: 'EUR', amount: '277.27' }],
  });
  expect((await refusalIn(box, 'invoice paid 2026-001 --on 2026-07-17')).code).toBe('future');
  expect((await refusalIn(box, 'invoice paid 2026-001 --on 2026-06-30')).code).toBe('bad-date');
  await box.ok('invoice paid 2026-001', 'invoice paid 2026-001 --on 2026-07-10');
  expect(await box.json('invoice paid 2026-001')).toMatchObject({
    status: 'paid',
    paidOn: '2026-07-10',
    overdue: false,
  });
});

test('an invoice that pays money back is never due, even to a client that has been removed', async () => {
  const box = await twoClients();
  await box.ok('terms set 4 --due-days 0', 'invoice issue --task 4', 'task rm 5 --force', 'task rm 4 --force');
  expect(await box.json('invoice issue --task 4')).toMatchObject({ total: '-80.00', dueOn: null });
});

test('the new terms are inherited, and ids are stored in one form', async () => {
  const box = await twoClients();
  await box.ok(
    'terms set 1 --tax reverse-charge --country fr --vat-id "fr 40 303265045" --language FR --paper letter --timesheet off --due-days 30 --tail 5m --included 25h',
  );
  expect(await box.json('terms show 2')).toMatchObject({
    tax: 'reverse-charge',
    country: 'FR',
    vatId: 'FR40303265045',
    language: 'fr',
    paper: 'letter',
    timesheet: false,
    dueDays: 30,
    tailSeconds: 300,
    includedSeconds: 90_000,
  });
  expect(await box.ok('invoice preview --task 1')).toMatch(/no tax: reverse charge/);
  expect(await box.ok('config set iban "de02 1203 0000 0000 2020 51"')).toBe('iban DE02120300000000202051');
  await box.ok('config set iban none');
  expect(await box.ok('config ls')).not.toContain('iban');
});

test.each([
  'terms set 1 --country France',
  'terms set 1 --country EU',
  'terms set 1 --country DD',
  'terms set 1 --vat-id "<b>"',
  'terms set 1 --language it',
  'terms set 1 --paper a5',
  'terms set 1 --timesheet maybe',
  'terms set 1 --tax free',
  'terms set 1 --included 25',
  'config set iban DE02120300000000202052',
])('%s is refused', async (line) => {
  expect((await refusalIn(await twoClients(), line)).exit).toBe(2);
});

test('the preview says what Factur-X lacks', async () => {
  const box = await twoClients();
  const lacking = async (...lines) => {
    await box.ok(...lines);
    const { electronic } = await box.json('invoice preview --task 1');
    return /Factur-X needs ([^.]*)/.exec(await box.ok('invoice preview --task 1'))?.[1] ?? electronic;
  };
  expect(await lacking()).toBe("your country, your VAT id or tax number, the client's country");
  expect(await lacking('config set country DE', 'config set vat-id 12/345/67890', 'terms set 1 --country FR')).toBe(
    true,
  );
  expect(await lacking('terms set 1 --tax reverse-charge')).toBe("your VAT id, the client's VAT id");
  expect(await lacking('terms set 1 --tax 0 --currency KWD --rate 30')).toMatch(/two decimal places/);
});
