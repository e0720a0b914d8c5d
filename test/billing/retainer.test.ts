import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linesIn, refusalIn, summaryIn, twoClients, worked } from '../support/billing.ts';
import { runs } from '../support/sampling.ts';

const days = (from: string, to: string) => `--task 1 --from 2026-${from} --to 2026-${to}`;
const issued = async (box, range = '--task 1') => linesIn(await box.json(`invoice issue ${range}`));

/** The net of the next invoice, after checking that Money says the same. */
async function owed(box) {
  const { net } = await box.json('invoice preview all --task 1');
  expect(summaryIn(box).unbilled[0]?.amount ?? '0.00').toBe(net);
  return net;
}

test('only hours beyond those included are billed, and the preview, the timesheet, the budget and Money agree', async () => {
  const box = await twoClients();
  await box.ok(
    'terms set 1 --included 1.5h --budget 1000',
    'charge add 1 Retainer --amount 120 --date 2026-06-30 --monthly',
  );
  const preview = await box.json('invoice preview --task 1');
  expect(linesIn(preview)).toEqual([
    'Retainer = 120.00',
    'Login 1.5 x 0.00 = 0.00',
    'Login 0.5 x 100.00 = 50.00',
    'Search 0.33 x 100.00 = 33.00',
  ]);
  expect(preview.checks.find(({ kind }) => kind === 'overrun').message).toBe(
    '50m is over the 1h 30m included in 2026-06, and is billed',
  );
  expect(await owed(box)).toBe('203.00');
  expect((await box.json('terms show 1')).budget).toMatchObject({ usedAmount: '203.00', usedSeconds: 8400 });
  expect((await box.json('terms set 3 --budget 50')).budget.usedAmount).toBe('33.00');
  expect((await box.json('timesheet --task 1')).seconds).toBe(8400);
});

test('each month has its own hours, which its invoices share and its earliest days get', async () => {
  const box = await twoClients();
  await box.ok('terms set 1 --included 3h', 'terms set 1 --rate 150 --from 2026-06-15');
  await box.ok(worked(2, '05-10 09:00', '13:00'), worked(2, '06-20 09:00', '10:40'));
  expect(await owed(box)).toBe('250.00');
  expect(await issued(box, days('05-01', '06-15'))).toEqual([
    'Login 5 x 0.00 = 0.00',
    'Login 1 x 100.00 = 100.00',
    'Search 0.33 x 0.00 = 0.00',
  ]);
  expect(await owed(box)).toBe('150.00');
  expect(await issued(box)).toEqual(['Login 0.67 x 0.00 = 0.00', 'Login 1 x 150.00 = 150.00']);
});

test('two clients that inherit included hours each have their own', async () => {
  const box = await twoClients();
  await box.ok(
    'task add Clients',
    'task mv 1 --parent 6',
    'task mv 4 --parent 6',
    'terms set 6 --included 2h',
    'invoice issue --task 1',
  );
  expect(await issued(box, '--task 4')).toEqual(['Export 1 x 0.00 = 0.00']);
});

test('an adjustment uses the included hours as they were, and hours that it frees go to the overrun', async () => {
  const box = await twoClients();
  await box.ok('terms set 1 --included 2h', 'invoice issue --task 1');
  for (const included of ['none', '10h', '1h']) {
    await box.ok(`terms set 1 --included ${included}`);
    expect(await box.json('invoice preview --task 1')).toMatchObject({ lines: [] });
  }
  await box.ok('time set 2 1h --date 2026-06-10 --force');
  expect(await owed(box)).toBe('-33.00');
  expect(await issued(box)).toEqual([
    'Login -1 x 0.00 = 0.00 for 2026-001',
    'Search 0.33 x 0.00 = 0.00 for 2026-001',
    'Search -0.33 x 100.00 = -33.00 for 2026-001',
  ]);
  await box.ok(`${worked(2, '06-11 09:00', '10:40')} --force`);
  expect(await owed(box)).toBe('100.00');
});

