import { deepEqual } from '../../base/equal.ts';
import { BadInput, Refusal } from '../../base/errors/refusal.ts';
import type { Item, ProofKind } from '../records/item.ts';
import { optionalText, requiredText } from '../records/limits.ts';
import type { Task } from '../records/task.ts';
import { randomUid } from '../records/uid.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { nameOf, requireOpen } from './folder.ts';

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
  if (!task || !item) throw new Refusal('not-found', `There is no item i${id}.`, { step: 'list-items' });
  return { task, item };
}

/** What an item requires. `verify: null` and an empty `after` remove those requirements. */
export interface ItemRequirements {
  readonly verify?: ProofKind | null;
  readonly expect?: readonly string[];
  /** The repository in which `expect` was given. */
  readonly project?: string;
  readonly after?: readonly number[];
}

export function waitsOn(task: Task, from: readonly number[], target: number): boolean {
  const reached = new Set(from);
  for (const id of reached)
    for (const next of task.items.find((item) => item.id === id)?.after ?? []) reached.add(next);
  return reached.has(target);
}

function withRequirements(task: Task, item: Item, terms: ItemRequirements): Item {
  const verify = terms.verify === undefined ? (item.verify ?? (terms.expect && 'action')) : (terms.verify ?? undefined);
  const expect = terms.expect ?? (verify === 'action' ? item.expect : undefined);
  if ((verify === 'action') !== (expect !== undefined)) {
    throw new BadInput('usage', 'An action, and only an action, is proven by a command.', {
      step: 'give-action-command',
    });
  }
  const unknownId = terms.after?.find((id) => !task.items.some((each) => each.id === id));
  if (unknownId !== undefined) {
    throw new Refusal('not-found', `${nameOf(task)} has no item i${unknownId}.`, {
      step: 'pick-own-item',
      task: task.id,
    });
  }
  if (terms.after && waitsOn(task, terms.after, item.id))
    throw new Refusal('loop', `i${item.id} would wait on itself.`, 'Leave out one of the items in the circle.');
  const after = terms.after === undefined ? item.after : terms.after.length > 0 ? [...new Set(terms.after)] : undefined;
  // Adding a requirement reopens a finished item.
  const needsNewProof = verify !== undefined && (verify !== item.verify || !deepEqual(expect, item.expect));
  const project = expect && (needsNewProof ? terms.project : item.project);
  return { ...item, verify, expect, project, after, ...(needsNewProof && item.status === 'done' ? PENDING : {}) };
}

export const PENDING = {
  status: 'pending',
  doneAt: undefined,
  reason: undefined,
  reused: undefined,
  overridden: undefined,
} as const;

export function addItems(
  draft: Draft,
  taskId: number,
  texts: readonly string[],
  terms: ItemRequirements = {},
): OwnedItem[] {
  const before = requireOpen(draft.task(taskId));
  const items = texts.map((text) =>
    withRequirements(
      before,
      { id: draft.nextId('item'), uid: randomUid(), text: requiredText('item', text), status: 'pending' },
      terms,
    ),
  );
  const task = draft.put({ ...before, items: [...before.items, ...items] });
  draft.label = `adding items to ${nameOf(task)}`;
  return items.map((item) => ({ task, item }));
}

export function updateItem(draft: Draft, id: number, change: (owned: OwnedItem) => Partial<Item>): OwnedItem {
  const { task, item: old } = findItem(draft, id);
  const changed = { ...old, ...change({ task, item: old }) };
  const item =
    changed.status === 'done' ? { ...changed, doneAt: old.status === 'done' ? old.doneAt : draft.now } : changed;
  draft.label = `a change to an item of ${nameOf(task)}`;
  return { task: draft.put({ ...task, items: task.items.map((each) => (each === old ? item : each)) }), item };
}

export const reopenItem = (draft: Draft, id: number): OwnedItem => updateItem(draft, id, () => PENDING);

const NO_REASON =
  /^\W*(blocked|blocker|stuck|waiting|pending|tbd|todo|n\/?a|none|unknown|later|error|failed|idk|can'?t|cannot)?\W*$/i;

export function blockItem(draft: Draft, id: number, text: string): OwnedItem {
  const reason = requiredText('reason', text);
  if (/^[ -~]*$/.test(reason) && NO_REASON.test(reason)) {
    throw new BadInput(
      'no-reason',
      `Nobody can act on "${reason}".`,
      'Say who must do what, as in "Ops must issue a staging key".',
    );
  }
  return updateItem(draft, id, () => ({ ...PENDING, status: 'blocked', reason }));
}

export interface ItemEdit extends ItemRequirements {
  readonly text?: string;
  /** Empty text removes the result. */
  readonly result?: string;
}

export const editItem = (draft: Draft, id: number, edit: ItemEdit): OwnedItem =>
  updateItem(draft, id, ({ task, item }) => {
    const edited = {
      ...withRequirements(task, item, edit),
      text: edit.text === undefined ? item.text : requiredText('item', edit.text),
      result: edit.result === undefined ? item.result : optionalText('result', edit.result),
    };
    const losesProof = item.verify === 'analysis' && item.status === 'done' && item.result && !edited.result;
    return losesProof && !item.overridden ? { ...edited, ...PENDING } : edited;
  });

export function removeItem(draft: Draft, id: number): OwnedItem {
  const { task, item } = findItem(draft, id);
  draft.label = `removing an item from ${nameOf(task)}`;
  const freed = (each: Item): Item => {
    const after = each.after?.filter((other) => other !== id);
    return after?.length === each.after?.length ? each : { ...each, after: after?.length ? after : undefined };
  };
  return { task: draft.put({ ...task, items: task.items.filter((each) => each !== item).map(freed) }), item };
}
