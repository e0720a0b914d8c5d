import { deepEqual } from '../../../base/equal.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { type Item, LOCAL } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';

const isWeaker = (before: Item, after: Item) =>
  after.verify !== before.verify ||
  after.text !== before.text ||
  !deepEqual(after.expect, before.expect) ||
  before.after?.some((id) => !after.after?.includes(id)) ||
  (after.overridden && !before.overridden);

/**
 * An agent's session cannot weaken or remove an item that asks for proof. This looks at the outcome of a
 * write, so it holds for every way there: an edit, the removal of an item or a task, an undo.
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
