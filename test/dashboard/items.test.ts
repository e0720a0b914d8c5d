import { expect, test } from 'vitest';
import { dashboardAfter, type HeadlessDashboard } from '../support/headless-dashboard.ts';
import { Sandbox } from '../support/sandbox.ts';

const ITEMS = [
  'task add Login',
  'task add Checkout',
  'task add Old',
  'item add Reproduce Fix --task 1',
  'item add Pay --task 2',
  'item add Forgotten --task 3',
  'item block i3 --reason "No key"',
  'task close 3 --force',
];

const open = () => dashboardAfter(new Sandbox(), ITEMS);
/** The cursor is on the first item of Login. */
const inDetail = async () => (await open()).press('i j');
const items = ({ body }: HeadlessDashboard) => body.slice(body.findIndex((row) => row.startsWith('Items')));

test(': lists the open items of all open tasks, and leads to the one that is picked', async () => {
  const tui = (await open()).press(':').type('open item').press('enter');
  expect(tui.dialog.slice(2)).toEqual(['❯○ Reproduce Login', '○ Fix Login', '■ Pay Checkout']);
  expect(items(tui.type('pay').press('enter'))).toEqual(['Items 0/1', '❯■ Pay', 'No key']);
});

test('Today has the blocked items of open tasks with their reasons, and b frees one', async () => {
  const tui = (await open()).press('2');
  expect([tui.body.slice(0, 2), tui.facts]).toEqual([['─ needs you', '❯■ Pay blocked'], 'No key / Checkout']);
  expect(tui.press('b').body[0]).toBe('─ next');
});

test('under the tree, a task has its next item or why it is blocked', async () => {
  const tui = await open();
  expect([tui.facts, tui.press('j').facts]).toEqual(['0/2 Reproduce', '0/1 blocked: No key']);
});

test('Enter ticks an item, which stays and can be unticked', async () => {
  const tui = await inDetail();
  expect(items(tui.press('enter'))).toEqual(['Items 1/2', '❯✓ Reproduce', '○ Fix']);
  expect(tui.press('enter').selected).toBe('○ Reproduce');
});

test('a adds an item, and selects it', async () => {
  const tui = (await inDetail()).press('a').type('Ship').press('enter');
  expect(items(tui)).toEqual(['Items 0/3', '○ Reproduce', '○ Fix', '❯○ Ship']);
});

test('e edits an item and d removes it', async () => {
  const tui = (await inDetail()).press('end e').type(' it').press('enter');
  expect(tui.selected).toBe('○ Fix it');
  expect(items(tui.press('d'))).toEqual(['Items 0/1', '❯○ Reproduce']);
});

test('b unblocks an item, and blocks one only with a reason', async () => {
  const tui = (await open()).press('j i j b');
  expect(tui.selected).toBe('○ Pay');
  expect(tui.press('b enter').text).toContain('The reason is empty.');
  expect(items(tui.type('Ask Kim').press('enter'))).toEqual(['Items 0/1', '❯■ Pay', 'Ask Kim']);
});
