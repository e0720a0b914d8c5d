import { expect, test } from 'vitest';
import { dashboardAfter } from '../support/headless-dashboard.ts';
import { Sandbox } from '../support/sandbox.ts';

const open = (...lines: string[]) => dashboardAfter(new Sandbox(), ['task add Login', 'task add Limits', ...lines]);
const titles = async (box: Sandbox) => (await box.json('task ls')).map(({ title }) => title);
const THREE_HOURS = '--session agent time add 1 --from 5:00 --to 8:00';

test('a question shows what an agent has added while it was open', async () => {
  const tui = (await open()).press('d');
  expect((await tui.todo(THREE_HOURS)).text).toContain('This has just changed. Look again: Its 3h 00m go with it.');
  expect(await titles(tui.press('y').box)).toEqual(['Limits']);
});

test('an answer does not count for a change that the screen has not shown yet', async () => {
  const tui = (await open()).press('d');
  await tui.box.ok(THREE_HOURS);
  expect(tui.press('y').text).toContain('Its 3h 00m go with it.');
  expect(await titles(tui.box)).toEqual(['Login', 'Limits']);
});

test('a change to something else leaves the question alone', async () => {
  const tui = (await open()).press('d');
  await tui.box.ok('task edit 2 --title Rates');
  expect(await titles(tui.press('y').box)).toEqual(['Rates']);
});

test('a question does not pass to the next row, even one of the same title', async () => {
  const tui = (await open('task edit 2 --title Login')).press('d');
  await tui.box.ok('task rm 1');
  expect(tui.press('y').text).toContain('nothing was done');
  expect(await titles(tui.box)).toEqual(['Login']);
});

test('closing follows its reasons, and asking again never closes', async () => {
  const tui = (await open('item add Test --task 1')).press('x');
  expect((await tui.todo('item add Ship --task 1')).text).toContain('It has 2 open items.');
  expect((await tui.todo('item done 1', 'item done 2')).dialog).toEqual([
    'Close "Login"?',
    'This has just changed. Look again:',
    'y close it esc cancel',
  ]);
  expect(await titles(tui.box)).toEqual(['Login', 'Limits']);
});

test('a digit never passes to another session when the list of them changes', async () => {
  const tui = (await open('task add Search', '--session a task bind 1', '--session b task bind 2')).press('end enter');
  await tui.box.ok('--session a task bind 2');
  const files = tui.box.files();
  expect(tui.press('2').dialog.slice(1, 4)).toEqual(['This has just changed. Look again:', '1 me', '2 a · Limits']);
  expect(tui.box.files()).toEqual(files);
});

test('U redoes what u undid, and says when there is nothing', async () => {
  const tui = await open();
  expect(tui.press('U').text).toContain('There is nothing to redo.');
  expect(await titles(tui.press('u').box)).toEqual(['Login']);
  expect(tui.press('U').text).toContain('Redid adding');
  expect(await titles(tui.box)).toEqual(['Login', 'Limits']);
});

test('undoing an old step asks first', async () => {
  const tui = (await open()).at('11:00').press('u');
  expect(tui.text).toMatch(/Your last change was adding .*Limits.* That was 2h 00m ago\./);
  expect(await titles(tui.at('11:05').box)).toEqual(['Login', 'Limits']);
  expect(await titles(tui.press('y').box)).toEqual(['Login']);
});

test('undoing a large step asks first, and the answer is never for a later step', async () => {
  const tui = await open(...[1, 2, 3, 4].map((n) => `task add Part${n} --parent 1`));
  expect(tui.press('x y u').text).toContain('It changed 5 tasks.');
  await tui.box.ok('task add Later');
  expect(await titles(tui.press('y').box)).toEqual(['Limits', 'Later']);
});
