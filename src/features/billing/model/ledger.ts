import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { clip, lengthOf, type Range, touching } from '../../../base/range.ts';
import { periodsIn } from '../../../model/clock/periods.ts';
import type { DatedRange, Entry, Invoice } from '../../../model/records/invoice.ts';
import { type Task, workIdOf } from '../../../model/records/task.ts';
import type { State } from '../../../model/state/state.ts';
import { shareIn, slicesIn } from '../../../model/timeline/slices.ts';
import { type TaskDay, TimeReader } from './task-days.ts';
import { isBillable, type Price, priceOn } from './terms.ts';

// Which invoice a task's day belongs to. Nothing is marked on the time itself: an invoice covers its client's billable
// tasks on its days, so time that is added or moved there later belongs to it too, and shows as a difference.

/** All that has been billed for one task's day under an invoice, by that one and by those that adjust it. */
export interface Balance {
  readonly first: Entry;
  readonly seconds: number;
  readonly exactSeconds: number;
}

export const keyOf = (work: number, date: CalendarDate): string => `${work} ${date}`;

export const isLive = ({ status }: Invoice): boolean => status !== 'void';

export class Ledger extends TimeReader {
  private readonly balances = new Map<Invoice, ReadonlyMap<string, Balance>>();
  private readonly byInstant = new Map<number, { invoice: Invoice; date: CalendarDate }[]>();

  /** `invoices` are in the order of their issue. */
  constructor(
    state: State,
    now: number,
    readonly invoices: readonly Invoice[] = state.invoices(),
  ) {
    super(state, now);
  }

  /** A task's time in a range that an import has marked as not billable. */
  notBillableOn(task: Task, range: Range): number {
    const marked = periodsIn(task, range).filter(({ notBillable }) => notBillable);
    const slices = clip(marked, range).flatMap((part) => slicesIn(this.state, part, this.now));
    return Math.round(slices.reduce((sum, slice) => sum + shareIn(slice, task.id) * lengthOf(slice), 0));
  }

  protected override secondsOn(task: Task, day: Range): number {
    return Math.max(0, super.secondsOn(task, day) - this.notBillableOn(task, day));
  }

  balancesOf(invoice: Invoice): ReadonlyMap<string, Balance> {
    const known = this.balances.get(invoice);
    if (known) return known;
    const balances = new Map<string, Balance>();
    const later = this.adjustersOf(invoice).flatMap(({ entries }) =>
      entries.filter(({ adjusts }) => adjusts === invoice.number),
    );
    for (const entry of [...invoice.entries.filter(({ adjusts }) => adjusts === undefined), ...later]) {
      const key = keyOf(entry.work, entry.date);
      const { first = entry, seconds = 0, exactSeconds = 0 } = balances.get(key) ?? {};
      balances.set(key, { first, seconds: seconds + entry.seconds, exactSeconds: exactSeconds + entry.exactSeconds });
    }
    this.balances.set(invoice, balances);
    return balances;
  }

  adjustersOf({ number }: Invoice): Invoice[] {
    return this.invoices.filter((other) => isLive(other) && other.lines.some(({ adjusts }) => adjusts === number));
  }

  /** By the terms as they were when the invoice was issued. A task that was made since has its own. */
  priceUnder(invoice: Invoice, task: Task, date: CalendarDate): Price {
    const billed = this.balancesOf(invoice).get(keyOf(workIdOf(task), date))?.first;
    if (billed) return { rate: billed.rate, rounding: billed.rounding, currency: invoice.currency };
    const line = this.lineOf(task);
    const termsThen = (id: number) => invoice.terms.find((terms) => terms.task === id);
    const inside = line.slice(line.findIndex(({ id }) => id === invoice.task));
    return priceOn(
      [
        ...invoice.above.map(termsThen),
        ...inside.map(({ id, created, terms }) => termsThen(id) ?? (created > invoice.issuedAt ? terms : undefined)),
      ],
      date,
    );
  }

  private invoicesAt(at: number) {
    const found =
      this.byInstant.get(at) ??
      this.invoices.flatMap((invoice) =>
        touching(invoice.days, { start: at, end: at + 1 }).map(({ date }) => ({ invoice, date })),
      );
    this.byInstant.set(at, found);
    return found;
  }

  /** The live invoice that has a task's time at an instant. After a move two may cover it, and the nearer client's has it. */
  ownerOf(task: Task, at: number): Invoice | undefined {
    const covering = new Set<string>();
    let owner: { invoice: Invoice; depth: number } | undefined;
    for (const { invoice, date } of this.invoicesAt(at)) {
      const depth = this.lineOf(task).findIndex(({ id }) => id === invoice.task);
      if (depth < 0 || invoice.besides.some((number) => covering.has(number))) continue;
      const price = this.priceUnder(invoice, task, date);
      if (!isBillable(price) || price.currency !== invoice.currency) continue;
      covering.add(invoice.number);
      if (isLive(invoice) && depth > (owner?.depth ?? -1)) owner = { invoice, depth };
    }
    return owner?.invoice;
  }

  /** The time that an invoice covers as things stand now, by `keyOf`. */
  timeUnder(invoice: Invoice, days: readonly DatedRange[] = invoice.days): Map<string, TaskDay> {
    const found = this.taskDays(invoice.task, days, (task, day) => this.ownerOf(task, day.start) === invoice);
    return new Map(found.map((day) => [keyOf(workIdOf(day.task), day.date), day]));
  }
}

/** Tells which invoice has a task's time at an instant. It reads none for time that is later than all of them. */
export function billedLookup(state: State, now: number): (task: Task, at: number) => Invoice | undefined {
  let ledger: Ledger | undefined;
  return (task, at) => {
    if (at >= state.billedUntil) return undefined;
    ledger ??= new Ledger(state, now);
    return ledger.ownerOf(task, at);
  };
}
