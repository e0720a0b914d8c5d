import { deepEqual } from '../../base/equal.ts';
import { Refusal } from '../../base/errors/refusal.ts';
import type { Remedy } from '../../base/errors/remedy.ts';
import { byStart, hull } from '../../base/range.ts';
import { endRestoredHold, taskAfterHold } from '../binding/hold.ts';
import { withPeriodsLoaded } from '../clock/periods.ts';
import type { Move, Project } from '../records/session.ts';
import type { Task } from '../records/task.ts';
import { replay, withoutFixedTasks } from '../replay/replay.ts';
import { movesOf, setMoves } from '../sessions/moves.ts';
import { projectAt } from '../sessions/project.ts';
import type { Draft } from '../state/draft.ts';
import { nameOf } from '../tasks/folder.ts';
import { describeViolation, findViolation } from '../tasks/invariants.ts';
import { Conflict, revertFields, revertList } from './merge.ts';
import type { Change, Step } from './step.ts';
import { changesTime } from './step.ts';

function revertTask(change: Change<Task>, current: Task): Task {
  const { before, after } = change;
  const name = nameOf(current);
  const part = <K extends 'items' | 'periods' | 'gaps'>(key: K) => ({ before: before[key], after: after[key] });
  return {
    ...revertFields(change, current, name, ['items', 'periods', 'gaps']),
    items: revertList(part('items'), current.items, `an item of ${name}`).sort((a, b) => a.id - b.id),
    periods: revertList(part('periods'), current.periods, `the time of ${name}`).sort(byStart),
    gaps: revertList(part('gaps'), current.gaps, `a gap of ${name}`).sort(byStart),
  };
}

function undoTask(draft: Draft, { before, after }: Change<Task | null>): void {
  if (!after) {
    if (before && draft.find(before.id)) throw new Conflict(`${nameOf(before)} has come back since`);
    if (before) draft.put(before);
    return;
  }
  const task = draft.find(after.id);
  if (!task) throw new Conflict(`${nameOf(after)} has been removed since`);
  if (before) draft.put(revertTask({ before, after }, task));
  else if (deepEqual(task, after)) draft.remove(after.id);
  else throw new Conflict(`${nameOf(task)} has changed since`);
}

/** Puts back the members of a list that a step took away, and drops those that it added. */
function revertMembers<T>(
  current: readonly T[],
  { before, after }: Change<readonly T[]>,
  keyOf: (each: T) => unknown,
): T[] {
  const touched = new Set([...before, ...after].map(keyOf));
  return [...before, ...current.filter((each) => !touched.has(keyOf(each)))];
}

/** Reverts each project's last task, unless other work has happened there since. */
function undoProjects(draft: Draft, { before, after }: NonNullable<Step['places']>): void {
  const isAsLeft = ({ directory }: Project) =>
    projectAt(draft, directory)?.last === after.find((each) => each.directory === directory)?.last;
  const isMoved = ({ directory, last }: Project) => before.find((each) => each.directory === directory)?.last !== last;
  const made = after.filter((place) => isMoved(place) && isAsLeft(place));
  const old = before.filter(({ directory }) => made.some((each) => each.directory === directory));
  draft.set({ places: revertMembers(draft.notes.places, { before: old, after: made }, ({ directory }) => directory) });
}

/** Puts every value back as it was before the step. */
function revertValues(draft: Draft, step: Step): void {
  draft.set({
    settings: revertFields(step.settings, draft.settings, 'the setting'),
    unassigned: revertMembers(draft.unassigned, step.unassigned, ({ id }) => id),
  });
  if (step.imports) draft.putImports(step.imports.before, step.imports.after);
  if (step.places) undoProjects(draft, step.places);
  for (const change of step.tasks) undoTask(draft, change);
  for (const { id, before, previous } of step.sessions) draft.updateSession(id, { task: before, previous });
}

/**
 * The next write records the end of an expired hold, so that move has the write's revision without being part of it.
 */
const isMadeBy = (step: Step, move: Move) => move.rev === step.rev && !move.lapsed;

/** A session's moves since a step. The end of a hold that the step began counts as part of the step. */
function movesSince(draft: Draft, { rev = 0 }: Step, session: string): { others: Move[]; holdEnd?: Move } {
  const moves = movesOf(draft, session);
  const until = moves.findLast((move) => move.rev === rev)?.hold?.until;
  const since = moves.filter((move) => move.rev > rev);
  const holdEnd = since.find(({ at }) => at === until);
  return { others: since.filter((move) => move !== holdEnd), holdEnd };
}

function requireNoLaterMoves(draft: Draft, step: Step, snapshots: readonly Task[]): void {
  for (const { id, after } of step.sessions) {
    const { others, holdEnd } = movesSince(draft, step, id);
    const hasMoved =
      others.some(({ task }) => task !== after) || (!holdEnd && (draft.session(id)?.task ?? null) !== after);
    if (hasMoved) throw new Conflict('the session has moved to another task since');
  }
  for (const then of snapshots) {
    const task = draft.find(then.id);
    if (!task) throw new Conflict(`${nameOf(then)} has been removed since`);
    const wasPaused = step.sessions.some(
      ({ id, after }) => after === task.id && movesSince(draft, step, id).others.length > 0,
    );
    const before = step.tasks.find(({ after }) => after === then)?.before;
    // A step can include a task that it is not about: a silent one, or one whose shares a correction has fixed.
    const isBystander =
      !step.sessions.some((each) => each.before === task.id || each.after === task.id) &&
      deepEqual({ ...before, keptShares: undefined }, { ...then, keptShares: undefined });
    if (wasPaused || (!isBystander && (task.pausedAt !== then.pausedAt || task.closedAt !== then.closedAt)))
      throw new Conflict(`someone has stopped or started ${nameOf(task)} since`);
  }
}

