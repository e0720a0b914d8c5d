import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { Env, Host } from '../../src/app/context.ts';
import { DIST } from './built.ts';
import { Sandbox } from './sandbox.ts';

/** A sandbox for setup, doctor and audit: a home with a repository in it, and a PATH that holds nothing yet. */
export class Machine extends Sandbox {
  readonly project = path.join(this.home, 'project');
  readonly bin = path.join(this.home, 'bin');
  /** Where our programs, Node and the working directory are said to be. */
  readonly installed: Partial<Host> = {};

  constructor() {
    super();
    fs.mkdirSync(path.join(this.project, '.git'), { recursive: true });
    this.env.PATH = this.bin;
  }

  override host(env: Env = {}): Host {
    return { ...super.host(env), cwd: this.project, ...this.installed };
  }

  /** Names are relative to the home directory. */
  file(name: string): string {
    const file = path.resolve(this.home, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    return file;
  }

  write(files: Record<string, string | Buffer>): this {
    for (const [name, text] of Object.entries(files)) fs.writeFileSync(this.file(name), text);
    return this;
  }

  link(name: string, target: string): this {
    fs.symlinkSync(path.resolve(this.home, target), this.file(name));
    return this;
  }

  withTodoOnPath(): this {
    return this.link('bin/node', process.execPath).link('bin/todo', path.join(DIST, 'todo.cjs'));
  }

  read(name: string): string {
    return fs.readFileSync(path.join(this.home, name), 'utf8');
  }

  settings(name: string) {
    return JSON.parse(this.read(name));
  }

  /** Every file and link under the home, with its bytes and mode. */
  tree(directory = this.home): Record<string, string> {
    const entries = fs.readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
      const file = path.join(directory, entry.name);
      if (entry.isDirectory()) return Object.entries(this.tree(file));
      const content = entry.isSymbolicLink()
        ? `-> ${fs.readlinkSync(file)}`
        : `${fs.statSync(file).mode.toString(8)} ${fs.readFileSync(file, 'latin1')}`;
      return [[path.relative(this.home, file), content]];
    });
    return Object.fromEntries(entries);
  }

  /** Runs a command as a client does. */
  sh(command: string, input = '') {
    const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', command], {
      cwd: this.project,
      env: this.env,
      input,
      encoding: 'utf8',
    });
    return { code: status, out: stdout, err: stderr };
  }
}
