import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import type { Invoice, InvoiceLine } from '../../../model/records/invoice.ts';
import type { Decimal } from '../../../model/records/terms.ts';
import { datesOf, isRecurring } from './charge-dates.ts';
import type { TaskCharge } from './charges.ts';
import { chargesIn, currencyOfCharge } from './charges.ts';
import { type Coverage, isLive } from './coverage.ts';
import { isZero, negated, placesOf, sumOfAmounts } from './money.ts';

// Which invoice a charge belongs to. As with time, nothing is marked on the charge. An invoice covers the charges that
// its lines name for as long as they are its client's, so one that is removed or moved away shows as a difference.

/** A charge on one of its days. */
export interface DatedCharge extends TaskCharge {
  readonly date: CalendarDate;
  readonly currency?: string;
}

/** An invoice's own line for a charge. `amount` includes later adjustments to it. */
interface BilledCharge {
  readonly invoice: Invoice;
  readonly line: InvoiceLine;
  amount: Decimal;
}

const keyOfLine = ({ charge, from }: Pick<InvoiceLine, 'charge' | 'from'>) => `${charge} ${from}`;

export class ChargeCoverage {
  private readonly charges: ReadonlyMap<string | undefined, TaskCharge>;
  /** By charge and day, in order of issue. */
  private readonly billed = new Map<string, BilledCharge[]>();

  constructor(private readonly coverage: Coverage) {
    this.charges = new Map(chargesIn(coverage.state).map((each) => [each.charge.uid, each]));
    for (const invoice of coverage.invoices.filter(isLive))
      for (const line of invoice.lines.filter(({ charge }) => charge)) {
        const earlier = this.billed.get(keyOfLine(line)) ?? [];
        const adjusted = earlier.find((each) => each.invoice.number === line.adjusts);
        if (adjusted) adjusted.amount = sumOfAmounts([adjusted.amount, line.amount], placesOf(invoice.currency));
        else if (!line.adjusts) this.billed.set(keyOfLine(line), [...earlier, { invoice, line, amount: line.amount }]);
      }
  }

  /** The live invoice that has a charge's day. After a move two may name it, and the earlier has it. */
  ownerOf(uid: string | undefined, date: CalendarDate): Invoice | undefined {
    const found = this.charges.get(uid);
    const billed = this.billed.get(keyOfLine({ charge: uid, from: date }));
    if (!found || !billed || !datesOf(found.charge, date).includes(date)) return undefined;
    return billed.find(({ invoice }) => this.coverage.isWithin(found.task, invoice.task))?.invoice;
  }

  /** A client's charges that no invoice has, in order of date. Recurring ones are listed only up to today. */
  unbilled(client: number): DatedCharge[] {
    const { state, now } = this.coverage;
    return [...this.charges.values()]
      .filter(({ task }) => this.coverage.isWithin(task, client))
      .flatMap((each) => {
        const { charge } = each;
        const dates = isRecurring(charge) ? datesOf(charge, dateAt(now)) : (charge.keptDates ?? [charge.date]);
        const currency = currencyOfCharge(state, each);
        return dates.filter((date) => !this.ownerOf(charge.uid, date)).map((date) => ({ ...each, date, currency }));
      })
      .sort((a, b) => a.date.localeCompare(b.date));
  }

  /** The lines that would bring what has been billed under an invoice to what it covers now. */
  differencesOf(invoice: Invoice): InvoiceLine[] {
    return invoice.lines.flatMap((line) => {
      const billed = line.charge && this.billed.get(keyOfLine(line))?.find((each) => each.line === line);
      if (!billed) return [];
      const covered = this.ownerOf(line.charge, line.from) === invoice ? [line.amount] : [];
      const amount = sumOfAmounts([...covered, negated(billed.amount)], placesOf(invoice.currency));
      return isZero(amount) ? [] : { ...line, amount, adjusts: invoice.number };
    });
  }
}

const known = new WeakMap<Coverage, ChargeCoverage>();

export function chargeCoverageOf(coverage: Coverage): ChargeCoverage {
  const found = known.get(coverage) ?? new ChargeCoverage(coverage);
  known.set(coverage, found);
  return found;
}

export const amountOfCharge = ({ charge, currency }: Pick<DatedCharge, 'charge' | 'currency'>): Decimal =>
  sumOfAmounts([charge.amount], placesOf(currency));

export const lineOfCharge = (dated: DatedCharge): InvoiceLine => ({
  task: dated.task.id,
  title: dated.charge.text,
  folders: [],
  from: dated.date,
  to: dated.date,
  charge: dated.charge.uid,
  monthly: dated.charge.monthly,
  amount: amountOfCharge(dated),
});
