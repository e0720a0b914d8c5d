import { rounded } from '../../../base/dates/duration.ts';
import { grouped } from '../../../base/grouped.ts';
import { HOUR, hull, overlaps, type Range, subtract } from '../../../base/range.ts';
import type { DatedRange, Entry, Invoice, InvoiceLine } from '../../../model/records/invoice.ts';
import type { OwedHours, UnbilledTime } from '../../../model/records/sums.ts';
import { type Task, workIdOf } from '../../../model/records/task.ts';
import { chargeCoverageOf } from './charge-coverage.ts';
import { type Coverage, isLive } from './coverage.ts';
import type { Shortfall } from './lines.ts';
import { byLine, hasHours, splitByRetainer } from './lines.ts';
import { mayDiffer, pastMonths } from './past.ts';
import { datedDays, type TaskDay } from './task-days.ts';
import { isFree, priceFor } from './terms.ts';
import { secondsIn } from './timesheet.ts';

// What has yet to be billed: time that no invoice covers, and differences in time that one does.

/** The ids of an invoice's client and of the folders above it. For a removed client, as they were at issue. */
function clientBranch(coverage: Coverage, { task, above }: Invoice): number[] {
  const client = coverage.state.find(task);
  return client ? coverage.branchOf(client).map(({ id }) => id) : [...above, task];
}

/** The live invoices for this client, for anything in it, or for a folder that it is in. */
export function invoicesAround(coverage: Coverage, client: number): Invoice[] {
  const task = coverage.state.find(client);
  return coverage.invoices.filter(
    (invoice) =>
      isLive(invoice) &&
      (clientBranch(coverage, invoice).includes(client) || (task && coverage.isWithin(task, invoice.task))),
  );
}

/** The days of a range, cut so that each part lies wholly inside or outside each of these invoices' days. */
export function daysBeside(invoices: readonly Invoice[], range: Range): { days: DatedRange[]; besides: Invoice[] } {
  const besides = invoices.filter(({ days }) => days.length > 0 && overlaps(hull(days) as Range, range));
  const cuts = besides.flatMap(({ days }) => days.flatMap(({ start, end }) => [start, end]));
  return { days: datedDays(range, cuts), besides };
}

/** A client's time that no invoice covers, whether or not it has a price. */
export function uncoveredDays(coverage: Coverage, client: number, days: readonly DatedRange[]): TaskDay[] {
  return coverage.taskDays(client, days, (task, { start, date }) =>
    coverage.ownerOf(task, start) ? undefined : priceFor(coverage.branchOf(task), date),
  );
}

/** Adds up the days of each task and price. Days under a retainer stay apart, because their order matters. */
export function summedHours(days: readonly TaskDay[]): OwedHours[] {
  const alike = grouped(
    days,
    ({ task, date, price }) => `${workIdOf(task)} ${price.rate} ${price.currency} ${price.retainer && date}`,
  );
  return [...alike.values()].map((group) => {
    const [{ task, date, price }] = group;
    const { rate = '0', currency, retainer } = price;
    const seconds = group.reduce((sum, day) => sum + rounded(day.seconds, day.price.rounding), 0);
    return { work: workIdOf(task), rate, currency, seconds, date, retainer };
  });
}

/** A client's time in a range of whole days that no invoice covers and that is not free, if it has any. */
export function owedIn(coverage: Coverage, client: number, range: Range): UnbilledTime[] {
  const worked = hull(coverage.timeline.days(range));
  const days = worked ? uncoveredDays(coverage, client, daysBeside(invoicesAround(coverage, client), worked).days) : [];
  const owed = days.filter(({ price }) => !isFree(price));
  if (!owed[0]) return [];
  return [
    {
      exactSeconds: secondsIn(owed),
      first: owed[0].start,
      last: (owed.at(-1) as TaskDay).start,
      hours: summedHours(owed),
    },
  ];
}

/** A client's unbilled time before the start of a day, earliest first. */
export function unbilledBefore(coverage: Coverage, client: number, end: number): UnbilledTime[] {
  const months = pastMonths(coverage).filter((month) => month.end <= end && month.owed[client]);
  return [
    ...months.flatMap(({ owed }) => owed[client] ?? []),
    ...subtract({ start: 0, end }, months).flatMap((range) => owedIn(coverage, client, range)),
  ].sort((a, b) => a.first - b.first);
}

export function entryOf(coverage: Coverage, client: number, day: TaskDay): Entry {
  const { rate = '0', retainer } = day.price;
  return { ...coverage.rowOf(day, client), work: workIdOf(day.task), rate, retainer };
}

