import { expect, test } from 'vitest';
import { linesIn, twoClients, worked } from '../support/billing.ts';

const refusal = async (box, line) => JSON.parse((await box.todo(`${line} --json`)).out).error;
const ISSUE = 'invoice issue --task 1';

test.each([
  [['config', 'set', 'sender', ''], /own name/],
  ['terms set 1 --address none', /address is not set/],
  ['terms set 1 --tax none', /tax is not set/],
  ['terms set 3 --address Other', /another client/],
])('after %j an invoice is refused, even by force', async (line, message) => {
  const box = await twoClients();
  await box.ok(line);
  expect(await refusal(box, `${ISSUE} --force`)).toMatchObject({
    code: 'not-ready',
    message: expect.stringMatching(message),
  });
});

test("an agent's time blocks until the person accepts it, which moves no second", async () => {
  const box = await twoClients();
  await box.ok(`${worked(2, '06-10 11:30', '13:00')} --session a`);
  const before = await box.minutes();
  expect((await refusal(box, ISSUE)).hint).toMatch(/time accept --task 1.*--force/);
  expect((await refusal(box, 'time accept --task 1 --session a')).code).toBe('unattended');
  await box.ok('time accept --task 1', ISSUE);
  expect(await box.minutes()).toEqual(before);
});

test('a first rate holds from the start, a later one from today, and one of the same day corrects the last', async () => {
  const box = await twoClients();
  const ratesAfter = async (day, options) =>
    (await box.at(`2026-07-0${day}T09:00Z`).json(`terms set 1 ${options}`)).rates.map(
      ({ from, rate }) => `${from} ${rate}`,
    );
  expect(await ratesAfter(1, '--rate 90')).toEqual(['null 90.00']);
  expect(await ratesAfter(2, '--rate 12')).toEqual(['null 90.00', '2026-07-02 12.00']);
  expect(await ratesAfter(2, '--rate 120')).toEqual(['null 90.00', '2026-07-02 120.00']);
  expect(await ratesAfter(3, '--rate 95 --from none')).toEqual(['null 95.00', '2026-07-02 120.00']);
});

test('a new currency needs its own rate', async () => {
  const box = await twoClients();
  expect((await box.json('terms set 2 --currency JPY')).rate).toBe(null);
  expect((await refusal(box, 'terms set 1 --currency CHF')).code).toBe('bad-currency');
  await box.ok('terms set 3 --rate 50');
  expect((await refusal(box, 'terms set 1 --currency CHF --rate 90')).message).toContain('Search');
  await box.ok('terms set 3 --rate none', '2026-07-02T09:00Z');
  expect((await box.json('terms set 1 --currency CHF --rate 90')).rates).toEqual([{ from: null, rate: '90.00' }]);
});

test("the lines of one rate add up to the timesheet's hours, and taking all their time back comes to nothing", async () => {
  const box = await twoClients();
  await box.ok('time rm p3');
  for (let day = 1; day <= 6; day++)
    await box.ok(`task add T${day} --parent 4`, worked(day + 5, `05-0${day} 09:00`, '09:05'));
  const may = '--task 4 --from 2026-05-01 --to 2026-05-31';
  const { lines, net } = await box.json(`invoice issue ${may}`);
  expect([lines.map(({ hours }) => hours), net]).toEqual([[0.09, 0.09, 0.08, 0.08, 0.08, 0.08], '40.00']);
  await box.ok('time set 6 0 --date 2026-05-01 --force');
  expect(linesIn(await box.json(`invoice issue ${may}`))).toEqual(['T1 -0.09 x 80.00 = -7.20 for 2026-001']);
});

test('time that is taken back in two steps leaves the client with nothing', async () => {
  const box = await twoClients();
  const nets = [(await box.json('invoice issue --task 3')).net];
  for (const left of ['10m', '0']) {
    await box.ok(`time set 3 ${left} --date 2026-06-10 --force`);
    nets.push((await box.json('invoice issue --task 3')).net);
  }
  expect(nets).toEqual(['33.00', '-16.00', '-17.00']);
});

test('an adjustment stays with whoever was billed when its task moves to another client', async () => {
  const box = await twoClients();
  await box.ok('invoice issue --task 2', 'time set 2 1h --date 2026-06-10 --force', 'task mv 2 --parent 4 --force');
  const adjusting = async (task) =>
    linesIn(await box.json(`invoice preview --task ${task}`)).filter((line) => / for /.test(line));
  expect([await adjusting(1), await adjusting(2), await adjusting(4)]).toEqual([
    ['Login -1 x 100.00 = -100.00 for 2026-001'],
    [],
    [],
  ]);
});
