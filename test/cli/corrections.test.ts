import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

test('a beat with the clock set an hour ahead is said to have stopped the counting, and its gap cannot bill the future', async () => {
  const box = new Sandbox();
  await box.ok('task add A --bind');
  await box.at('11:00').ok('beat');
  expect(await box.at('10:00').ok('beat')).toContain('its last beat is in the future');
  expect(await box.ok('task current')).toContain('its last beat is in the future');
  expect((await box.todo('gap credit g1')).err).toContain('That would credit time that has not passed yet.');
  expect((await box.json('gap credit g1 40m')).totalSeconds).toBe(3600);
});

test('gap ls names the lasting silence that a report warns of', async () => {
  const box = new Sandbox();
  await box.ok('task add A --bind');
  expect(await box.at('12:00').ok('report today')).toContain('1 open gap (2h 40m) not counted: todo gap ls');
  expect(await box.ok('gap ls')).toBe('g1 09:20–12:00 (2h 40m) on 1 "A", still silent');
});

test('one answer for several silent tasks credits the absence once, and its undo names them all', async () => {
  const box = new Sandbox();
  await box.ok('task add A --bind', '--session s task add B --bind');
  expect((await box.at('13:00').todo('task pause --all')).code).toBe(3);
  await box.ok('task pause --all --credit all');
  expect(await box.minutes()).toEqual({ A: 230, B: 10 });
  expect(await box.ok('undo')).toBe('Undid pausing 1 "A" and 1 more.');
});

test('what is left of a night after late work is logged is still a night', async () => {
  const box = new Sandbox().at('17:00');
  await box.ok('task add A --bind');
  await box.at('2026-06-11T09:00:00Z').ok('beat', 'time add --from "yesterday 23:00" --to "today 0:30"');
  expect([
    (await box.json('gap ls')).length,
    (await box.json('gap ls --all')).length,
    (await box.json('report')).openGaps,
  ]).toEqual([0, 2, []]);
});

test('a period that ends at midnight ends at 24:00', async () => {
  const box = new Sandbox();
  expect(await box.ok('task add A', 'time add 1 --from "yesterday 23:00" --to "today 0:00"')).toContain(
    'Jun 9 23:00–24:00',
  );
});
