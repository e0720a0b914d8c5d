import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { eventually } from '../support/eventually.ts';
import { Sandbox } from '../support/sandbox.ts';
import { TerminalPane } from '../support/terminal-pane.ts';

const lacksTmux = spawnSync('tmux', ['-V']).error !== undefined;

test.skipIf(lacksTmux).each([
  ['C#Sharp #hotfix', '● C#Sharp #hotfix · 0m'],
  ['## ### #[bold] ##[ %d #', '● ## ### #[bold] ##[ %d # · 0m'],
  ['#(echo ran) #{pid} #, #}', '● #(echo ran) #{pid} #, #} · 0m'],
  ['#1 '.repeat(20), `● ${'#1 '.repeat(11).trim()}… · 0m`],
])('tmux shows the title "%s" as it is', async (title, shown) => {
  const box = new Sandbox();
  fs.writeFileSync(path.join(box.home, '.tmux.conf'), "set -g status-right '#(todo statusline --tmux)'\n");
  await box.ok(['task', 'add', title, '--bind']);
  const socket = path.join(box.home, 'socket');
  const pane = await TerminalPane.open(box, 100, 10, { LANG: 'C.UTF-8' });
  pane.run(`tmux -S "${socket}" new-session cat`);
  await eventually(() => expect(pane.terminal.buffer.active.getLine(9)?.translateToString(true)).toContain(shown));
});

test.each(['x'.repeat(80), '漢字'.repeat(30), '🎉'.repeat(30)])(
  'the tmux form of "%s" fits 40 columns, and keeps its figures',
  async (title) => {
    const box = new Sandbox();
    await box.ok(['task', 'add', title, '--bind'], 'item add a b', '11:00', 'task pause --credit later');
    const line = await box.ok('statusline --tmux');
    expect(line).toMatch(/^‖ .{4,}… · 20m · 0\/2 · ! 1 gap$/u);
    expect(stringWidth(line)).toBeLessThanOrEqual(40);
  },
);
