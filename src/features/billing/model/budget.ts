import { monthOf } from '../../../base/dates/calendar.ts';
import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { hull, type Range } from '../../../base/range.ts';
import { periodsAt } from '../../../model/clock/clock.ts';
import type { OwedHours } from '../../../model/records/sums.ts';
import type { Task } from '../../../model/records/task.ts';
import { workIdOf } from '../../../model/records/task.ts';
import type { Budget, Decimal } from '../../../model/records/terms.ts';
import type { State } from '../../../model/state/state.ts';
import { subtree } from '../../../model/tasks/folder.ts';
import { datesOf } from './charge-dates.ts';
import { chargesIn, currencyOfCharge } from './charges.ts';
import { priceLookup } from './coverage.ts';
import { netOf } from './lines.ts';
import { placesOf, sumOfAmounts } from './money.ts';
import { withIncludedAfresh } from './retainer.ts';
import { datedDays, TimeReader } from './task-days.ts';
import { branchOf, isFree, priceFor, termOf } from './terms.ts';
import { secondsIn } from './timesheet.ts';
import { summedHours } from './unbilled.ts';

const WARNING_SHARE = 0.8;

export interface BudgetUse {
  readonly budget: Budget;
  /** The person's time after rounding, without what is free. */
  readonly seconds: number;
  /** For a budget in money: what that time and the charges come to before tax. Other currencies are left out. */
  readonly amount?: Decimal;
  readonly currency?: string;
  /** 1 is all of it. */
  readonly share: number;
  readonly level: 'fine' | 'warning' | 'over';
}

export interface BudgetHours extends OwedHours {
  /** True for time outside the budget that shares a retainer with time inside it. */
  readonly isOutside?: boolean;
}

/** The time in a range of days that counts towards the budget of a task or folder. */
export function budgetHoursOf(state: State, task: Task, range: Range, now: number): BudgetHours[] {
  const reader = new TimeReader(state, now);
  const shared = task.terms?.budget?.amount && priceFor(reader.branchOf(task), dateAt(now)).retainer;
  const days = reader
    .taskDays(shared ? shared.task : task.id, datedDays(range), priceLookup(reader))
    .filter(({ price }) => !isFree(price));
  const outside = new Set(days.filter((day) => !reader.isWithin(day.task, task.id)).map((day) => workIdOf(day.task)));
  return summedHours(days).map((hours) => ({ ...hours, isOutside: outside.has(hours.work) }));
}

/** What the charges on a task or in a folder come to, from a day up to today. */
function chargedSince(
  state: State,
  task: Task,
  first: CalendarDate,
  currency: string | undefined,
  now: number,
): Decimal[] {
  return chargesIn(state, task.id)
    .filter((each) => currencyOfCharge(state, each) === currency)
    .flatMap(({ charge }) => datesOf(charge, dateAt(now)).flatMap((date) => (date >= first ? charge.amount : [])));
}

/** How much is used of the budget that a task or folder sets: in this month if it is monthly, else ever. */
export function budgetUseOf(state: State, task: Task, now: number): BudgetUse | undefined {
  const budget = task.terms?.budget;
  if (!budget) return undefined;
  const worked = budget.monthly
    ? monthOf(now)
    : hull(subtree(state, task).flatMap((each) => hull(periodsAt(each, now)) ?? []));
  // A retainer is used up from the start of a month.
  const hours = worked ? budgetHoursOf(state, task, { start: monthOf(worked.start).start, end: worked.end }, now) : [];
  return budgetUseFrom(state, task, hours, now);
}

/** The same from hours that have been read already. */
export function budgetUseFrom(
  state: State,
  task: Task,
  hours: readonly BudgetHours[],
  now: number,
): BudgetUse | undefined {
  const budget = task.terms?.budget;
  if (!budget) return undefined;
  const currency = termOf(branchOf(state, task), 'currency');
  const inside = withIncludedAfresh(hours).filter(({ isOutside }) => !isOutside);
  const seconds = secondsIn(inside);
  const spent = () => [
    netOf(
      inside.filter((each) => each.currency === currency),
      currency ?? '',
    ),
    ...chargedSince(state, task, budget.monthly ? dateAt(monthOf(now).start) : '', currency, now),
  ];
  const amount = budget.amount === undefined ? undefined : sumOfAmounts(spent(), placesOf(currency));
  const share = budget.seconds ? seconds / budget.seconds : Number(amount) / Number(budget.amount);
  return {
    budget,
    seconds,
    amount,
    currency,
    share,
    level: share > 1 ? 'over' : share >= WARNING_SHARE ? 'warning' : 'fine',
  };
}
