import { PassThrough } from 'node:stream';
import xterm from '@xterm/headless';
import { Box, Text } from 'ink';
import { expect, onTestFinished, test } from 'vitest';
import { actingOn } from '../../src/dashboard/actions/binding.ts';
import { Frames } from '../../src/dashboard/screen/frames.tsx';
import { cursorOf } from '../../src/dashboard/state/cursor.ts';
import { useUi } from '../../src/dashboard/state/hooks.ts';
import { viewState } from '../../src/dashboard/state/selector.ts';
import type { View } from '../../src/dashboard/state/types.ts';
import { Terminal } from '../../src/dashboard/terminal/terminal.ts';
import * as tasks from '../../src/features/tasks/index.ts';
import { TASK_FIELDS } from '../../src/model/records/task.ts';
import { eventually } from '../support/eventually.ts';
import { dashboardAfter, HeadlessDashboard } from '../support/headless-dashboard.ts';
import { Sandbox } from '../support/sandbox.ts';

const basket = viewState({ eaten: [] as string[] });
const fruitLeft = (ui) => ['apple', 'pear'].filter((fruit) => !basket.get(ui).eaten.includes(fruit));

/** A whole view, in nothing but Ink's own components. */
const fruitView: View = {
  name: 'fruit',
  stops: fruitLeft,
  Main: () => (
    <Box borderStyle="single" borderColor="red" width={20}>
      <Text color="green">on {useUi(cursorOf) ?? 'nothing'}</Text>
    </Box>
  ),
  keys: [
    {
      keys: ['e'],
      help: 'eat the fruit',
      hint: 'eat',
      ...actingOn(cursorOf, 'The basket is empty.', (dash, fruit) =>
        basket.set(dash, { eaten: [...basket.get(dash.ui).eaten, fruit] }),
      ),
    },
  ],
};

const withFruit = (setting = {}) =>
  dashboardAfter(new Sandbox(), ['task add Login'], {
    columns: 80,
    features: [tasks.dashboard, { views: [fruitView] }],
    ...setting,
  });

test('a view that is added to the list has a tab, a digit, a cursor, keys, hints and help', async () => {
  const tui = await withFruit();
  expect(tui.text).toContain('[Tasks] Fruit');
  expect(['2', 'j', 'e'].map((key) => tui.press(key).body[1])).toEqual(['on apple', 'on pear', 'on apple']);
  expect(tui.lines.at(-1)).toMatch(/^e eat /);
  expect(tui.resize(60, 30).press('?').body.slice(0, 2)).toEqual(['Fruit', 'e eat the fruit']);
  expect(tui.press('escape escape').selected).toContain('Login');
});

test("Ink's own Text and a bordered Box reach the terminal, and follow the state", async () => {
  const { dash } = await withFruit();
  const screen = new xterm.Terminal({ cols: 80, rows: 30, allowProposedApi: true });
  const device = Object.assign(new PassThrough(), { columns: 80, rows: 30, setRawMode: () => device });
  device.on('data', (bytes) => screen.write(bytes));
  const terminal = new Terminal(device, device);
  terminal.enter();
  const frames = new Frames({
    dash,
    theme: { styles: 'colour', ascii: false },
    onFrame: (rows) => terminal.paint(rows),
  });
  onTestFinished(async () => void (await frames.close()));
  const box = () => [3, 4, 5].map((row) => screen.buffer.active.getLine(row)?.translateToString(true));
  dash.press({ name: '2' });
  await eventually(() =>
    expect(box()).toEqual(['┌──────────────────┐', '│on apple          │', '└──────────────────┘']),
  );
  dash.press({ name: 'j' });
  await eventually(() => expect(box()[1]).toBe('│on pear           │'));
});

test("ASCII and NO_COLOR also apply to Ink's own components", async () => {
  const { screen } = (await withFruit({ theme: { styles: 'mono', ascii: true } })).press('2');
  expect(screen).toContain('+------------------+\n|on apple          |\n');
});

test('a key that is unavailable leaves the footer, and says why', async () => {
  const tui = (await withFruit()).press('2 e e');
  expect(tui.lines.at(-1)).not.toContain('eat');
  expect(tui.press('e').text).toContain('The basket is empty.');
});

test.each([
  ['x', 'No task is selected; a adds one.'],
  ['B', 'No agent is at work.'],
  ['3 enter s', 'That key needs the cursor on a period.'],
  ['3 enter d', 'That key needs the cursor on a period or a gap.'],
  ['2 b', 'That key needs the cursor on a blocked item.'],
  ['3 i end enter', 'Move to a total to open it.'],
  ['o', 'No agent is at work.'],
])('in an empty store, "%s" says: %s', (keys, reason) => {
  expect(new HeadlessDashboard(new Sandbox()).press(keys).text).toContain(reason);
});

test('two dashboards in one process share nothing that they have computed', async () => {
  const [first, second] = [await withFruit(), new HeadlessDashboard(new Sandbox())];
  const { model } = first.dash;
  expect(second.dash.model.tree.order).toEqual([]);
  expect(first.dash.model).toBe(model);
});

test('a text that is added to the field table is in the edit form and the detail', async () => {
  const edit = { label: 'Owner', value: 'name', help: 'who answers for it' };
  Object.assign(TASK_FIELDS, { owner: { ...TASK_FIELDS.link, edit } });
  onTestFinished(() => void Reflect.deleteProperty(TASK_FIELDS, 'owner'));
  const tui = await dashboardAfter(new Sandbox(), ['task add Login']);
  expect(tui.press('e shift-tab shift-tab').type('Kim').dialog).toContain('Owner Kim');
  expect(tui.press('enter i').body).toContain('Owner: Kim');
  expect(await tui.box.json('task show 1')).toMatchObject({ title: 'Login', owner: 'Kim' });
});
