import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readStore } from '../../src/app/context.ts';
import { BEAT_WRITE, EDIT_WRITE, RECORD_WRITE, restore, transact } from '../../src/app/transact.ts';
import { undo } from '../../src/app/undo.ts';
import { ALL_TIME, isDisjoint, subtract, union } from '../../src/base/range.ts';
import { issueInvoice } from '../../src/features/billing/model/invoices.ts';
import { SharedDocument } from '../../src/features/machines/document/document.ts';
import { mergedUidOf } from '../../src/features/machines/document/ids.ts';
import { OVERRULED, PERIOD } from '../../src/features/machines/document/merge-state.ts';
import { joinedOf } from '../../src/features/machines/membership.ts';
import { Replica } from '../../src/features/machines/transport/replica.ts';
import { expiryOf, periodsAt, stoppedAtOf } from '../../src/model/clock/clock.ts';
import { hasTime } from '../../src/model/tasks/folder.ts';
import { buildTree } from '../../src/model/tasks/tree.ts';
import { timelineOf } from '../../src/model/timeline/timeline.ts';
import { readBackupFile } from '../../src/store/backup-file.ts';
import { compactNow } from '../support/compacting.ts';
import { instant } from '../support/instants.ts';
import { Peer, placeBeside } from '../support/machines.ts';
import { moveOf, opening, outcomeOf, perform, plans } from '../support/moves.ts';
import { runs } from '../support/sampling.ts';
import { miscounted } from '../support/seconds.ts';

// Three stores, each with a folder of its own. The test is the carrier, and a bad one.

const SKEWS = [0, 45, -170];

const troubles = fc.array(
  fc.record({
    machine: fc.nat(2),
    /** After the move: an exchange, and perhaps the number of the file operation at which it is killed. */
    exchanges: fc.boolean(),
    killedAt: fc
      .option(fc.integer({ min: 1, max: 14 }), { nil: undefined, freq: 2 })
      .map((at) => (at % 2 || at > 8 ? at : undefined)),
    /** What arrives first, from the next machine or the one before: nothing, its files, older ones, or half of them. */
    from: fc.integer({ min: 1, max: 2 }),
    delivery: fc.constantFrom('none', 'whole', 'whole', 'whole', 'late', 'half'),
    /** What the person does besides the move. */
    extra: fc.option(fc.constantFrom('backup', 'restore', 'lead', 'invoice', 'invoice', 'invoice'), { freq: 2 }),
  }),
  { minLength: 50, maxLength: 50 },
);

/** Runs an action in a process that dies at its nth change to the disk: that one and all later ones do not happen. */
async function killedAt(count, action) {
  let left = count;
  const spies = ['renameSync', 'writeFileSync', 'rmSync'].map((name) => {
    const real = fs[name];
    return vi.spyOn(fs, name).mockImplementation((...args) => {
      if (--left <= 0) throw Object.assign(new Error('EIO: killed'), { code: 'EIO', syscall: name });
      return real(...args);
    });
  });
  await action();
  for (const spy of spies) spy.mockRestore();
}

class Network {
  readonly peers = SKEWS.map(() => new Peer());
  private readonly sent = SKEWS.map(() => []);
  private readonly folders = [];
  /** Midnight falls among the moves, so that days are summed while news of them is still on its way. */
  now = instant('23:45');

  at(machine) {
    return this.peers[machine].at(this.now + SKEWS[machine]);
  }

  async open() {
    transact(this.at(0).context(), opening);
    await this.at(0).ok('config set sender Studio');
    for (const id of [1, 2, 3])
      await this.at(0).ok(
        `terms set ${id} --rate 3600 --currency EUR --tax 0 --address Here`,
        `time add ${id} --from ${id}:00 --to ${id}:30`,
      );
    for (const machine of SKEWS.keys()) {
      fs.mkdirSync(placeBeside(this.peers[machine]));
      if (machine > 0) this.deliver(0, machine, 'whole');
      await this.at(machine).synced(`join ${placeBeside(this.peers[machine])} --name m${machine}`);
      await this.at(machine).ok('config set window 1m', 'backup all.json');
      this.folders[machine] = `todo-${(await this.at(machine).synced('machines')).find(({ self }) => self).id}`;
    }
  }

