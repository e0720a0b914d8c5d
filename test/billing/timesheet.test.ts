import { expect, test } from 'vitest';
import { twoClients, worked } from '../support/billing.ts';

async function busyDay() {
  const box = await twoClients();
  box.env.TODO_NOW = '2026-06-10T16:00:00Z';
  await box.ok(worked(2, '06-10 14:00', '14:10'), 'item add Reproduce Fix --task 2', 'item done i1', 'item done i2');
  await box.ok('task edit 2 --link https://example.com/7', 'terms set 1 --round 15m', 'time note 3 "=Ranking; tuned"');
  return box;
}

test("a row has a task's day: its ends, its hours after rounding, and only the person's note", async () => {
  expect(await (await busyDay()).json('timesheet today --task 1')).toMatchObject({
    rows: [
      {
        date: '2026-06-10',
        task: 2,
        title: 'Login',
        start: '2026-06-10T09:00:00.000Z',
        end: '2026-06-10T14:10:00.000Z',
        seconds: 8100,
        description: '',
        link: 'https://example.com/7',
      },
      { task: 3, seconds: 900, description: '=Ranking; tuned', link: null },
    ],
    seconds: 9000,
  });
});

test('it says how much went to other work, and never to what', async () => {
  const box = await busyDay();
  const forms = await Promise.all(['', '--json', '--csv'].map((form) => box.ok(`timesheet today --task 1 ${form}`)));
  expect(forms[0]).toContain('(1h 20m on other work, 1h 40m of breaks)');
  expect(forms.join()).not.toMatch(/globex|Export/);
});

test('a note is for one day, can be undone, and is removed by empty text', async () => {
  const box = await busyDay();
  const descriptions = async () =>
    (await box.json('timesheet today --task 1')).rows.map(({ description }) => description);
  await box.ok('time note 2 Elsewhere --date yesterday', 'time note 2 Mine', ['time', 'note', '3', '']);
  expect(await descriptions()).toEqual(['Mine', '']);
  await box.ok('undo', 'undo');
  expect(await descriptions()).toEqual(['', '=Ranking; tuned']);
});

test('every CSV takes a delimiter and a decimal comma, and its text stays text', async () => {
  const box = await busyDay();
  await box.ok('task edit 3 --title "a,=1+1"');
  const lastOf = async (line) => (await box.ok(line)).trim().split('\r\n').at(-1);
  expect(await lastOf('timesheet today --task 1 --csv --delimiter ; --decimal-comma')).toBe(
    `2026-06-10;3;"a,'=1+1";"a,'=1+1";13:00;13:20;0,25;"'=Ranking; tuned"`,
  );
  expect(await lastOf('report today --task 4 --csv --decimal-comma')).toBe(
    '2026-06-10,5,globex / Export,Export,task,"1,00","1,00"',
  );
  expect(await lastOf('report today --task 4 --csv --delimiter tab')).toMatch(/^2026-06-10\t5\t/);
});
