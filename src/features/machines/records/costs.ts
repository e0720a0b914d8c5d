import { deepEqual } from '../../../base/equal.ts';
import type { Cost } from '../../../model/records/cost.ts';
import { lastActiveOf, withWork } from '../../../model/records/cost.ts';
import type { MergeState } from '../document/merge-state.ts';

// Each conversation's cost is one value, under its id. The document names tasks by uid, though the type says number.

export const COSTS = 'costs';

/**
 * Sends the costs that have changed since a revision, or without one, those that the document lacks. It never replaces
 * a cost that reaches further.
 */
export function sendCosts({ document, draft, ids }: MergeState, since?: number): void {
  if (since !== undefined && draft.archive.rev <= since) return;
  for (const cost of draft.costs()) {
    if (since !== undefined && cost.rev <= since) continue;
    const shared = document.entries(COSTS).get(cost.id) as Cost | undefined;
    const lead = shared ? lastActiveOf(cost) - lastActiveOf(shared) : 1;
    if (since === undefined ? lead > 0 : lead >= 0)
      document.set(
        COSTS,
        cost.id,
        withWork({ ...cost, rev: 0 }, (work) => ids.uidOf(work) as unknown as number),
      );
  }
}

export function receiveCosts({ document, draft, ids }: MergeState): void {
  const own = new Map(draft.costs().map((cost) => [cost.id, cost]));
  const shared = [...document.entries(COSTS).values()].map((cost) =>
    withWork(cost as Cost, (uid) => ids.idOf(String(uid))),
  );
  draft.putCosts(shared.filter((cost) => !deepEqual(cost, { ...own.get(cost.id), rev: 0 })));
}
