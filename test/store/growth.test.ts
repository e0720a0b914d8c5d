import fs from 'node:fs';
import { expect, test } from 'vitest';
import { compactNow } from '../support/compacting.ts';
import { intercept } from '../support/disk-faults.ts';
import { bytesIn, hoursIn, importHours, numbered } from '../support/history.ts';
import { Sandbox } from '../support/sandbox.ts';

// What a command costs is counted here in the bytes that it reads and writes. The benchmark has the times.

async function bytesRead(box, ...lines) {
  const files = [];
  const stop = intercept(['readFileSync'], (_, [file]) => files.push(String(file)));
  await box.ok(...lines);
  stop();
  const own = files.filter((file) => file.startsWith(box.store) && fs.existsSync(file));
  return own.reduce((sum, file) => sum + fs.statSync(file).size, 0);
}

test('a bound task with 10,000 periods costs a beat and an undo step what a small one does', async () => {
  const box = new Sandbox();
  await importHours(box, Array(10_000).fill('Long'));
  await box.ok('task bind 1');
  const before = bytesIn(box);
  await box.ok('item add Step');
  expect(bytesIn(box) - before).toBeLessThan(1500);
  expect(await bytesRead(box, '09:05', 'beat')).toBeLessThan(12_000);
  expect(await box.json('task current')).toMatchObject({ totalSeconds: 10_000 * 3600 + 300 });
  await box.ok('task edit --estimate 2h');
  // The list reads the index's root as well, which has a line for each month.
  expect(await bytesRead(box, 'task ls')).toBeLessThan(14_000);
  expect(await box.ok('task ls')).toContain('10000h 05m of 2h');
});

test('switching to and from a task with 1,000 periods barely grows the store', async () => {
  const box = new Sandbox();
  await importHours(box, [...numbered(1000), ...Array(1000).fill('Long')]);
  await box.ok('task reopen 1');
  const before = bytesIn(box);
  for (let round = 10; round < 30; round++)
    await box.ok(`09:${round}`, 'task bind 1001', `09:${round}:30`, 'task bind 1');
  expect(bytesIn(box) - before).toBeLessThan(40 * 4000);
});

test('the list of open tasks and the report of a week leave old closed tasks unread', async () => {
  const box = new Sandbox();
  await importHours(box, numbered(8000, 'Client / Old / Task'), 30);
  await box.ok('task close 2 --force', 'task add Open --parent 1 --bind', '09:10');
  compactNow(box);
  for (const line of ['task ls', 'report week', 'task add More', 'undo'])
    expect(await bytesRead(box, line), line).toBeLessThan(150_000);
  expect(await box.ok('task ls')).toContain('8000h 10m');
});

test('a period that has been filed away can be changed, and the change undone', async () => {
  const box = new Sandbox();
  await importHours(box, Array(6000).fill('Long'));
  await box.ok('time rm p3');
  compactNow(box);
  expect(await hoursIn(box)).toBe(5999);
  await box.ok('undo');
  compactNow(box);
  expect([await hoursIn(box), (await box.json('task show 1')).totalSeconds / 3600]).toEqual([6000, 6000]);
});
