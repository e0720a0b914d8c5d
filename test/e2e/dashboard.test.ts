import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { BuiltSandbox, finished } from '../support/built.ts';
import { eventually } from '../support/eventually.ts';
import { movableClock } from '../support/movable-clock.ts';
import { preloading } from '../support/preload.ts';
import { Sandbox } from '../support/sandbox.ts';
import { isRunning, TerminalPane } from '../support/terminal-pane.ts';

test('a day in a side pane: a task appears, falls silent over lunch, is settled, and is left for another', async () => {
  const box = new BuiltSandbox().at('2026-06-08T10:00Z');
  await box.ok('task add acme', 'task add Checkout --parent 1', 'time add 2 --from 9:00 --to 10:00');
  const clock = movableClock(box);
  const pane = await TerminalPane.open(box, 40, 30, clock.env);
  await pane.run('todo-tui').shows(/▾ acme +Jun 8 +1h 00m/);

  await box.ok('task add "Fix login" --parent 1 --bind');
  await pane.shows(/❯ +● Fix login +0m/);
  clock.set('09:10');
  await box.ok('beat');
  expect(await pane.shows(/❯ +● Fix login +10m[\s\S]*stops in 20m/)).toMatch(/▾ acme +Jun 8–10 +1h 10m/);

  clock.set('13:00');
  expect(await pane.shows(/❯ +○ Fix login ░ +30m/)).toMatch(/░ away since 09:30 +3h 30m g/);
  const prompt = await pane.send('p').shows('Pause "Fix login"?');
  expect(prompt).toContain('No messages 09:30 → 13:00, 3h 30m');
  expect(prompt).toMatch(/c +count all +→ 4h 00m .\n. d +discard +→ +30m/);
  expect(await pane.send('c').shows(/‖ Fix login +4h 00m/)).toMatch(/▾ acme +Jun 8–10 +5h 00m/);

  await pane.send('/che\r').shows(/❯ +● Checkout +1h 00m/);
  await pane.send('q').shows('exit 0');
  expect(await box.json('task current')).toMatchObject({ title: 'Checkout', state: 'running' });
});

test('20 processes add 5 tasks each to a store that is not there yet, with a dashboard open', async () => {
  const box = new BuiltSandbox();
  const pane = await TerminalPane.open(box);
  await pane.run('todo-tui').shows('No tasks yet.');
  const addFive = async (writer: number) => {
    const added = [];
    for (let count = 0; count < 5; count++) added.push(await box.json(`task add "Task ${writer}.${count}"`));
    return added;
  };
  const added = (await Promise.all(Array.from({ length: 20 }, (_, writer) => addFive(writer)))).flat();
  expect([new Set(added.map(({ id }) => id)).size, new Set(added.map(({ rev }) => rev)).size]).toEqual([100, 100]);
  expect(box.head().rev).toBe(100);
  await pane.shows('1/100');
});

test.each([
  ['with file events', ''],
  [
    'on a mount with none',
    `require('node:fs').watch = () => Object.assign(new (require('node:events'))(), { close() {} });
    require('node:module').syncBuiltinESMExports();`,
  ],
])('%s, the last of two quick writes shows, also in a directory that comes and goes', async (_, source) => {
  const box = new Sandbox();
  const pane = await TerminalPane.open(box, 40, 20, preloading(box, source));
  await pane.run('todo-tui').shows('No tasks yet.');
  await box.ok('task add First');
  await pane.shows('First');
  await box.ok('task edit 1 --title Second', 'task edit 1 --title Third');
  await pane.shows('Third');
  fs.rmSync(box.store, { recursive: true });
  await box.ok('task add Again');
  await pane.shows('Again');
  await box.ok('task add More');
  expect(await pane.shows('More')).not.toContain('Third');
});

