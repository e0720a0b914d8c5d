import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { listDirectory } from '../../src/base/system/files.ts';
import { pendingBeats } from '../../src/store/pending.ts';
import { BuiltSandbox, DIST, finished } from '../support/built.ts';
import { Conversation } from '../support/client.ts';
import { archivesOf } from '../support/compacting.ts';
import { eventually } from '../support/eventually.ts';
import { openFormat1 } from '../support/format-1.ts';
import { instant } from '../support/instants.ts';
import { runs } from '../support/sampling.ts';
import { TerminalPane } from '../support/terminal-pane.ts';

const { seed, numRuns: WRITES } = runs(200);
/** It only ends a run that has failed, so it leaves room for a machine that is very busy. */
const TIMEOUT_MS = 300_000 + 1000 * WRITES;

/** Each writer has dice of its own, so that its choices do not depend on who ran first. */
function dice(salt) {
  const rolls = fc.sample(fc.noBias(fc.nat(999_999)), { seed: seed + salt, numRuns: 4096 });
  let thrown = 0;
  return (sides) => rolls[thrown++ % rolls.length] % sides;
}

/** What a writer owns. Nobody else changes it, so the writer knows exactly what it must be. */
function shareOf(box, name) {
  const { store } = box.context();
  // These first: a beat leaves pending/ only after it has been committed.
  const waiting = pendingBeats(store).flatMap(({ session, at }) => (session === name ? at : []));
  return store.read((state) => {
    const own = state.tasks().filter(({ title }) => title.startsWith(`${name} `));
    const tasks = own.sort((a, b) => a.id - b.id);
    return {
      ids: tasks.map(({ id }) => id),
      share: {
        tasks: tasks.map(({ title, items }) => ({ title, items: items.map(({ text }) => text) })),
        bound: state.session(name)?.task ?? null,
        lastBeat: Math.max(0, state.session(name)?.lastBeat ?? 0, ...waiting),
      },
    };
  });
}

/** A command, and the share as it must be afterwards. */
function nextWrite({ name, roll, ids, share, undoable }, now) {
  const { tasks, bound } = share;
  const [fresh, index] = [`${name} ${now}`, roll(Math.max(1, tasks.length))];
  const id = `${ids[index]}`;
  const changed = (fields) => ({ tasks: tasks.with(index, { ...tasks[index], ...fields }) });
  const items = Array.from({ length: 1 + roll(120) }, (_, count) => `${now}.${count}`);
  const kinds = {
    add: () => [['task', 'add', fresh], { tasks: [...tasks, { title: fresh, items: [] }] }],
    items: () => [['item', 'add', '--task', id, ...items], changed({ items: [...tasks[index].items, ...items] })],
    edit: () => [['task', 'edit', id, '--title', fresh], changed({ title: fresh })],
    rm: () => [['task', 'rm', id], { tasks: tasks.toSpliced(index, 1) }],
    bind: () => [['task', 'bind', id], { bound: ids[index], lastBeat: now }],
    beat: () => [['beat'], { lastBeat: now }],
    hook: () => [['hook', 'claude'], { lastBeat: now }],
    undo: () => [['undo'], { tasks: undoable.at(-1) }],
  };
  const possible = [
    ...['add', 'add'],
    ...(tasks.length > 0 ? ['items', 'items', 'edit', 'bind'] : []),
    ...(tasks.length > 0 && ids[index] !== bound ? ['rm'] : []),
    ...(bound === null ? [] : ['beat', 'hook']),
    ...(undoable.length > 0 ? ['undo'] : []),
  ];
  const kind = possible[roll(possible.length)];
  const [args, change] = kinds[kind]();
  return { kind, args, after: { ...share, ...change } };
}

class Crowd {
  box = new BuiltSandbox();
  now = instant('09:00');
  running = new Map();
  count = { acknowledged: 0, busy: 0, killed: 0, killedInLock: 0, suspended: 0, robbed: 0, reads: 0, typed: 0 };
  archives = 0;
  hasFailed = false;

