import { BadInput } from '../../base/errors/refusal.ts';
import { HOUR } from '../../base/range.ts';
import { beatsSince, byInstant } from '../clock/beat-list.ts';
import { expiryOf, holdClock } from '../clock/clock.ts';
import type { Move } from '../records/session.ts';
import { LOCAL } from '../records/session.ts';
import type { Task } from '../records/task.ts';
import type { Clock } from '../records/time.ts';
import { replay, withoutFixedTasks } from '../replay/replay.ts';
import { leaveTask } from '../sessions/beat.ts';
import { movesOf, moveTo, recordMoves, setMoves } from '../sessions/moves.ts';
import type { Draft } from '../state/draft.ts';
import { requirePerson } from '../state/person.ts';
import type { State } from '../state/state.ts';
import { nameOf, openWorkingTask } from '../tasks/folder.ts';
import { authorOf } from '../time/period.ts';
import { endUnassigned } from '../time/unassigned.ts';
import type { Switch } from './bind.ts';
import { liftPause, unbind } from './bind.ts';

// A hold is for a meeting: the person says how long their clock is to run, and sends no beats.

const LONGEST_HOLD = 12 * HOUR;

export function heldTask(state: State): (Task & { readonly clock: Clock }) | undefined {
  const task = state.boundTask(LOCAL);
  return task?.clock?.held ? { ...task, clock: task.clock } : undefined;
}

export function holdTask(draft: Draft, taskId: number, until: number): Switch {
  requirePerson(draft, 'hold a task');
  if (until <= draft.now || until - draft.now > LONGEST_HOLD) {
    throw new BadInput(
      'bad-hold',
      'A hold must end within the next 12 hours.',
      'Give a length such as 1h, or a time that is still to come.',
    );
  }
  const own = draft.session(LOCAL);
  const afterHold = heldTask(draft) ? own?.afterHold : (own?.task ?? undefined);
  draft.label = `the hold on ${nameOf(liftPause(draft, taskId))}`;
  const left = own?.task === taskId ? undefined : unbind(draft, LOCAL);
  draft.updateSession(LOCAL, { task: taskId, afterHold, lastBeat: draft.now });
  endUnassigned(draft, { session: LOCAL, at: draft.now });
  return { task: draft.put(holdClock(draft.task(taskId), draft.now, { until, ...authorOf(draft) }, draft)), left };
}

export const taskAfterHold = (state: State): Task | undefined =>
  openWorkingTask(state, state.session(LOCAL)?.afterHold);

/** Puts the person back on the task that they had before the hold. Its clock starts with their next beat. */
export function returnFromHold(draft: Draft, held: number): void {
  const task = taskAfterHold(draft)?.id ?? null;
  draft.updateSession(
    LOCAL,
    task === held ? { task, previous: draft.base.session(LOCAL)?.previous } : { task, previous: held },
  );
}

/** No process runs when a hold expires, so the next read or write ends it. */
export function endLapsedHold(draft: Draft): void {
  const task = heldTask(draft);
  if (!task || draft.now < expiryOf(task.clock)) return;
  leaveTask(draft, LOCAL, expiryOf(task.clock), draft.settings.window);
  returnFromHold(draft, task.id);
  recordMoves(draft, { at: expiryOf(task.clock), lapsed: true });
}

function addMoveBack(draft: Draft, at: number, lapsed?: true): void {
  const task = taskAfterHold(draft);
  const back = moveTo(draft, { task: task?.id ?? null, paused: task?.pausedAt === undefined ? undefined : true }, at);
  setMoves(draft, LOCAL, [...movesOf(draft, LOCAL), { ...back, lapsed }]);
}

/** Ends a hold that a replay has restored, if it has expired by now. */
export function endRestoredHold(draft: Draft): void {
  const { task, hold } = movesOf(draft, LOCAL).at(-1) as Move;
  if (task === null || !hold || hold.until > draft.now) return;
  addMoveBack(draft, hold.until, true);
  returnFromHold(draft, task);
}

/** Ends the hold at an instant in the past. */
export function endHoldAt(draft: Draft, at: number): void {
  const held = heldTask(draft);
  if (!held) return;
  draft.label = `ending the hold on ${nameOf(held)}`;
  replay(draft, { from: at, tasks: [taskAfterHold(draft)?.id ?? held.id] }, (beats) => {
    addMoveBack(draft, at);
    return withoutFixedTasks(beats, [LOCAL]);
  });
  returnFromHold(draft, held.id);
}

/** The first beat on another task since the hold began, which suggests that the meeting was over by then. */
export function firstBeatElsewhere(
  state: State,
  tasks: readonly Task[],
  now: number,
): { task: Task; at: number } | undefined {
  const held = heldTask(state);
  if (!held) return undefined;

  return tasks
    .filter(({ id }) => id !== held.id)
    .flatMap((task) => beatsSince(task, held.clock.start + 1).map(({ at }) => ({ task, at })))
    .sort(byInstant)
    .find(({ at }) => at <= now);
}