/** Takes the step's moves out of the sessions' histories, and puts back those that it replaced. */
function revertMoves(draft: Draft, step: Step, inWindow: (move: Move) => Move): void {
  const asWithout = (move: Move): Move => {
    const task = move.lapsed ? step.tasks.find(({ before }) => before?.id === move.task)?.before : undefined;
    return inWindow(task ? { ...move, paused: task.pausedAt === undefined ? undefined : true } : move);
  };
  // This step did not record its moves, so any history begun since then starts too late to be used.
  if (!step.moves) for (const { id } of draft.sessions()) setMoves(draft, id, undefined);
  for (const { id, moves } of draft.sessions()) {
    const removed = step.moves?.find((each) => each.id === id)?.removed ?? [];
    const { holdEnd } = movesSince(draft, step, id);
    const kept = moves
      ?.filter((move) => !isMadeBy(step, move) && move !== holdEnd)
      .filter((move) => !removed.some(({ at, rev }) => at === move.at && rev === move.rev))
      .map((move) => (move.rev > (step.rev ?? 0) ? asWithout(move) : move));
    const reverted = kept && [...removed, ...kept].sort((a, b) => a.at - b.at || a.rev - b.rev);
    if (!deepEqual(reverted, moves)) setMoves(draft, id, reverted);
    if (holdEnd) draft.updateSession(id, { task: reverted?.at(-1)?.task ?? null });
  }
}

/** Reverts the values, and replays the later beats as if the step had never happened. */
function revertWithBeats(draft: Draft, step: Step, snapshots: readonly Task[]): void {
  const { before, after } = step.settings;
  const inWindow = <T extends { window: number }>(each: T): T =>
    each.window === after.window ? { ...each, window: before.window } : each;
  const rebound = [...step.sessions, ...(step.moves ?? [])].map(({ id }) => id);
  const tasks = [...step.tasks.map(({ before: task }) => task), taskAfterHold(draft)].flatMap((task) => task?.id ?? []);
  replay(
    draft,
    { from: step.ahead === undefined ? step.at : step.ahead + 1, rev: step.rev, snapshots, tasks },
    (beats) => {
      revertValues(draft, step);
      revertMoves(draft, step, inWindow);
      endRestoredHold(draft);
      const freed = withoutFixedTasks([...step.beats, ...beats], rebound).map(inWindow);
      const stranded = step.tasks.find(
        ({ before: old, after: added }) => !old && freed.some(({ task }) => task === added?.id),
      );
      if (stranded?.after) throw new Conflict(`another session has worked on ${nameOf(stranded.after)} since`);
      return freed;
    },
  );
}

/** A feature's own reason why a task cannot be put back, if it has one. */
export type UndoCheck = (draft: Draft, before: Task, after: Task) => string | undefined;

/** Checks the result: values can revert cleanly and still conflict with what others have built on them. */
function requireConsistent(draft: Draft, step: Step, check: UndoCheck): void {
  for (const { before, after } of step.tasks) {
    const changed = (before ?? after) as Task;
    const task = draft.find(changed.id);
    const reason = before && task && check(draft, before, task);
    if (reason) throw new Conflict(reason);
    if (!task && draft.sessionsOn(changed.id).length > 0)
      throw new Conflict(`another session has bound ${nameOf(changed)} since`);
  }
  for (const { id } of step.sessions) {
    const task = draft.boundTask(id);
    if (task && draft.hasChildren(task.id)) throw new Conflict(`${nameOf(task)} has become a folder since`);
  }
  const violation = findViolation(draft);
  if (violation) throw new Conflict(describeViolation(violation));
}

function takeBack(draft: Draft, step: Step, check: UndoCheck): void {
  for (const { before, after } of step.tasks) {
    const task = after && draft.find(after.id);
    const touched = hull([...(before?.periods ?? []), ...(after?.periods ?? [])]);
    const from = Math.min(touched?.start ?? Infinity, after?.clock?.start ?? Infinity);
    const loaded = task && withPeriodsLoaded(task, from);
    if (loaded && loaded !== task) draft.put(loaded);
  }
  if (changesTime(step)) {
    const snapshots = step.tasks.flatMap(({ after }) => after ?? []);
    requireNoLaterMoves(draft, step, snapshots);
    revertWithBeats(draft, step, snapshots);
  } else revertValues(draft, step);
  for (const session of draft.sessions()) draft.keepInHead(session.task);
  requireConsistent(draft, step, check);
}

function takeBackOrRefuse(draft: Draft, step: Step, check: UndoCheck, verb: string, remedy: Remedy): void {
  try {
    takeBack(draft, step, check);
  } catch (error) {
    if (!(error instanceof Conflict)) throw error;
    throw new Refusal('undo-conflict', `Cannot ${verb} ${step.label}: ${error.message}.`, remedy);
  }
}

/** Undoes one step as a new change. Later beats count for the tasks that their sessions would have been on. */
export const undoStep = (draft: Draft, step: Step, check: UndoCheck): void =>
  takeBackOrRefuse(draft, step, check, 'undo', { step: 'skip-undo' });

/** Redoes a change by undoing its undo. `undoing` is the undo's step, which has the original change's label. */
export const redoStep = (draft: Draft, undoing: Step, check: UndoCheck): void =>
  takeBackOrRefuse(draft, undoing, check, 'redo', 'Make the change again by hand.');