  constructor() {
    onTestFinished(() => {
      for (const child of this.running.values()) child.kill('SIGKILL');
    });
  }

  /** It goes on until the worst has happened too, so that no run passes by luck. */
  get goesOn() {
    const { acknowledged, killedInLock, robbed, typed } = this.count;
    const hasSeenAll = killedInLock > 0 && robbed > 0 && typed > 0 && this.archives > 1;
    return !this.hasFailed && (acknowledged < WRITES || !hasSeenAll);
  }

  async run(name, args, now) {
    // From a file, because a hook does not wait for a payload that a busy test is slow to send.
    const payload = path.join(this.box.home, `${name}.json`);
    fs.writeFileSync(payload, new Conversation(this.box, 'claude', name).payload('UserPromptSubmit'));
    const stdin = fs.openSync(payload, 'r');
    const child = spawn(process.execPath, [path.join(DIST, 'todo.cjs'), ...args], {
      cwd: this.box.home,
      env: { ...this.box.env, TODO_SESSION: name, TODO_NOW: new Date(now * 1000).toISOString() },
      stdio: [stdin, 'pipe', 'pipe'],
    });
    fs.closeSync(stdin);
    this.running.set(child.pid, child);
    return finished(child).finally(() => this.running.delete(child.pid));
  }

  /** Returns the writer's name and what the store must hold for it. */
  async write(number) {
    const name = `w${number}`;
    const writer = { name, roll: dice(number), undoable: [], ...shareOf(this.box, name) };
    while (this.goesOn) {
      this.now += 10;
      const { kind, args, after } = nextWrite(writer, this.now);
      const { code, err } = await this.run(name, args, this.now);
      const found = shareOf(this.box, name);
      const happened = code === 0 || (code === null && isDeepStrictEqual(found.share, after));
      if (code !== 0 && code !== null) expect(err).toContain('stayed locked by other writers');
      expect(found.share, `${name}: ${args.slice(0, 4).join(' ')} ended with ${code}`).toEqual(
        happened ? after : writer.share,
      );
      this.count[code === 0 ? 'acknowledged' : code === null ? 'killed' : 'busy']++;
      if (happened && kind === 'undo') writer.undoable.pop();
      if (happened && kind === 'bind') writer.undoable = [];
      if (happened && ['add', 'items', 'edit', 'rm'].includes(kind)) writer.undoable.push(writer.share.tasks);
      Object.assign(writer, found);
      this.archives = archivesOf(this.box).length;
    }
    return writer;
  }

  holder() {
    return this.running.get(Number.parseInt(listDirectory(this.box.path('lock'))[0], 10));
  }

  /** One fault for every ten writes. Every other one waits for a writer that holds the lock. */
  async sabotage() {
    const roll = dice(100);
    const suspensions = [];
    for (let fault = 0; this.goesOn; fault++) {
      while (this.goesOn && this.count.acknowledged < fault * 10) await delay(5);
      let victim = fault % 2 === 0 ? undefined : [...this.running.values()][roll(this.running.size || 1)];
      for (victim ??= this.holder(); !victim && this.goesOn; victim = this.holder()) await delay(1);
      if (!victim) break;
      victim.kill('SIGSTOP');
      await delay(5);
      const holdsLock = this.holder() === victim;
      if (holdsLock && this.count.robbed <= this.count.acknowledged / 250) {
        while (this.goesOn && this.holder() === victim) await delay(20);
        if (this.holder() !== victim) this.count.robbed++;
        victim.kill('SIGCONT');
      } else if (roll(2) === 0) {
        victim.kill('SIGKILL');
        if (holdsLock) this.count.killedInLock++;
      } else {
        this.count.suspended++;
        suspensions.push(delay(roll(holdsLock ? 400 : 4000)).then(() => victim.kill('SIGCONT')));
      }
    }
    await Promise.all(suspensions);
  }

