import { requiredText } from '../limits.ts';
import type { Receipt } from '../model.ts';
import type { Draft } from '../state/draft.ts';
import { requireOpen } from '../tasks/folder.ts';
import { type OwnedItem, PENDING, updateItem } from '../tasks/item.ts';
import { missingProofOf } from './proof.ts';
import { scopeOf } from './scope.ts';

const MOST_RECEIPTS = 10;

/** Written before the command starts, so that a run which kills its recorder still shows. */
export function beginRun(draft: Draft, itemId: number, run: Pick<Receipt, 'id' | 'command' | 'directory'>): OwnedItem {
  requiredText('command', run.command.join(' '));
  return updateItem(draft, itemId, ({ task, item }) => {
    const receipts = [...(item.receipts ?? []), { ...run, scope: scopeOf(requireOpen(task)), start: draft.now }];
    // The last run of each earlier scope stays, so that nobody repeats a write without seeing that it was made.
    const stays = (receipt: Receipt, index: number) =>
      index >= receipts.length - MOST_RECEIPTS || receipts[index + 1]?.scope !== receipt.scope;
    return { receipts: receipts.filter(stays) };
  });
}

/** The latest receipt counts, so a failure reopens an action that an earlier run had proven. */
export function endRun(
  draft: Draft,
  itemId: number,
  id: string,
  ending: Pick<Receipt, 'status' | 'signal'>,
): OwnedItem {
  return updateItem(draft, itemId, ({ task, item }) => {
    const receipts = item.receipts?.map((receipt) =>
      receipt.id === id ? { ...receipt, end: draft.now, ...ending } : receipt,
    );
    const isUndone =
      item.verify === 'action' &&
      item.status === 'done' &&
      !item.overridden &&
      missingProofOf(draft, task, { ...item, receipts });
    return { receipts, ...(isUndone ? PENDING : {}) };
  });
}
