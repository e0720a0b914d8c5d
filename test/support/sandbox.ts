import childProcess from 'node:child_process';
import crypto from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { type Context, createContext, type Env, type Host } from '../../src/app/context.ts';
import type { Cli, Group } from '../../src/cli/command.ts';
import { Declaration } from '../../src/cli/declare.ts';
import { routeOf, splitLine } from '../../src/cli/route.ts';
import { run } from '../../src/cli/run.ts';
import { todoProgram } from '../../src/cli/todo.ts';
import { HOOK_ADAPTERS } from '../../src/features/agents/clients/index.ts';
import { allCommands, GUARDS } from '../../src/features/index.ts';
import { eventually } from './eventually.ts';
import { instant } from './instants.ts';

export interface Ran {
  readonly code: number | null;
  readonly out: string;
  readonly err: string;
}

/** The arguments, or a line that is split at spaces outside "double quotes". */
export type Line = string | readonly string[];

export const argsOf = (line: Line): readonly string[] =>
  typeof line === 'string' ? [...line.matchAll(/"([^"]*)"|\S+/g)].map((match) => match[1] ?? match[0]) : line;

const GROUPS_BY_COMMAND = new Map(
  allCommands().flatMap((group) => {
    const program = new Declaration('todo');
    // Only a command's action uses the Cli, and none is run here.
    group(program, {} as Cli);
    return program.commands.map((command) => [command.name(), group] as const);
  }),
);

/** As in the built program, a frequent command does not pay for declaring all the others. */
function groupsFor(args: readonly string[]): Group[] {
  const group = GROUPS_BY_COMMAND.get(splitLine(args).words[0]);
  return group && routeOf(args).bundle !== 'full' ? [group] : allCommands();
}

/** A temporary HOME with a store in it, and `todo` run in this process. Make it inside a test: it goes with it. */
export class Sandbox {
  readonly home = path.join(fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'todo-test-'))), 'home');
  readonly store = path.join(this.home, 'store');
  /** All the environment that a program gets. The clock starts at 09:00. */
  readonly env: Record<string, string | undefined> = { HOME: this.home, TODO_HOME: this.store };

  constructor() {
    fs.mkdirSync(this.home);
    this.at('09:00');
    onTestFinished(async () => {
      await this.endProcesses();
      this.remove();
    });
  }

  remove(): void {
    fs.rmSync(path.dirname(this.home), { recursive: true, force: true });
  }

  /** Everything that this sandbox has started, known by its HOME: a watcher or a tmux server is nobody's child. */
  processes(command = ''): number[] {
    const holds = (pid: string, file: string, text: string) => {
      try {
        return fs.readFileSync(`/proc/${pid}/${file}`, 'utf8').includes(text);
      } catch {
        return false;
      }
    };
    return fs
      .readdirSync('/proc')
      .filter((pid) => /^\d+$/.test(pid) && holds(pid, 'environ', `HOME=${this.home}\0`))
      .filter((pid) => holds(pid, 'cmdline', command))
      .map(Number);
  }

  /** Kills them all and waits, so that none writes here while the sandbox is being removed. */
  private endProcesses(): Promise<void> {
    return eventually(() => {
      const left = this.processes();
      for (const pid of left) process.kill(pid, 'SIGKILL');
      expect(left).toEqual([]);
    });
  }

  at(time: string | number): this {
    this.env.TODO_NOW = new Date((typeof time === 'string' ? instant(time) : time) * 1000).toISOString();
    return this;
  }

  host(env: Env = {}): Host {
    return {
      env: { ...this.env, ...env },
      cwd: this.home,
      userHome: this.home,
      node: process.execPath,
      programs: path.resolve(import.meta.dirname, '../../dist'),
      pid: process.pid,
      isAlive: () => true,
      guards: GUARDS,
      clients: HOOK_ADAPTERS,
      signal: (pid, signal) => process.kill(pid, signal),
      childProcess: () => childProcess,
      crypto: () => crypto,
    };
  }

  /** For calling the app and the store directly. Each one is a fresh start, with the clock as it is set now. */
  context(session?: string): Context {
    return createContext(this.host(), session);
  }

  async todo(line: Line, env: Env = {}, stdin: string | Buffer = ''): Promise<Ran> {
    const printed = { out: '', err: '' };
    const args = argsOf(line);
    const code = await run(todoProgram(groupsFor(args)), args, this.host(env), {
      out: (text) => (printed.out += text),
      err: (text) => (printed.err += text),
      isInteractive: () => false,
      input: () => Buffer.from(stdin),
    });
    return { code, ...printed };
  }

  /** Runs commands that must succeed. Returns what the last one printed. A bare time such as "09:10" sets the clock. */
  async ok(...lines: Line[]): Promise<string> {
    let last = '';
    for (const line of lines) {
      if (typeof line === 'string' && /^\d/.test(line)) {
        this.at(line);
        continue;
      }
      const { code, out, err } = await this.todo(line);
      if (code !== 0) throw new Error(`todo ${argsOf(line).join(' ')} exited ${code}: ${err}`);
      last = out.replace(/\n$/, '');
    }
    return last;
  }

  async json(line: Line) {
    return JSON.parse(await this.ok(['--json', ...argsOf(line)]));
  }

  /** Each task's minutes in the report of all time, by its title: `focus`, `share` or `total`. */
  async minutes(figure = 'focus', options = '') {
    const { tasks } = await this.json(`report all ${options}`);
    return Object.fromEntries(tasks.map((task) => [task.title, task[`${figure}Seconds`] / 60]));
  }

  /** A path inside the store's directory. */
  path(...names: string[]): string {
    return path.join(this.store, ...names);
  }

  head() {
    return JSON.parse(fs.readFileSync(this.path('store.json'), 'utf8'));
  }

  /** Every file of the store with its bytes: compare two of these to show that nothing was written. */
  files(): Record<string, string> {
    const names = fs.existsSync(this.store) ? fs.readdirSync(this.store, { recursive: true, encoding: 'utf8' }) : [];
    const files = names.filter((name) => fs.statSync(this.path(name)).isFile());
    return Object.fromEntries(files.sort().map((name) => [name, fs.readFileSync(this.path(name), 'latin1')]));
  }
}