test('a store that is damaged under the dashboard is a line on the screen, not an exit', async () => {
  const box = new Sandbox();
  await box.ok('task add Login');
  const pane = await TerminalPane.open(box);
  await pane.run('todo-tui').shows('Login');
  fs.writeFileSync(box.path('store.json'), '');
  expect(await pane.shows('is damaged')).toContain('○ Login');
  await pane.send('q').shows('exit 0');
  expect(box.files()['store.json']).toBe('');
});

test('folds are still folded at the next start', async () => {
  const box = new Sandbox();
  await box.ok('task add acme', 'task add Login --parent 1');
  const pane = await TerminalPane.open(box);
  await pane.run('todo-tui').shows('▾ acme');
  await pane.send('hq').shows('exit 0');
  expect(await pane.run('todo-tui').shows('▸ acme')).not.toContain('Login');
});

test.each([
  ['q', (pane: TerminalPane) => pane.send('q')],
  ['SIGTERM', (pane: TerminalPane) => pane.signal('SIGTERM')],
  ['the terminal closing', (pane: TerminalPane) => pane.close()],
])("--demo never touches the person's store, and leaves nothing behind after %s", async (_, end) => {
  const box = new Sandbox().at('15:00');
  await box.ok('task add Mine');
  const [before, temporary] = [box.files(), fs.mkdtempSync(path.join(box.home, 'tmp-'))];
  const pane = await TerminalPane.open(box, 80, 24, { TMPDIR: temporary });
  expect(await pane.run('todo-tui --demo').shows('Fix OAuth refresh')).not.toContain('Mine');
  await pane.send('Ph').shows('‖ Slow search');
  expect(fs.readdirSync(temporary)).toHaveLength(1);
  const { job } = pane;
  end(pane);
  await eventually(() => expect(isRunning(job)).toBe(false));
  expect([fs.readdirSync(temporary), box.files()]).toEqual([[], before]);
});

test("--once prints one frame on the shell's own screen", async () => {
  const box = new Sandbox();
  await box.ok('task add Login --bind');
  const pane = await TerminalPane.open(box.at('09:05'), 40, 20);
  expect(await pane.run('LINES=12 todo-tui --once').shows('exit 0')).toMatch(/❯● Login +5m/);
  expect(pane.output).not.toContain('\x1b[?1049h');
});

test('into a pipe it prints one plain snapshot with every task, and exits 0', async () => {
  const box = new BuiltSandbox();
  const { code, out, err } = await finished(box.start('todo-tui.mjs', '--demo', { FORCE_COLOR: '1' }));
  expect([code, err, out.match(/[^\P{Cc}\n]/gu), out.match(/\[Tasks]/g)]).toEqual([0, '', null, ['[Tasks]']]);
  expect(out).toMatch(/▾ acme[\s\S]*○ Invoices/);
});

test('a snapshot is as tall as its tasks', async () => {
  const box = new BuiltSandbox();
  const plan = '--due fri --plan tomorrow --priority high --estimate 2h --tag payments';
  await box.ok(...Array.from({ length: 20 }, (_, index) => `task add Job${index} ${plan}`));
  const { out } = await finished(box.start('todo-tui.mjs', '--once', { COLUMNS: '40' }));
  expect(out.match(/Job/g)).toHaveLength(20);
  expect(out).not.toContain('\n\n\n');
});

test('a wrong option exits 2 and a damaged store 1, each with its cause and no stack trace', async () => {
  const box = new BuiltSandbox();
  expect(await finished(box.start('todo-tui.mjs', '--onse'))).toEqual({
    code: 2,
    out: '',
    err: "Unknown option '--onse'.\nThe nearest option is --once. See: todo-tui --help\n",
  });
  fs.mkdirSync(box.store);
  fs.writeFileSync(box.path('store.json'), '');
  expect(await finished(box.start('todo-tui.mjs', '--once'))).toEqual({
    code: 1,
    out: '',
    err: expect.stringMatching(/^\S+store\.json is damaged: it is empty\.\n.*todo restore\n$/),
  });
});
