import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import type { Env } from '../../src/app/context.ts';
import { transact } from '../../src/app/transact.ts';
import { fillDemo } from '../../src/features/demo/demo.ts';
import { addTask } from '../../src/model/tasks/task.ts';
import { eventually } from '../support/eventually.ts';
import { HeadlessDashboard } from '../support/headless-dashboard.ts';
import { movableClock } from '../support/movable-clock.ts';
import { preloading } from '../support/preload.ts';
import { Sandbox } from '../support/sandbox.ts';
import { isRunning, TerminalPane } from '../support/terminal-pane.ts';

function boxWith(titles: readonly string[]): Sandbox {
  const box = new Sandbox();
  transact(box.context(), (draft) => titles.map((title) => addTask(draft, { title })));
  return box;
}

const numbered = (count: number) => Array.from({ length: count }, (_, index) => `Task ${index + 1}`);

async function dashboard(box: Sandbox, columns = 80, rows = 24, env: Env = {}): Promise<TerminalPane> {
  const pane = await TerminalPane.open(box, columns, rows, env);
  await pane.run('todo-tui').shows('? help');
  return pane;
}

test('with 500 tasks the last row stays free, the selection is in sight, and a tick redraws only what changed', async () => {
  const box = boxWith(numbered(500));
  const clock = movableClock(box);
  const pane = await dashboard(box, 80, 24, clock.env);
  await pane.send('\x1b[F').shows(/❯○ Task 500$/m);
  await pane.send('\x1b[5~\r').shows(/❯● Task 485 /);
  await pane.send('j').shows(/❯○ Task 486$/m);
  const start = pane.output.length;
  clock.set('09:07');
  await pane.shows(/^ ● Task 485 .* 7m/m);
  expect(pane.rows.slice(22)).toEqual([expect.stringContaining('? help'), '']);
  expect(pane.output.slice(start)).not.toContain('Task 486');
  expect(
    ['\x1b[2J', '\x1b[3J', '\x1b[J', '\x1bc', '\n'].filter((code) => pane.output.slice(start).includes(code)),
  ).toEqual([]);
});

test('a change that alters nothing visible writes nothing', async () => {
  const box = boxWith(numbered(2));
  const pane = await dashboard(box);
  const start = pane.output.length;
  await box.ok('task edit 2 --note Unseen');
  await pane.send('kz\x1b[H').send('j').shows('❯○ Task 2');
  expect(pane.output.slice(start).split('\x1b[?2026h')).toHaveLength(2);
});

test('after each resize the screen equals a fresh start at that size, and too small a one says so', async () => {
  const box = boxWith(numbered(60));
  const [pane, small] = await Promise.all([dashboard(box, 120, 40), dashboard(box, 40, 10)]);
  const large = pane.screen;
  await pane.resize(40, 10).shows(small.screen);
  await pane.resize(120, 40).shows(large);
  await pane.resize(10, 3).shows(/^Too small:\nneeds 24x7\n$/);
  expect(await pane.resize(120, 40).shows(large)).toBe(large);
});

test('wide, combining and hostile titles take one row each, keep the columns, and steer nothing', async () => {
  const hostile = ['one\ntwo\tthree', '\x1b[41mred', '\x1b]0;owned\x07osc', '\x9b2Jc1\x07'];
  const box = boxWith(['日本語', '⚠️ hot', '👩‍💻 pair', 'cafe\u0301', ...hostile]);
  for (let id = 1; id <= 8; id++) await box.ok(`time add ${id} --from ${id}:00 --to ${id}:05`);
  const pane = await dashboard(box, 40, 20);
  const titles = ['日本語', 'hot', 'pair', 'cafe\u0301', 'one two three', 'red', 'osc', 'c1'];
  expect(pane.rows.slice(3, 11)).toEqual(titles.map((title) => expect.stringContaining(title)));
  const totals = titles.map((_, row) => pane.terminal.buffer.active.getLine(3 + row)?.translateToString(false, 36, 40));
  expect(totals).toEqual(titles.map(() => ' 5m '));
  expect(['\x1b[41m', '\x1b]', '\x07', '\x9b', '\t'].filter((code) => pane.output.includes(code))).toEqual([]);
});

test('with CI=true it draws and takes keys: several in a chunk, 0x7f as Backspace, and a paste as text', async () => {
  const box = boxWith(numbered(6));
  const pane = await dashboard(box, 80, 24, { CI: 'true' });
  await pane.send('jjj').shows('❯○ Task 4');
  await pane.send('j\r').shows('❯● Task 5');
  const paste = '\x1b[200~xq\x1b[201~';
  await pane.send(`${paste}e\x7f${paste}\r`).shows('❯● Task xq');
  expect(await box.json('task show 5')).toMatchObject({ title: 'Task xq', state: 'running' });
});

test('Alt keys edit words in a form, and run no command in it or outside it', async () => {
  const box = boxWith(['Login']).at('12:00');
  await box.ok('time add 1 --from 9:00 --to 10:00');
  const pane = await dashboard(box);
  await pane.send('3\r\x1bde').shows('From 09:00');
  await pane.send('\x1b\x7f30\x1bb\x1bb\x1bd8\x1bf\x1bx').shows('From 8:30');
  await pane.send('\r').shows('The period now lasts 1h 30m.');
});

