import { expect, test } from 'vitest';
import { linesIn, refusalIn, summaryIn, twoClients, worked } from '../support/billing.ts';
import { Conversation } from '../support/client.ts';
import { settled, twoMachines } from '../support/machines.ts';
import { Sandbox } from '../support/sandbox.ts';

const JUNE = ['Login 2 x 100.00 = 200.00', 'Search 0.33 x 100.00 = 33.00'];
const month = (number: number) => `--task 1 --from 2026-0${number}-01 --to 2026-0${number}-${number === 2 ? 28 : 30}`;
const previewed = async (box, days = '--task 1') => linesIn(await box.json(`invoice preview ${days}`));
const add = async (box, line: string) => (await box.json(`charge add ${line}`)).id;

test('an expense and a discount are billed once, with tax, and void frees them', async () => {
  const box = await twoClients();
  await box.ok(
    'charge add 1 Discount --amount -20 --date 2026-06-01',
    'charge add 2 Train --amount 89,9 --date 2026-06-12',
  );
  expect(summaryIn(box).unbilled).toEqual([{ currency: 'EUR', amount: '302.90' }]);
  const invoice = await box.json('invoice issue --task 1');
  const lines = [...JUNE, 'Train = 89.90', 'Discount = -20.00'];
  expect([linesIn(invoice), invoice.net, invoice.total]).toEqual([lines, '302.90', '360.45']);
  expect((await refusalIn(box, 'invoice issue all --task 1')).code).toBe('nothing-to-bill');
  expect(await box.json('charge ls 2')).toMatchObject([{ text: 'Train', invoices: ['2026-001'], unbilled: [] }]);
  await box.ok('invoice void 2026-001');
  expect(await previewed(box)).toEqual(lines);
});

test('a charge is not lost if its days are invoiced already, have no hours, or are not those asked for', async () => {
  const box = await twoClients();
  await box.ok(
    'invoice issue --task 1',
    'charge add 1 Late --amount 10 --date 2026-06-05',
    'charge add 1 Old --amount 20 --date 2026-03-05',
  );
  await box.ok('charge add 1 Today --amount 30', 'charge add 1 Coming --amount 40 --date 2026-07-20');
  const july = await box.json('invoice preview month --task 1');
  expect(linesIn(july)).toEqual(['Late = 10.00', 'Today = 30.00']);
  expect(july.checks.find(({ kind }) => kind === 'other-charges').message).toMatch(/Old.*Coming/);
  expect(await previewed(box, '--task 1 --to 2026-04-01')).toEqual(['Old = 20.00']);
  expect((await box.json('invoice issue all --task 1')).net).toBe('60.00');
});

test('an invoice of charges alone is kept, and leaves its days free for hours', async () => {
  const box = await twoClients();
  await box.ok('charge add 1 Milestone --amount 500 --date 2026-05-20');
  expect(await box.json(`invoice issue ${month(5)}`)).toMatchObject({ from: '2026-05-01', to: '2026-05-30' });
  await box.ok(worked(2, '05-21 09:00', '10:00'), ['backup', `${box.home}/backup.json`]);
  expect(await previewed(box, month(5))).toEqual(['Login 1 x 100.00 = 100.00']);
  const other = new Sandbox().at('2026-07-01T09:00Z');
  await other.ok(['restore', `${box.home}/backup.json`]);
  expect(await other.json('charge ls')).toMatchObject([{ invoices: ['2026-001'] }]);
});

test("a monthly charge on the 31st falls on each month's last day", async () => {
  const box = await twoClients();
  await box.ok('charge add 1 Hosting --amount 10 --date 2026-01-31 --monthly');
  expect(await previewed(box, month(2))).toEqual(['Hosting = 10.00']);
  expect((await box.json('charge ls'))[0].unbilled.map((date) => date.slice(5))).toEqual([
    '01-31',
    '02-28',
    '03-31',
    '04-30',
    '05-31',
    '06-30',
  ]);
});

test('removing a monthly charge ends it; what was billed stays, and past months until it is removed again', async () => {
  const box = await twoClients();
  const id = await add(box, '1 Retainer --amount 100 --date 2026-05-01 --monthly');
  await box.ok(`invoice issue ${month(6)}`, '2026-08-01T09:00Z');
  expect(await box.ok(`charge rm ${id}`)).toContain('Still to be billed: 2026-05, 2026-07.');
  await box.ok('2026-10-05T09:00Z');
  expect(await previewed(box, 'all --task 1')).toEqual(['Retainer = 100.00', 'Retainer = 100.00']);
  await box.ok(`charge rm ${id}`);
  expect(await previewed(box, 'all --task 1')).toEqual([]);
  expect(await box.json('charge ls')).toMatchObject([{ lastDate: '2026-06-01', invoices: ['2026-001'] }]);
  await box.ok(`charge rm ${await add(box, '1 Mistake --amount 5 --date 2026-01-01 --monthly')}`);
  expect(await box.json('charge ls')).toHaveLength(1);
});

