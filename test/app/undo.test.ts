import fs from 'node:fs';
import { expect, test } from 'vitest';
import { compactNow } from '../support/compacting.ts';
import { Sandbox } from '../support/sandbox.ts';

const titleOf = async (box, id) => (await box.json(`task show ${id}`)).title;

test('undo goes back sixty steps, across restarts and compactions', async () => {
  const box = new Sandbox();
  await box.ok('task add 0');
  for (let step = 1; step <= 60; step++) await box.ok(`task edit 1 --title ${step}`);
  for (let step = 59; step >= 0; step--) {
    if (step % 20 === 0) compactNow(box);
    await box.ok('undo');
    expect(await titleOf(box, 1)).toBe(`${step}`);
  }
  expect(await box.json('undo')).toEqual({ undone: 'adding 1 "0"' });
  expect(await box.todo('undo')).toMatchObject({ code: 1, err: expect.stringMatching(/^There is nothing of yours/) });
});

test('undo belongs to whoever made the change', async () => {
  const box = new Sandbox();
  await box.ok('task add Mine', 'task add Theirs --session a');
  expect((await box.todo('undo --session b')).code).toBe(1);
  expect(await box.ok('undo')).toBe('Undid adding 1 "Mine".');
  expect((await box.todo('undo')).code).toBe(1);
  expect(await box.ok('undo --session a')).toBe('Undid adding 2 "Theirs".');
});

test('an undo is a new revision, and frees no id', async () => {
  const box = new Sandbox();
  await box.ok('task add Old', 'task edit 1 --title New', 'undo', 'task add Extra', 'undo');
  expect(box.head()).toMatchObject({ rev: 5, tasks: [{ title: 'Old', rev: 3 }], deleted: [{ id: 2, rev: 5 }] });
  expect((await box.json('task add Next')).id).toBe(3);
});

test('a beat is no step and writes no step', async () => {
  const box = new Sandbox();
  await box.ok('task add One --bind', 'item add Step');
  await box.at('09:10').ok('beat');
  expect(fs.readdirSync(box.path('undo'))).toHaveLength(2);
  expect(await box.ok('undo')).toBe('Undid adding items to 1 "One".');
  expect((await box.at('12:00').json('task current')).totalSeconds).toBe(1800);
});

test('a conflict writes nothing, and --skip passes over it', async () => {
  const box = new Sandbox();
  await box.ok('task add One', 'task add Two', 'task edit 1 --title Mine', 'task edit 1 --title Theirs --session a');
  const before = box.files();
  expect(await box.todo('undo')).toEqual({
    code: 1,
    out: '',
    err: 'Cannot undo editing 1 "Mine": 1 "Theirs" has changed since.\nChange it by hand, or pass over this step: todo undo --skip\n',
  });
  expect(box.files()).toEqual(before);
  expect(await box.ok('undo --skip')).toBe('Passed over editing 1 "Mine".');
  expect(await box.ok('undo')).toBe('Undid adding 2 "Two".');
  expect(await titleOf(box, 1)).toBe('Theirs');
});

test('a step that a power cut has emptied ends the history, and the store works on', async () => {
  const box = new Sandbox();
  await box.ok('task add One');
  fs.writeFileSync(box.path('undo', fs.readdirSync(box.path('undo'))[0]), '');
  expect(JSON.parse((await box.todo('undo --json')).out).error.code).toBe('nothing-to-undo');
  expect(await box.ok('task add Two', 'undo')).toBe('Undid adding 2 "Two".');
});

test('undoing a time edit after another session has moved the other end past it is a conflict', async () => {
  const box = new Sandbox().at('15:00');
  await box.ok('task add One', 'time add 1 --from 09:00 --to 10:00', 'time edit p1 --to 12:00');
  await box.ok('time edit p1 --from 11:00 --session other');
  const { out, err } = await box.todo('undo --json');
  expect([JSON.parse(out).error.code, err]).toEqual(['undo-conflict', expect.stringContaining('todo undo --skip')]);
});

test('redo takes back undos in turn, until a new change is made', async () => {
  const box = new Sandbox();
  await box.ok('task add A', 'task edit 1 --title B', 'task edit 1 --title C', 'undo', 'undo', 'undo');
  expect(await box.json('redo')).toEqual({ redone: 'adding 1 "A"' });
  compactNow(box);
  expect(await box.ok('redo')).toBe('Redid editing 1 "B".');
  await box.ok('undo');
  expect(await titleOf(box, 1)).toBe('A');
  await box.ok('redo', 'task add Other');
  expect(JSON.parse((await box.todo('redo --json')).out).error.code).toBe('nothing-to-redo');
  expect(await titleOf(box, 1)).toBe('B');
});

test('a switch that is undone and redone counts the beats between as if it had always stood', async () => {
  const play = async (...steps) => {
    const box = new Sandbox();
    await box.ok('task add A --bind', 'task add B', '09:10', 'task bind 2', '09:20', 'beat', ...steps, '09:50', 'beat');
    return box.minutes('total');
  };
  expect(await play('09:25', 'undo', '09:35', 'beat', '09:40', 'redo')).toEqual(await play('09:35', 'beat'));
});

test("a redo does not overwrite another session's change", async () => {
  const box = new Sandbox();
  await box.ok('task add A', 'task edit 1 --title Mine', 'undo', 'task edit 1 --title Theirs --session a');
  expect((await box.todo('redo')).err).toMatch(/^Cannot redo editing 1 "Mine": 1 "Theirs" has changed since/);
});
