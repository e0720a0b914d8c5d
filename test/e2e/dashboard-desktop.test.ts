import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import type { Env } from '../../src/app/context.ts';
import { Conversation } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { Sandbox } from '../support/sandbox.ts';
import { TerminalPane } from '../support/terminal-pane.ts';

async function dashboard(command: string, env: Env = {}, box = new Sandbox()) {
  await box.ok('task add Login', 'task add Limits');
  const pane = await TerminalPane.open(box, 80, 24, env);
  await pane.run(command).shows('? help');
  return pane;
}

const mouseOf = (pane: TerminalPane) => pane.terminal.modes.mouseTrackingMode;

test("a click selects, and the mouse is the terminal's again on suspend and on quit", async () => {
  const pane = await dashboard('todo-tui');
  const row = pane.rows.findIndex((text) => text.includes('Limits')) + 1;
  await pane.send(`\x1b[<0;9;${row}M\x1b[<0;9;${row}m`).shows('❯○ Limits');
  expect(mouseOf(pane)).toBe('vt200');
  await pane.send('\x1a').shows('exit 148');
  expect(mouseOf(pane)).toBe('none');
  await pane.run('fg').shows('? help');
  expect(mouseOf(pane)).toBe('vt200');
  await pane.send('q').shows('exit 0');
  expect(mouseOf(pane)).toBe('none');
});

test('--no-mouse never asks for the mouse', async () => {
  expect((await dashboard('todo-tui --no-mouse')).output).not.toContain('\x1b[?1000');
});

test('the editor has the terminal, Ctrl-C in it loses nothing, and the dashboard comes back', async () => {
  const box = new Sandbox();
  const editor = path.join(box.home, 'editor');
  fs.writeFileSync(editor, '#!/bin/sh\necho "editing"\nread -r line\necho "$line" >> "$1"\n', { mode: 0o755 });
  const pane = await dashboard('todo-tui', { EDITOR: editor }, box);
  await pane.send('e\t\tone\x07').shows('editing');
  expect(mouseOf(pane)).toBe('none');
  await pane.send('\x03').shows(/Note +one.*failed/s);
  await pane.send('\x07').shows(/editing.*editing/s);
  await pane.send('two\r').shows(/Note +one.*\n│ +two/);
  expect(mouseOf(pane)).toBe('vt200');
  await pane.send('\rq').shows('exit 0');
  expect((await box.json('task show 1')).note).toBe('one\ntwo');
});

test('--pane outside tmux says what it needs', async () => {
  const pane = await TerminalPane.open(new Sandbox());
  expect(await pane.run('todo-tui --pane').shows('exit 1')).toContain('--pane works only inside tmux.');
});

const lacksTmux = spawnSync('tmux', ['-V']).error !== undefined;

test.skipIf(lacksTmux)('--pane opens one pane of 40 columns on the same store, and then goes to it', async () => {
  const box = new Sandbox();
  const other = path.join(box.home, 'other #store;');
  await box.todo('task add Elsewhere', { TODO_HOME: other });
  const socket = path.join(box.home, 'socket');
  const tmux = (...args: string[]) =>
    spawnSync('tmux', ['-S', socket, ...args], { encoding: 'utf8', env: { PATH: process.env.PATH, HOME: box.home } })
      .stdout;
  const panes = () => tmux('list-panes', '-F', '#{pane_width} #{pane_active}');
  const pane = await TerminalPane.open(box, 120, 24, { LANG: 'C.UTF-8' });
  await pane.run(`tmux -S "${socket}" new-session "sh -i"`).shows('[0]');
  const command = `TODO_HOME='${other}' todo-tui --pane --ascii`;
  await pane.run(command).shows('>o Elsewhere');
  expect(panes()).toBe('79 0\n40 1\n');
  tmux('select-pane', '-L');
  await pane.run(command).shows(/exit 0.*exit 0/s);
  await eventually(() => expect(panes()).toBe('79 0\n40 1\n'));
});

test.skipIf(lacksTmux)("Enter on a row at the top goes to its agent's pane, in another window", async () => {
  const box = new Sandbox();
  const socket = path.join(box.home, 'socket');
  const tmux = (...args: string[]) =>
    spawnSync('tmux', ['-S', socket, ...args], {
      encoding: 'utf8',
      env: { PATH: process.env.PATH, HOME: box.home },
    }).stdout.trim();
  const pane = await TerminalPane.open(box, 60, 24, { LANG: 'C.UTF-8' });
  await pane.run(`tmux -S "${socket}" new-session todo-tui`).shows('? help');
  const TMUX_PANE = tmux('new-window', '-dPF', '#{pane_id}', 'echo "The agent is here"; cat');
  const agent = new Conversation(box, 'claude', 's1', { TMUX: `${socket},1,0`, TMUX_PANE });
  await agent.runs('task add Login --bind');
  await agent.turn();
  await pane.shows(/◐ Login +waits 0m/);
  await pane.send('k').shows('⏎ pane');
  await pane.send('\r').shows('The agent is here');
  expect(tmux('display-message', '-p', '#{pane_id}')).toBe(TMUX_PANE);
});
