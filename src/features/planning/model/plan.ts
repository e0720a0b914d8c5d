import { BadInput } from '../../../base/errors/refusal.ts';
import { LIMITS, requiredText } from '../../../model/records/limits.ts';
import type { CalendarDate, Priority, Task } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import { orderOf } from '../../../model/tasks/tree.ts';

/** What is absent stays as it is, and null clears. */
export interface PlanEdit {
  readonly due?: CalendarDate | null;
  readonly planned?: CalendarDate | null;
  readonly priority?: Priority | null;
  readonly estimateSeconds?: number | null;
  /** Tags are removed before any are added. */
  readonly untag?: readonly string[] | 'all';
  readonly tag?: readonly string[];
}

export const priorityOf = (task: Task): Priority => task.priority ?? 'normal';

/** One word in lower case, without the + or # that it may be typed with. */
export function tagOf(text: string): string {
  const tag = requiredText('tag', text.trim().replace(/^[+#]/, '')).normalize().toLowerCase();
  if (/[\s,"]/.test(tag))
    throw new BadInput('bad-tag', `A tag is one word, not "${tag}".`, 'For example: auth, or on-hold');
  return tag;
}

/** Every tag that these tasks have, in alphabetical order. */
export const tagsOf = (tasks: readonly Task[]): string[] => [...new Set(tasks.flatMap(({ tags = [] }) => tags))].sort();

function tagsAfter({ tags = [] }: Task, { tag = [], untag = [] }: PlanEdit): string[] | undefined {
  const removed = untag === 'all' ? tags : untag.map(tagOf);
  const all = [...new Set([...tags.filter((each) => !removed.includes(each)), ...tag.map(tagOf)])];
  if (all.length > LIMITS.tags)
    throw new BadInput('too-long', `That makes ${all.length} tags; the limit is ${LIMITS.tags}.`, 'Remove some.');
  return all.length > 0 ? all : undefined;
}

export function planTask(draft: Draft, id: number, edit: PlanEdit): Task {
  const task = draft.task(id);
  const after = <K extends keyof PlanEdit & keyof Task>(name: K) =>
    edit[name] === undefined ? task[name] : (edit[name] ?? undefined);
  const priority = after('priority');
  draft.putIfDifferent({
    ...task,
    due: after('due'),
    planned: after('planned'),
    priority: priority === 'normal' ? undefined : priority,
    estimateSeconds: after('estimateSeconds') || undefined,
    tags: tagsAfter(task, edit),
  });
  draft.label ??= `planning ${nameOf(task)}`;
  return draft.task(id);
}

/** Puts these tasks in this order, in the places that they have between them. No other task moves. */
export function reorderTasks(draft: Draft, ids: readonly number[]): void {
  const places = ids.map((id) => orderOf(draft.task(id))).sort((a, b) => a - b);
  let last = -1;
  ids.forEach((id, index) => {
    // Two places are the same only after an import or an edit by hand.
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
