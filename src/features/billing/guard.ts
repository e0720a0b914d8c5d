import type { Guard } from '../../app/context.ts';
import type { Draft } from '../../model/state/draft.ts';
import { requirePerson } from '../../model/state/person.ts';
import { updateBillingIndex } from '../../store/summing.ts';
import { requireLead } from '../machines/membership.ts';
import { pastBillingOf } from './model/clients.ts';
import { changesCharges, givesOutNumber, guardBilled } from './model/guard.ts';

const changesBilling = (draft: Draft): boolean =>
  draft.head.invoices !== undefined ||
  [...draft.changedTasks].some((id) => draft.find(id)?.terms !== draft.base.find(id)?.terms);

export const billingGuard: Guard = {
  check(draft, kind, context) {
    if (kind === 'beat') return;
    if (kind !== 'exchange') {
      if (givesOutNumber(draft)) requireLead(context);
      // These also catch an undo or an import.
      if (changesCharges(draft)) requirePerson(draft, 'add or remove a charge');
      if (draft.settings.iban !== draft.base.settings.iban) requirePerson(draft, 'change where invoices are paid');
    }
    guardBilled(draft);
  },
  after({ store }, { kind, state, now, draft }) {
    if (kind === 'beat') return;
    updateBillingIndex(store, state(), draft !== undefined && changesBilling(draft), () => pastBillingOf(state(), now));
  },
};