  deliver(from, to, how) {
    const [source, target] = [from, to].map((machine) =>
      path.join(placeBeside(this.peers[machine]), this.folders[from]),
    );
    this.sent[from].push(fs.readdirSync(source).map((name) => [name, fs.readFileSync(path.join(source, name))]));
    fs.rmSync(target, { recursive: true, force: true });
    fs.mkdirSync(target);
    const files = this.sent[from].at(how === 'late' ? this.sent[from].length >> 1 : -1);
    for (const [name, bytes] of files)
      fs.writeFileSync(path.join(target, name), how === 'half' ? bytes.subarray(0, bytes.length >> 1) : bytes);
  }

  /** Until no store changes any more. */
  async heal() {
    const revisions = () => this.peers.map((peer) => peer.head().rev).join();
    for (let [round, before] = [0, '']; before !== revisions() || round < 2; round++) {
      expect(round, 'rounds until it is still').toBeLessThan(8);
      before = revisions();
      for (const to of SKEWS.keys()) {
        for (const from of SKEWS.keys()) if (from !== to) this.deliver(from, to, 'whole');
        await this.at(to).synced('run');
      }
    }
  }
}

/** The seconds that a store counts for certain. A clock's tail is not certain: a pause elsewhere can end it sooner. */
const certainTime = (peer) =>
  peer.context().store.read((state) =>
    state.tasks().map((task) => ({
      uid: task.uid,
      ranges: union([
        ...task.periods,
        ...[task.clock ?? [], task.elsewhere ?? []].flat().map(({ start, lastBeat }) => ({ start, end: lastBeat })),
      ]),
      distant: (task.elsewhere ?? []).map((clock) => ({ start: clock.start, end: expiryOf(clock) })),
      stopped: (task.elsewhere ?? []).map((clock) => ({
        start: stoppedAtOf(task, clock) ?? Infinity,
        end: expiryOf(clock),
      })),
    })),
  );
const allOf = (times) => union(times.flatMap(({ ranges }) => ranges));
const without = (ranges, holes) => ranges.flatMap((range) => subtract(range, holes));

/** A lead that cannot exchange goes on issuing, so none of these exchanges first. */
const EXTRAS = {
  backup: (peer) => [fs.rmSync(path.join(peer.home, 'all.json')), peer.ok('backup all.json')][1],
  async restore(peer) {
    const file = path.join(peer.home, 'all.json');
    restore(peer.context(), { file, head: readBackupFile(peer.context().store, file) });
    await peer.synced('run');
  },
  lead: (peer, machine) => peer.synced(`lead m${machine}`),
  invoice: (peer, _, { task }) =>
    outcomeOf(() =>
      transact(peer.context(), (draft) => issueInvoice(draft, task, ALL_TIME, { isForced: true }), RECORD_WRITE),
    ),
};

const documentOf = (peer) =>
  new SharedDocument('1', '', new Replica(joinedOf(peer.context()).directory, peer.head().exchange).contents());

/** The seconds of the edits that gave way to later ones. */
const setAside = (peer) =>
  [...documentOf(peer).entries(OVERRULED)].flatMap(([place, { value }]) => (place.includes(` ${PERIOD}`) ? value : []));

function expectBilledOnce(peer) {
  const invoices = peer.context().store.read((state) => state.invoices());
  expect(invoices.filter(({ number }) => number.includes('~'))).toEqual([]);
  const days = invoices.flatMap(({ task, entries }) =>
    entries.filter(({ adjusts }) => !adjusts).map(({ work, date }) => `${task} ${work} ${date}`),
  );
  expect(days, 'billed twice').toEqual([...new Set(days)]);
  return invoices.map(({ number, total }) => `${number} ${total}`);
}

function expectSound(peer) {
  const tasks = peer.context().store.read((state) => state.tasks());
  const { order, warnings } = buildTree(tasks);
  expect(warnings).toEqual([]);
  for (const { task, children } of order) {
    expect(isDisjoint(periodsAt(task, peer.context().now())) && isDisjoint(task.gaps)).toBe(true);
    expect(children.length > 0 && hasTime(task), 'a folder with time').toBe(false);
    if (task.closedAt !== undefined)
      expect([task.clock, children.filter((child) => child.task.closedAt === undefined)]).toEqual([null, []]);
  }
  for (const part of ['periods', 'gaps', 'items']) {
    const ids = tasks.flatMap((task) => task[part].map(({ id }) => id));
    expect(new Set(ids).size).toBe(ids.length);
  }
  expect(new Set(tasks.map(({ uid }) => uid)).size).toBe(tasks.length);
}

