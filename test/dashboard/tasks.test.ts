import fs from 'node:fs';
import { expect, test } from 'vitest';
import { preferencesText, savePreferences } from '../../src/dashboard/state/preferences.ts';
import { dashboardAfter, HeadlessDashboard } from '../support/headless-dashboard.ts';
import { Sandbox } from '../support/sandbox.ts';

const TREE = [
  '04:00',
  'task add acme',
  'task add Login --parent 1 --type bug',
  'task add Limits --parent 1',
  'task add Invoices',
  '09:00',
  'time add 2 --from 7:00 --to 7:30',
  'time add 3 --from 8:00 --to 8:10',
  'time add 4 --from 5:00 --to 6:00',
];

const open = () => dashboardAfter(new Sandbox(), TREE);
const titles = (tui: HeadlessDashboard) => tui.body.map((row) => /\p{L}+/u.exec(row)?.[0]);

test('folders start unfolded, with the total and the dates of what is in them', async () => {
  expect((await open()).body).toEqual(['❯▾ acme Jun 10 40m', '○ Login 30m', '○ Limits 10m', '○ Invoices 1h 00m']);
});

test.each([
  ['j', 'Login'],
  ['down down up', 'Login'],
  ['k', 'acme'],
  ['end j', 'Invoices'],
  ['end home', 'acme'],
  ['pagedown', 'Invoices'],
  ['end pageup', 'acme'],
  ['j j h', 'acme'],
  ['l', 'Login'],
  ['left j', 'Invoices'],
  ['h right j', 'Login'],
  ['enter j', 'Invoices'],
  ['enter enter j', 'Login'],
])('"%s" selects %s', async (keys, title) => {
  expect((await open()).press(keys).selected).toContain(title);
});

test('the selection stays on its task when rows appear above it', async () => {
  const tui = await (await open()).press('end').todo('task add Quotas --parent 1');
  expect(tui.selected).toBe('○ Invoices 1h 00m');
});

test("a adds a task to the selection's folder, and says so", async () => {
  const tui = (await open()).press('j a').type('Quotas').press('tab').type('docs').press('enter');
  expect(tui.text).toContain('Added "Quotas" to acme. Enter starts it.');
  expect(tui.selected).toBe('○ Quotas');
  expect(await tui.box.json('task show 5')).toMatchObject({ parent: 1, type: 'docs' });
});

test('the form makes the folders that it names', async () => {
  const tui = (await open()).press('a').type('Cart').press('shift-tab ctrl-u').type('ACME / web').press('enter');
  expect(titles(tui)).toEqual(['acme', 'Login', 'Limits', 'web', 'Cart', 'Invoices']);
});

test('A on a task with time makes it a folder, and says where the time went', async () => {
  const tui = (await open()).press('end A').type('June').press('enter');
  expect(tui.text).toContain("The folder's own time is now in a task of the same title.");
  expect(tui.body.slice(3)).toEqual(['▾ Invoices Jun 10 1h 00m', '❯ ○ June', '○ Invoices 1h 00m']);
});

test('an empty title is a line in the form, and nothing is written', async () => {
  const tui = await open();
  const before = tui.box.files();
  expect(tui.press('a shift-tab').type(' / new').press('enter').dialog).toContain(
    'The title is empty. Give it at least one word.',
  );
  expect(tui.box.files()).toEqual(before);
});

test('e writes only the fields that were changed', async () => {
  const tui = await (await open()).press('j e').todo('task edit 2 --type chore');
  tui.type(' page').press('enter');
  expect(await tui.box.json('task show 2')).toMatchObject({ title: 'Login page', type: 'chore' });
});

test.each([
  ['backspace', 'one tw'],
  ['left left delete', 'one to'],
  ['home X end Y', 'Xone twoY'],
  ['ctrl-w', 'one'],
  ['ctrl-a right ctrl-k', 'o'],
  ['left ctrl-u', 'o'],
  ['👩 backspace backspace', 'one tw'],
])('in a field, "%s" turns "one two" into "%s"', async (keys, title) => {
  const tui = (await dashboardAfter(new Sandbox(), ['task add "one two"'])).press(`e ${keys} enter`);
  expect((await tui.box.json('task show 1')).title).toBe(title);
});

test('m moves a task to a folder, a new folder or the top level', async () => {
  const tui = (await open()).press('end m').type('acm').press('enter');
  expect(tui.text).toContain('Moved "Invoices" to acme.');
  expect(tui.press('m').type('office').press('enter').text).toContain('Moved "Invoices" to office.');
  expect(tui.press('m enter').text).toContain('Moved "Invoices" to the top level.');
});

