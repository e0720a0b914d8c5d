import { Refusal } from '../../base/errors/refusal.ts';
import { grouped } from '../../base/grouped.ts';
import type { Task } from '../records/task.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { nameOf, subtree } from './folder.ts';

// A task can wait for others. What a folder waits for, all that is in it waits for too.

/** Looks up the open tasks that a task still waits for. `open` must have every open task. */
export function awaitedAmong(open: readonly Task[]): (task: Task) => Task[] {
  if (!open.some(({ needs }) => needs)) return () => [];
  const byUid = new Map(open.flatMap((task) => (task.closedAt === undefined ? [[task.uid, task]] : [])));
  const byId = new Map(open.map((task) => [task.id, task]));
  return (task) => {
    const line = new Set([task]);
    for (const { parent } of line) if (parent !== null && byId.has(parent)) line.add(byId.get(parent) as Task);
    return [...new Set([...line].flatMap(({ needs = [] }) => needs.flatMap((uid) => byUid.get(uid) ?? [])))];
  };
}

/** A folder is not finished before its tasks are, so a circle can also lead through those. */
function waitsOnItself(state: State, task: Task): boolean {
  const open = state.openTasks();
  const [awaitedBy, inside] = [awaitedAmong(open), grouped(open, ({ parent }) => parent)];
  const own = new Set(subtree(state, task).map(({ id }) => id));
  const reached = new Set(open.filter(({ uid }) => task.needs?.includes(uid)));
  for (const each of reached)
    for (const next of [...awaitedBy(each), ...(inside.get(each.id) ?? [])]) reached.add(next);
  return [...reached].some(({ id }) => own.has(id));
}

/** Makes a task wait for exactly these. */
export function setNeeds(draft: Draft, id: number, neededIds: readonly number[]): Task {
  const before = draft.task(id);
  const needs = [...new Set(neededIds.map((each) => draft.task(each).uid))];
  const task = { ...before, needs: needs.length > 0 ? needs : undefined };
  if (neededIds.includes(id) || (task.needs && waitsOnItself(draft, task)))
    throw new Refusal('loop', `${nameOf(task)} would wait for itself.`, 'Leave out one of the tasks in the circle.');
  draft.putIfDifferent(task);
  draft.label ??= `a change to what ${nameOf(task)} needs`;
  return draft.task(id);
}

/** Open or closed. One that has been removed is left out. */
export const neededBy = (state: State, { needs = [] }: Task): Task[] =>
  needs.flatMap((uid) => state.withUid(uid) ?? []);

/** The tasks that waited before a change, and no longer do. */
export function freedBy(draft: Draft): Task[] {
  const [before, after] = [draft.base.openTasks(), draft.openTasks()];
  const [waited, waits] = [awaitedAmong(before), awaitedAmong(after)];
  const waiting = new Set(before.filter((task) => task.needs && waited(task).length > 0).map(({ id }) => id));
  return after.filter((task) => waiting.has(task.id) && waits(task).length === 0);
}
