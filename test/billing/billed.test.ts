import { expect, onTestFinished, test } from 'vitest';
import { linesIn, refusalIn, twoClients, worked } from '../support/billing.ts';

async function invoiced() {
  const box = await twoClients();
  await box.ok('invoice issue --task 1', 'terms set 1 --rate 500 --round 1h');
  return box;
}

const SHEET = 'task,start,end\nacme / Login,2026-06-20 09:00,09:30\n';

test.each([
  [worked(2, '06-20 09:00', '10:30'), ['Login 1.5 x 100.00 = 150.00']],
  ['time edit p1 --to 10:45', ['Login -0.25 x 100.00 = -25.00']],
  ['time edit p2 --task 3', ['Search 1 x 100.00 = 100.00']],
  ['time rm p3', ['Search -0.33 x 100.00 = -33.00']],
  ['task rm 2', ['Login -2 x 100.00 = -200.00']],
  ['task mv 2 --parent 4', ['Login -2 x 100.00 = -200.00']],
  ['task mv 5 --parent 1', ['Export 1 x 100.00 = 100.00']],
  ['import csv -', ['Login 0.5 x 100.00 = 50.00']],
])('%s is refused; forced, it is a line at the old rate that can be issued alone', async (line, lines) => {
  const box = await invoiced();
  const refusal = { exit: 1, code: 'billed', message: expect.stringContaining('invoice 2026-001') };
  expect(await refusalIn(box, line, {}, SHEET)).toMatchObject(refusal);
  for (const env of [{ CLAUDECODE: '1' }, { TODO_SESSION: 'a' }])
    expect(await refusalIn(box, `${line} --force`, env, SHEET)).toMatchObject(refusal);
  expect((await box.todo(`${line} --force`, {}, SHEET)).code).toBe(0);
  expect(linesIn(await box.json('invoice issue month --task 1'))).toEqual(lines.map((each) => `${each} for 2026-001`));
  expect((await refusalIn(box, 'invoice issue all --task 1')).code).toBe('nothing-to-bill');
});

test('an hour added for one client does not silently change what another was charged', async () => {
  const box = await invoiced();
  expect((await refusalIn(box, worked(5, '06-10 10:00', '11:00'))).code).toBe('billed');
  await box.ok(`${worked(5, '06-10 10:00', '11:00')} --force`);
  expect(linesIn(await box.json('invoice preview --task 1'))).toEqual(['Login -0.5 x 100.00 = -50.00 for 2026-001']);
});

test('an undo is refused like any write, unless it brings the hours back to what was billed', async () => {
  const box = await invoiced();
  await box.ok('time rm p1 --force', 'undo', 'undo');
  expect((await refusalIn(box, 'undo')).code).toBe('billed');
  await box.ok('undo --force');
  expect(linesIn(await box.json('invoice preview --task 1'))).toEqual(['Search -0.33 x 100.00 = -33.00 for 2026-001']);
});

test.each([
  ['task add Part --parent 2'],
  ['task add Part --parent 2', 'task add Deeper --parent 7', 'task mv 9 --parent 1'],
  ['task add Folder --parent 1', 'terms set 6 --rate 0', 'task mv 2 --parent 6'],
  ['task add Clients', 'task mv 1 --parent 6'],
  ['time split p1 --at 10:00', 'task close 2', 'task edit 3 --title New'],
  [worked(5, '06-10 15:00', '16:00'), worked(2, '07-01 07:00', '08:00'), 'time rm p2'],
])('what leaves the billed hours alone goes through, and bills nothing again: %s', async (...lines) => {
  const box = await invoiced();
  await box.ok(...lines);
  expect(linesIn(await box.json('invoice preview --task 1'))).toEqual([]);
});

test('a beat is never refused, even with the clock set back into billed days', async () => {
  const box = await invoiced();
  box.env.TODO_NOW = '2026-06-20T09:00:00Z';
  await box.ok('task bind 2');
  box.env.TODO_NOW = '2026-06-20T09:15:00Z';
  await box.ok('beat', 'task pause');
  box.env.TODO_NOW = '2026-07-01T10:00:00Z';
  expect(linesIn(await box.json('invoice preview --task 1'))).toEqual(['Login 0.25 x 100.00 = 25.00 for 2026-001']);
});

test('a difference is rounded as its day was', async () => {
  const box = await twoClients();
  await box.ok('terms set 1 --round 15m --up', 'invoice issue --task 1', 'terms set 1 --round none');
  await box.ok(`${worked(3, '06-10 14:00', '14:05')} --force`);
  expect(linesIn(await box.json('invoice preview --task 1'))).toEqual([]);
  await box.ok(`${worked(3, '06-10 15:00', '15:06')} --force`);
  expect(linesIn(await box.json('invoice preview --task 1'))).toEqual(['Search 0.25 x 100.00 = 25.00 for 2026-001']);
});

