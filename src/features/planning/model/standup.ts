import { dayOf } from '../../../base/dates/calendar.ts';
import type { Range } from '../../../base/range.ts';
import type { Task } from '../../../model/records/task.ts';
import { lastFinishOf } from '../../../model/state/archive.ts';
import type { State } from '../../../model/state/state.ts';
import type { OwnedItem } from '../../../model/tasks/item.ts';
import { outlineOf } from '../../../model/tasks/outline.ts';
import { isOpen } from '../../../model/tasks/tree.ts';
import { timelineOf } from '../../../model/timeline/timeline.ts';
import { finishedAt, nextTasks } from './next.ts';

export interface TaskWork {
  readonly task: Task;
  /** The person's time on it in the stand-up's days. */
  readonly seconds: number;
}

export interface Standup {
  readonly range: Range;
  readonly within?: Task;
  readonly finishedTasks: readonly TaskWork[];
  readonly finishedItems: readonly OwnedItem[];
  /** Most time first. */
  readonly worked: readonly TaskWork[];
  readonly blocked: readonly OwnedItem[];
  readonly next: readonly Task[];
}

const NEXT_SHOWN = 5;

/** The last day before today that has any time; yesterday, if none has. */
function lastDayWorked(state: State, now: number, within?: Task): Range {
  for (const start of [dayOf(now, -4).start, dayOf(now, -40).start, 0]) {
    const last = timelineOf(state, now)
      .days({ start, end: dayOf(now).start })
      .findLast(({ tasks, folders }) => !within || [...tasks, ...folders].some(({ id }) => id === within.id));
    if (last) return last;
  }
  return dayOf(now, -1);
}

/** `first` is the start of its first day. With `within`, it names nothing outside that task or folder. */
export function standupOf(state: State, now: number, first?: number, within?: Task): Standup {
  const since = first ?? lastDayWorked(state, now, within).start;
  const isInside = (task: Task) => !within || [task, ...state.ancestors(task)].some(({ id }) => id === within.id);
  const range = { start: since, end: dayOf(now).end };
  const isInRange = (at = -1) => at >= range.start && at < range.end;
  const timeline = timelineOf(state, now);
  const withTime = (task: Task): TaskWork => ({ task, seconds: timeline.secondsOn(task.id, range) });
  const itemsOf = (tasks: readonly Task[]) => tasks.flatMap((task) => task.items.map((item) => ({ task, item })));
  const finishing = state.select(
    (task) => lastFinishOf(task) >= since && isInside(task),
    ({ lastFinish }) => lastFinish >= since,
  );
  const tree = outlineOf(state);
  return {
    range,
    within,
    finishedTasks: finishing
      .filter((task) => isInRange(finishedAt(task)) && state.children(task).length === 0)
      .map(withTime),
    finishedItems: itemsOf(finishing).filter(({ item }) => isInRange(item.doneAt)),
    worked: state
      .tasksDuring(range)
      .filter((task) => !isInRange(finishedAt(task)) && isInside(task))
      .map(withTime)
      .filter(({ seconds }) => seconds > 0)
      .sort((a, b) => b.seconds - a.seconds),
    blocked: itemsOf(
      tree.order
        .filter(isOpen)
        .map(({ task }) => task)
        .filter(isInside),
    ).filter(({ item }) => item.status === 'blocked'),
    next: nextTasks(tree, now)
      .map(({ task }) => task)
      .filter(isInside)
      .slice(0, NEXT_SHOWN),
  };
}
