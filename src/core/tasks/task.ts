import { optionalText, requiredText } from '../limits.ts';
import type { Task } from '../model.ts';
import { BadInput, listSome, Refusal } from '../refusal.ts';
import type { Draft } from '../state/draft.ts';
import { becomeFolder, nameOf, requireOpen, requireRoom, subtree } from './folder.ts';
import { buildTree } from './tree.ts';

export const TYPES = ['feature', 'bug', 'chore', 'research', 'docs', 'review'];
/** The type of a task that was given none. Lists leave it out. */
export const UNTYPED = 'task';

function typeOf(text: string): string {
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
  if (parent) requireRoom(draft, parent, 1);
  const task = draft.put({
    id: draft.nextId('task'),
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
  return { task, workChild: parent && becomeFolder(draft, parent) };
}

export type TaskEdit = Partial<Record<'title' | 'type' | 'note' | 'link', string>>;

/** An empty note or link removes it. */
export function editTask(draft: Draft, id: number, edit: TaskEdit): Task {
  const task = draft.task(id);
  return draft.put({
    ...task,
    title: edit.title === undefined ? task.title : requiredText('title', edit.title),
    type: edit.type === undefined ? task.type : typeOf(edit.type),
    note: edit.note === undefined ? task.note : optionalText('note', edit.note),
    link: edit.link === undefined ? task.link : optionalText('link', edit.link),
  });
}

export function moveTask(draft: Draft, id: number, parentId: number | null): Placed {
  const task = draft.task(id);
  if (task.parent === parentId) return { task };
  const parent = parentId === null ? undefined : draft.task(parentId);
  if (parent) {
    const branch = subtree(draft, task);
    if (branch.some((each) => each.id === parent.id)) {
      throw new Refusal('loop', `${nameOf(task)} cannot go inside itself.`, 'Pick a folder outside it, or none.');
    }
    if (task.closedAt === undefined) requireOpen(parent);
    const deepest = buildTree(branch).order.reduce((depth, node) => Math.max(depth, node.depth), 0);
    requireRoom(draft, parent, deepest + 1);
  }
  const moved = draft.put({ ...task, parent: parentId, tookOver: undefined });
  draft.keepInHead(id);
  return { task: moved, workChild: parent && becomeFolder(draft, parent) };
}

export function removeTask(draft: Draft, id: number): Task {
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
  return task;
}
