import { readOpening } from '../../base/system/files.ts';
import type { Draft } from '../../model/state/draft.ts';
import type { StoredHead } from '../../store/codec.ts';
import { INDEXES } from '../../store/data-files.ts';
import type { Store } from '../../store/store.ts';
import { BILLING_INDEX } from '../../store/sums-index.ts';
import { pastBillingOf } from './model/clients.ts';

export const changesBilling = (draft: Draft): boolean =>
  draft.head.invoices !== undefined ||
  [...draft.changedTasks].some((id) => draft.find(id)?.terms !== draft.base.find(id)?.terms);

/** Follows a commit, with no lock: entries that another writer has outdated meanwhile are passed over by their keys. */
export function updateBillingIndex(store: Store, head: StoredHead, now: number, hasChanged: boolean): void {
  const sums = head.summed?.index.file;
  if (!sums || (!hasChanged && readOpening(store.path(INDEXES, BILLING_INDEX), 100).includes(sums))) return;
  store.files.saveIndex(BILLING_INDEX, { sums, months: pastBillingOf(store.stateOf(head), now) });
}
