import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import type { Env } from '../../src/app/context.ts';
import { argsOf, type Line, type Ran, Sandbox } from './sandbox.ts';

export const DIST = path.resolve(import.meta.dirname, '../../dist');

/** Collects what a process prints until it ends. The code is null if a signal ended it. */
export function finished(child: ChildProcessWithoutNullStreams): Promise<Ran> {
  const printed = { out: '', err: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (printed.out += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (printed.err += text));
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code) => resolve({ code, ...printed }));
  });
}

/** A sandbox whose `todo` is the built program, in a process of its own. */
export class BuiltSandbox extends Sandbox {
  /** Starts a program of dist/ with nothing of this process's environment but its zone. */
  start(program: string, line: Line, env: Env = {}): ChildProcessWithoutNullStreams {
    const child = spawn(process.execPath, [path.join(DIST, program), ...argsOf(line)], {
      cwd: this.home,
      env: { TZ: process.env.TZ, ...this.env, ...env },
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    return child;
  }

  /** Stdin is a file, because a hook does not wait for a payload that a busy test is slow to send. */
  todoWithFile(line: Line, stdin: string): Promise<Ran> {
    const file = path.join(this.home, 'stdin');
    fs.writeFileSync(file, stdin);
    const command = ['-c', 'exec "$@" < "$0"', file, process.execPath, path.join(DIST, 'todo.cjs'), ...argsOf(line)];
    return finished(spawn('/bin/sh', command, { cwd: this.home, env: this.env }));
  }

  override todo(line: Line, env: Env = {}, stdin: string | Buffer = ''): Promise<Ran> {
    const child = this.start('todo.cjs', line, env);
    // Most commands end without reading it.
    child.stdin.on('error', () => {}).end(stdin);
    return finished(child);
  }
}
