import { deepEqual } from '../../../base/equal.ts';
import { listSome, Refusal } from '../../../base/errors/refusal.ts';
import { earnedUntil, periodOfClock } from '../../../model/clock/clock.ts';
import { periodsIn } from '../../../model/clock/periods.ts';
import { LIMITS } from '../../../model/records/limits.ts';
import type { Task } from '../../../model/records/task.ts';
import { changesSince } from '../../../model/state/changes.ts';
import type { State } from '../../../model/state/state.ts';
import { settleTime } from '../../../model/upkeep.ts';
import type { MergeState, SharedClock } from '../document/merge-state.ts';
import { mendTasks, placeClocks } from '../mending.ts';
import { receiveTasks } from '../receiving.ts';
import { COSTS, receiveCosts, sendCosts } from '../records/costs.ts';
import { clashingNumbers, INVOICES, receiveInvoices, receiveSettings, sendInvoices } from '../records/invoices.ts';
import { receiveOrder } from '../records/order.ts';
import { addStretch } from '../time/send-time.ts';
import { followStops, sendStops } from '../time/stops.ts';
import { historiesAround } from '../time/stretches.ts';
import { settleTimeEdits } from '../time/time-edits.ts';
import { receiveUnassigned, sendUnassigned, UNASSIGNED } from '../time/unassigned.ts';
import { adoptStore } from './adopting.ts';
import { noteDisputes } from './disputes.ts';
import { followMerges, markApart, markDuplicateFolders } from './folders.ts';
import { sendRestore } from './restoring.ts';
import { sendTasks } from './sending.ts';

export interface MergeInput {
  /** The store's revision at the last exchange. Absent if the store is not known to descend from that revision. */
  readonly since?: number;
  readonly isJoining: boolean;
  /** When the person restored a backup, if they have since the last exchange. */
  readonly restoredAt?: number;
  /** This machine has turned out to be a copy of another. */
  readonly isCopy: boolean;
  /** Other machines' changes, in an order in which they can be applied. */
  readonly updates: readonly Uint8Array[];
  /** The clocks of the other machines and of this one, as of the last exchange. */
  readonly before: { readonly others: readonly SharedClock[]; readonly own: readonly SharedClock[] };
  /** When this machine last shared its state. */
  readonly sharedAt?: number;
  /** Called after the updates are imported. It may write to the document. `clocks` are those of other machines. */
  afterImport(): { readonly clocks: readonly SharedClock[]; readonly wasGivenUp: boolean };
}

export const ownClocks = (state: State, machine: string): SharedClock[] =>
  state.clocked().flatMap(({ uid, clock }) => (clock ? { ...clock, machine, task: uid } : []));

/** Turns into periods the clocks that their machine will never report again. */
export function keepAsPeriods(merge: MergeState, clocks: readonly SharedClock[]): void {
  for (const clock of clocks) {
    const period = periodOfClock(clock, earnedUntil(clock, merge.draft.now));
    if (period.start < period.end) addStretch(merge, clock.task, 'time', { ...period, machine: clock.machine });
  }
}

const isContinuationOf =
  (clock: { start: number; lastBeat: number }) => (later: { start: number; lastBeat?: number }) =>
    later.start === clock.start && (later.lastBeat ?? later.start) >= clock.lastBeat;

/**
 * Drops clocks that have since run on or been stopped elsewhere. A copied store has those, and so does a machine that
 * was given up for lost.
 */
function dropCopiedClocks({ document, draft }: MergeState, others: readonly SharedClock[]): void {
  for (const task of draft.clocked()) {
    const closed = historiesAround(document, task.uid, 'time').flatMap(({ versions }) =>
      versions.map(({ stretch }) => stretch),
    );
    const later = [...closed.filter(({ machine }) => machine), ...others.filter((clock) => clock.task === task.uid)];
    if (task.clock && later.some(isContinuationOf(task.clock))) draft.put({ ...task, clock: null });
  }
}

/** A store that was set back has clocks that had ended by the last exchange. Drop them: the document has their time. */
function dropEndedClocks({ document, draft }: MergeState, { before, sharedAt = 0 }: MergeInput): void {
  for (const task of draft.clocked()) {
    const { uid, clock } = task;
    const wasRunning = before.own.some((each) => each.task === uid && each.start === clock?.start);
    if (clock && clock.lastBeat < sharedAt && !wasRunning && document.entries(uid).has('born'))
      draft.put({ ...task, clock: null });
  }
}

function requireOwnNumbers(merge: MergeState, since: number | undefined): void {
  const clashes = clashingNumbers(merge, since);
  if (clashes.length > 0)
    throw new Refusal(
      'taken',
      `The other machines have used these invoice numbers for other invoices: ${listSome(clashes)}.`,
      'Nothing was changed. Keep this store apart, or bring its tasks over with todo export and todo import todo.',
    );
}

