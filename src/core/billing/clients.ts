import type { Decimal, Invoice } from '../billing-model.ts';
import { type Task, workIdOf } from '../model.ts';
import { rounded } from '../reports/rounding.ts';
import type { State } from '../state/state.ts';
import { dayOf } from '../time/calendar.ts';
import { unbilledBefore } from './checks.ts';
import { Ledger } from './ledger.ts';
import { netOf } from './lines.ts';
import { secondsIn } from './timesheet.ts';
import { adjustmentsFor, invoicesAround } from './unbilled.ts';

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
  const withTerms = state.select(
    ({ terms }) => terms !== undefined,
    ({ hasTerms }) => hasTerms,
  );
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
    const days = unbilledBefore(ledger, task.id, dayOf(now).end);
    const adjustments = adjustmentsFor(ledger, task.id);
    const charges = [
      ...days.map(({ task: own, seconds, price: { rate = '0', currency, rounding } }) => ({
        work: workIdOf(own),
        rate,
        currency,
        seconds: rounded(seconds, rounding),
      })),
      ...adjustments,
    ];
    const currencies = [...new Set(charges.flatMap(({ currency }) => currency ?? []))];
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
      since: days[0]?.start,
      hasAdjustments: adjustments.length > 0,
      unpaid: invoicesAround(ledger, task.id).filter(({ status }) => status === 'issued'),
    };
  });
}