  /** An export is torn if an id is missing or doubled, or if it holds a change from after its own revision. */
  async read() {
    while (this.goesOn) {
      const before = this.box.head().rev;
      const { rev, next, tasks, deleted } = await this.box.json('export');
      const all = [...tasks, ...deleted].sort((a, b) => a.id - b.id);
      expect(rev).toBeGreaterThanOrEqual(before);
      expect(all.map(({ id }) => id)).toEqual(Array.from({ length: next.task - 1 }, (_, index) => index + 1));
      expect(all.filter((task) => task.rev > rev)).toEqual([]);
      this.count.reads++;
    }
  }

  /** A writer that committed without the lock would repeat a revision or take the head back. */
  async watchHead() {
    for (let last = this.box.head(); this.goesOn; await delay(5)) {
      const head = this.box.head();
      if (head.rev <= last.rev) expect(head).toEqual(last);
      last = head;
    }
  }

  /** The dashboard shows task 2, whose title counts up. Returns the last count. */
  async watchScreen(pane) {
    let [written, shown] = [0, 0];
    const counting = async () => {
      while (this.goesOn) {
        const { code } = await this.box.todo(`task edit 2 --title "Count ${written + 1}."`);
        if (code === 0) written++;
      }
    };
    const looking = async () => {
      for (; this.goesOn; await delay(10)) {
        const [, count = shown] = /Count (\d+)\./.exec(await pane.shows(/./).then(() => pane.rows.join('\n'))) ?? [];
        expect(Number(count)).toBeGreaterThanOrEqual(shown);
        shown = Number(count);
      }
    };
    await Promise.all([counting(), looking()]);
    expect(shown).toBeGreaterThan(0);
    return written;
  }

  /** Adds tasks at the dashboard's keys. Returns those that it did not refuse. */
  async type(pane) {
    const added = [];
    const dialogCloses = () => eventually(() => expect(pane.screen).toMatch(/^[^╭]*\? help[^╭]*$/));
    for (let count = 0; this.goesOn; count++) {
      const title = `typed ${count}.`;
      await pane.send(`a${title}`).shows(title);
      const screen = await pane.send('\r').shows(/^[^╭]*\? help[^╭]*$|\blocked\b/);
      if (screen.includes('╭')) pane.send('\x1b');
      else this.count.typed = added.push(title);
      await dialogCloses();
      await delay(500);
    }
    return added;
  }
}

test('16 writers that are killed and suspended beside a dashboard lose no write, and show readers no torn or older state', {
  timeout: TIMEOUT_MS,
}, async ({ annotate }) => {
  const crowd = new Crowd();
  const { box } = crowd;
  // Whoever writes first migrates it.
  openFormat1(box);
  const pane = await TerminalPane.open(box, 200, 24);
  await pane.run('todo-tui --session local').shows('Fix OAuth login');

  const parts = [
    crowd.watchScreen(pane),
    crowd.type(pane),
    Promise.all([crowd.sabotage(), crowd.read(), crowd.read(), crowd.watchHead()]),
    ...Array.from({ length: 16 }, (_, number) => crowd.write(number)),
  ];
  // After a failure everyone is let finish, so that nothing writes while the sandbox is removed.
  await Promise.all(parts.map((part) => part.catch(() => (crowd.hasFailed = true))));
  const [written, typed, , ...writers] = await Promise.all(parts);

  await box.at(crowd.now).ok('task add Last');
  expect(pendingBeats(box.context().store)).toEqual([]);
  for (const { name, share } of writers) expect(shareOf(box, name).share).toEqual(share);
  expect(shareOf(box, 'typed').share.tasks.map(({ title }) => title)).toEqual(typed);
  await pane.shows(`Count ${written}.`);
  expect(pane.output).not.toMatch(/is damaged|is missing|Unexpected/);
  expect(archivesOf(box).length).toBeGreaterThan(1);
  await annotate(JSON.stringify({ ...crowd.count, archives: archivesOf(box).length, rev: box.head().rev }));
});
