import type { ClientRow, InvoiceRow } from '../../../../components/billing/Billing.tsx';
import { daysBetween } from '../../../base/dates/calendar-date.ts';
import { formatDates, isoDate } from '../../../base/dates/format.ts';
import { MINUTE } from '../../../base/range.ts';
import { joined, plural } from '../../../base/text/text.ts';
import { selector } from '../../../dashboard/state/selector.ts';
import type { UiState } from '../../../dashboard/state/state.ts';
import { viewState } from '../../../dashboard/state/view.ts';
import type { Invoice } from '../../../model/records/invoice.ts';
import { lineage } from '../../../model/tasks/tree.ts';
import { formatSigned } from '../invoice-words.ts';
import { type ClientSummary, clientSummaries } from '../model/clients.ts';
import { isDue } from '../model/due.ts';
import { formatMoney } from '../money-words.ts';
import { budgetFact } from './budget-facts.tsx';

// The rows of the billing view.

export const billingChoice = viewState<{ showsAll: boolean; font?: string }>('billing', { showsAll: false });

/** Unbilled time may be years of it, so it is read again only after a write and once a minute. */
export const billingNow = ({ now, readAt }: UiState): number => Math.min(now, Math.max(readAt, now - (now % MINUTE)));

export const hasBilling = selector(
  (ui) => [ui.data],
  ({ state, tree }) => state.billedUntil > 0 || tree.order.some(({ task }) => task.terms),
);

export const summariesOf = selector((ui) => [ui.data.state, billingNow(ui)], clientSummaries);

/** The unpaid ones, oldest first, and if all are on show, then the others, newest first. */
const listedInvoices = selector(
  (ui) => [ui.data.state, billingChoice.get(ui).showsAll],
  (state, showsAll): Invoice[] => {
    const all = state.invoices();
    const settled = showsAll ? all.filter(({ status }) => status !== 'issued').reverse() : [];
    return [...all.filter(({ status }) => status === 'issued'), ...settled];
  },
);

const clientKey = ({ task }: ClientSummary) => `client ${task.id}`;
const invoiceKey = ({ number }: Invoice): string => `invoice ${number}`;

export const billingStops = selector(
  (ui) => [summariesOf(ui), listedInvoices(ui)],
  (clients, invoices) => [...clients.map(clientKey), ...invoices.map(invoiceKey)],
);

/** Until it is moved, the cursor is on the first client that is due an invoice. */
export function billingCursor(ui: UiState): string | undefined {
  const due = summariesOf(ui).find((client) => isDue(client, ui.now));
  return billingStops(ui).find((key) => key === ui.cursors.billing) ?? (due ? clientKey(due) : billingStops(ui)[0]);
}

export const invoiceAtCursor = (ui: UiState): Invoice | undefined =>
  listedInvoices(ui).find((invoice) => invoiceKey(invoice) === billingCursor(ui));

/** On an invoice, it is that one's client. */
export function clientAtCursor(ui: UiState): ClientSummary | undefined {
  const [cursor, invoice] = [billingCursor(ui), invoiceAtCursor(ui)];
  return summariesOf(ui).find((client) => clientKey(client) === cursor || client.task.id === invoice?.task);
}

export const clientRows = selector(
  (ui) => [summariesOf(ui), ui.budgets, ui.data.tree, billingNow(ui)],
  (clients, budgets, tree, now) =>
    clients.map((client): ClientRow => {
      const { task, unbilledSeconds, unbilled, since, hasAdjustments, unpaid } = client;
      const budgetsInside = [...budgets].flatMap(([id, use]) => {
        const node = tree.byId.get(id);
        if (!node || !lineage(node).some((each) => each.task.id === task.id)) return [];
        return [budgetFact(use, id === task.id ? 'budget' : `budget of ${node.task.title}`)];
      });
      const time = joined(
        ' ',
        `${formatSigned(unbilledSeconds)} unbilled`,
        since !== undefined && `since ${formatDates({ start: since, end: since }, now)}`,
      );
      return {
        key: clientKey(client),
        title: task.title,
        amounts: unbilled.map(({ amount, currency }) => formatMoney(amount, currency)),
        facts: [
          { text: since !== undefined || hasAdjustments ? time : 'nothing unbilled', tone: 'dim' as const },
          { text: hasAdjustments ? 'billed time has changed' : '', tone: 'warn' as const },
          ...budgetsInside,
          { text: unpaid.length > 0 ? plural(unpaid.length, 'unpaid invoice') : '', tone: 'accent' as const },
        ].filter(({ text }) => text),
      };
    }),
);

function standingOf({ status, date, paidOn, creditNote }: Invoice, today: string): string {
  if (status === 'void') return `void, ${creditNote?.number}`;
  if (status === 'paid') return `paid ${paidOn}`;
  return date < today ? `unpaid for ${plural(daysBetween(date, today), 'day')}` : 'issued today';
}

export const invoiceRows = selector(
  (ui) => [listedInvoices(ui), isoDate(ui.now)],
  (invoices, today) =>
    invoices.map(
      (invoice): InvoiceRow => ({
        key: invoiceKey(invoice),
        number: invoice.number,
        client: invoice.title,
        total: formatMoney(invoice.total, invoice.currency),
        standing: standingOf(invoice, today),
        isUnpaid: invoice.status === 'issued',
      }),
    ),
);
