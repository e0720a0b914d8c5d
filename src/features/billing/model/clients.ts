import { dayOf } from '../../../base/dates/calendar.ts';
import { hull, overlaps } from '../../../base/range.ts';
import type { Invoice } from '../../../model/records/invoice.ts';
import type { PastMonth } from '../../../model/records/sums.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Decimal } from '../../../model/records/terms.ts';
import type { State } from '../../../model/state/state.ts';
import { Ledger } from './ledger.ts';
import { netOf } from './lines.ts';
import { keyedMonths, pastMonths } from './past.ts';
import { tasksWithTerms } from './terms.ts';
import { secondsIn } from './timesheet.ts';
import { adjustmentsFor, differingInvoices, invoicesAround, owedIn, unbilledBefore } from './unbilled.ts';

export interface ClientSummary {
  readonly task: Task;
  /** After rounding, up to now, with the differences that its next invoice will have. */
  readonly unbilledSeconds: number;
  /** What that comes to before tax, in each currency. */
  readonly unbilled: readonly { readonly currency: string; readonly amount: Decimal }[];
  /** The start of its first unbilled day's work. */
  readonly since?: number;
  readonly hasAdjustments: boolean;
  /** Issued and not paid. */
  readonly unpaid: readonly Invoice[];
}

/**
 * A client is a task or folder with an address, or with terms and no such folder above it. One that only holds terms for
 * the clients inside it is none.
 */
export function clientsOf(state: State): Task[] {
  const withTerms = tasksWithTerms(state);
  const addressed = withTerms.filter(({ terms }) => terms?.address !== undefined);
  const holders = new Set(
    addressed.flatMap((task) =>
      state
        .ancestors(task)
        .filter(({ terms }) => !terms?.address)
        .map(({ id }) => id),
    ),
  );
  const isClient = (task: Task) => task.terms !== undefined && !holders.has(task.id);
  return withTerms.filter(
    (task) => addressed.includes(task) || (isClient(task) && !state.ancestors(task).some(isClient)),
  );
}

export function clientSummaries(state: State, now: number): ClientSummary[] {
  const ledger = new Ledger(state, now);
  return clientsOf(state).map((task) => {
    const owed = unbilledBefore(ledger, task.id, dayOf(now).end);
    const adjustments = adjustmentsFor(ledger, task.id);
    const charges = [
      ...owed
        .flatMap((each) => each.charges)
        .map(([work, rate, currency, seconds]) => ({ work, rate, currency, seconds })),
      ...adjustments,
    ];
    const currencies = [...new Set(charges.flatMap(({ currency }) => currency || []))];
    return {
      task,
      unbilledSeconds: secondsIn(charges),
      unbilled: currencies.map((currency) => ({
        currency,
        amount: netOf(
          charges.filter((each) => each.currency === currency),
          currency,
        ),
      })),
      since: owed[0]?.first,
      hasAdjustments: adjustments.length > 0,
      unpaid: invoicesAround(ledger, task.id).filter(({ status }) => status === 'issued'),
    };
  });
}

/** An entry for each finished month. Those that still hold are not worked out again. */
export function pastBillingOf(state: State, now: number): PastMonth[] {
  const clients = clientsOf(state);
  if (clients.length === 0) return [];
  const ledger = new Ledger(state, now);
  const kept = new Map(pastMonths(ledger).map((month) => [month.key, month]));
  return keyedMonths(ledger).map((month) => {
    const invoices = () => ledger.invoices.filter(({ days }) => overlaps(hull(days) ?? { start: 0, end: 0 }, month));
    return (
      kept.get(month.key) ?? {
        ...month,
        owed: Object.fromEntries(clients.map(({ id }) => [id, owedIn(ledger, id, month)])),
        differing: differingInvoices(ledger, invoices()).map(({ number }) => number),
      }
    );
  });
}