test('d removes a task only after asking, and never a folder with tasks in it', async () => {
  const tui = (await open()).press('d');
  expect(tui.text).toContain('"acme" still holds tasks; move or remove them first.');
  expect(tui.press('j d').dialog.slice(0, 2)).toEqual(['Remove "Login"?', 'Its 30m go with it.']);
  expect(tui.press('y').body).toEqual(['▾ acme Jun 10 10m', '❯ ○ Limits 10m', '○ Invoices 1h 00m']);
  expect(titles(tui.press('u'))).toContain('Login');
});

test.each([
  ['lim', ['acme', 'Limits']],
  ['acme', ['acme', 'Login', 'Limits']],
  ['type:bug', ['acme', 'Login']],
  ['acme inv', ['No', 'f']],
])('the filter "%s" narrows the tree as it is typed, inside folded folders too', async (text, expected) => {
  expect(titles((await open()).press('h f').type(text))).toEqual(expected);
});

test('a filter stays after Enter, is named on the screen, and goes with Esc', async () => {
  const tui = (await open()).press('f').type('inv').press('enter');
  expect([tui.lines[2], ...titles(tui)]).toEqual([expect.stringContaining('"inv"'), 'Invoices']);
  expect(titles(tui.press('escape'))).toHaveLength(4);
});

test('s sorts by last use, by total and as added', async () => {
  const tui = await open();
  expect([1, 2, 3].map(() => titles(tui.press('s')).join())).toEqual([
    'acme,Limits,Login,Invoices',
    'Invoices,acme,Login,Limits',
    'acme,Login,Limits,Invoices',
  ]);
});

test('a closed task is hidden until c, and counts for its folder all the same', async () => {
  const tui = await (await open()).todo('task close 2');
  expect(tui.body.slice(0, 2)).toEqual(['❯▾ acme Jun 10 40m', '○ Limits 10m']);
  expect(tui.press('c').body[1]).toBe('✓ Login 30m');
});

test('i shows the detail in the full pane, and from 100 columns it stands beside the tree', async () => {
  const tui = (await open()).press('j');
  expect(tui.resize(99, 30).text).not.toContain('#2 · bug · acme · Jun 10');
  expect(tui.resize(100, 30).text).toContain('#2 · bug · acme · Jun 10');
  expect(tui.resize(40, 30).press('i').body.slice(0, 2)).toEqual(['Login', '#2 · bug · acme · Jun 10']);
  expect(tui.press('i').selected).toBe('○ Login 30m');
});

test("the detail of a task that is removed gives way to the tree, not to another task's", async () => {
  const tui = await (await open()).press('end i').todo('task rm 4');
  expect(titles(tui)).toEqual(['acme', 'Login', 'Limits']);
});

test('folds, selection, order and closed tasks are remembered between runs', async () => {
  const first = (await open()).press('h end s s c');
  savePreferences(first.dash.context.store, preferencesText(first.dash.ui));
  const second = new HeadlessDashboard(first.box);
  expect(second.body).toEqual(['❯○ Invoices 1h 00m', '▸ acme Jun 10 40m']);
  expect(second.lines[2]).toContain('with closed · total');
});

test('damaged preferences are passed over', async () => {
  const { box } = await open();
  fs.writeFileSync(box.path('dashboard.json'), '{"folded": 1');
  expect(titles(new HeadlessDashboard(box))).toEqual(['acme', 'Login', 'Limits', 'Invoices']);
});

test.each(['i enter', 'f a c enter h'])('"%s" makes no fold that cannot be seen', async (keys) => {
  expect(titles((await open()).press(`${keys} escape`))).toEqual(['acme', 'Login', 'Limits', 'Invoices']);
});

test("the detail's footer says what Enter does to the row under the cursor", async () => {
  const tui = await (await open()).todo('item add Test --task 2');
  const hints = ['j i', 'j', 'j'].map((keys) => tui.press(keys).lines.at(-1)?.split(' ', 2).join(' '));
  expect(hints).toEqual(['⏎ start', '⏎ tick', '⏎ edit']);
});

test.each([
  ['alt-backspace', 'Fix the café-'],
  ['alt-b alt-b X', 'Fix the Xcafé-login'],
  ['ctrl-left alt-left alt-d', 'Fix the -login'],
  ['home alt-f alt-f X', 'Fix theX café-login'],
  ['home ctrl-delete alt-backspace end alt-d alt-f', 'the café-login'],
  ['alt-x alt-enter alt-q', 'Fix the café-login'],
])('in a form, "%s" leaves %j', (keys, title) => {
  const tui = new HeadlessDashboard(new Sandbox()).press('a').type('Fix the café-login');
  expect(tui.press(keys).dialog[1]).toBe(`Title ${title}`);
});
