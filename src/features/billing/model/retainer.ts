import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { grouped } from '../../../base/grouped.ts';
import type { Entry, Invoice, Retainer } from '../../../model/records/invoice.ts';
import { monthOfDate } from './charge-dates.ts';
import type { Balance } from './coverage.ts';
import { type Coverage, isLive, keyOf } from './coverage.ts';
import type { Hours } from './lines.ts';

// Which hours a retainer covers. Each calendar month's included hours go to its earliest days. Hours that an invoice has
// shown as included stay so, and any that an adjustment frees go to the month's other hours.

type DatedHours = Hours & Pick<Entry, 'date' | 'retainer'>;

/** One task's day, as it competes for a month's included hours. */
interface Claim {
  readonly date: CalendarDate;
  readonly retainer: Retainer;
  seconds: number;
  includedSeconds: number;
  /** False for a day whose invoice cannot be adjusted just now. */
  canGain: boolean;
}

/** The same for all days that share their included hours. */
export const retainerMonthOf = ({ retainer, date }: Pick<Entry, 'retainer' | 'date'>): string =>
  `${retainer?.task} ${monthOfDate(date)}`;

/** Each claim goes by the retainer as it was when its day was billed, so a later change of terms moves nothing. */
function shareOut(claims: readonly Claim[]): void {
  for (const month of grouped(claims, retainerMonthOf).values()) {
    for (const claim of month) claim.includedSeconds = Math.min(claim.includedSeconds, Math.max(0, claim.seconds));
    let used = month.reduce((sum, { includedSeconds }) => sum + includedSeconds, 0);
    for (const claim of month.filter(({ canGain }) => canGain).sort((a, b) => a.date.localeCompare(b.date))) {
      const gained = Math.max(0, Math.min(claim.retainer.seconds - used, claim.seconds - claim.includedSeconds));
      claim.includedSeconds += gained;
      used += gained;
    }
  }
}

const newClaim = ({ date, seconds }: DatedHours, retainer: Retainer): Claim => ({
  date,
  retainer,
  seconds,
  includedSeconds: 0,
  canGain: true,
});

/** Sets `includedSeconds` on all the rows of some months, whether or not they are billed. */
export function withIncludedAfresh<T extends DatedHours>(rows: readonly T[]): T[] {
  const claims = rows.map((row) => row.retainer && newClaim(row, row.retainer));
  shareOut(claims.filter((claim) => claim !== undefined));
  return rows.map((row, index) => ({ ...row, includedSeconds: claims[index]?.includedSeconds }));
}

export const voidedFor = ({ invoices }: Coverage, client: number): Invoice[] =>
  invoices.filter((invoice) => !isLive(invoice) && [...invoice.above, invoice.task].includes(client));

/**
 * Sets `includedSeconds` on rows that are about to be billed, given what the live invoices have used. Where that
 * changes what is included on an earlier invoice that `canAdjust`, an entry for the change follows the rows.
 */
export function withIncluded<T extends DatedHours>(
  coverage: Coverage,
  client: number,
  rows: readonly T[],
  canAdjust: (invoice: Invoice) => boolean,
): (T | Entry)[] {
  // Voiding an invoice frees its included hours, even if its time is never billed again.
  const freed = voidedFor(coverage, client).flatMap(({ entries }) => entries);
  const months = new Set([...rows, ...freed].filter(({ retainer }) => retainer).map(retainerMonthOf));
  if (months.size === 0) return [...rows];
  const billed = new Map<string, { claim: Claim; balance: Balance; adjusts: string }>();
  for (const invoice of coverage.invoices.filter(isLive))
    for (const [key, balance] of coverage.balancesOf(invoice)) {
      const { first, seconds, includedSeconds } = balance;
      if (!first.retainer || !months.has(retainerMonthOf(first))) continue;
      const claim = {
        date: first.date,
        retainer: first.retainer,
        seconds,
        includedSeconds,
        canGain: canAdjust(invoice),
      };
      billed.set(`${invoice.number} ${key}`, { claim, balance, adjusts: invoice.number });
    }
  const untouched = new Set(billed.values());
  const own = rows.map((row) => {
    const earlier = billed.get(`${row.adjusts} ${keyOf(row.work, row.date)}`);
    if (!earlier) return { row, claim: row.retainer && newClaim(row, row.retainer), before: 0 };
    untouched.delete(earlier);
    earlier.claim.seconds += row.seconds;
    return { row, claim: earlier.claim, before: earlier.balance.includedSeconds };
  });
  shareOut([...untouched, ...own].flatMap(({ claim }) => claim ?? []));
  const changes = [...untouched].flatMap(({ claim, balance, adjusts }): Entry[] => {
    const includedSeconds = claim.includedSeconds - balance.includedSeconds;
    const noTime = { seconds: 0, exactSeconds: 0, otherSeconds: 0, description: '' };
    return includedSeconds === 0 ? [] : [{ ...balance.first, ...noTime, includedSeconds, adjusts }];
  });
  return [
    ...own.map(({ row, claim, before }) => (claim ? { ...row, includedSeconds: claim.includedSeconds - before } : row)),
    ...changes,
  ];
}
