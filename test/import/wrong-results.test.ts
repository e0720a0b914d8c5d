import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

async function imported(text, options = '') {
  const box = new Sandbox().at('2026-07-01T09:00Z');
  const ran = await box.todo(`import csv - ${options}`, {}, text);
  const times = (await box.json('time ls --all')).map(
    ({ start, end }) => `${start.slice(11, 16)}-${end.slice(11, 16)}`,
  );
  return { ...ran, times, hours: (await box.json('report all')).focusSeconds / 3600 };
}

test("a team's sheet is refused until you say who you are", async () => {
  const team = 'date,person,hours\n2026-06-15,user1,4\n2026-06-15,user2,2\n2026-06-16,User1,3\n';
  expect(await imported(team)).toMatchObject({ hours: 0, err: expect.stringMatching(/"user2".*--person/s) });
  expect(await imported(team, '--person user3')).toMatchObject({ hours: 0, code: 1 });
  expect(await imported(team, '--person user1')).toMatchObject({ hours: 7, code: 0 });
});

test.each([
  [
    'a shorter duration means a break',
    'Date,Start,End,Hours\n2026-06-15,08:00,17:00,8.5\n2026-06-16,08:15,16:45,8',
    16.5,
  ],
  [
    'a week with the sum of the rows above is a subtotal',
    'Date,Task,Hours\n2026-06-15,A,2\n2026-06-16,A,3\n,Week 25,5\n2026-06-22,A,1',
    6,
  ],
  ['a week with other hours is work', 'Date,Task,Hours\n2026-06-15,A,2\n,Week planning,1', 3],
])('%s', async (_, text, hours) => {
  expect(await imported(text)).toMatchObject({ code: 0, hours });
});

test.each([
  ['9:00,12:00 1:00,5:00', ['09:00-12:00', '13:00-17:00']],
  ['9:00,12:00 1:00,3:00 3:30,5:00', ['09:00-12:00', '13:00-15:00', '15:30-17:00']],
  ['1:00,5:00 9:00,12:00', ['01:00-05:00', '09:00-12:00']],
  ['09:00,12:00 01:00,05:00', ['01:00-05:00', '09:00-12:00']],
])('the rows %s of one day are %j', async (rows, times) => {
  const text = ['date,start,end', ...rows.split(' ').map((row) => `2026-06-15,${row}`)].join('\n');
  expect((await imported(text)).times.sort()).toEqual(times);
});

test('hours of n/a are named by their line', async () => {
  expect((await imported('date,hours\n2026-06-15,2\n2026-06-16,n/a')).out).toContain('Line 3');
});

test("Taskwarrior's wait and scheduled are the planned date", async () => {
  const box = new Sandbox();
  const task = (uuid, fields) => ({ uuid, description: uuid, status: 'pending', ...fields });
  const tasks = [
    task('Passport', { priority: 'H', wait: '20270531T120000Z' }),
    task('Bank'),
    task('Talk', { scheduled: '20260630T120000Z' }),
  ];
  await box.todo('import taskwarrior -', {}, JSON.stringify(tasks));
  expect((await box.json('task ls')).map(({ planned }) => planned)).toEqual(['2027-05-31', null, '2026-06-30']);
  expect((await box.json('task next'))[0].title).toBe('Bank');
});

async function billed(text) {
  const box = new Sandbox().at('2026-07-01T09:00Z');
  await box.todo('import csv -', {}, text);
  await box.ok('config set sender Studio', 'terms set 1 --rate 100 --currency EUR --tax 0 --address Here');
  return box;
}

const marked = (heading, billable, other) =>
  `Date,Client,Task,Hours,${heading}\n2026-06-15,acme,Work,2,${billable}\n2026-06-15,acme,Work,3,${other}\n`;

test.each([
  ['Billable', 'Yes', 'No'],
  ['Invoiced?', 'No', 'Yes'],
  ['Exported', '0', '1'],
  ['Invoiced', '', 'R-2026-17'],
])('time that "%s" keeps from an invoice comes in, and one command bills it', async (...marks) => {
  const box = await billed(marked(...marks));
  const { total, checks } = await box.json('invoice preview --task 1');
  expect([total, (await box.json('report all')).focusSeconds, checks]).toMatchObject([
    '200.00',
    5 * 3600,
    [{ kind: 'not-billable', seconds: 3 * 3600, blocks: false }],
  ]);
  await box.ok(checks[0].remedy.replace('todo ', ''));
  await box.todo('import csv -', {}, marked(...marks));
  expect((await box.json('invoice issue --task 1')).total).toBe('500.00');
});

test('issue says what it left out, and marking its hours as invoiced at the source changes nothing', async () => {
  const box = await billed(marked('Invoiced', 'No', 'Yes'));
  const command = /todo (time billable .*--force)/.exec((await box.todo('invoice issue --task 1')).err)[1];
  expect((await box.todo('import csv -', {}, marked('Invoiced', 'Yes', 'Yes'))).code).toBe(0);
  expect((await box.json('invoice preview --task 1')).lines).toEqual([]);
  await box.ok(command);
  expect((await box.json('invoice preview --task 1')).total).toBe('300.00');
});

test('a mark that is set at the source later arrives, and with nothing else to bill, issue names it', async () => {
  const box = await billed(marked('Billable', 'Yes', 'No'));
  await box.todo('import csv -', {}, marked('Billable', 'No', 'No'));
  expect((await box.todo('invoice issue --task 1')).err).toMatch(/5h.* is left out.*todo time billable/s);
});

test('a mark that is neither yes nor no is named', async () => {
  expect((await imported(marked('Billable', 'Yes', 'Partly'))).err).toMatch(/line 3: "Partly" under "Billable"/);
});