test('three stores converge through partitions, late and broken files, skewed clocks, kills, restores and changes of lead; no time is lost or billed twice', async () => {
  const flush = vi.spyOn(fs, 'fsyncSync').mockImplementation(() => {});
  // Uids and the keys of stretches decide ties, so they follow the seed too.
  let drawn = 0;
  const random = vi.spyOn(Math, 'random').mockImplementation(() => (Math.abs(Math.sin(++drawn)) * 1e4) % 1);
  onTestFinished(() => [flush, random].map((spy) => spy.mockRestore()));
  await fc.assert(
    fc.asyncProperty(plans([0, 1, 10, 30, 30, 59, 61, 100, 200]), troubles, async (sequence, trouble) => {
      drawn = 0;
      const network = new Network();
      await network.open();
      const [earned, removed] = [[], []];
      const known = SKEWS.map(() => new Map());
      for (const [index, plan] of sequence.entries()) {
        const { machine, exchanges, killedAt: kill, from, delivery, extra } = trouble[index];
        network.now += plan.wait;
        const peer = network.at(machine);
        const context = peer.context(plan.session);
        const move = context.store.read((state) => moveOf(plan, state, context.now()));
        const before = certainTime(peer);
        outcomeOf(() =>
          transact(context, (draft) => perform(draft, move), move.kind === 'beat' ? BEAT_WRITE : EDIT_WRITE),
        );
        if (plan.seconds % 7 === 0) outcomeOf(() => undo(peer.context(plan.session)));
        const after = certainTime(peer);
        await EXTRAS[extra]?.(peer, machine, move);
        // A restore drops what had not been sent, and corrects periods back.
        if (extra === 'restore') removed.push(...without(allOf(after), allOf(certainTime(peer))));
        earned.push(...allOf(after));
        // A pause here takes off the tail of a clock elsewhere, even if that has become a period there.
        removed.push(...after.flatMap(({ stopped }) => stopped).filter(({ start, end }) => start < end));
        for (const { uid, ranges, distant } of before) {
          // Whoever removes a task removes what its clocks elsewhere were seen to earn, which those machines count as certain.
          if (!after.some((each) => each.uid === uid)) removed.push(...distant);
          const left = after.find((each) => each.uid === uid)?.ranges ?? [];
          const moved = allOf(
            after.map((each) => ({
              ranges: without(each.ranges, before.find((old) => old.uid === each.uid)?.ranges ?? []),
            })),
          );
          removed.push(...without(without(ranges, left), moved));
        }
        if (plan.ago % 5 === 0) compactNow(peer);
        if (delivery !== 'none') network.deliver((machine + from) % 3, machine, delivery);
        if (exchanges) await (kill ? killedAt(kill, () => peer.sync('run')) : peer.synced('run'));
        expectSound(peer);
        const merged = documentOf(peer);
        for (const { id, uid } of peer.context().store.read((state) => state.tasks())) {
          const was = known[machine].get(id) ?? uid;
          expect([was, mergedUidOf(merged, was)], 'an id stays with its task').toContain(uid);
          known[machine].set(id, uid);
        }
      }
      network.now += 1000;
      await network.heal();
      const [first, ...others] = network.peers;
      for (const other of others) expect(other.shared()).toEqual(first.shared());
      const daysOn = (peer) =>
        readStore(peer.at(network.now).context(), (state, now) => {
          const timeline = timelineOf(state, now);
          expect(miscounted(timeline)).toEqual([]);
          return timeline.days(ALL_TIME).map(({ tasks }) => tasks.reduce((sum, { focus }) => sum + focus, 0));
        });
      for (const other of others) expect(daysOn(other)).toEqual(daysOn(first));
      for (const other of others) expect(expectBilledOnce(other)).toEqual(expectBilledOnce(first));
      expect((await first.synced('machines')).filter(({ lead }) => lead)).toHaveLength(1);
      removed.push(...setAside(first));
      for (const peer of network.peers) {
        expectSound(peer);
        expect(without(without(union(earned), union(removed)), allOf(certainTime(peer))), 'lost').toEqual([]);
        peer.remove();
      }
    }),
    { ...runs(40), endOnFailure: !process.env.SHRINK },
  );
});
