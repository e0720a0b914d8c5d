import { type OwnedItem, openItems } from '../../core/tasks/item.ts';
import { isOpen, type Tree } from '../../core/tasks/tree.ts';
import { memo } from '../memo.ts';

/** The open items of all open tasks, blocked ones first. */
export const listedItems = memo((tree: Tree): OwnedItem[] => {
  const owned = tree.order.flatMap((node) =>
    node.task.items.length > 0 && isOpen(node) ? openItems(node.task).map((item) => ({ task: node.task, item })) : [],
  );
  return owned.sort((a, b) => Number(b.item.status === 'blocked') - Number(a.item.status === 'blocked'));
});
