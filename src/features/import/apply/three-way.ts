import { deepEqual } from '../../../base/equal.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import type { Given } from '../../../model/records/imports.ts';
import { LIMITS } from '../../../model/records/limits.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { closeTask, reopenTask } from '../../tasks/close.ts';
import type { LeftOut } from '../reading.ts';

// Three-way merges. `before` is what the source gave last time, `theirs` what it gives now, and `ours` what is here.

/** Takes the source's value, unless the value has been changed here. */
export const mergeValue = <T>(before: T, theirs: T, ours: T): T => (deepEqual(ours, before) ? theirs : ours);

/** Takes the source's additions and removals, and keeps those made here. */
export function mergeList(before: Iterable<string>, theirs: Iterable<string>, ours: readonly string[]): string[] {
  const [had, has, own] = [new Set(before), new Set(theirs), new Set(ours)];
  return [
    ...ours.filter((each) => has.has(each) || !had.has(each)),
    ...[...has].filter((each) => !had.has(each) && !own.has(each)),
  ];
}

export function withMergedTags(task: Task, before: Given, theirs: Given, leftOut: LeftOut): Task {
  const tags = mergeList(before.tags ?? [], theirs.tags ?? [], task.tags ?? []);
  leftOut.add(`tags beyond a task's ${LIMITS.tags}`, tags.length - LIMITS.tags);
  return { ...task, tags: tags.length > 0 ? tags.slice(0, LIMITS.tags) : undefined };
}

/** Closes or reopens a task if its source has. Returns whether it did. */
export function followClosing(draft: Draft, id: number, before: Given, theirs: Given, leftOut: LeftOut): boolean {
  const isClosed = ({ closedAt }: Given) => closedAt !== undefined;
  if (isClosed(theirs) === isClosed(before) || isClosed(theirs) === isClosed(draft.task(id))) return false;
  try {
    if (!isClosed(theirs)) reopenTask(draft, id);
    else draft.put({ ...closeTask(draft, id, { answer: { kind: 'later' } }), closedAt: theirs.closedAt });
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    leftOut.add('the closing of tasks that have open tasks or unproven items here');
    return false;
  }
}
