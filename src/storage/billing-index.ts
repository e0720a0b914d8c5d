import { pastBillingOf } from '../core/billing/clients.ts';
import type { Draft } from '../core/state/draft.ts';
import { readOpening } from '../platform/files.ts';
import type { StoredHead } from './codec.ts';
import { INDEXES } from './data-files.ts';
import type { Store } from './store.ts';
import { BILLING_INDEX } from './sums-index.ts';

export const changesBilling = (draft: Draft): boolean =>
  draft.head.invoices !== undefined ||
  [...draft.changedTasks].some((id) => draft.find(id)?.terms !== draft.base.find(id)?.terms);

/** Follows a commit, with no lock: entries that another writer has outdated meanwhile are passed over by their keys. */
export function updateBillingIndex(store: Store, head: StoredHead, now: number, hasChanged: boolean): void {
  const sums = head.summed?.index.file;
  if (!sums || (!hasChanged && readOpening(store.path(INDEXES, BILLING_INDEX), 100).includes(sums))) return;
  store.files.saveIndex(BILLING_INDEX, { sums, months: pastBillingOf(store.stateOf(head), now) });
}
