import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import xterm from '@xterm/headless';
import { expect } from 'vitest';
import type { Env } from '../../src/app/context.ts';
import { DIST } from './built.ts';
import { eventually } from './eventually.ts';
import type { Sandbox } from './sandbox.ts';

const PROGRAMS = { todo: 'todo.cjs', 'todo-tui': 'todo-tui.mjs' };

/** The fields of /proc/PID/stat from the state on; none once the process is gone. */
function statOf(pid: number): string[] {
  try {
    return fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)?.split(' ') ?? [];
  } catch {
    return [];
  }
}

export const isRunning = (pid: number): boolean => !['Z', undefined].includes(statOf(pid)[0]);

/**
 * A shell in a pseudo-terminal, with the built programs on its PATH. util-linux's `script` provides the terminal
 * device, and a headless xterm shows what a person would see. It closes with its sandbox.
 */
export class TerminalPane {
  readonly terminal: xterm.Terminal;
  /** Every byte that the terminal has been sent and has shown. */
  output = '';
  private readonly script: ChildProcessWithoutNullStreams;
  private readonly pidFile: string;

  static async open(box: Sandbox, columns = 80, rows = 24, env: Env = {}): Promise<TerminalPane> {
    const pane = new TerminalPane(box, columns, rows, env);
    await pane.shows(/^\$$/m);
    return pane;
  }

  private constructor(box: Sandbox, columns: number, rows: number, env: Env) {
    const bin = fs.mkdtempSync(path.join(box.home, 'bin-'));
    for (const [name, file] of Object.entries(PROGRAMS)) {
      const launcher = `#!/bin/sh\nexec "${process.execPath}" "${path.join(DIST, file)}" "$@"\n`;
      fs.writeFileSync(path.join(bin, name), launcher, { mode: 0o755 });
    }
    this.pidFile = path.join(bin, 'shell.pid');
    this.terminal = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
    const shell = `stty cols ${columns} rows ${rows}; echo $$ > "${this.pidFile}"; PS1='$ ' exec sh -i`;
    this.script = spawn('script', ['-qfc', shell, '/dev/null'], {
      cwd: box.home,
      env: { PATH: `${bin}:/usr/bin:/bin`, TERM: 'xterm-256color', TZ: process.env.TZ, ...box.env, ...env },
    });
    this.script.stdout.setEncoding('utf8').on('data', (text) => this.terminal.write(text, () => (this.output += text)));
  }

  private get shell(): number {
    return Number(fs.readFileSync(this.pidFile, 'utf8'));
  }

  /** The process that has the terminal: the running program, else the shell. */
  get job(): number {
    return Number(statOf(this.shell)[5]);
  }

  /** Runs stty on the terminal. `stty('-g')` gives all its modes, for comparing. */
  stty(...args: string[]): string {
    return execFileSync('stty', ['-F', fs.readlinkSync(`/proc/${this.shell}/fd/0`), ...args], { encoding: 'utf8' });
  }

  /** Sends the bytes in one chunk. */
  send(bytes: string): this {
    this.script.stdin.write(bytes);
    return this;
  }

  /** Types a command at the shell. When it ends, "exit 0" or another code follows it on the screen. */
  run(command: string): this {
    return this.send(`${command}; echo "exit $?"\r`);
  }

  resize(columns: number, rows: number): this {
    this.terminal.resize(columns, rows);
    this.stty('cols', String(columns), 'rows', String(rows));
    return this;
  }

  signal(signal: NodeJS.Signals): this {
    process.kill(this.job, signal);
    return this;
  }

  /** As when its window is closed. */
  close(): void {
    this.script.kill('SIGKILL');
  }

  get rows(): string[] {
    const { active } = this.terminal.buffer;
    const rowAt = (row: number) => active.getLine(active.baseY + row)?.translateToString(true, 0, this.terminal.cols);
    return Array.from({ length: this.terminal.rows }, (_, row) => rowAt(row)?.trimEnd() ?? '');
  }

  get screen(): string {
    return this.rows.join('\n');
  }

  /** Waits until a whole frame matches, and returns it. */
  shows(wanted: string | RegExp): Promise<string> {
    return eventually(() => {
      expect(this.terminal.modes.synchronizedOutputMode).toBe(false);
      expect(this.screen).toMatch(wanted);
      return this.screen;
    });
  }
}
