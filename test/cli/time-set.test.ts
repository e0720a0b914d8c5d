import { expect, test } from 'vitest';
import { twoClients } from '../support/billing.ts';
import { Sandbox } from '../support/sandbox.ts';

test("time set changes one task's day, and undo takes that back", async () => {
  const box = await twoClients();
  await box.ok('time set 2 1h15m --date 2026-06-10', 'time set 3 2h --date 2026-06-10');
  expect(await box.minutes()).toEqual({ Login: 75, Search: 120, Export: 60 });
  await box.ok('undo', 'undo');
  expect(await box.minutes()).toEqual({ Login: 120, Search: 20, Export: 60 });
});

test('time set on a billed day needs --force', async () => {
  const box = await twoClients();
  await box.ok('invoice issue --task 1');
  const line = 'time set 2 1h --date 2026-06-10';
  expect(JSON.parse((await box.todo(`${line} --json`)).out).error.code).toBe('billed');
  await box.ok(`${line} --force`);
  expect((await box.json('invoice preview --task 1')).net).toBe('-100.00');
});

test.each([
  ['time set 1 1h --date 2026-06-10', /folder/],
  ['time set 2 25h --date 2026-06-10', /more than the day has/],
  ['time set 2 1h --date 2026-08-10', /not come yet/],
  ['time set 2 soon', /duration/],
])('%s is refused', async (line, words) => {
  const box = await twoClients();
  const before = await box.minutes();
  expect(await box.todo(line)).toMatchObject({ out: '', err: expect.stringMatching(words) });
  expect(await box.minutes()).toEqual(before);
});

test('a task that only ran beside another has the same figure everywhere', async () => {
  const box = new Sandbox();
  await box.ok('08:00', 'task add A --bind --session x', '08:01', 'task add B --bind --session y');
  for (let minute = 5; minute < 60; minute += 5) await box.ok(`08:${`${minute}`.padStart(2, '0')}`, 'beat --session x');
  await box.ok('09:00', 'task pause --all');
  for (const line of ['report', 'task ls', 'statusline --session y', 'task close 2'])
    expect((await box.ok(line)).split('\n').find((each) => /\bB\b/.test(each))).toMatch(/\b2m/);
  expect(await box.ok('report --csv')).toMatch(/focus_hours.*,B,.*0\.0333/s);
  expect(await box.json('task show 2')).toMatchObject({ focusSeconds: 120, totalSeconds: 1200 });
});
