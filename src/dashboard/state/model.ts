import { formatDuration } from '../../base/dates/duration.ts';
import { formatTime } from '../../base/dates/format.ts';
import { addTo } from '../../base/grouped.ts';
import { lengthOf } from '../../base/range.ts';
import { formatLeft, sessionName } from '../../format/session.ts';
import { expiryOf, isAhead, isRunning, runningElsewhere, silenceOf } from '../../model/clock/clock.ts';
import type { Session } from '../../model/records/session.ts';
import type { OpenGap } from '../../model/records/sums.ts';
import type { Task } from '../../model/records/task.ts';
import { currentSession, sessionOrNew } from '../../model/sessions/acting.ts';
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

/** The store as it stands at one instant. */
export interface Model extends Data {
  readonly now: number;
  readonly timeline: Timeline;
  /** Every open gap, newest first. */
  readonly gaps: readonly OpenGap[];
  /** The pinned session or else the one at work, and its task. */
  readonly session: Session;
  readonly current?: TreeNode;
  /** The open gaps in each task and folder. */
  readonly gapsIn: ReadonlyMap<TreeNode, readonly OpenGap[]>;
  /** The running tasks and their folders. */
  readonly live: ReadonlySet<TreeNode>;
  totalsOf(node: TreeNode): Totals;
}

export function modelAt(data: Data, now: number, pinned: string | undefined): Model {
  const { state, tree } = data;
  const timeline = timelineOf(state, now);
  const gaps = timeline.gaps().reverse();
  const gapsIn = new Map<TreeNode, OpenGap[]>();
  for (const gap of gaps) {
    const node = tree.byId.get(gap.task ?? 0);
    for (const each of node ? lineage(node) : []) addTo(gapsIn, each, gap);
  }
  const session = pinned === undefined ? currentSession(state, now) : sessionOrNew(state, pinned);
  return {
    ...data,
    now,
    timeline,
    gaps,
    gapsIn,
    session,
    current: session.task === null ? undefined : tree.byId.get(session.task),
    live: new Set(tree.clocked.filter((node) => nodeState(node, now) === 'running').flatMap(lineage)),
    totalsOf: totalsAt(tree, now),
  };
}

export const nodeState = (node: TreeNode, now: number): TaskState => stateOf(node.task, isFolder(node), now);

export const foldersOf = (node: TreeNode): string[] =>
  lineage(node)
    .slice(0, -1)
    .map(({ task }) => task.title);

/** Such as "stops in 14m", "no messages 3h 30m" or "paused". */
export function statusOf(node: TreeNode, now: number): string {
  const { clock } = node.task;
  const state = nodeState(node, now);
  if (isAhead(node.task, now)) return 'in the future: p twice';
  if (clock?.held) return `until ${formatTime(expiryOf(clock))}`;
  const distant = isRunning(node.task, now) ? undefined : runningElsewhere(node.task, now);
  if (distant) return `on ${distant.machine}`;
  if (clock && state === 'running') return formatLeft(Math.min(clock.window, expiryOf(clock) - now));
  const silence = silenceOf(node.task, now);
  return silence ? `no messages ${formatDuration(lengthOf(silence))}` : state;
}

export const nameFor = ({ state, now }: Model, session: Pick<Session, 'id'>): string =>
  sessionName(state, session.id, now);

export const quoted = (task: Task): string => `"${task.title}"`;
