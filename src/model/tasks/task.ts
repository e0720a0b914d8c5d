import { BadInput, listSome, Refusal } from '../../base/errors/refusal.ts';
import { requiredText } from '../records/limits.ts';
import type { Task } from '../records/task.ts';
import { randomUid } from '../records/uid.ts';
import type { Draft } from '../state/draft.ts';
import { requirePerson } from '../state/person.ts';
import { becomeFolder, hasTime, nameOf, requireOpen, subtree } from './folder.ts';

export const TYPES = ['feature', 'bug', 'chore', 'research', 'docs', 'review'];
/** The type of a task that was given none. Lists do not show it. */
export const UNTYPED = 'task';

export function typeOf(text: string): string {
  const type = requiredText('type', text).toLowerCase();
  if (/\s/.test(type))
    throw new BadInput('bad-type', `A type is one word, not "${type}".`, `For example: ${TYPES.join(', ')}`);
  return type;
}

export interface NewTask {
  readonly title: string;
  readonly type?: string;
  readonly parent?: number | null;
}

export interface Placed {
  readonly task: Task;
  /** The new sibling that took over the parent's work, when the parent had any. */
  readonly workChild?: Task;
}

export function addTask(draft: Draft, fields: NewTask): Placed {
  const title = requiredText('title', fields.title);
  const type = typeOf(fields.type ?? UNTYPED);
  const parent = fields.parent == null ? undefined : requireOpen(draft.task(fields.parent));

  const task = draft.put({
    id: draft.nextId('task'),
    uid: randomUid(),
    rev: 0,
    title,
    type,
    parent: parent?.id ?? null,
    created: draft.now,
    clock: null,
    periods: [],
    gaps: [],
    items: [],
  });
  draft.label = `adding ${nameOf(task)}`;
  return { task, workChild: parent && becomeFolder(draft, parent) };
}

export function moveTask(draft: Draft, id: number, parentId: number | null): Placed {
  const task = draft.task(id);
  if (task.parent === parentId) return { task };
  const parent = parentId === null ? undefined : draft.task(parentId);
  if (parent && task.closedAt === undefined) requireOpen(parent);
  draft.label = `moving ${nameOf(task)}`;
  const moved = draft.put({ ...task, parent: parentId, tookOver: undefined });
  const termsOver = (each: Task) =>
    draft
      .ancestors(each)
      .flatMap(({ id: folder, terms }) => (terms ? folder : []))
      .join();
  const isOwed = (each: Task) => hasTime(each) || each.terms?.charges !== undefined;
  if (termsOver(task) && termsOver(task) !== termsOver(moved) && subtree(draft, task).some(isOwed))
    requirePerson(draft, 'move time to other terms');
  draft.keepInHead(id);
  return { task: moved, workChild: parent && becomeFolder(draft, draft.task(parent.id)) };
}

export function removeTask(draft: Draft, id: number): Task {
  requirePerson(draft, 'remove a task');
  const task = draft.task(id);
  const children = draft.children(task);
  if (children.length > 0) {
    throw new Refusal(
      'folder',
      `${nameOf(task)} still holds tasks.`,
      `Move or remove them first: ${listSome(children.map(nameOf))}`,
    );
  }
  for (const session of draft.sessionsOn(id)) draft.updateSession(session.id, { task: null });
  draft.remove(id);
  draft.label = `removing ${nameOf(task)}`;
  return task;
}
