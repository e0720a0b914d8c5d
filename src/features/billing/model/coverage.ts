import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { clip, type Range, touching } from '../../../base/range.ts';
import { periodsIn } from '../../../model/clock/periods.ts';
import type { Bill, DatedRange, Entry, Invoice } from '../../../model/records/invoice.ts';
import { type Task, workIdOf } from '../../../model/records/task.ts';
import type { State } from '../../../model/state/state.ts';
import type { PriceLookup } from './task-days.ts';
import { type TaskDay, TimeReader } from './task-days.ts';
import { isBillable, type Price, priceFor } from './terms.ts';

// Which invoice a task's day belongs to. Nothing is marked on the time itself: an invoice covers its client's billable
// tasks on its days, so time that is added or moved there later belongs to it too, and shows as a difference.

/** All that has been billed for one task's day under an invoice, by that one and by those that adjust it. */
export interface Balance {
  readonly first: Entry;
  readonly seconds: number;
  readonly exactSeconds: number;
  readonly includedSeconds: number;
}

export const keyOf = (work: number, date: CalendarDate): string => `${work} ${date}`;

export const isLive = ({ status }: Invoice): boolean => status !== 'void';

/** An entry may adjust an invoice by too little to make a line. */
export const numbersAdjustedBy = ({ lines, entries }: Bill): string[] => [
  ...new Set([...lines, ...entries].filter(({ adjusts }) => adjusts).map(({ adjusts }) => adjusts as string)),
];

/** Tells which invoice covers a task's day, and at what price. */
export class Coverage extends TimeReader {
  private readonly balances = new Map<Invoice, ReadonlyMap<string, Balance>>();
  private adjusters?: Map<string, Set<Invoice>>;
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
    return this.secondsDuring(task, clip(marked, range));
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
      const { first = entry, seconds = 0, exactSeconds = 0, includedSeconds = 0 } = balances.get(key) ?? {};
      balances.set(key, {
        first,
        seconds: seconds + entry.seconds,
        exactSeconds: exactSeconds + entry.exactSeconds,
        includedSeconds: includedSeconds + (entry.includedSeconds ?? 0),
      });
    }
    this.balances.set(invoice, balances);
    return balances;
  }

  /** The live invoices that adjust this one. */
  adjustersOf({ number }: Invoice): Invoice[] {
    if (!this.adjusters) {
      this.adjusters = new Map();
      for (const other of this.invoices.filter(isLive))
        for (const adjusted of numbersAdjustedBy(other))
          this.adjusters.set(adjusted, (this.adjusters.get(adjusted) ?? new Set<Invoice>()).add(other));
    }
    return [...(this.adjusters.get(number) ?? [])];
  }

  /** The price by the terms that the invoice kept. A task that was added after it has its current terms. */
  priceUnder(invoice: Invoice, task: Task, date: CalendarDate): Price {
    const billed = this.balancesOf(invoice).get(keyOf(workIdOf(task), date))?.first;
    if (billed) {
      const { rate, rounding, tail, retainer } = billed;
      return { rate, rounding, tail, retainer, currency: invoice.currency };
    }
    const branch = this.branchOf(task);
    const termsThen = (id: number) => invoice.terms.find((terms) => terms.task === id);
    const inside = branch.slice(branch.findIndex(({ id }) => id === invoice.task));
    return priceFor(
      [
        ...invoice.above.map((id) => ({ id, terms: termsThen(id) })),
        ...inside.map(({ id, created, terms }) => ({
          id,
          terms: termsThen(id) ?? (created > invoice.issuedAt ? terms : undefined),
        })),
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

  /** The live invoice that has a task's time at an instant. If two cover it after a move, the innermost client's wins. */
  ownerOf(task: Task, at: number): Invoice | undefined {
    const covering = new Set<string>();
    let owner: { invoice: Invoice; depth: number } | undefined;
    for (const { invoice, date } of this.invoicesAt(at)) {
      const depth = this.branchOf(task).findIndex(({ id }) => id === invoice.task);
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
    const found = this.taskDays(invoice.task, days, (task, day) =>
      this.ownerOf(task, day.start) === invoice ? this.priceUnder(invoice, task, day.date) : undefined,
    );
    return new Map(found.map((day) => [keyOf(workIdOf(day.task), day.date), day]));
  }
}

/** Tells which invoice has a task's time at an instant. It reads none for time that is later than all of them. */
export function billedLookup(state: State, now: number): (task: Task, at: number) => Invoice | undefined {
  let coverage: Coverage | undefined;
  return (task, at) => {
    if (at >= state.billedUntil) return undefined;
    coverage ??= new Coverage(state, now);
    return coverage.ownerOf(task, at);
  };
}

/** Prices a day that is billed as its invoice did, and any other by today's terms. */
export function priceLookup(reader: TimeReader): PriceLookup {
  const { state, now } = reader;
  let coverage: Coverage | undefined;
  return (task, { date, start }) => {
    if (start < state.billedUntil) {
      coverage ??= new Coverage(state, now);
      const owner = coverage.ownerOf(task, start);
      if (owner) return coverage.priceUnder(owner, task, date);
    }
    return priceFor(reader.branchOf(task), date);
  };
}
