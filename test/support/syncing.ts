import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import type { Env } from '../../src/app/context.ts';
import { BuiltSandbox, finished } from './built.ts';
import { eventually } from './eventually.ts';
import type { Line, Ran } from './sandbox.ts';

/** A sandbox with plugins. */
export class SyncSandbox extends BuiltSandbox {
  readonly config = path.join(this.home, '.config/todo');

  sync(line: Line, stdin = '', env: Env = {}): Promise<Ran> {
    const child = this.start('todo-sync.cjs', line, env);
    child.stdin.on('error', () => {}).end(stdin);
    return finished(child);
  }

  async states() {
    return JSON.parse((await this.sync('ls --json')).out);
  }

  write(name: string, text: string, mode = 0o644): string {
    const file = path.resolve(this.home, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(`${file}~`, text, { mode });
    fs.renameSync(`${file}~`, file);
    return file;
  }

  /** Puts a shell script into the plugins directory. */
  plugin(name: string, script: string, interpreter = '/bin/sh'): string {
    return this.write(path.join(this.config, 'plugins', name), `#!${interpreter}\n${script}\n`, 0o755);
  }

  /** The lines of a file in HOME; none while it is not there. */
  lines(name: string): string[] {
    const file = path.join(this.home, name);
    return fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  }

  /** Waits until a file in HOME has just these lines. */
  logs(name: string, ...lines: string[]): Promise<void> {
    return eventually(() => expect(this.lines(name)).toEqual(lines));
  }
}