function adopt(merge: MergeState, input: MergeInput): number {
  const { draft } = merge;
  const { isJoining, isCopy, restoredAt, before } = input;
  if (!isJoining && !isCopy) dropEndedClocks(merge, input);
  const isHere = (clock: SharedClock) => {
    const task = draft.withUid(clock.task);
    return (
      task &&
      [...periodsIn(task, { start: clock.start, end: clock.start + 1 }), ...(task.clock ? [task.clock] : [])].some(
        isContinuationOf(clock),
      )
    );
  };
  if (!isCopy)
    keepAsPeriods(
      merge,
      before.own.filter((clock) => !isHere(clock)),
    );
  const added = restoredAt === undefined ? adoptStore(merge, !isJoining) : sendRestore(merge);
  sendInvoices(merge, draft.invoices(), true);
  sendCosts(merge);
  sendUnassigned(merge);
  return added;
}

/** Ignores `elsewhere`, since each machine shares only its own clocks. */
const isMended = (task: Task, before: Task | undefined) =>
  task !== before && !deepEqual({ ...task, elsewhere: undefined }, { ...before, elsewhere: undefined });

/**
 * One repair can need another, as when a reopened folder is inside a closed one. Folders merge one level in each round.
 */
const MOST_ROUNDS = 10 + LIMITS.depth;

/** Sends what the person has done since the last exchange, each edit with its time. Returns how many tasks it changed. */
function sendEdits(merge: MergeState, input: MergeInput): number | undefined {
  const { document, draft, edits } = merge;
  const { since, restoredAt, before } = input;
  merge.restoredAt = restoredAt;
  document.editedAt = (map, key) => (edits.get(`${map} ${key}`) ?? edits.get(key))?.at ?? restoredAt;
  try {
    if (since === undefined) return restoredAt === undefined ? undefined : adopt(merge, input);
    const { tasks, deleted } = changesSince(draft.base, since);
    markApart(merge, tasks);
    sendUnassigned(merge, sendTasks(merge, tasks, deleted, before.others));
    sendStops(merge, tasks);
    sendCosts(merge, since);
    const hasInvoices = draft.billedUntil > 0 && draft.archive.rev > since;
    sendInvoices(merge, hasInvoices ? draft.invoices().filter(({ rev }) => rev > since) : [], false);
    return tasks.length + deleted.length;
  } finally {
    Object.assign(merge, { edits: new Map(), restoredAt: undefined });
    document.editedAt = undefined;
  }
}

/** Makes the store and the document equal. Returns how many of the store's tasks were changed or new. */
export function mergeStore(merge: MergeState, input: MergeInput): number {
  const { document, draft } = merge;
  const { since } = input;
  const edited = sendEdits(merge, input);
  document.import(input.updates);
  const { clocks, wasGivenUp } = input.afterImport();
  if (input.isJoining) requireOwnNumbers(merge, since);
  const sent = edited ?? adopt(merge, input);
  if (since === undefined || input.isCopy || wasGivenUp) dropCopiedClocks(merge, clocks);
  const hasInvoices = document.changed.has(INVOICES);
  const hasCosts = document.changed.has(COSTS);
  if (document.changed.has(UNASSIGNED)) receiveUnassigned(merge);
  settleTimeEdits(merge);

  let hasMerged = false;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    hasMerged = followMerges(merge, clocks) || hasMerged;
    const maps = [...document.changed];
    receiveTasks(merge, clocks);
    receiveOrder(merge, maps);
    const received = new Map([...draft.changes()].map((task) => [task.id, task]));
    const unchanged = (id: number) => draft.base.find(id);
    followStops(merge, maps);
    mendTasks(merge);
    placeClocks(merge, clocks);
    mendTasks(merge);
    settleTime(draft);
    // A repair can also put a task back as it was before the exchange.
    const mended = [...new Set([...received.keys(), ...draft.changedTasks])]
      .flatMap((id) => draft.find(id) ?? [])
      .filter((task) => isMended(task, received.get(task.id) ?? unchanged(task.id)));
    if (mended.length > 0) sendTasks(merge, mended);
    if (hasInvoices || hasMerged) receiveInvoices(merge, hasMerged);
    if (!markDuplicateFolders(merge, clocks) && mended.length === 0) break;
  }
  if (hasCosts) receiveCosts(merge);
  noteDisputes(merge);
  receiveSettings(merge);
  for (const session of draft.sessions()) draft.keepInHead(session.task);
  return sent;
}
