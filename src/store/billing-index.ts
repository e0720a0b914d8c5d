import { readOpening } from '../base/system/files.ts';
import type { PastMonth } from '../model/records/sums.ts';
import type { State } from '../model/state/state.ts';
import { INDEXES } from './data-files.ts';
import type { Store } from './store.ts';
import { BILLING_INDEX } from './sums-index.ts';

/**
 * Saves what is left to bill from each finished month, if that may have changed. It needs no lock, because readers skip
 * any month that is out of date.
 */
export function updateBillingIndex(
  store: Store,
  { head }: State,
  hasChanged: boolean,
  months: () => readonly PastMonth[],
): void {
  const sums = head.summed?.index.file;
  if (!sums || (!hasChanged && readOpening(store.path(INDEXES, BILLING_INDEX), 100).includes(sums))) return;
  store.files.saveIndex(BILLING_INDEX, { sums, months: months() });
}
