import { rounded } from '../../../base/dates/duration.ts';
import { grouped } from '../../../base/grouped.ts';
import { HOUR, hull, overlaps, type Range, subtract } from '../../../base/range.ts';
import type { DatedRange, Entry, Invoice } from '../../../model/records/invoice.ts';
import type { Owed } from '../../../model/records/sums.ts';
import { type Task, workIdOf } from '../../../model/records/task.ts';
import { isLive, type Ledger } from './ledger.ts';
import { byLine, hasHours } from './lines.ts';
import { mayDiffer, pastMonths } from './past.ts';
import { datedDays, type TaskDay } from './task-days.ts';
import { isFree, type Price, priceFor } from './terms.ts';
import { secondsIn } from './timesheet.ts';

// What has yet to be billed: time that no invoice covers, and differences in time that one does.

export interface PricedDay extends TaskDay {
  readonly price: Price;
}

/** The ids of an invoice's client and of the folders above it. A client that has been removed is where it was. */
function clientLine(ledger: Ledger, { task, above }: Invoice): number[] {
  const client = ledger.state.find(task);
  return client ? ledger.lineOf(client).map(({ id }) => id) : [...above, task];
}

/** The live invoices for this client, for anything in it, or for a folder that it is in. */
export function invoicesAround(ledger: Ledger, client: number): Invoice[] {
  const task = ledger.state.find(client);
  return ledger.invoices.filter(
    (invoice) =>
      isLive(invoice) &&
      (clientLine(ledger, invoice).includes(client) || (task && ledger.isWithin(task, invoice.task))),
  );
}

/** The days of a range, cut so that each part lies wholly inside or outside each of these invoices' days. */
export function daysBeside(invoices: readonly Invoice[], range: Range): { days: DatedRange[]; besides: Invoice[] } {
  const besides = invoices.filter(({ days }) => days.length > 0 && overlaps(hull(days) as Range, range));
  const cuts = besides.flatMap(({ days }) => days.flatMap(({ start, end }) => [start, end]));
  return { days: datedDays(range, cuts), besides };
}

/** A client's time that no invoice covers, whether or not it has a price. */
export function uncoveredDays(ledger: Ledger, client: number, days: readonly DatedRange[]): PricedDay[] {
  return ledger
    .taskDays(client, days, (task, day) => !ledger.ownerOf(task, day.start))
    .map((day) => ({ ...day, price: priceFor(ledger.lineOf(day.task), day.date) }));
}

/** A client's time in a range of whole days that no invoice covers and that is not free, if it has any. */
export function owedIn(ledger: Ledger, client: number, range: Range): Owed[] {
  const worked = hull(ledger.timeline.days(range));
  const days = worked ? uncoveredDays(ledger, client, daysBeside(invoicesAround(ledger, client), worked).days) : [];
  const owed = days.filter(({ price }) => !isFree(price));
  if (!owed[0]) return [];
  const lines = grouped(owed, ({ task, price }) => `${workIdOf(task)} ${price.rate} ${price.currency}`);
  const charges = [...lines.values()].map((line): Owed['charges'][number] => {
    const [{ task, price }] = line;
    const seconds = line.reduce((sum, day) => sum + rounded(day.seconds, day.price.rounding), 0);
    return [workIdOf(task), price.rate ?? '0', price.currency ?? '', seconds];
  });
  return [{ exactSeconds: secondsIn(owed), first: owed[0].start, last: (owed.at(-1) as PricedDay).start, charges }];
}

/** The same for all its time before a day's start, the earliest first. */
export function unbilledBefore(ledger: Ledger, client: number, end: number): Owed[] {
  const months = pastMonths(ledger).filter((month) => month.end <= end && month.owed[client]);
  return [
    ...months.flatMap(({ owed }) => owed[client] ?? []),
    ...subtract({ start: 0, end }, months).flatMap((range) => owedIn(ledger, client, range)),
  ].sort((a, b) => a.first - b.first);
}

