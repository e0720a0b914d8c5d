import { dayOf } from '../../../base/dates/calendar.ts';
import { dateAt, noonOf } from '../../../base/dates/calendar-date.ts';
import { grouped } from '../../../base/grouped.ts';
import { hull, overlaps } from '../../../base/range.ts';
import type { Invoice } from '../../../model/records/invoice.ts';
import type { PastMonth } from '../../../model/records/sums.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Decimal } from '../../../model/records/terms.ts';
import type { State } from '../../../model/state/state.ts';
import { hasTime, subtree } from '../../../model/tasks/folder.ts';
import type { DatedCharge } from './charge-coverage.ts';
import { amountOfCharge, chargeCoverageOf } from './charge-coverage.ts';
import { datesOf } from './charge-dates.ts';
import { chargesIn, currencyOfCharge } from './charges.ts';
import { Coverage } from './coverage.ts';
import { netOf } from './lines.ts';
import { perHour, placesOf, sumOfAmounts } from './money.ts';
import { keyedMonths, pastMonths } from './past.ts';
import { voidedFor, withIncluded } from './retainer.ts';
import { isFree, priceFor, tasksWithTerms } from './terms.ts';
import { secondsIn } from './timesheet.ts';
import { adjustmentsFor, invoicesAround, owedIn, shortfallIn, unbilledBefore, withChangedHours } from './unbilled.ts';

export interface Money {
  readonly currency: string;
  readonly amount: Decimal;
}

/** One sum for each currency, in the order of their first amounts. */
export const sumsByCurrency = (amounts: readonly Money[]): Money[] =>
  [...grouped(amounts, ({ currency }) => currency)].map(([currency, own]) => ({
    currency,
    amount: sumOfAmounts(
      own.map(({ amount }) => amount),
      placesOf(currency),
    ),
  }));

export interface ClientSummary {
  readonly task: Task;
  /** After rounding, up to now, with the differences that its next invoice will have. */
  readonly unbilledSeconds: number;
  /** What that time and its charges up to today come to before tax, in each currency. */
  readonly unbilled: readonly Money[];
  /** What its fixed prices come to for each hour of the work that has a rate of 0. */
  readonly fixedPerHour?: Money;
  /** When its earliest unbilled work or charge was. */
  readonly since?: number;
  readonly hasAdjustments: boolean;
  /** Issued and not paid. */
  readonly unpaid: readonly Invoice[];
}

/**
 * A client is a task or folder with an address, or else the outermost one with terms. A folder that only holds terms for
 * the clients inside it is not a client.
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

function fixedPerHourOf(coverage: Coverage, client: Task): Money | undefined {
  const { state, now, timeline } = coverage;
  const today = dateAt(now);
  const isUnpaid = (task: Task) => isFree(priceFor(coverage.branchOf(task), today));
  const fixed = chargesIn(state, client.id).filter(({ task }) => isUnpaid(task));
  const [price, other] = sumsByCurrency(
    fixed.flatMap((each) => {
      const { charge } = each;
      const currency = currencyOfCharge(state, each);
      const dates = charge.monthly ? datesOf(charge, today) : [charge.date];
      return currency ? dates.map(() => ({ currency, amount: charge.amount })) : [];
    }),
  );
  if (!price || other) return undefined;
  const work = new Set(
    fixed.flatMap(({ task }) =>
      subtree(state, task)
        .filter((each) => hasTime(each) && isUnpaid(each))
        .map(({ id }) => id),
    ),
  );
  const seconds = [...work].reduce((sum, id) => sum + timeline.totalOf(id).focus, 0);
  return seconds > 0 ? { ...price, amount: perHour(price.amount, seconds, placesOf(price.currency)) } : undefined;
}

/** A client's charges that have come and that no invoice has. */
export const chargesDue = (coverage: Coverage, client: number): DatedCharge[] =>
  chargeCoverageOf(coverage)
    .unbilled(client)
    .filter(({ date }) => date <= dateAt(coverage.now));

function summaryOf(coverage: Coverage, task: Task): ClientSummary {
  const owed = unbilledBefore(coverage, task.id, dayOf(coverage.now).end);
  const adjustments = adjustmentsFor(coverage, task.id);
  const charges = chargesDue(coverage, task.id);
  const hours = [
    ...owed.flatMap((each) => each.hours),
    ...adjustments.flatMap(({ invoice, entries }) =>
      entries.map((entry) => ({ ...entry, currency: invoice.currency })),
    ),
  ];
  const currencies = new Set([...hours, ...voidedFor(coverage, task.id)].flatMap(({ currency }) => currency ?? []));
  const forHours = [...currencies].flatMap((currency) => {
    const own = hours.filter((each) => each.currency === currency);
    const rows = withIncluded(coverage, task.id, own, (invoice) => invoice.currency === currency);
    return rows.length > 0 ? { currency, amount: netOf(rows, currency, shortfallIn(coverage)) } : [];
  });
  const forCharges = [
    ...charges.map((each) => ({ currency: each.currency ?? '', amount: amountOfCharge(each) })),
    ...adjustments.flatMap(({ invoice: { currency }, chargeLines }) =>
      chargeLines.map(({ amount }) => ({ currency, amount })),
    ),
  ];
  const starts = [
    ...owed.slice(0, 1).map(({ first }) => first),
    ...charges.slice(0, 1).map(({ date }) => noonOf(date)),
  ];
  return {
    task,
    unbilledSeconds: secondsIn(hours),
    unbilled: sumsByCurrency([...forHours, ...forCharges].filter(({ currency }) => currency)),
    fixedPerHour: fixedPerHourOf(coverage, task),
    since: starts.length > 0 ? Math.min(...starts) : undefined,
    hasAdjustments: adjustments.length > 0,
    unpaid: invoicesAround(coverage, task.id).filter(({ status }) => status === 'issued'),
  };
}

export function clientSummaries(state: State, now: number): ClientSummary[] {
  const coverage = new Coverage(state, now);
  return clientsOf(state).map((task) => summaryOf(coverage, task));
}

/** What the index keeps of each finished month. Those that are still valid are not worked out again. */
export function pastBillingOf(state: State, now: number): PastMonth[] {
  const clients = clientsOf(state);
  if (clients.length === 0) return [];
  const coverage = new Coverage(state, now);
  const kept = new Map(pastMonths(coverage).map((month) => [month.key, month]));
  return keyedMonths(coverage).map((month) => {
    const invoices = () => coverage.invoices.filter(({ days }) => overlaps(hull(days) ?? { start: 0, end: 0 }, month));
    return (
      kept.get(month.key) ?? {
        ...month,
        owed: Object.fromEntries(clients.map(({ id }) => [id, owedIn(coverage, id, month)])),
        differing: withChangedHours(coverage, invoices()).map(({ number }) => number),
      }
    );
  });
}
