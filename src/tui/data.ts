import { deepEqual } from '../core/equal.ts';
import { emptyHead, type Task } from '../core/model.ts';
import { waitsForPerson } from '../core/proof/allocation.ts';
import { isRecent } from '../core/sessions/presence.ts';
import { NO_ARCHIVE } from '../core/state/archive.ts';
import { State } from '../core/state/state.ts';
import { stateAt } from '../core/state/upkeep.ts';
import { buildTree, type Tree } from '../core/tasks/tree.ts';
import { patchTree } from '../core/tasks/tree-patch.ts';
import { DAY } from '../core/time/range.ts';
import { STOP_REASONS } from '../format/ledger.ts';
import type { Store } from '../storage/store.ts';

// The one place where the dashboard loads tasks from the store.

/** The store at one revision, with what follows from it whatever the time. */
export interface Data {
  readonly state: State;
  readonly tasks: readonly Task[];
  readonly tree: Tree;
  /** The only tasks that the last two weeks' figures and the open gaps can involve. A tick looks at no others. */
  readonly recent: readonly Task[];
  /** The tasks of recent sessions that cannot go on without the person. */
  readonly waiting: readonly { readonly title: string; readonly why: string }[];
}

function waitingIn(state: State, now: number): Data['waiting'] {
  const reasons = new Map<Task, string>();
  // An agent often exits as soon as it is blocked, and its task waits all the same.
  for (const { id, ended, presence } of state.sessions().filter((session) => isRecent(session, now))) {
    const task = state.boundTask(id);
    const halt = task && waitsForPerson(task);
    if (task && presence?.activity === 'permission') reasons.set(task, 'the agent asks permission');
    // The last turn of an allocation is spent as it begins.
    else if (task && halt && (ended || !presence?.wasSentOn)) reasons.set(task, STOP_REASONS[halt]);
  }
  return [...reasons].map(([{ title }, why]) => ({ title, why }));
}

/** Most writes change a few tasks in the head and nothing else. Then only those are looked at. */
function patched(old: Data, state: State): Omit<Data, 'state' | 'waiting'> | undefined {
  const { tasks: changed, deleted } = state.head;
  const ids = new Set(changed.map(({ id }) => id));
  const onlyGrew =
    state.archive === old.state.archive &&
    old.state.head.tasks.every(({ id }) => ids.has(id)) &&
    deepEqual(deleted, old.state.head.deleted);
  const tree = onlyGrew ? patchTree(old.tree, changed) : undefined;
  return (
    tree && {
      tree,
      tasks: tree.order.map(({ task }) => task),
      recent: [...old.recent.filter(({ id }) => !ids.has(id)), ...changed],
    }
  );
}

/** `old` only makes it faster, and is left as it was. */
export function dataOf(state: State, now: number, old?: Data): Data {
  const waiting = waitingIn(state, now);
  const quick = old && patched(old, state);
  const tasks = quick?.tasks ?? state.tasks();
  const since = now - 15 * DAY;
  const recent = (quick?.recent ?? tasks).filter(
    ({ clock, gaps, periods }) => clock || gaps.length > 0 || (periods[periods.length - 1]?.end ?? 0) > since,
  );
  return { state, tasks, tree: quick?.tree ?? buildTree(tasks), recent: recent.sort((a, b) => a.id - b.id), waiting };
}

export const loadData = (store: Store, now: number, old?: Data): Data =>
  store.read((state) => dataOf(stateAt(state, now), now, old));

/** What is shown until the store has been read. */
export const emptyData = (now: number): Data => dataOf(new State(emptyHead(''), NO_ARCHIVE), now);
