import { emptyHead, type Task } from '../core/model.ts';
import { waitsForPerson } from '../core/proof/allocation.ts';
import { isRecent } from '../core/sessions/presence.ts';
import { NO_ARCHIVE } from '../core/state/archive.ts';
import { State } from '../core/state/state.ts';
import { stateAt } from '../core/state/upkeep.ts';
import { outlineOf } from '../core/tasks/outline.ts';
import { buildTree, type Tree } from '../core/tasks/tree.ts';
import { lastEndOf } from '../core/time/older.ts';
import { DAY } from '../core/time/range.ts';
import { STOP_REASONS } from '../format/ledger.ts';
import type { Store } from '../storage/store.ts';
import { selector } from './selector.ts';

// What the dashboard loads at every change of the store. It does not grow with the store's history: a view of the past
// asks `state` for what it needs.

export interface Waiting {
  readonly id: number;
  readonly title: string;
  readonly why: string;
  /** Absent where the agent asks permission. */
  readonly halt?: keyof typeof STOP_REASONS;
}

/** The store at one revision, with what follows from it whatever the time. */
export interface Data {
  readonly state: State;
  /** Unless closed tasks are on show, it may leave out those that have had no time for two weeks. */
  readonly tree: Tree;
  readonly isEmpty: boolean;
  /** The only tasks that the last two weeks' figures and the highlighted gaps can involve. A tick looks at no others. */
  readonly recent: readonly Task[];
  /** The tasks of recent sessions that cannot go on without the person. */
  readonly waiting: readonly Waiting[];
}

export function waitingIn(state: State, now: number): Data['waiting'] {
  const reasons = new Map<Task, Waiting['halt']>();
  // An agent often exits as soon as it is blocked, and its task waits all the same.
  for (const { id, ended, presence } of state.sessions().filter((session) => isRecent(session, now))) {
    const task = state.boundTask(id);
    const halt = task && waitsForPerson(task);
    if (task && presence?.activity === 'permission') reasons.set(task, undefined);
    // The last turn of an allocation is spent as it begins.
    else if (task && halt && (ended || !presence?.wasSentOn)) reasons.set(task, halt);
  }
  return [...reasons].map(([{ id, title }, halt]) => ({
    id,
    title,
    halt,
    why: halt ? STOP_REASONS[halt] : 'the agent asks permission',
  }));
}

const RECENT = 15 * DAY;

function dataOf(state: State, now: number, withClosed = false): Data {
  const since = now - RECENT;
  const tree = withClosed ? buildTree(state.tasks()) : outlineOf(state, since);
  return {
    state,
    tree,
    isEmpty: tree.order.length + state.archive.segments().length === 0,
    recent: [...tree.byId.values()]
      .map(({ task }) => task)
      .filter((task) => task.clock || Math.max(lastEndOf(task), task.gaps.at(-1)?.end ?? 0) > since),
    waiting: waitingIn(state, now),
  };
}

export const loadData = (store: Store, now: number, withClosed?: boolean): Data =>
  store.read((state) => dataOf(stateAt(state, now), now, withClosed));

/** Every task there is, which in a large store takes a moment. */
export const wholeTreeOf = selector(
  (ui) => [ui.data.state],
  (state) => buildTree(state.tasks()),
);

/** What is shown until the store has been read. */
export const emptyData = (now: number): Data => dataOf(new State(emptyHead(''), NO_ARCHIVE), now);
