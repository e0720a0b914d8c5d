import type { Draft } from './draft.ts';
import { hasTime, nameOf } from './folder.ts';
import { LIMITS } from './limits.ts';
import { Conflict, revertFields, revertList } from './merge.ts';
import type { Item, Task } from './model.ts';
import { unprovenItems } from './proof.ts';
import { byStart, type Range } from './range.ts';
import { Refusal } from './refusal.ts';
import { beatsOf, rewind } from './rewind.ts';
import { earn } from './session.ts';
import { type Change, type Step, same } from './step.ts';
import { buildTree, flatten, isOpen, type TreeNode } from './tree.ts';

interface Beat {
  readonly session: string;
  readonly at: number;
}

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

/** Says whose the beats on a task were: they follow their sessions to wherever those are put back. */
function attribute(draft: Draft, step: Step, task: Task, beats: readonly number[]): Beat[] {
  return draft.sessionsOn(task.id).flatMap(({ id, lastBeat = -Infinity }) => {
    if (lastBeat < step.at) return [];
    // A last beat that is later than all of the task's went elsewhere, before the time was set back.
    const last = beats.some((at) => at >= lastBeat) ? [lastBeat] : [];
    return [...beats.filter((at) => at < lastBeat), ...last].map((at) => ({ session: id, at }));
  });
}

/** Returns the beats that it took out of the task. */
function undoTask(draft: Draft, step: Step, { before, after }: Change<Task | null>): Beat[] {
  if (!after) {
    if (before) draft.put(before);
    return [];
  }
  const current = draft.find(after.id);
  if (!current) throw new Conflict(`${nameOf(after)} has been removed since`);
  const rebound = step.sessions.some((each) => each.before === after.id || each.after === after.id);
  const timeMoved = rebound || !same(before?.clock ?? null, after.clock) || before?.pausedAt !== after.pausedAt;
  const { task, beats } = timeMoved
    ? rewind(current, after, step, draft.settings.window)
    : { task: current, beats: [] };
  // A clock does not say whose beats it took, so a newcomer's cannot be told from those that must move away.
  const isShared =
    step.sessions.some((each) => each.after === after.id) &&
    draft.sessionsOn(after.id).some(({ id }) => !step.bound.includes(id));
  if (isShared) throw new Conflict(`another session has bound ${nameOf(task)} since`);
  const owned = attribute(draft, step, task, beats);
  const lastOwned = owned.reduce((last, beat) => Math.max(last, beat.at), step.at);
  if (beats.some((at) => at > lastOwned)) throw new Conflict(`another session has worked on ${nameOf(task)} since`);

  if (before) draft.put(revertTask({ before, after }, task));
  else if (same(task, after)) draft.remove(after.id);
  else throw new Conflict(`${nameOf(task)} has changed since`);
  return owned;
}

/** Takes back the beats that went unassigned only because of the step. */
function reclaimUnassigned(draft: Draft, step: Step): Beat[] {
  const paused = step.tasks.flatMap(({ before, after }) =>
    after && before?.pausedAt !== after.pausedAt ? [after.id] : [],
  );
  const sessions = [...step.sessions, ...paused.flatMap((id) => draft.sessionsOn(id))].map(({ id }) => id);
  const since = draft.unassigned.filter(
    (each) => each.id >= step.next.gap && each.end === undefined && sessions.includes(each.session),
  );
  const { before, after } = step.unassigned;
  const kept = draft.unassigned.filter((each) => !since.includes(each) && !after.some((made) => same(made, each)));
  draft.set({
    unassigned: [...kept, ...before.filter(({ id }) => !kept.some((each) => each.id === id))].sort(
      (a, b) => a.id - b.id,
    ),
  });
  return since.flatMap((stretch) =>
    beatsOf(stretch, step.at, draft.settings.window).map((at) => ({ session: stretch.session, at })),
  );
}

const overlap = (sorted: readonly Range[]) =>
  sorted.some((range, index) => range.start < (sorted[index - 1]?.end ?? -Infinity));

/** What no operation would have allowed of this task, if anything. */
function faultOf(draft: Draft, { task, children, depth }: TreeNode, before: Task | null): string | undefined {
  const isBound = draft.sessionsOn(task.id).length > 0;
  if (children.length > 0 && (hasTime(task) || isBound)) return 'would be a folder with time of its own';
  if (task.closedAt !== undefined && (task.clock || isBound)) return 'has been worked on since';
  if (task.closedAt !== undefined && children.some(isOpen)) return 'would be closed with open tasks in it';
  if (overlap(task.periods) || overlap(task.gaps)) return 'has other time there now';
  // A run is no step, so one that has failed since is still there when "done" comes back.
  const hasNewRun = ({ id, receipts }: Item) => !same(receipts, before?.items.find((item) => item.id === id)?.receipts);
  const wasOpen = ({ id }: Item) =>
    draft.base.find(task.id)?.items.some((item) => item.id === id && item.status !== 'done');
  const lost =
    before && unprovenItems(draft, task).find((item) => item.status === 'done' && hasNewRun(item) && wasOpen(item));
  if (lost) return `has had a run since that does not prove i${lost.id}`;
  return depth >= LIMITS.depth ? 'would be too deep in the tree' : undefined;
}

/** The values may all have gone back cleanly and still not fit what others have built on them. */
function requireSound(draft: Draft, step: Step): void {
  const tree = buildTree(draft.tasks());
  for (const { before, after } of step.tasks) {
    const changed = (before ?? after) as Task;
    const node = tree.byId.get(changed.id);
    if (!node && draft.sessionsOn(changed.id).length > 0)
      throw new Conflict(`another session has bound ${nameOf(changed)} since`);
    const moved = node && before?.parent !== after?.parent ? flatten(node.children) : [];
    for (const each of [node ?? [], node?.parent ?? [], moved].flat()) {
      const fault = faultOf(draft, each, each === node ? before : null);
      if (fault) throw new Conflict(`${nameOf(each.task)} ${fault}`);
    }
  }
  if (tree.warnings.length > 0 && tree.warnings.length > buildTree(draft.base.tasks()).warnings.length) {
    throw new Conflict('the folders have changed since');
  }
}

function takeBack(draft: Draft, step: Step): void {
  for (const { id, after } of step.sessions) {
    if ((draft.session(id)?.task ?? null) !== after) throw new Conflict('the session has moved to another task since');
  }
  draft.set({ settings: revertFields(step.settings, draft.settings, 'the setting') });
  const beats = [...reclaimUnassigned(draft, step), ...step.tasks.flatMap((change) => undoTask(draft, step, change))];
  for (const { id, before, previous } of step.sessions) draft.updateSession(id, { task: before, previous });
  for (const session of draft.sessions()) draft.keepInHead(session.task);
  requireSound(draft, step);
  // With no time gone by there is none to hand over, and the step's own beat goes with it.
  if (draft.now <= step.at && beats.every(({ at }) => at <= step.at)) return;
  for (const { session, at } of beats.sort((a, b) => a.at - b.at)) earn(draft, session, at);
}

/** Takes one step back as a new change. Beats since then count for wherever their sessions would have been. */
export function undoStep(draft: Draft, step: Step): void {
  try {
    takeBack(draft, step);
  } catch (error) {
    if (!(error instanceof Conflict)) throw error;
    throw new Refusal(
      'undo-conflict',
      `Cannot undo ${step.label}: ${error.message}.`,
      'Change it by hand, or pass over this step: todo undo --skip',
    );
  }
}
