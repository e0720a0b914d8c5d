import { BadInput } from '../../../base/errors/refusal.ts';
import type { Priority, Task } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import { orderOf } from '../../../model/tasks/tree.ts';

export const priorityOf = (task: Task): Priority => task.priority ?? 'normal';

/** Reorders these tasks by swapping their positions, so that no other task moves. */
export function reorderTasks(draft: Draft, ids: readonly number[]): void {
  const places = ids.map((id) => orderOf(draft.task(id))).sort((a, b) => a - b);
  let last = -1;
  ids.forEach((id, index) => {
    // An import or a hand edit can give two tasks the same position.
    last = Math.max(last + 1, places[index] as number);
    draft.putIfDifferent({ ...draft.task(id), order: last === id ? undefined : last });
  });
  draft.label ??= 'a change of order';
}

/** Moves a task next to another among the open tasks of their folder, or with none, among all open tasks. */
export function placeBeside(draft: Draft, id: number, side: 'before' | 'after', otherId: number): void {
  const [task, other] = [draft.task(id), draft.task(otherId)];
  if (task === other) throw new BadInput('usage', `${nameOf(task)} cannot go ${side} itself.`, 'Name another task.');
  const isPeer = (each: Task) => task.parent !== other.parent || each.parent === task.parent;
  const peers = draft.openTasks().filter((each) => isPeer(each) && each.id !== id && each.id !== otherId);
  const ids = [...peers, other].sort((a, b) => orderOf(a) - orderOf(b) || a.id - b.id).map((each) => each.id);
  draft.label = `moving ${nameOf(task)}`;
  reorderTasks(draft, ids.toSpliced(ids.indexOf(otherId) + Number(side === 'after'), 0, id));
}
