import { formatDuration } from '../../base/dates/duration.ts';
import { formatTime } from '../../base/dates/format.ts';
import { addTo } from '../../base/grouped.ts';
import { lengthOf } from '../../base/range.ts';
import { waitsForPerson } from '../../features/proof/model/allocation.ts';
import { STOP_REASONS } from '../../features/proof/words.ts';
import { ageOf, formatLeft, sessionName } from '../../format/session.ts';
import { capOf, isAhead, isRunning, runningElsewhere, silenceOf } from '../../model/clock/clock.ts';
import type { Session } from '../../model/records/session.ts';
import type { OpenGap } from '../../model/records/sums.ts';
import type { Task } from '../../model/records/task.ts';
import { currentSession, sessionOrNew } from '../../model/sessions/acting.ts';
import { isRecent, presentSessions } from '../../model/sessions/presence.ts';
import type { State } from '../../model/state/state.ts';
import {
  isFolder,
  lineage,
  stateOf,
  type TaskState,
  type Totals,
  type TreeNode,
  totalsAt,
} from '../../model/tasks/tree.ts';
import { type Timeline, timelineOf } from '../../model/timeline/timeline.ts';
import type { Data } from './data.ts';
import { selector } from './selector.ts';

interface Waiting {
  /** The task. An agent that asks permission may have none, and then the title is its name. */
  readonly id?: number;
  readonly title: string;
  readonly why: string;
  /** How old the claim is, once it may no longer hold. */
  readonly age?: string;
  /** Absent where the agent asks permission. */
  readonly halt?: keyof typeof STOP_REASONS;
}

/** The most urgent first: open dialogs, then the stopped tasks of conversations that are still there, then the rest. */
function waitingIn(state: State, now: number): Waiting[] {
  const asking = presentSessions(state, now).flatMap(({ id, presence }): Waiting[] => {
    if (presence?.activity !== 'permission') return [];
    const task = state.boundTask(id);
    const title = task?.title ?? sessionName(state, id, now);
    return [{ id: task?.id, title, why: 'the agent asks permission', age: ageOf(presence, now) }];
  });
  const halted = new Map<number, Waiting>();
  // An agent often exits as soon as it is blocked, and its task waits all the same.
  const recent = state.sessions().filter((session) => isRecent(session, now));
  for (const { id, ended, presence } of recent.sort((a, b) => Number(a.ended ?? 0) - Number(b.ended ?? 0))) {
    const task = state.boundTask(id);
    const halt = task && waitsForPerson(task);
    // The last turn of an allocation is spent as it begins.
    if (task && halt && (ended || !presence?.wasSentOn) && !asking.some((each) => each.id === task.id))
      halted.set(task.id, { id: task.id, title: task.title, halt, why: STOP_REASONS[halt] });
  }
  return [...asking, ...halted.values()];
}

/** The store as it stands at one instant. */
export interface Model extends Data {
  readonly now: number;
  readonly timeline: Timeline;
  /** Every open gap, newest first. */
  readonly gaps: readonly OpenGap[];
  /** The tasks of recent sessions that cannot go on without the person. */
  readonly waiting: readonly Waiting[];
  /** The pinned session or else the one at work, and its task: what the header shows. */
  readonly session: Session;
  readonly current?: TreeNode;
  /** Those in each task and folder. */
  readonly alerts: ReadonlyMap<TreeNode, readonly OpenGap[]>;
  /** The running tasks and their folders. */
  readonly live: ReadonlySet<TreeNode>;
  totalsOf(node: TreeNode): Totals;
}

function modelAt(data: Data, now: number, pinned: string | undefined): Model {
  const { state, tree } = data;
  const timeline = timelineOf(state, now);
  const gaps = timeline.gaps().reverse();
  const alerts = new Map<TreeNode, OpenGap[]>();
  for (const gap of gaps) {
    const node = tree.byId.get(gap.task ?? 0);
    for (const each of node ? lineage(node) : []) addTo(alerts, each, gap);
  }
  const session = pinned === undefined ? currentSession(state, now) : sessionOrNew(state, pinned);
  return {
    ...data,
    now,
    waiting: waitingIn(state, now),
    timeline,
    gaps,
    alerts,
    session,
    current: session.task === null ? undefined : tree.byId.get(session.task),
    live: new Set(tree.clocked.filter((node) => nodeState(node, now) === 'running').flatMap(lineage)),
    totalsOf: totalsAt(tree, now),
  };
}

export const modelOf = selector((ui) => [ui.data, ui.now, ui.pinned], modelAt);

export const nodeState = (node: TreeNode, now: number): TaskState => stateOf(node.task, isFolder(node), now);

export const foldersOf = (node: TreeNode): string[] =>
  lineage(node)
    .slice(0, -1)
    .map(({ task }) => task.title);

export const isSilenceHighlighted = ({ alerts }: Model, node: TreeNode): boolean =>
  alerts.get(node)?.some(({ isOngoing }) => isOngoing) ?? false;

/** Such as "stops in 14m", "no messages 3h 30m" or "paused". */
export function statusOf(node: TreeNode, now: number): string {
  const { clock } = node.task;
  const state = nodeState(node, now);
  if (isAhead(node.task, now)) return 'in the future: p twice';
  if (clock?.held) return `until ${formatTime(capOf(clock))}`;
  const distant = isRunning(node.task, now) ? undefined : runningElsewhere(node.task, now);
  if (distant) return `on ${distant.machine}`;
  if (clock && state === 'running') return formatLeft(Math.min(clock.window, capOf(clock) - now));
  const silence = silenceOf(node.task, now);
  return silence ? `no messages ${formatDuration(lengthOf(silence))}` : state;
}

export const nameFor = ({ state, now }: Model, session: Pick<Session, 'id'>): string =>
  sessionName(state, session.id, now);

export const quoted = (task: Task): string => `"${task.title}"`;
