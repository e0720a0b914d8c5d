import type { Item } from '../../../model/records/item.ts';
import { requiredText } from '../../../model/records/limits.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { requirePerson } from '../../../model/state/person.ts';
import { nameOf, requireOpen } from '../../../model/tasks/folder.ts';
import { PENDING } from '../../../model/tasks/item.ts';

/** How many times the task's scope was revised. Each proof records the number that it was made under. */
export const scopeOf = (task: Task): number => task.scopes?.length ?? 0;

/** Records a new scope. Items that ask for proof must be proven again; their earlier proof is kept for reference. */
export function reviseTask(draft: Draft, id: number, scope: string): Task {
  requirePerson(draft, 'revise the scope');
  const task = requireOpen(draft.task(id));
  const text = requiredText('scope', scope);
  const old = scopeOf(task);
  draft.label = `revising ${nameOf(task)}`;
  // If a revision was undone, this one reuses its number. Proof made under that one must not pass as current.
  const beforeThisRevision = <T extends { scope: number }>(proofs: readonly T[] | undefined) =>
    proofs?.map((proof) => ({ ...proof, scope: Math.min(proof.scope, old) }));
  const revised = (item: Item): Item => {
    const kept = {
      ...item,
      receipts: beforeThisRevision(item.receipts),
      citations: beforeThisRevision(item.citations),
    };
    if (!item.verify) return kept;
    const { result, from, earlier = [] } = item;
    return {
      ...kept,
      ...(item.status === 'done' ? PENDING : {}),
      result: undefined,
      from: undefined,
      earlier: result === undefined && from === undefined ? item.earlier : [...earlier, { scope: old, result, from }],
    };
  };
  return draft.put({
    ...task,
    scopes: [...(task.scopes ?? []), { text, at: draft.now }],
    items: task.items.map(revised),
  });
}
