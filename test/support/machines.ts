import childProcess from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { run } from '../../src/cli/run.ts';
import { syncProgram } from '../../src/features/trackers/commands/sync.ts';
import { periodsAt } from '../../src/model/clock/clock.ts';
import { contents } from './importing.ts';
import { argsOf, type Line, type Ran, Sandbox } from './sandbox.ts';

/** A machine whose `todo-sync` runs in this process, and that starts no watcher: it exchanges only when it is told to. */
export class Peer extends Sandbox {
  readonly config = path.join(this.home, '.config/todo');

  override host(env = {}) {
    const spawn = () => ({ on: () => ({ unref() {} }) });
    return { ...super.host({ PATH: process.env.PATH, ...env }), childProcess: () => ({ ...childProcess, spawn }) };
  }

  async sync(line: Line): Promise<Ran> {
    const printed = { out: '', err: '' };
    const code = await run(
      syncProgram(async () => ''),
      argsOf(line),
      this.host(),
      {
        out: (text) => (printed.out += text),
        err: (text) => (printed.err += text),
        isInteractive: () => false,
        input: () => Buffer.alloc(0),
      },
    );
    return { code, ...printed };
  }

  /** It must succeed. */
  async synced(line: string) {
    const { code, out, err } = await this.sync(`${line} --json`);
    if (code !== 0) throw new Error(`todo-sync ${line} exited ${code}: ${err}`);
    return JSON.parse(out);
  }

  /** Makes this machine's store a copy of another's, or of a directory. */
  copyStore(from: string): void {
    fs.rmSync(this.store, { recursive: true, force: true });
    fs.cpSync(from, this.store, { recursive: true });
  }

  /** All that must be the same on every machine, by uid. */
  shared() {
    const context = this.context();
    return context.store.read((state) => {
      const uidOf = (id) => id && (state.find(id)?.uid ?? 'removed');
      const ends = (ranges) => ranges.map(({ start, end, kind, by }) => [start, end, kind, by]);
      const tasks = state.tasks().map((task) => {
        const { id, rev, clock, elsewhere, older, periods, gaps, items, allocation, parent, workId, order, ...fields } =
          task;
        const clocks = [...(clock ? [clock] : []), ...(elsewhere ?? [])]
          .map(({ start, lastBeat }) => `${start} ${lastBeat}`)
          .sort();
        const closed = periodsAt({ ...task, clock: null, elsewhere: undefined }, context.now());
        const [folder, work] = [parent, workId].map(uidOf);
        const steps = items.map(({ id: _, after, from, ...item }) => item);
        return [task.uid, { ...fields, folder, work, clocks, periods: ends(closed), gaps: ends(gaps), steps }];
      });
      return JSON.parse(JSON.stringify(Object.fromEntries(tasks)));
    });
  }
}

export const placeBeside = (peer: Sandbox, name = 'place'): string => path.join(path.dirname(peer.home), name);

/** Twice round, so that what one machine mends reaches the others too. */
export async function exchangeAll(...peers: Peer[]): Promise<void> {
  for (const peer of [...peers, ...peers]) await peer.synced('run');
}

/** Exchanges until the two must be equal, checks that, and returns what they hold. */
export async function settled(a: Peer, b: Peer) {
  await exchangeAll(a, b);
  expect(b.shared()).toEqual(a.shared());
  return contents(a);
}

export const filesIn = (place: string): string[] =>
  fs
    .readdirSync(place, { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? path.join(entry.parentPath, entry.name) : []));

/** Two machines, laptop and desk, that share what these commands have made on the first. */
export async function twoMachines(...lines: Line[]) {
  const [a, b] = [new Peer(), new Peer()];
  const place = placeBeside(a);
  await a.ok(...lines);
  await a.synced(`join ${place} --name laptop`);
  await b.at(a.context().now()).synced(`join ${place} --name desk`);
  return { a, b, place };
}