export function entryOf(ledger: Ledger, client: number, day: TaskDay, { rate = '0', rounding }: Price): Entry {
  return { ...ledger.rowOf(day, client, rounding), work: workIdOf(day.task), rate };
}

/** What an invoice covers now, less what has been billed under it. `isWanted` gets no task for one that is removed. */
export function differencesOf(
  ledger: Ledger,
  invoice: Invoice,
  isWanted: (task?: Task) => boolean = () => true,
): Entry[] {
  const [billed, actual] = [ledger.balancesOf(invoice), ledger.timeUnder(invoice)];
  return [...new Set([...billed.keys(), ...actual.keys()])].flatMap((key) => {
    const [balance, day] = [billed.get(key), actual.get(key)];
    const exactSeconds = (day?.seconds ?? 0) - (balance?.exactSeconds ?? 0);
    if (exactSeconds === 0 || !isWanted(day?.task ?? (balance && ledger.state.find(balance.first.task)))) return [];
    // Time that has left is named as it was billed, since its task may now be another client's.
    const entry = day
      ? entryOf(ledger, invoice.task, day, ledger.priceUnder(invoice, day.task, day.date))
      : (balance?.first as Entry);
    const seconds = rounded(day?.seconds ?? 0, entry.rounding) - (balance?.seconds ?? 0);
    return [{ ...entry, seconds, exactSeconds, otherSeconds: 0, adjusts: invoice.number }];
  });
}

/** The live invoices whose hours are no longer what was billed. */
export const differingInvoices = (ledger: Ledger, among = ledger.invoices): Invoice[] =>
  among.filter((invoice) => isLive(invoice) && mayDiffer(ledger, invoice) && differencesOf(ledger, invoice).length > 0);

/** A difference keeps the currency and the rate of tax that it was billed with. */
export type Adjustment = Entry & Pick<Invoice, 'currency' | 'taxRate'> & { readonly carried: number };

/** What rounding has left unprinted of one line of an invoice, over that one and those that adjust it. */
function carriedBy(ledger: Ledger, invoice: Invoice, { work, rate }: Entry): number {
  return [invoice, ...ledger.adjustersOf(invoice)].reduce((sum, { number, entries, lines }) => {
    const isUnder = (each: Pick<Entry, 'adjusts' | 'rate'>) =>
      (each.adjusts ?? number) === invoice.number && Number(each.rate) === Number(rate);
    const own = entries.filter((entry) => isUnder(entry) && entry.work === work);
    const line = lines.find((each) => isUnder(each) && each.task === own[0]?.task);
    return sum + secondsIn(own) - Math.round(Number(line?.hours ?? 0) * HOUR);
  }, 0);
}

/** The task or folder that an invoice was addressed to, wherever the one that it was for has been moved since. */
function payerOf({ state }: Ledger, { above, task }: Invoice): Task | undefined {
  const line = [...above, task].flatMap((id) => state.find(id) ?? []);
  return line.findLast(({ terms }) => terms?.address) ?? line[0];
}

/** The differences that belong on a client's next invoice. One that comes to no hours is left for when it does. */
export function adjustmentsFor(ledger: Ledger, client: number): Adjustment[] {
  const own = ledger.state.find(client);
  const around = new Set(invoicesAround(ledger, client));
  const all = ledger.invoices.flatMap((invoice) => {
    const isWhole = [...invoice.above, ...clientLine(ledger, invoice)].includes(client);
    if (!isLive(invoice) || !(isWhole || around.has(invoice)) || !mayDiffer(ledger, invoice)) return [];
    const payer = payerOf(ledger, invoice);
    if (own && payer && !ledger.isWithin(own, payer.id) && !ledger.isWithin(payer, client)) return [];
    const { currency, taxRate } = invoice;
    return differencesOf(
      ledger,
      invoice,
      (task) => isWhole || (task !== undefined && ledger.isWithin(task, client)),
    ).map((entry) => ({ ...entry, currency, taxRate, carried: carriedBy(ledger, invoice, entry) }));
  });
  return byLine(all).filter(hasHours).flat();
}
