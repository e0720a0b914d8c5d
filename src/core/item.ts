import type { Draft } from './draft.ts';
import { requireOpen } from './folder.ts';
import { requiredText } from './limits.ts';
import type { Item, Task } from './model.ts';
import { Refusal } from './refusal.ts';
import type { State } from './state.ts';

export interface OwnedItem {
  readonly task: Task;
  readonly item: Item;
}

export const openItems = (task: Task): Item[] => task.items.filter((item) => item.status !== 'done');

/** Such as "2/5"; empty for a task with no items. */
export const progressOf = (task: Task): string =>
  task.items.length > 0 ? `${task.items.length - openItems(task).length}/${task.items.length}` : '';

export function findItem(state: State, id: number): OwnedItem {
  const task = state.ownerOf('items', id);
  const item = task?.items.find((each) => each.id === id);
  if (!task || !item) throw new Refusal('not-found', `There is no item i${id}.`, 'List them with: todo item ls --all');
  return { task, item };
}

export function addItems(draft: Draft, taskId: number, texts: readonly string[]): OwnedItem[] {
  const before = requireOpen(draft.task(taskId));
  const items = texts.map(
    (text): Item => ({ id: draft.nextId('item'), text: requiredText('item', text), status: 'pending' }),
  );
  const task = draft.put({ ...before, items: [...before.items, ...items] });
  return items.map((item) => ({ task, item }));
}

function updateItem(draft: Draft, id: number, fields: Partial<Item>): OwnedItem {
  const { task, item: old } = findItem(draft, id);
  const item = { ...old, ...fields };
  return { task: draft.put({ ...task, items: task.items.map((each) => (each === old ? item : each)) }), item };
}

export const finishItem = (draft: Draft, id: number): OwnedItem =>
  updateItem(draft, id, { status: 'done', reason: undefined });

export const reopenItem = (draft: Draft, id: number): OwnedItem =>
  updateItem(draft, id, { status: 'pending', reason: undefined });

export const blockItem = (draft: Draft, id: number, reason: string): OwnedItem =>
  updateItem(draft, id, { status: 'blocked', reason: requiredText('reason', reason) });

export const editItem = (draft: Draft, id: number, text: string): OwnedItem =>
  updateItem(draft, id, { text: requiredText('item', text) });

export function removeItem(draft: Draft, id: number): OwnedItem {
  const { task, item } = findItem(draft, id);
  return { task: draft.put({ ...task, items: task.items.filter((each) => each !== item) }), item };
}
