import type { CalendarDate } from '../../base/dates/calendar-date.ts';
import { dateAt } from '../../base/dates/calendar-date.ts';
import { listSome } from '../../base/errors/refusal.ts';
import { joined, plural } from '../../base/text/text.ts';
import type { Charge } from '../../model/records/terms.ts';
import type { State } from '../../model/state/state.ts';
import { amountOfCharge, chargeCoverageOf } from './model/charge-coverage.ts';
import { billedDatesOf, datesOf, monthOfDate } from './model/charge-dates.ts';
import type { TaskCharge } from './model/charges.ts';
import { currencyOfCharge, type removeCharge } from './model/charges.ts';
import type { Coverage } from './model/coverage.ts';
import { formatMoney } from './money-words.ts';

// A charge as the commands and the dashboard describe it.

export const formatCharge = (state: State, each: TaskCharge): string => {
  const currency = currencyOfCharge(state, each);
  return formatMoney(amountOfCharge({ ...each, currency }), currency);
};

export function formatChargeDates({ date, monthly, keptDates }: Charge): string {
  if (!monthly) return date;
  return keptDates ? `monthly, ended with ${keptDates.at(-1)}` : `monthly from ${date}`;
}

/** The invoices that have a charge, and its days up to today that none has. */
export function standingOfCharge(
  coverage: Coverage,
  { charge }: TaskCharge,
): { invoices: string[]; unbilled: CalendarDate[] } {
  const dates = charge.monthly ? datesOf(charge, dateAt(coverage.now)) : [charge.date];
  const owners = dates.map((date) => chargeCoverageOf(coverage).ownerOf(charge.uid, date)?.number);
  return {
    invoices: [...new Set(owners.filter((number) => number !== undefined))],
    unbilled: dates.filter((_, index) => !owners[index]),
  };
}

export function formatChargeStanding(coverage: Coverage, each: TaskCharge): string {
  const { invoices, unbilled } = standingOfCharge(coverage, each);
  const open = each.charge.monthly ? `${plural(unbilled.length, 'month')} unbilled` : 'unbilled';
  return (
    joined(
      ', ',
      invoices.length > 0 && `billed on ${listSome(invoices.toReversed(), 2)}`,
      unbilled.length > 0 && open,
    ) || 'yet to come'
  );
}

export function removalText(state: State, { charge, left }: ReturnType<typeof removeCharge>): string {
  if (!left) return `Removed "${charge.text}".`;
  const billed = billedDatesOf(state, left);
  const open = (left.keptDates ?? []).filter((date) => !billed.has(date)).map(monthOfDate);
  return joined(
    ' ',
    `Ended "${charge.text}".`,
    billed.size > 0 && 'What was billed stays.',
    open.length > 0 && `Still to be billed: ${listSome(open)}. Remove it again to drop that.`,
  );
}
