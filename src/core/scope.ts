import type { Draft } from './draft.ts';
import { requireOpen } from './folder.ts';
import { PENDING } from './item.ts';
import { requiredText } from './limits.ts';
import type { Item, Task } from './model.ts';

/** How many times its scope has been revised. Proof is stamped with this. */
export const scopeOf = (task: Task): number => task.scopes?.length ?? 0;

/** Every item is kept. What was proven for the old scope must be proven again, with its old proof still in sight. */
export function reviseTask(draft: Draft, id: number, scope: string): Task {
  const task = requireOpen(draft.task(id));
  const text = requiredText('scope', scope);
  const revised = (item: Item): Item => {
    if (!item.verify || item.status !== 'done') return item;
    const { result, from, earlier = [] } = item;
    const kept =
      result === undefined && from === undefined ? item.earlier : [...earlier, { scope: scopeOf(task), result, from }];
    return { ...item, ...PENDING, result: undefined, from: undefined, earlier: kept };
  };
  return draft.put({
    ...task,
    scopes: [...(task.scopes ?? []), { text, at: draft.now }],
    items: task.items.map(revised),
  });
}
