import { deepEqual } from '../core/equal.ts';
import type { Session, Task } from '../core/model.ts';
import { waitsForPerson } from '../core/proof/allocation.ts';
import { currentSession, sessionOrNew } from '../core/sessions/acting.ts';
import { isRecent } from '../core/sessions/presence.ts';
import type { State } from '../core/state/state.ts';
import {
  buildTree,
  lineage,
  stateOf,
  type TaskState,
  type Totals,
  type Tree,
  type TreeNode,
  totalsAt,
} from '../core/tasks/tree.ts';
import { patchTree } from '../core/tasks/tree-patch.ts';
import { type Inbox, inboxOf, type UncountedSpan } from '../core/time/absence.ts';
import { capOf, isAhead, silenceOf } from '../core/time/clock.ts';
import { DAY, lengthOf } from '../core/time/range.ts';
import { formatTime } from '../format/date.ts';
import { formatDuration } from '../format/duration.ts';
import { STOP_REASONS } from '../format/ledger.ts';
import { formatLeft, sessionName } from '../format/session.ts';
import { memo } from './memo.ts';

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

/** `old` is used up. */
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

/** The store as it stands at one instant. */
export interface Model extends Data {
  readonly now: number;
  readonly inbox: Inbox;
  /** The pinned session or else the one at work, and its task: what the header shows. */
  readonly session: Session;
  readonly current?: TreeNode;
  /** The highlighted gaps and silences in each task and folder. */
  readonly alerts: ReadonlyMap<TreeNode, ReadonlySet<UncountedSpan>>;
  /** The running tasks and their folders. */
  readonly live: ReadonlySet<TreeNode>;
  totalsOf(node: TreeNode): Totals;
}

export const modelOf = memo((data: Data, now: number, pinned: string | undefined): Model => {
  const { state, tree } = data;
  const inbox = inboxOf(state, data.recent, now);
  const alerts = new Map<TreeNode, Set<UncountedSpan>>();
  for (const uncounted of inbox.questions.flatMap(({ spans }) => spans)) {
    const node = uncounted.task && tree.byId.get(uncounted.task.id);
    for (const each of node ? lineage(node) : []) alerts.set(each, (alerts.get(each) ?? new Set()).add(uncounted));
  }
  const session = pinned === undefined ? currentSession(state, now) : sessionOrNew(state, pinned);
  return {
    ...data,
    now,
    inbox,
    alerts,
    session,
    current: session.task === null ? undefined : tree.byId.get(session.task),
    live: new Set(tree.clocked.filter((node) => nodeState(node, now) === 'running').flatMap(lineage)),
    totalsOf: totalsAt(tree, now),
  };
});

export const nodeState = (node: TreeNode, now: number): TaskState => stateOf(node.task, node.children.length > 0, now);

export const foldersOf = (node: TreeNode): string[] =>
  lineage(node)
    .slice(0, -1)
    .map(({ task }) => task.title);

export const isSilenceHighlighted = ({ alerts }: Model, node: TreeNode): boolean =>
  [...(alerts.get(node) ?? [])].some((uncounted) => uncounted.kind === 'silence');

/** Such as "14m left", "silent 3h 30m" or "paused". */
export function statusOf(node: TreeNode, now: number): string {
  const { clock } = node.task;
  const state = nodeState(node, now);
  if (isAhead(node.task, now)) return 'in the future: p twice';
  if (clock?.held) return `until ${formatTime(capOf(clock))}`;
  if (clock && state === 'running') return formatLeft(Math.min(clock.window, capOf(clock) - now));
  const silence = silenceOf(node.task, now);
  return silence ? `silent ${formatDuration(lengthOf(silence))}` : state;
}

export const nameFor = ({ state, now }: Model, session: Pick<Session, 'id'>): string =>
  sessionName(state, session.id, now);

export const quoted = (task: Task): string => `"${task.title}"`;
