import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Env } from '../../src/app/context.ts';
import { describeFailure } from '../../src/dashboard/state/failure.ts';
import { desktopOf } from '../../src/dashboard/terminal/desktop.ts';
import { Sandbox } from '../support/sandbox.ts';

function desktopWith(env: Env, box = new Sandbox()) {
  const written: string[] = [];
  const context = { ...box.context(), env: { PATH: `${box.home}:/usr/bin:/bin`, ...env } };
  return { written, ...desktopOf(context, { write: (codes) => written.push(codes), lend: (run) => run() }) };
}

test('copying sends the text to the terminal, and in tmux to a buffer too', () => {
  const box = new Sandbox();
  fs.writeFileSync(path.join(box.home, 'tmux'), '#!/bin/sh\n{ echo "$@"; cat; } > "$0.got"\n', { mode: 0o755 });
  const { copy, written } = desktopWith({ TMUX: 'socket,1,0' }, box);
  copy('é\n');
  expect(written).toEqual(['\x1b]52;c;w6kK\x07']);
  expect(fs.readFileSync(path.join(box.home, 'tmux.got'), 'utf8')).toBe('load-buffer -w -\né\n');
});

test.each([
  [{}, '\x07\x1b]9;todo: a,b c\x1b\\'],
  [{ TERM: 'foot' }, '\x07\x1b]777;notify;todo;a,b c\x1b\\'],
  [{ TMUX: 'socket,1,0' }, '\x07\x1bPtmux;\x1b\x1b]9;todo: a,b c\x1b\x1b\\\x1b\\'],
])('with %j, a notification is one bell and one code, and its text stays text', (env, codes) => {
  const { notify, written } = desktopWith(env);
  notify('a;b\x07\nc');
  expect(written).toEqual([codes]);
});

test('VISUAL outranks EDITOR, and may have arguments', () => {
  expect(desktopWith({ VISUAL: 'echo two >>', EDITOR: 'false' }).edit('one')).toBe('one\ntwo');
});

test('what a failing editor has saved is kept, and the error says where', () => {
  let said = '';
  try {
    desktopWith({ EDITOR: 'save() { echo two >> "$1"; false; }; save' }).edit('one');
  } catch (error) {
    said = describeFailure(error);
  }
  const [file] = /\/\S+note\.md/.exec(said) ?? [''];
  expect(fs.readFileSync(file, 'utf8')).toBe('one\ntwo\n');
  onTestFinished(() => fs.rmSync(path.dirname(file), { recursive: true }));
});

function fakeTools(box: Sandbox, statuses: Record<string, number>) {
  for (const [name, status] of Object.entries(statuses)) {
    const script = `#!/bin/sh\necho "${name}" "$@" "$(cat)" >> "${box.home}/calls"\nexit ${status}\n`;
    fs.writeFileSync(path.join(box.home, name), script, { mode: 0o755 });
  }
  fs.writeFileSync(path.join(box.home, 'calls'), '');
  return () => fs.readFileSync(path.join(box.home, 'calls'), 'utf8');
}

test.each([
  [{}, 'pbcopy text\n'],
  [{ WAYLAND_DISPLAY: 'none', DISPLAY: 'none' }, 'wl-copy text\n'],
  [{ DISPLAY: 'none' }, 'xclip -selection clipboard text\nxsel --clipboard --input text\n'],
  [{ WSL_DISTRO_NAME: 'Debian' }, 'clip.exe text\n'],
  [{ DISPLAY: 'none', SSH_TTY: 'none' }, ''],
])("with %j, copying also tries the system's own tools until one works: %j", (env, expected) => {
  const box = new Sandbox();
  const calls = fakeTools(box, { pbcopy: 0, 'wl-copy': 0, xclip: 1, xsel: 0, 'clip.exe': 0 });
  const { copy, written } = desktopWith(env, box);
  copy('text');
  expect([calls(), written.length]).toEqual([expected, 1]);
});