test('a void frees its time and its adjustments, and must wait for those that adjust it', async () => {
  const box = await invoiced();
  await box.ok('time rm p3 --force', 'invoice issue --task 1');
  expect(await refusalIn(box, 'invoice void 2026-001')).toMatchObject({
    code: 'adjusted',
    message: expect.stringContaining('2026-002'),
  });
  await box.ok('invoice void 2026-002');
  expect(linesIn(await box.json('invoice preview --task 1'))).toEqual(['Search -0.33 x 100.00 = -33.00 for 2026-001']);
  await box.ok('invoice void 2026-001', 'time edit p1 --to 10:00');
  expect(linesIn(await box.json('invoice preview --task 1'))).toEqual(['Login 1 x 500.00 = 500.00']);
});

test('a client that has been removed can still be credited', async () => {
  const box = await twoClients();
  await box.ok('invoice issue --task 4', 'task rm 5 --force', 'task rm 4');
  expect(await box.json('invoice issue --task 4')).toMatchObject({ title: 'globex', currency: 'USD', total: '-80.00' });
});

test('after a move to another zone, no minute is billed twice or dropped', async () => {
  const box = await twoClients();
  await box.ok('time add 2 --from "2026-06-30 22:00" --to "2026-07-01 03:00"', 'invoice issue --task 2');
  const zone = process.env.TZ;
  onTestFinished(() => void Object.assign(process.env, { TZ: zone }));
  process.env.TZ = 'Asia/Tokyo';
  box.env.TODO_NOW = '2026-08-01T09:00:00Z';
  const invoice = await box.json('invoice issue --task 2');
  expect([invoice.zone, ...linesIn(invoice)]).toEqual(['Asia/Tokyo', 'Login 3 x 100.00 = 300.00']);
  expect(linesIn(await box.json('invoice preview all --task 2'))).toEqual([]);
});

test('an adjustment has the tax of the invoice that it adjusts, and waits where that differs', async () => {
  const box = await invoiced();
  await box.ok('terms set 1 --tax 7', 'time edit p1 --to 10:00 --force', worked(2, '05-05 09:00', '10:00'));
  const preview = await box.json('invoice preview all --task 1');
  expect([preview.taxRate, ...linesIn(preview)]).toEqual(['7', 'Login 1 x 500.00 = 500.00']);
  expect(preview.checks.map(({ kind }) => kind)).toContain('postponed');
  expect(await box.json('invoice issue month --task 1')).toMatchObject({ taxRate: '19', total: '-119.00' });
});

test('an adjustment that goes alone claims no days', async () => {
  const box = await invoiced();
  await box.ok('time edit p1 --to 10:00 --force');
  const invoice = await box.json('invoice issue --from 2026-05-01 --to 2026-05-31 --task 1');
  expect(invoice).toMatchObject({ from: '2026-06-10', to: '2026-06-10' });
  await box.ok(worked(2, '05-05 09:00', '10:00'));
});

test('a task that is younger than the invoice has its own terms', async () => {
  const box = await invoiced();
  box.env.TODO_NOW = '2026-07-02T09:00:00Z';
  await box.ok('task add Goodwill --parent 1', 'terms set 6 --rate 0', worked(6, '06-20 09:00', '10:00'));
  expect(linesIn(await box.json('invoice preview --task 1'))).toEqual([]);
  expect((await refusalIn(box, 'terms set 6 --rate 40')).code).toBe('billed');
  await box.ok('terms set 6 --rate 40 --force');
  expect(linesIn(await box.json('invoice preview --task 1'))).toEqual(['Goodwill 1 x 40.00 = 40.00 for 2026-001']);
});

test("a part of a client takes both halves of a correction to its tasks' time", async () => {
  const box = await invoiced();
  await box.ok('time edit p1 --from "2026-06-11 09:00" --to 11:00 --force', 'time rm p3 --force');
  expect(linesIn(await box.json('invoice preview --task 2'))).toEqual([]);
  expect(linesIn(await box.json('invoice preview --task 3'))).toEqual(['Search -0.33 x 100.00 = -33.00 for 2026-001']);
});

test("the preview tells of another address, and another client's gap cannot take this one's time", async () => {
  const box = await twoClients();
  for (const [time, line] of [
    ['12:00', 'task bind 5'],
    ['14:00', 'beat'],
    ['14:01', 'task pause'],
  ]) {
    box.env.TODO_NOW = `2026-06-10T${time}:00Z`;
    await box.ok(line);
  }
  box.env.TODO_NOW = '2026-07-01T09:00:00Z';
  await box.ok('terms set 2 --address Elsewhere');
  const { checks } = await box.json('invoice preview --task 1');
  const before = await box.minutes();
  await box.ok('gap credit g1');
  expect((await box.minutes()).Login).toBe(before.Login);
  expect(checks).toContainEqual(expect.objectContaining({ kind: 'other-address', seconds: 7200, blocks: true }));
});
