import { listSome, Refusal } from '../../base/errors/refusal.ts';
import { hasPeriods, NO_PERIODS, periodsOf } from '../clock/periods.ts';
import { split } from '../records/convert.ts';
import { hasClock, TASK_FIELDS, type Task, workIdOf } from '../records/task.ts';
import { derivedUid, randomUid } from '../records/uid.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { buildTree, flatten } from './tree.ts';

/** How messages name a task. */
export const nameOf = (task: Task): string => `${task.id} "${task.title}"`;

export const hasTime = (task: Task): boolean => hasClock(task) || hasPeriods(task) || task.gaps.length > 0;

export function requireLeaf(state: State, task: Task): Task {
  const children = state.children(task);
  if (children.length === 0) return task;
  const open = children.filter((child) => child.closedAt === undefined);
  throw new Refusal(
    'folder',
    `${nameOf(task)} is a folder, which has no time of its own.`,
    `Pick one of its tasks: ${listSome((open.length > 0 ? open : children).map(nameOf))}`,
  );
}

export function requireOpen(task: Task): Task {
  if (task.closedAt === undefined) return task;
  throw new Refusal('closed', `${nameOf(task)} is closed.`, { step: 'reopen', task: task.id });
}

/** A task and everything below it, in tree order. */
export function subtree(state: State, task: Task): Task[] {
  if (state.children(task).length === 0) return [task];
  const found = new Map([[task.id, task]]);
  for (let level = new Set([task.id]); level.size > 0; ) {
    const folders = level;
    const inside = state.select(
      ({ id, parent }) => folders.has(parent ?? 0) && !found.has(id),
      ({ parents }) => parents.some((id) => folders.has(id)),
    );
    for (const each of inside) found.set(each.id, each);
    level = new Set(inside.map(({ id }) => id));
  }
  const node = buildTree([...found.values()].sort((a, b) => a.id - b.id)).byId.get(task.id);
  return flatten(node ? [node] : []).map((each) => each.task);
}

/**
 * A folder has no time of its own. So when a task gains its first child, its work moves to another new child with the
 * same title. Returns that child, if there was work to move.
 */
export function becomeFolder(draft: Draft, parent: Task): Task | undefined {
  const sessions = draft.sessionsOn(parent.id);
  if (!hasTime(parent) && sessions.length === 0) return undefined;
  const { kept, made } = split(parent, TASK_FIELDS);
  const work = draft.find(workIdOf(parent));
  const workChild = draft.put({
    ...made,
    ...periodsOf(parent),
    id: draft.nextId('task'),
    // Derived, so that two machines that each split the task create the same child.
    uid: work ? derivedUid(`${parent.uid} ${work.uid}`) : randomUid(),
    parent: parent.id,
    tookOver: true,
    workId: workIdOf(parent),
  } as Task);
  draft.put({ ...kept, ...NO_PERIODS, workId: workChild.id });
  for (const session of sessions) draft.updateSession(session.id, { task: workChild.id });
  return workChild;
}

/**
 * The task with this id, or if it has become a folder, the child that took over its work. If no child is marked
 * `tookOver`, it is the child with the folder's title.
 */
export function workingTask(state: State, id: number | null | undefined): Task | undefined {
  const task = id == null ? undefined : state.find(id);
  const children = task ? state.children(task) : [];
  if (children.length === 0) return task;
  const child = children.find(({ tookOver }) => tookOver) ?? children.find(({ title }) => title === task?.title);
  return workingTask(state, child?.id);
}

export const openWorkingTask = (state: State, id: number | null | undefined): Task | undefined =>
  [workingTask(state, id)].find((task) => task?.closedAt === undefined);

/** The id of a task's top-level folder; null if it is in no folder. */
export const topFolderOf = (state: State, task: Pick<Task, 'id' | 'parent'>): number | null =>
  state.ancestors(task)[0]?.id ?? null;
