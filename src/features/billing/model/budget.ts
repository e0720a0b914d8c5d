import { monthOf } from '../../../base/dates/calendar.ts';
import { rounded } from '../../../base/dates/duration.ts';
import { hull, type Range } from '../../../base/range.ts';
import { periodsAt } from '../../../model/clock/clock.ts';
import { type Task, workIdOf } from '../../../model/records/task.ts';
import type { Budget, Decimal } from '../../../model/records/terms.ts';
import type { State } from '../../../model/state/state.ts';
import { subtree } from '../../../model/tasks/folder.ts';
import { byLine, netOf } from './lines.ts';
import { datedDays, TimeReader } from './task-days.ts';
import { isFree, lineOf, priceFor, termOf } from './terms.ts';
import { secondsIn } from './timesheet.ts';

const WARNING_SHARE = 0.8;

export interface BudgetUse {
  readonly budget: Budget;
  /** The person's time after rounding, without what is free. */
  readonly seconds: number;
  /** What that comes to before tax, for a budget in money. Time in any other currency is not in it. */
  readonly amount?: Decimal;
  readonly currency?: string;
  /** 1 is all of it. */
  readonly share: number;
  readonly level: 'fine' | 'warning' | 'over';
}

/** A task's time at one rate, as a budget counts it. */
export interface BudgetCharge {
  readonly work: number;
  readonly rate: Decimal;
  readonly currency?: string;
  readonly seconds: number;
}

/** What the days of a range take from the budget of a task or folder. */
export function chargesTo(state: State, id: number, range: Range, now: number): BudgetCharge[] {
  const reader = new TimeReader(state, now);
  const days = reader.taskDays(id, datedDays(range)).flatMap((day) => {
    const price = priceFor(reader.lineOf(day.task), day.date);
    const { rate = '0', currency, rounding } = price;
    return isFree(price) ? [] : [{ work: workIdOf(day.task), rate, currency, seconds: rounded(day.seconds, rounding) }];
  });
  return byLine(days).map((line) => ({ ...line[0], seconds: secondsIn(line) }));
}

/** How much is used of the budget that a task or folder sets: in this month if it is monthly, else ever. */
export function budgetUseOf(state: State, task: Task, now: number): BudgetUse | undefined {
  const budget = task.terms?.budget;
  if (!budget) return undefined;
  const range = budget.monthly
    ? monthOf(now)
    : hull(subtree(state, task).flatMap((each) => hull(periodsAt(each, now)) ?? []));
  return useOfCharges(state, task, range ? chargesTo(state, task.id, range, now) : []);
}

/** The same from charges that have been read already. */
export function useOfCharges(state: State, task: Task, charges: readonly BudgetCharge[]): BudgetUse | undefined {
  const budget = task.terms?.budget;
  if (!budget) return undefined;
  const currency = termOf(lineOf(state, task), 'currency');
  const seconds = secondsIn(charges);
  const inCurrency = charges.filter((each) => each.currency === currency);
  const amount = budget.amount === undefined ? undefined : netOf(inCurrency, currency ?? '');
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
