import type { Guard } from '../../app/context.ts';
import type { Draft } from '../../model/state/draft.ts';
import { updateBillingIndex } from '../../store/summing.ts';
import { requireLead } from '../machines/membership.ts';
import { pastBillingOf } from './model/clients.ts';
import { givesOutNumber, guardBilled } from './model/guard.ts';

const changesBilling = (draft: Draft): boolean =>
  draft.head.invoices !== undefined ||
  [...draft.changedTasks].some((id) => draft.find(id)?.terms !== draft.base.find(id)?.terms);

export const billingGuard: Guard = {
  check(draft, kind, context) {
    if (kind === 'beat') return;
    if (kind !== 'exchange' && givesOutNumber(draft)) requireLead(context);
    guardBilled(draft);
  },
  after({ store }, { kind, state, now, draft }) {
    if (kind === 'beat') return;
    updateBillingIndex(store, state(), draft !== undefined && changesBilling(draft), () => pastBillingOf(state(), now));
  },
};
