import { byStart, union } from '../../base/range.ts';
import { endClocks } from '../../model/binding/pause.ts';
import { stopClock, stoppedAtOf } from '../../model/clock/clock.ts';
import { allPeriods, NO_PERIODS } from '../../model/clock/periods.ts';
import type { Item } from '../../model/records/item.ts';
import { type Task, workIdOf } from '../../model/records/task.ts';
import { itemUidOf } from '../../model/records/uid.ts';
import type { Draft } from '../../model/state/draft.ts';
import { becomeFolder, workingTask } from '../../model/tasks/folder.ts';
import { findViolation, type Violation } from '../../model/tasks/invariants.ts';
import { waitsOn } from '../../model/tasks/item.ts';
import { cutGaps, withPeriods } from '../../model/time/period.ts';
import { reopenTask } from '../tasks/close.ts';
import { type MergeState, noteOverruled, type SharedClock } from './document/merge-state.ts';
import { FIELD } from './document/values.ts';
import { untilStop } from './time/stops.ts';

// Two valid changes can together break a rule of the tree. Every machine repairs that in the same way, and shares the
// repair as its own change.

const byUid = (a: Task, b: Task) => (a.uid < b.uid ? -1 : 1);

/** Repairs a loop or too deep a branch: one moved task goes back to its old folder, or else to the top level. */
function undoMove(merge: MergeState, task: Task, tried: Set<number>): void {
  const { document, draft, ids } = merge;
  const branch = [task, ...draft.ancestors(task)].filter(({ parent }) => parent !== null).sort(byUid);
  const moved = branch.find(({ uid, id }) => document.entries(uid).has('left') && !tried.has(id)) ?? task;
  const left = tried.has(moved.id) ? undefined : document.entries(moved.uid).get('left');
  const folder = typeof left === 'string' ? ids.find(left) : undefined;
  tried.add(moved.id);
  noteOverruled(merge, moved.uid, `${FIELD}parent`, {
    value: ids.uidOf(moved.parent ?? 0),
    kept: folder?.uid,
  });
  draft.put({ ...moved, parent: folder?.id ?? null, tookOver: undefined });
}

/** Moves a folder's time to the child that took over its work. Creates that child if there is none. */
function moveWorkToChild(draft: Draft, folder: Task): void {
  const children = draft
    .select(
      ({ parent }) => parent === folder.id,
      ({ parents }) => parents.includes(folder.id),
    )
    .sort(byUid);
  const child = children.find(({ tookOver }) => tookOver) ?? children.find(({ title }) => title === folder.title);
  if (!child) {
    becomeFolder(draft, folder);
    return;
  }
  const from = child.clock ? stopClock(folder, draft.now, draft) : folder;
  // Periods keep the seconds that overlap the child's clock, because a pause on another machine may yet shorten it.
  const task = withPeriods({ ...child, clock: null }, allPeriods(from), draft.now, draft);
  const gaps = [...task.gaps, ...cutGaps(from.gaps, union([...task.gaps, ...allPeriods(task)]), draft)].sort(byStart);
  const elsewhere = [...(task.elsewhere ?? []), ...(from.elsewhere ?? [])];
  draft.put({ ...from, clock: null, elsewhere: undefined, ...NO_PERIODS, gaps: [] });
  draft.put({
    ...task,
    gaps,
    clock: child.clock ?? from.clock,
    elsewhere: elsewhere.length > 0 ? elsewhere : undefined,
  });
  for (const session of draft.sessionsOn(folder.id)) draft.updateSession(session.id, { task: child.id });
}

/** Stops the clock of a task that was paused or closed on another machine. Work after the pause cancels it. */
function followStop(draft: Draft, task: Task): void {
  const { id, clock, closedAt, pausedAt } = task;
  const stop = clock ? stoppedAtOf(task, clock) : undefined;
  if (clock && (stop !== undefined || closedAt !== undefined))
    endClocks(draft, [task], { kind: 'later' }, Math.min(stop ?? Infinity, draft.now));
  else if (clock && pausedAt !== undefined) draft.put({ ...task, pausedAt: undefined });
  if (closedAt === undefined) return;
  // A task that has just arrived has no sessions in the archive, which is slow to search.
  const sessions = draft.base.find(id) ? draft.sessionsOn(id) : draft.sessions().filter((each) => each.task === id);
  for (const session of sessions) draft.updateSession(session.id, { task: null, previous: id });
}

/** Breaks each circle of items that wait on each other. */
function breakWaitCircles(draft: Draft, { id, items }: Task): void {
  const waiting = items.filter(({ after }) => after);
  const uidOf = (item: Item) => itemUidOf(draft.task(id), item);
  for (const item of waiting.sort((a, b) => (uidOf(a) < uidOf(b) ? -1 : 1))) {
    const task = draft.task(id);
    const after = item.after?.filter((each) => !waitsOn(task, [each], item.id)) ?? [];
    const freed = { ...item, after: after.length > 0 ? after : undefined };
    if (after.length !== item.after?.length)
      draft.put({ ...task, items: task.items.map((each) => (each === item ? freed : each)) });
  }
}

function mend(merge: MergeState, { rule, task }: Violation, tried: Set<number>): void {
  const { draft } = merge;
  if (rule === 'loop' || rule === 'depth') undoMove(merge, task, tried);
  else if (rule === 'folderTime') moveWorkToChild(draft, task);
  else if (rule === 'openInClosed') reopenTask(draft, task.id);
  else if (rule === 'closedInUse') followStop(draft, task);
  else draft.put({ ...task, parent: null });
}

const MOST_MENDS = 100_000;

/** Repairs every broken rule. If any is left after `MOST_MENDS` repairs, the write itself refuses it. */
export function mendTasks(merge: MergeState): void {
  const { draft } = merge;
  const tried = new Set<number>();
  for (
    let [violation, count] = [findViolation(draft), 0];
    violation && count < MOST_MENDS;
    violation = findViolation(draft), count++
  )
    mend(merge, violation, tried);
  for (const { id } of [...draft.changes()]) {
    breakWaitCircles(draft, draft.task(id));
    const task = draft.task(id);
    const [before, folder] = [draft.base.find(id), draft.base.find(task.parent ?? 0)];
    if (task.clock || task.closedAt !== undefined) followStop(draft, task);
    if (!folder || before?.parent === folder.id) continue;
    // `findViolation` sees only the sessions in the head, so check the archived ones here.
    if (draft.sessionsOn(folder.id).length > 0) moveWorkToChild(draft, draft.task(folder.id));
    // If one machine undid a split while another worked on it, the folder and its child would share a work id.
    if (task.tookOver && workIdOf(task) === workIdOf(draft.task(folder.id)))
      draft.put({ ...draft.task(folder.id), workId: id });
  }
}

/** Puts other machines' clocks on their tasks, and removes those that have ended. */
export function placeClocks(merge: MergeState, clocks: readonly SharedClock[]): void {
  const { draft, ids } = merge;
  const placed = clocks.flatMap(({ task: uid, ...clock }) => {
    const task = workingTask(draft, ids.find(uid)?.id);
    return task ? { id: task.id, clock: untilStop(merge, task, clock) } : [];
  });
  const before = draft.clockedElsewhere();
  for (const id of new Set([...before, ...placed].map((each) => each.id))) {
    const elsewhere = placed.filter((each) => each.id === id).map(({ clock }) => clock);
    draft.putIfDifferent({ ...draft.task(id), elsewhere: elsewhere.length > 0 ? elsewhere : undefined });
  }
}