/** What an invoice covers now, less what has been billed under it. For a removed task, `isWanted` gets undefined. */
export function differencesOf(
  coverage: Coverage,
  invoice: Invoice,
  isWanted: (task?: Task) => boolean = () => true,
): Entry[] {
  const [billed, actual] = [coverage.balancesOf(invoice), coverage.timeUnder(invoice)];
  return [...new Set([...billed.keys(), ...actual.keys()])].flatMap((key) => {
    const [balance, day] = [billed.get(key), actual.get(key)];
    const exactSeconds = (day?.seconds ?? 0) - (balance?.exactSeconds ?? 0);
    if (exactSeconds === 0 || !isWanted(day?.task ?? (balance && coverage.state.find(balance.first.task)))) return [];
    // Time that was removed keeps the title that it was billed with, since its task may now be another client's.
    const entry = day ? entryOf(coverage, invoice.task, day) : (balance?.first as Entry);
    const seconds = rounded(day?.seconds ?? 0, entry.rounding) - (balance?.seconds ?? 0);
    return [{ ...entry, seconds, exactSeconds, otherSeconds: 0, includedSeconds: undefined, adjusts: invoice.number }];
  });
}

/** The live invoices among these whose hours are no longer what was billed. */
export const withChangedHours = (coverage: Coverage, among: readonly Invoice[]): Invoice[] =>
  among.filter(
    (invoice) => isLive(invoice) && mayDiffer(coverage, invoice) && differencesOf(coverage, invoice).length > 0,
  );

/** The live invoices whose hours or charges are no longer what was billed. */
export const differingInvoices = (coverage: Coverage): Invoice[] =>
  coverage.invoices.filter(
    (invoice) =>
      withChangedHours(coverage, [invoice]).length + chargeCoverageOf(coverage).differencesOf(invoice).length > 0,
  );

/** What rounding has left unprinted of one line of an invoice, over that invoice and those that adjust it. */
export const shortfallIn =
  (coverage: Coverage): Shortfall =>
  ({ work, rate, adjusts }) => {
    const invoice = coverage.invoices.find(({ number }) => number === adjusts) as Invoice;
    return [invoice, ...coverage.adjustersOf(invoice)].reduce((sum, { number, entries, lines }) => {
      const isUnder = (each: Pick<InvoiceLine, 'adjusts' | 'rate'>) =>
        (each.adjusts ?? number) === adjusts && Number(each.rate) === Number(rate);
      const own = splitByRetainer(entries).filter((entry) => isUnder(entry) && entry.work === work);
      const line = lines.find((each) => isUnder(each) && each.task === own[0]?.task);
      return sum + secondsIn(own) - Math.round(Number(line?.hours ?? 0) * HOUR);
    }, 0);
  };

/** The task or folder that an invoice was addressed to, even if the task that it was for has been moved since. */
function payerOf({ state }: Coverage, { above, task }: Invoice): Task | undefined {
  const branch = [...above, task].flatMap((id) => state.find(id) ?? []);
  return branch.findLast(({ terms }) => terms?.address) ?? branch[0];
}

/** The differences under one invoice. They keep its currency and its tax. */
export interface Adjustment {
  readonly invoice: Invoice;
  readonly entries: readonly Entry[];
  readonly chargeLines: readonly InvoiceLine[];
}

/** The differences that belong on a client's next invoice. One that is too small to print waits until it has grown. */
export function adjustmentsFor(coverage: Coverage, client: number): Adjustment[] {
  const own = coverage.state.find(client);
  const around = new Set(invoicesAround(coverage, client));
  return coverage.invoices.flatMap((invoice) => {
    const isWhole = [...invoice.above, ...clientBranch(coverage, invoice)].includes(client);
    if (!isLive(invoice) || !(isWhole || around.has(invoice))) return [];
    const payer = payerOf(coverage, invoice);
    if (own && payer && !coverage.isWithin(own, payer.id) && !coverage.isWithin(payer, client)) return [];
    const isWanted = (task?: Task) => isWhole || (task !== undefined && coverage.isWithin(task, client));
    const differences = mayDiffer(coverage, invoice) ? differencesOf(coverage, invoice, isWanted) : [];
    const entries = byLine(differences).filter(hasHours).flat();
    const chargeLines = chargeCoverageOf(coverage)
      .differencesOf(invoice)
      .filter(({ task }) => isWanted(coverage.state.find(task)));
    return entries.length + chargeLines.length > 0 ? { invoice, entries, chargeLines } : [];
  });
}
