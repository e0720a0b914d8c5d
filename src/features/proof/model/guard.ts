import { deepEqual } from '../../../base/equal.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import type { Item } from '../../../model/records/item.ts';
import { LOCAL } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import { unprovenItems } from './proof.ts';

const isWeaker = (before: Item, after: Item) =>
  after.verify !== before.verify ||
  after.text !== before.text ||
  !deepEqual(after.expect, before.expect) ||
  before.after?.some((id) => !after.after?.includes(id)) ||
  (after.overridden && !before.overridden);

/**
 * Stops an agent from weakening or removing an item that needs proof. It checks the result of a write, so it covers
 * edits, removals and undo alike.
 */
export function guardProof(draft: Draft): void {
  if (draft.author === LOCAL) return;
  const guarded = [...draft.changedTasks].flatMap(
    (id) => draft.base.find(id)?.items.filter(({ verify }) => verify) ?? [],
  );
  if (guarded.length === 0) return;
  const items = new Map(
    [...draft.changedTasks].flatMap((id) => draft.find(id)?.items.map((item) => [item.id, item] as const) ?? []),
  );
  for (const before of guarded) {
    const after = items.get(before.id);
    if (after && !isWeaker(before, after)) continue;
    throw new Refusal(
      'guarded',
      `i${before.id} asks for proof, so an agent cannot ${after ? 'change its terms' : 'remove it'}.`,
      { step: 'prove-or-block', item: before.id },
    );
  }
}

/** Why an undo must not mark an item done again: runs cannot be undone, and a later one did not prove it. */
export function lostProof(draft: Draft, before: Task, task: Task): string | undefined {
  const hasNewRun = ({ id, receipts }: Item) =>
    !deepEqual(receipts, before.items.find((item) => item.id === id)?.receipts);
  const wasOpen = ({ id }: Item) =>
    draft.base.find(task.id)?.items.some((item) => item.id === id && item.status !== 'done');
  const lost = unprovenItems(draft, task).find((item) => item.status === 'done' && hasNewRun(item) && wasOpen(item));
  return lost && `${nameOf(task)} has had a run since that does not prove i${lost.id}`;
}
