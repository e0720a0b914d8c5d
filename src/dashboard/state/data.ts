import { DAY } from '../../base/range.ts';
import { lastEndOf } from '../../model/clock/periods.ts';
import { emptyHead } from '../../model/records/head.ts';
import { hasClock, type Task } from '../../model/records/task.ts';
import { NO_ARCHIVE } from '../../model/state/archive.ts';
import { State } from '../../model/state/state.ts';
import { outlineOf } from '../../model/tasks/outline.ts';
import { buildTree, type Tree } from '../../model/tasks/tree.ts';
import { stateAt } from '../../model/upkeep.ts';
import type { Store } from '../../store/store.ts';

// What the dashboard loads at every change of the store. It does not grow with the store's history: a view of the past
// asks `state` for what it needs.

/** The store at one revision, and what is derived from it without the clock. */
export interface Data {
  readonly state: State;
  /** While closed tasks are hidden, it may leave out closed ones with no time in the last two weeks. */
  readonly tree: Tree;
  readonly isEmpty: boolean;
  /** The tasks with time in the last two weeks. A tick looks at no others. */
  readonly recent: readonly Task[];
}

const RECENT = 15 * DAY;

function dataOf(state: State, now: number, withClosed = false): Data {
  const since = now - RECENT;
  const tree = withClosed ? buildTree(state.tasks()) : outlineOf(state, since);
  return {
    state,
    tree,
    isEmpty: tree.order.length + state.archive.segments().length === 0,
    recent: [...tree.byId.values()].map(({ task }) => task).filter((task) => hasClock(task) || lastEndOf(task) > since),
  };
}

export const loadData = (store: Store, now: number, withClosed?: boolean): Data =>
  store.read((state) => dataOf(stateAt(state, now), now, withClosed));

/** What is shown until the store has been read. */
export const emptyData = (now: number): Data => dataOf(new State(emptyHead(''), NO_ARCHIVE), now);
