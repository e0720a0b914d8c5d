import { addTo } from '../../../base/grouped.ts';
import type { Range } from '../../../base/range.ts';
import { periodsIn } from '../../../model/clock/periods.ts';
import { workIdOf } from '../../../model/records/task.ts';
import type { WithBeats } from '../../../model/records/time.ts';
import type { State } from '../../../model/state/state.ts';
import { workingTask } from '../../../model/tasks/folder.ts';
import type { TrailMove } from '../../../store/trail.ts';

// Which task a conversation was on, or following, at each second.

/** A beat, and the task that it counted for. */
export interface CountedBeat {
  readonly at: number;
  readonly work?: number;
  readonly followed?: boolean;
}

/** The beats of some sessions in a range. They are where repairs have left them. */
export function beatsOf(state: State, sessions: ReadonlySet<string>, range: Range): Map<string, CountedBeat[]> {
  const found = new Map<string, CountedBeat[]>();
  const add = (stretch: WithBeats | null, work?: number) => {
    for (const { session, at: instants, followed } of stretch?.beats ?? [])
      if (sessions.has(session)) for (const at of instants) addTo(found, session, { at, work, followed });
  };
  for (const task of state.tasksDuring(range))
    for (const stretch of [...periodsIn(task, range), task.clock]) add(stretch, workIdOf(task));
  for (const stretch of state.unassignedDuring(range)) add(stretch);
  return found;
}

/** A range in which a conversation had one task, or none. */
export interface Span extends Range {
  readonly work?: number;
  /** True if it had no task yet, and `work` is the one that it was first bound to. */
  readonly isBeforeBind?: boolean;
}

/** Returns a function from a task's id to the id of its work, which stays the same when it becomes a folder. */
export function workFinder(state: State): (task: number) => number {
  const known = new Map<number, number>();
  return (id) => {
    const task = known.has(id) ? undefined : workingTask(state, id);
    const work = known.get(id) ?? (task ? workIdOf(task) : id);
    known.set(id, work);
    return work;
  };
}

/**
 * Spans that cover all time, in order. A bound conversation is on its task. An unbound one is on whichever task its
 * last message counted for.
 */
export function spansOf(
  moves: readonly TrailMove[],
  beats: readonly CountedBeat[],
  workOf: (task: number) => number,
): Span[] {
  const bindings = moves.map(({ at, task }) => ({ at, work: task === null ? undefined : workOf(task), isMove: true }));
  // Within one second, a conversation sends a message before it leaves its task, and follows only after that.
  const events: (CountedBeat & { readonly isMove?: boolean })[] = [
    ...beats.filter(({ followed }) => !followed),
    ...bindings.filter(({ at }) => at > 0),
    ...beats.filter(({ followed }) => followed),
  ].sort((a, b) => a.at - b.at);
  const steps: CountedBeat[] = [{ at: 0 }];
  let isBound = false;
  for (const event of events) {
    if (event.isMove) isBound = event.work !== undefined;
    if (event.isMove || !isBound) steps.push(event);
  }
  const firstMove = events.find(({ isMove }) => isMove)?.at ?? Infinity;
  // Where its early moves are not known, it was on the task that the move at 0 names.
  const unrecorded = bindings.flatMap(({ at, work }) => (at === 0 ? { at: firstMove, work, followed: false } : []));
  const firstBind = [...unrecorded, ...steps]
    .filter(({ work, followed }) => work !== undefined && !followed)
    .sort((a, b) => a.at - b.at)[0];
  return steps
    .map(({ at, work }, index): Span => {
      const range = { start: at, end: steps[index + 1]?.at ?? Infinity };
      const isBeforeBind = work === undefined && firstBind !== undefined && at < firstBind.at;
      return isBeforeBind ? { ...range, work: firstBind.work, isBeforeBind } : { ...range, work };
    })
    .filter(({ start, end }) => start < end);
}
