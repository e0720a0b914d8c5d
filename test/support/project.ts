import fs from 'node:fs';
import path from 'node:path';
import type { Env, Host } from '../../src/app/context.ts';
import { runWithReceipt } from '../../src/features/proof/commands/run.ts';
import { argsOf, type Line, Sandbox } from './sandbox.ts';

/** A sandbox whose commands run in a project inside its HOME, so that there is an outside too. */
export class Project extends Sandbox {
  readonly root = path.join(this.home, 'project');
  cwd = this.root;

  constructor() {
    super();
    fs.mkdirSync(path.join(this.root, '.git'), { recursive: true });
    this.env.PATH = '/usr/bin:/bin';
  }

  override host(env: Env = {}): Host {
    return { ...super.host(env), cwd: this.cwd };
  }

  file(name: string): string {
    return path.join(this.root, name);
  }

  write(name: string, content: string | Buffer): this {
    fs.mkdirSync(path.dirname(this.file(name)), { recursive: true });
    fs.writeFileSync(this.file(name), content);
    return this;
  }

  read(name: string): string {
    return fs.readFileSync(this.file(name), 'utf8');
  }

  /** `todo-run`, in this process. Returns the exit status. */
  async run(item: string, command: Line): Promise<number | undefined> {
    const io = { out() {}, err() {}, isInteractive: () => false, input: () => Buffer.alloc(0) };
    return (await runWithReceipt(['--item', item, '--', ...argsOf(command)], this.host(), io, () => {})).status;
  }

  /** Runs a command that must be refused and change nothing in the store. Returns the cause and the remedy. */
  async refused(line: Line, code = 1): Promise<string[]> {
    const before = JSON.stringify(this.files());
    const ran = await this.todo(line);
    if (ran.code !== code) throw new Error(`Exited ${ran.code}, not ${code}: ${ran.out}${ran.err}`);
    if (JSON.stringify(this.files()) !== before) throw new Error('A refused command wrote to the store.');
    return ran.err.trimEnd().split('\n');
  }

  async item(id: string) {
    return (await this.json('item ls --all')).find((item) => item.id === id);
  }
}

/** A project in which the person is bound to task 1, "Ship", and these commands have run. */
export async function shipping(...lines: Line[]): Promise<Project> {
  const box = new Project();
  await box.ok('task add Ship --bind', ...lines);
  return box;
}
