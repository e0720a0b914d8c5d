import { dateAt } from '../../../base/dates/calendar-date.ts';
import { MINUTE } from '../../../base/range.ts';
import { selector, viewState } from '../../../dashboard/state/selector.ts';
import type { UiState } from '../../../dashboard/state/types.ts';
import type { Invoice } from '../../../model/records/invoice.ts';
import { type ClientSummary, clientSummaries } from '../model/clients.ts';
import { isDue, isOverdue, moneyTotals } from '../model/due.ts';

// What the Money tab lists.

export const billingChoice = viewState<{ showsAll: boolean; font?: string }>({ showsAll: false });

/** Unbilled time may be years of it, so it is read again only after a write and once a minute. */
export const billingNow = ({ now, readAt }: UiState): number => Math.min(now, Math.max(readAt, now - (now % MINUTE)));

export const hasBilling = selector(
  (ui) => [ui.data],
  ({ state, tree }) => state.billedUntil > 0 || tree.order.some(({ task }) => task.terms),
);

export const summariesOf = selector((ui) => [ui.data.state, billingNow(ui)], clientSummaries);

/** The late invoices and then the other unpaid ones, oldest first. While all are on show, the others follow, newest first. */
export const listedInvoices = selector(
  (ui) => [ui.data.state, billingChoice.get(ui).showsAll, dateAt(ui.now)],
  (state, showsAll, today): Invoice[] => {
    const all = state.invoices();
    const settled = showsAll ? all.filter(({ status }) => status !== 'issued').reverse() : [];
    const unpaid = all.filter(({ status }) => status === 'issued');
    return [...unpaid.sort((a, b) => Number(isOverdue(b, today)) - Number(isOverdue(a, today))), ...settled];
  },
);

export const moneyTotalsOf = selector((ui) => [summariesOf(ui), ui.data.state, dateAt(ui.now)], moneyTotals);

export const clientKey = ({ task }: ClientSummary) => `client ${task.id}`;
export const invoiceKey = ({ number }: Invoice): string => `invoice ${number}`;

export const billingStops = selector(
  (ui) => [summariesOf(ui), listedInvoices(ui)],
  (clients, invoices) => [...clients.map(clientKey), ...invoices.map(invoiceKey)],
);

/** Until it is moved, the cursor is on the first client that is due an invoice. */
export function billingCursor(ui: UiState): string | undefined {
  const due = summariesOf(ui).find((client) => isDue(client, ui.now));
  return billingStops(ui).find((key) => key === ui.cursors.money) ?? (due ? clientKey(due) : billingStops(ui)[0]);
}

export const invoiceAtCursor = (ui: UiState): Invoice | undefined =>
  listedInvoices(ui).find((invoice) => invoiceKey(invoice) === billingCursor(ui));

/** The client under the cursor, or that of the invoice under it. */
export function clientAtCursor(ui: UiState): ClientSummary | undefined {
  const [cursor, invoice] = [billingCursor(ui), invoiceAtCursor(ui)];
  return summariesOf(ui).find((client) => clientKey(client) === cursor || client.task.id === invoice?.task);
}
