import { expect, test } from 'vitest';
import { dashboardAfter } from '../support/headless-dashboard.ts';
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

const open = async () => (await dashboardAfter(new Sandbox(), ITEMS)).press('3');

test('the open items of all open tasks are listed, blocked ones first with their reasons', async () => {
  expect((await open()).body).toEqual([
    'Blocked',
    '❯ ◆ Pay',
    'No key',
    'Checkout',
    'Login 0/2',
    '○ Reproduce',
    '○ Fix',
  ]);
});

test('Enter ticks an item, and the cursor goes on to the next', async () => {
  expect((await open()).press('j enter').body.slice(4)).toEqual(['Login 1/2', '❯ ○ Fix']);
});

test("a adds an item, to the cursor's task unless another is picked", async () => {
  const tui = (await open()).press('j a enter').type('Ship').press('enter');
  expect(tui.body.slice(4)).toEqual(['Login 0/3', '○ Reproduce', '○ Fix', '❯ ○ Ship']);
});

test('e edits an item and d removes it', async () => {
  const tui = (await open()).press('end e').type(' it').press('enter');
  expect(tui.selected).toBe('○ Fix it');
  expect(tui.press('d').body.slice(4)).toEqual(['Login 0/1', '❯ ○ Reproduce']);
});

test('b unblocks an item, and blocks one only with a reason', async () => {
  const tui = (await open()).press('b');
  expect(tui.selected).toBe('○ Pay');
  expect(tui.press('b enter').text).toContain('The reason is empty.');
  expect(tui.type('Ask Kim').press('enter').body.slice(0, 3)).toEqual(['Blocked', '❯ ◆ Pay', 'Ask Kim']);
});

test('in the detail a ticked item stays, and can be unticked', async () => {
  const tui = (await open()).press('1 i j');
  expect([tui.press('enter').selected, tui.press('enter').selected]).toEqual(['✓ Reproduce', '○ Reproduce']);
});
