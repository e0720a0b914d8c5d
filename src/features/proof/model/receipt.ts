import type { Receipt } from '../../../model/records/item.ts';
import { requiredText } from '../../../model/records/limits.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { requireOpen } from '../../../model/tasks/folder.ts';
import { type OwnedItem, PENDING, updateItem } from '../../../model/tasks/item.ts';
import { missingProofOf } from './proof.ts';
import { scopeOf } from './scope.ts';

const MAX_RECEIPTS = 10;

/** Records a run before its command starts, so that it still shows if the recording process is killed. */
export function beginRun(
  draft: Draft,
  itemId: number,
  run: Pick<Receipt, 'id' | 'command' | 'directory' | 'outside'>,
): OwnedItem {
  requiredText('command', run.command.join(' '));
  return updateItem(draft, itemId, ({ task, item }) => {
    const receipts = [...(item.receipts ?? []), { ...run, scope: scopeOf(requireOpen(task)), start: draft.now }];
    // Keep the last run of each earlier scope, so that a command with side effects is not repeated unawares.
    const stays = (receipt: Receipt, index: number) =>
      index >= receipts.length - MAX_RECEIPTS || receipts[index + 1]?.scope !== receipt.scope;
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
    const lostProof =
      item.verify === 'action' &&
      item.status === 'done' &&
      !item.overridden &&
      missingProofOf(draft, task, { ...item, receipts });
    return { receipts, ...(lostProof ? PENDING : {}) };
  });
}
