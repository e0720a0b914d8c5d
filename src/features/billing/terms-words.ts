import type { Rounding } from '../../base/dates/duration.ts';
import { formatAmount, formatDuration, parseRounding, readDuration } from '../../base/dates/duration.ts';
import { parseFirstDay } from '../../base/dates/when.ts';
import { BadInput } from '../../base/errors/refusal.ts';
import { MINUTE } from '../../base/range.ts';
import { clearable } from '../../base/text/clearable.ts';
import { joined } from '../../base/text/text.ts';
import type { Budget, DatedRate, Decimal } from '../../model/records/terms.ts';
import type { BudgetUse } from './model/budget.ts';
import { currencyOf, isZero, placesOf, withPlaces } from './model/money.ts';
import type { TermsEdit } from './model/terms.ts';
import { formatDecimal, formatMoney, parseAmount } from './money-words.ts';

// A client's terms as people type them and read them.

export interface TypedTerms {
  readonly rate?: string;
  readonly from?: string;
  readonly currency?: string;
  readonly round?: string;
  readonly up?: boolean;
  readonly budget?: string;
  readonly monthly?: boolean;
  readonly tax?: string;
  readonly dueDays?: string;
  readonly address?: string;
  readonly note?: string;
}

const NO_ROUNDING: Rounding = { step: 1, up: false };

/** A shell makes a real line break hard to type, so \n stands for one. */
export const withLineBreaks = (text: string): string => text.replace(/\\n|\r\n?/g, '\n');

function parseBudget(text: string, monthly: boolean | undefined): Budget {
  const seconds = /[hm:]/i.test(text) ? readDuration(text) : undefined;
  const amount = seconds === undefined ? parseAmount(text, 'a budget', '4000, or for hours, 40h') : undefined;
  if (amount === undefined ? (seconds ?? 0) < MINUTE : isZero(amount))
    throw new BadInput('bad-amount', `A budget of ${text} is nothing.`, 'To have no budget, give none.');
  return { seconds, amount, monthly: monthly || undefined };
}

function parseTax(text: string): Decimal {
  const percent = parseAmount(text.replace(/\s*%\s*$/, ''), 'a rate of tax', '19');
  if (Number(percent) <= 100) return percent;
  throw new BadInput('bad-amount', `A tax of ${percent}% is more than the price.`, 'Give it in per cent: 19');
}

function parseDueDays(text: string): number {
  const [, days] = /^\s*(\d{1,3})\s*(d|days?)?\s*$/i.exec(text) ?? [];
  if (days !== undefined) return Number(days);
  throw new BadInput('usage', `"${text}" is not a number of days.`, 'For example: 14');
}

/** "none", or nothing at all, clears a term. */
export function parseTerms(typed: TypedTerms, now: number): TermsEdit {
  const rate = clearable(typed.rate, (text) => parseAmount(text, 'a rate', '95 or 95.50'));
  const from = clearable(typed.from, (text) => parseFirstDay(text, now));
  return {
    rate: rate === undefined ? undefined : { rate, from },
    currency: clearable(typed.currency, currencyOf),
    rounding: clearable(typed.round, (text) =>
      /^\s*(0m?|off)\s*$/i.test(text) ? NO_ROUNDING : parseRounding(text, typed.up),
    ),
    budget: clearable(typed.budget, (text) => parseBudget(text, typed.monthly)),
    tax: clearable(typed.tax, parseTax),
    dueDays: clearable(typed.dueDays, parseDueDays),
    address: clearable(typed.address, withLineBreaks),
    note: clearable(typed.note, withLineBreaks),
  };
}

export const formatRate = ({ rate, from }: DatedRate, currency: string | undefined): string =>
  joined(
    ' ',
    isZero(rate) ? 'not billed' : `${formatMoney(withPlaces(rate, placesOf(currency)), currency)} an hour`,
    from && `from ${from}`,
  );

export const formatRounding = ({ step, up }: Rounding): string =>
  step < MINUTE ? 'none' : `${up ? 'up to a multiple of' : 'to the nearest'} ${formatAmount(step)}`;

/** Such as "33h 20m of 40h this month (83%)". */
export function formatBudget({ budget, seconds, amount = '0', currency, share }: BudgetUse): string {
  const use = budget.seconds
    ? `${formatDuration(seconds)} of ${formatAmount(budget.seconds)}`
    : `${formatDecimal(amount)} of ${formatMoney(withPlaces(budget.amount ?? '0', placesOf(currency)), currency)}`;
  return joined(' ', use, budget.monthly && 'this month', `(${formatShare(share)})`);
}

/** It is rounded down, so that 80% and 100% are shown only once they are reached. */
export const formatShare = (share: number): string => `${Math.floor(share * 100 + 1e-9)}%`;