test('whatever is entered, issued and voided, a client pays for the hours beyond those included in each month', async () => {
  const step = fc.record({
    kind: fc.constantFrom('set', 'set', 'set', 'issue', 'issue', 'void'),
    task: fc.constantFrom(2, 3),
    day: fc.constantFrom('05-05', '05-20', '06-05', '06-10', '06-20'),
    other: fc.constantFrom('05-10', '05-31', '06-07', '06-30'),
    hours: fc.nat(4),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 14, maxLength: 14 }), async (steps) => {
      const box = await twoClients();
      await box.ok('terms set 1 --included 4h', 'time rm p3');
      const entered = new Map([['06-10 2', 2]]);
      for (const { kind, task, day, other, hours } of steps) {
        if (kind === 'set') entered.set(`${day} ${task}`, hours);
        if (kind === 'set') await box.ok(`time set ${task} ${hours}h --date 2026-${day} --force`);
        else
          await box.todo(
            kind === 'void' ? `invoice void 2026-00${hours}` : `invoice issue ${days(...[day, other].sort())}`,
          );
      }
      const beyond = (month) =>
        Math.max(0, [...entered].reduce((sum, [key, hours]) => sum + (key.startsWith(month) ? hours : 0), 0) - 4);
      const live = (await box.json('invoice ls')).filter(({ status }) => status !== 'void');
      const paid = live.reduce((sum, { net }) => sum + Number(net), Number(await owed(box)));
      expect(paid).toBe(100 * (beyond('05') + beyond('06')));
      box.remove();
    }),
    runs(60, 20),
  );
});

test('included hours that a void frees are credited, even if its time is never billed again', async () => {
  const box = await twoClients();
  await box.ok(
    'terms set 1 --included 2h',
    'invoice issue --task 2',
    'invoice issue --task 3',
    'invoice void 2026-001',
    'time rm p1',
  );
  expect(await owed(box)).toBe('-33.00');
});

/** On June 11, Login has messages at 09:00 and 09:10, and its clock runs out at 09:30. */
async function withTail() {
  const box = await twoClients();
  await box.ok('time rm p1', 'time rm p3', '2026-06-11T09:00Z', 'task bind 2', '2026-06-11T09:10Z', 'beat');
  await box.ok('2026-06-11T09:30Z', 'task pause', '2026-07-01T09:00Z');
  return box;
}

test('all of a tail is billed by default, and the preview says how much it is', async () => {
  const box = await withTail();
  expect(await box.json('invoice preview --task 1')).toMatchObject({ net: '50.00', tailSeconds: 1200 });
  expect(await box.ok('invoice preview --task 1')).toContain('20m of it is tail');
  expect(await box.ok('invoice preview --task 4')).toContain('None of it is tail');
});

test('--tail shortens the invoice, the timesheet, the budget and Money alike, but not the report', async () => {
  const box = await withTail();
  expect((await box.json('terms set 1 --tail 5m --budget 100')).budget).toMatchObject({
    usedSeconds: 900,
    usedAmount: '25.00',
  });
  expect([await owed(box), (await box.json('invoice preview --task 1')).tailSeconds]).toEqual(['25.00', 300]);
  expect(await box.ok('timesheet --task 1')).toMatch(/09:00–09:15 +0\.25 +Login$/);
  expect(await box.ok('report last-month --task 1')).toContain('your time 30m');
  await box.ok('terms set 2 --tail all');
  expect(await owed(box)).toBe('50.00');
  await box.ok('terms set 2 --tail 0');
  expect(await owed(box)).toBe('17.00');
});

test('an invoice keeps its tail: later terms change nothing, and later time is an adjustment', async () => {
  const box = await withTail();
  await box.ok('terms set 1 --tail 5m', 'invoice issue --task 1', 'terms set 1 --tail none');
  expect([await owed(box), (await box.json('timesheet --task 1')).seconds]).toEqual(['0.00', 900]);
  expect((await refusalIn(box, worked(2, '06-11 09:30', '09:45'))).code).toBe('billed');
  await box.ok(`${worked(2, '06-11 09:30', '09:45')} --force`);
  expect(await issued(box)).toEqual(['Login 0.25 x 100.00 = 25.00 for 2026-001']);
});