test.each(['charge rm ID', 'undo', 'task rm 6', 'task mv 6 --parent 4'])(
  'a billed charge is locked against %s, and --force credits it',
  async (command) => {
    const box = await twoClients();
    await box.ok('task add Trip --parent 1');
    const line = command.replace('ID', await add(box, '6 Train --amount 50 --date 2026-06-12'));
    await box.ok('invoice issue --task 1');
    expect(await refusalIn(box, line)).toMatchObject({
      code: 'billed',
      message: expect.stringMatching(/charge.*2026-001/),
    });
    await box.ok(`${line} --force`);
    const credit = await box.json('invoice issue --task 1');
    expect([linesIn(credit), credit.total]).toEqual([['Train = -50.00 for 2026-001'], '-59.50']);
    expect(await previewed(box)).toEqual([]);
    expect((await refusalIn(box, 'invoice void 2026-001')).code).toBe('adjusted');
  },
);

test('a charge needs a currency and a tax like those of the hours beside it', async () => {
  const box = await twoClients();
  await box.ok('task add initech', 'terms set 6 --address Initech', 'charge add 6 Fee --amount 5 --date 2026-06-01');
  expect((await refusalIn(box, 'invoice issue --task 6')).message).toMatch(/charge has no currency/);
  await box.ok('terms set 6 --currency CHF');
  expect((await refusalIn(box, 'invoice issue --task 6')).message).toMatch(/tax is not set/);
  expect((await refusalIn(box, 'terms set 6 --currency JPY')).code).toBe('bad-currency');
  await box.ok('terms set 6 --tax 19 --address none', 'task mv 6 --parent 1');
  expect((await refusalIn(box, 'invoice issue --task 1')).message).toMatch(/more than one currency/);
  await box.ok(
    'task mv 6 --parent 4',
    'task add Books --parent 1',
    'terms set 7 --tax 7',
    'charge add 7 Book --amount 5 --date 2026-06-01',
  );
  expect((await refusalIn(box, 'invoice issue --task 1')).message).toMatch(/more than one rate of tax/);
});

test.each([
  ['add 1 Fee --amount 0', 'bad-amount'],
  ['add 1 Fee --amount 4.000', 'bad-amount'],
  ['add 1 Fee --amount 1,200.50', 'bad-amount'],
  ['add 1 Fee --amount --5', 'bad-amount'],
  ['add 1 " " --amount 5', 'empty'],
  ['add 1 Fee --amount 5 --date 2026-02-30', 'bad-date'],
  ['rm c12345', 'not-found'],
])('charge %s is refused', async (line, code) => {
  expect((await refusalIn(await twoClients(), `charge ${line}`)).code).toBe(code);
});

test('an unattended agent changes no charge and no IBAN, and reads no amount', async () => {
  const box = await twoClients();
  await box.ok('task add Trip --parent 1');
  const id = await add(box, '6 Fee --amount 9876');
  await new Conversation(box, 'claude').turn();
  for (const line of [
    'charge add 1 More --amount 5',
    `charge rm ${id}`,
    'task mv 6 --parent 4',
    'config set iban DE02120300000000202051',
  ])
    expect((await refusalIn(box, `--session s1 ${line}`)).code).toBe('unattended');
  expect(await box.ok('task show 6 --json')).not.toMatch(/9876|Fee/);
});

test('a fixed price shows what it has come to for each hour', async () => {
  const box = await twoClients();
  await box.ok('charge add 1 Relaunch --amount 700');
  expect(summaryIn(box).fixedPerHour).toBeUndefined();
  await box.ok('terms set 1 --rate 0');
  expect(summaryIn(box).fixedPerHour).toEqual({ currency: 'EUR', amount: '300.00' });
});

test("charges added on two machines are both kept, and the person's details are shared", async () => {
  const { a, b } = await twoMachines(
    'task add acme',
    'config set sender Studio',
    'terms set 1 --currency EUR --tax 0 --address Acme',
  );
  await a.ok('charge add 1 One --amount 1 --date 2026-05-01');
  await b.ok('charge add 1 Two --amount 2 --date 2026-05-02', 'config set country DE');
  await settled(a, b);
  expect(linesIn(await a.json('invoice issue --task 1'))).toEqual(['One = 1.00', 'Two = 2.00']);
  expect(await a.ok('config get country')).toBe('DE');
  await settled(a, b);
  expect((await refusalIn(b, `charge rm ${(await b.json('charge ls'))[0].id}`)).code).toBe('billed');
});

test('an import merges charges one by one, and brings what is billed and included', async () => {
  const [theirs, ours] = [await twoClients(), new Sandbox().at('2026-07-01T09:00Z')];
  const bring = async () => expect((await ours.todo('import todo -', {}, await theirs.ok('export'))).code).toBe(0);
  await theirs.ok('terms set 1 --included 2h', 'charge add 1 One --amount 1 --date 2026-06-01');
  await theirs.ok('invoice issue --task 1 --from 2026-06-01 --to 2026-06-15');
  await ours.ok('task add Here');
  await bring();
  await ours.ok('charge add 2 Two --amount 2 --date 2026-06-22', worked(3, '06-20 09:00', '10:00'));
  await theirs.ok('charge add 1 Three --amount 3 --date 2026-06-23');
  await bring();
  expect(await previewed(ours, '--task 2')).toEqual(['Login 1 x 100.00 = 100.00', 'Two = 2.00', 'Three = 3.00']);
});