test('an arrow key that a slow link cuts in two is an arrow key', async () => {
  const pane = await dashboard(boxWith(numbered(2)));
  await pane.send('j').shows('❯○ Task 2');
  pane.send('\x1b');
  await delay(80);
  expect(await pane.send('[A').shows('❯○ Task 1')).not.toContain('New task');
});

test.each([40, 120])('at %i columns the built program shows each view and dialog as the tests do', async (columns) => {
  const box = new Sandbox().at('15:00');
  fillDemo(box.context());
  const pane = await dashboard(box, columns, 30);
  const tui = new HeadlessDashboard(box, { columns, rows: 30, theme: { styles: 'colour', ascii: false } });
  const after = (key: string) => stripVTControlCharacters(tui.type(key).screen).replace(/ +$/gm, '');
  for (const key of 'jjijj2j3h\rl3v4j???1gg') await pane.send(key).shows(after(key));
});

test('NO_COLOR and TODO_ASCII are honoured', async () => {
  const pane = await dashboard(boxWith(['Login']), 40, 20, { NO_COLOR: '1', TODO_ASCII: '1' });
  expect(pane.screen).toContain('>o Login');
  expect(pane.output).not.toMatch(/\[[34]\dm|\P{ASCII}/u);
});

function modesOf(pane: TerminalPane) {
  const { buffer, modes } = pane.terminal;
  return {
    screen: buffer.active.type,
    cursor: pane.output.lastIndexOf('\x1b[?25h') >= pane.output.lastIndexOf('\x1b[?25l'),
    modes: { ...modes },
    stty: pane.stty('-g'),
  };
}

const CRASH = "process.on('SIGUSR2', () => { throw new Error('on purpose'); });";

test.each([
  ['q', /exit 0/, (pane: TerminalPane) => pane.send('q')],
  ['Ctrl-C', /exit 0/, (pane: TerminalPane) => pane.send('a\x03')],
  ['SIGTERM', /exit 143/, (pane: TerminalPane) => pane.signal('SIGTERM')],
  ['a crash', /stopped on a bug[\s\S]*on purpose[\s\S]*exit 1/, (pane: TerminalPane) => pane.signal('SIGUSR2')],
])('after %s the screen, the cursor and the modes are as they were', async (_, last, end) => {
  const box = boxWith(['Login']);
  const pane = await TerminalPane.open(box, 100, 30, preloading(box, CRASH));
  const before = modesOf(pane);
  await pane.run('todo-tui').shows('Login');
  expect(modesOf(pane)).toMatchObject({ screen: 'alternate', cursor: false, modes: { bracketedPasteMode: true } });
  expect(await end(pane).shows(last)).toMatch(/^\$ todo-tui/);
  expect(modesOf(pane)).toEqual(before);
});

test('Ctrl-Z gives the terminal back, and fg repaints at the size and with the store as they then are', async () => {
  const box = boxWith(['Login']);
  const pane = await TerminalPane.open(box);
  const before = modesOf(pane);
  await pane.run('todo-tui').shows('Login');
  await pane.send('\x1a').shows(/exit 148\n[\s\S]*\$/);
  expect(modesOf(pane)).toEqual(before);
  await box.ok('task add Limits', 'time add 2 --from 7:00 --to 7:05');
  await pane
    .resize(40, 15)
    .run('fg')
    .shows(/○ Limits {28}5m/);
  await pane.send('j').shows('❯○ Limits');
  await pane.send('q').shows('exit 0');
  expect(modesOf(pane)).toEqual(before);
});

test('when the terminal closes, the process ends', async () => {
  const pane = await dashboard(boxWith(['Login']));
  const { job } = pane;
  expect(isRunning(job)).toBe(true);
  pane.close();
  await eventually(() => expect(isRunning(job)).toBe(false));
});

/**
 * Runs the built program's ticks back to back, a frame after every fourth, and notes the heap as they pass.
 * V8 is kept from compiling and dropping code meanwhile, since that alone moves the heap by up to a megabyte.
 */
const HURRY = `
  require('node:v8').setFlagsFromString('--expose-gc --no-opt --no-sparkplug --no-maglev --no-flush-bytecode');
  const collect = require('node:vm').runInNewContext('gc');
  const [every, heap] = [setInterval, []];
  let ticks = 0;
  Date.now = () => Date.parse('2026-06-10T09:00Z') + 5000 * ticks;
  function hurry(tick) {
    do tick();
    while (++ticks % 4);
    if (ticks % 2000 === 0) heap.push((collect(), process.memoryUsage().heapUsed));
    if (ticks < 10_000) return setImmediate(hurry, tick);
    require('node:fs').writeFileSync('heap.json', JSON.stringify(heap));
    process.exit(0);
  }
  globalThis.setInterval = (run, ms) => (ms === 5000 ? setImmediate(hurry, run) : every(run, ms));`;

test('over 10,000 ticks with NODE_ENV unset, the heap stays flat', async () => {
  const box = boxWith(['Login']);
  await box.ok('config set window 8h', 'task bind 1');
  const pane = await TerminalPane.open(box, 40, 10, { ...preloading(box, HURRY), TODO_NOW: undefined });
  await pane.run('todo-tui').shows('exit 0');
  expect(pane.output).toContain('5h 50m');
  const heap = JSON.parse(fs.readFileSync(path.join(box.home, 'heap.json'), 'utf8'));
  expect(heap[4] - heap[0]).toBeLessThan(250_000);
});
