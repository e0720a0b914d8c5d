import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Context, Env } from '../../app/context.ts';
import { Refusal } from '../../base/errors/refusal.ts';
import { clipBytes, safeText } from '../../base/text/text.ts';

/** What the dashboard asks of the person's other programs. */
export interface Desktop {
  /** Puts text on the clipboard. */
  copy(text: string): void;
  /** Rings the bell and shows a notification. */
  notify(text: string): void;
  /** Opens text in the person's editor, and returns what was saved. */
  edit(text: string): string;
}

export interface Screen {
  write(codes: string): void;
  /** Gives the terminal to another program for as long as `run` takes. */
  lend<T>(run: () => T): T;
}

const END = '\x1b\\';

/** Some terminals know both kinds of notification and would show two, so only one is sent. */
function notification(env: Env, text: string): string {
  const body = clipBytes(safeText(text), 200).replaceAll(';', ',');
  const needs777 = env.VTE_VERSION || env.KONSOLE_VERSION || /^(rxvt|foot)/.test(env.TERM ?? '');
  const code = needs777 ? `\x1b]777;notify;todo;${body}${END}` : `\x1b]9;todo: ${body}${END}`;
  return env.TMUX ? `\x1bPtmux;${code.replaceAll('\x1b', '\x1b\x1b')}${END}` : code;
}

function editIn({ env, childProcess }: Context, screen: Screen, text: string): string {
  const editor = env.VISUAL || env.EDITOR || 'vi';
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'todo-note-'));
  const file = path.join(directory, 'note.md');
  const original = text && `${text}\n`;
  fs.writeFileSync(file, original);
  // The variable is a command line, as it is for git. The file's name is an argument, and never part of that line.
  const { status } = screen.lend(() =>
    childProcess().spawnSync('/bin/sh', ['-c', `${editor} "$1"`, 'sh', file], { env, stdio: 'inherit' }),
  );
  const saved = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : original;
  const isKept = status !== 0 && saved !== original;
  if (!isKept) fs.rmSync(directory, { recursive: true, force: true });
  if (status === 0) return saved.trimEnd();
  throw new Refusal(
    'file-io',
    `The editor "${editor}" failed, so the note is as it was.`,
    isKept ? `What it saved is in ${file}` : 'Set VISUAL or EDITOR to one that works.',
  );
}

/**
 * Several terminals ignore OSC 52 and none says so, so the system's own tool gets the text too. Over SSH that
 * would be the wrong machine's clipboard.
 */
function clipboardTools(env: Env): string[][] {
  if (env.SSH_CONNECTION || env.SSH_TTY) return [];
  return [
    ...(env.WAYLAND_DISPLAY ? [['wl-copy']] : []),
    ...(env.DISPLAY
      ? [
          ['xclip', '-selection', 'clipboard'],
          ['xsel', '--clipboard', '--input'],
        ]
      : []),
    ...(env.WSL_DISTRO_NAME ? [['clip.exe']] : [['pbcopy']]),
  ];
}

export const desktopOf = (context: Context, screen: Screen): Desktop => ({
  copy(text) {
    const { env, childProcess } = context;
    screen.write(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`);
    // By default tmux ignores that code from a program, but it sends the same for a buffer of its own.
    const pipeTo = ([program = '', ...args]: readonly string[]) =>
      childProcess().spawnSync(program, args, { env, input: text, timeout: 2000, stdio: ['pipe', 'ignore', 'ignore'] })
        .status === 0;
    if (env.TMUX) pipeTo(['tmux', 'load-buffer', '-w', '-']);
    clipboardTools(env).some(pipeTo);
  },
  notify: (text) => screen.write(`\x07${notification(context.env, text)}`),
  edit: (text) => editIn(context, screen, text),
});

/** For a single frame, which has no keys and so asks for nothing. */
export const NO_DESKTOP: Desktop = { copy() {}, notify() {}, edit: (text) => text };
