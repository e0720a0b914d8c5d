import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { BadInput, Refusal } from '../../../base/errors/refusal.ts';
import { requiredText } from '../../../model/records/limits.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Charge } from '../../../model/records/terms.ts';
import { inChargeOrder, withCharges } from '../../../model/records/terms.ts';
import { randomUid } from '../../../model/records/uid.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { requirePerson } from '../../../model/state/person.ts';
import type { State } from '../../../model/state/state.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import { billedDatesOf, datesOf, isRecurring } from './charge-dates.ts';
import { isZero, withPlaces } from './money.ts';
import { branchOf, requireMinorUnits, tasksWithTerms, termOf } from './terms.ts';

// Adding and removing what is billed besides hours: milestones, expenses, discounts and retainers.

export interface TaskCharge {
  readonly task: Task;
  readonly charge: Charge;
}

/** What people type for a charge. It is the same on every machine. */
export const chargeId = (uid: string): string => `c${uid.slice(-5)}`;

/** In order of date. With a folder, only those on it or inside it. */
export function chargesIn(state: State, folder?: number): TaskCharge[] {
  return tasksWithTerms(state)
    .filter((task) => task.terms?.charges && (!folder || branchOf(state, task).some(({ id }) => id === folder)))
    .flatMap((task) => task.terms?.charges?.map((charge) => ({ task, charge })) ?? [])
    .sort((a, b) => inChargeOrder(a.charge, b.charge));
}

export const currencyOfCharge = (state: State, { task, charge }: TaskCharge): string | undefined =>
  charge.currency ?? termOf(branchOf(state, task), 'currency');

/** By its id or its uid. */
export function findCharge(state: State, typed: string): TaskCharge {
  const name = typed.trim().toLowerCase();
  const [found, other] = chargesIn(state).filter(({ charge: { uid } }) => uid === name || chargeId(uid) === name);
  if (!found) throw new Refusal('not-found', `There is no charge ${typed}.`, 'See their ids: todo charge ls');
  if (other)
    throw new BadInput(
      'bad-id',
      `Two charges have the id ${typed}.`,
      `Give ${found.charge.uid} or ${other.charge.uid}.`,
    );
  return found;
}

export type NewCharge = Pick<Charge, 'text' | 'amount' | 'monthly'> & { readonly date?: CalendarDate };

export function addCharge(draft: Draft, id: number, { text, amount, date, monthly }: NewCharge): TaskCharge {
  requirePerson(draft, 'add a charge');
  const task = draft.task(id);
  const currency = termOf(branchOf(draft, task), 'currency');
  if (isZero(amount)) throw new BadInput('bad-amount', 'A charge of 0 is nothing.', 'Give its amount before tax.');
  requireMinorUnits(amount, currency);
  const today = dateAt(draft.now);
  const charge: Charge = {
    uid: randomUid(),
    text: requiredText('charge', text),
    amount: withPlaces(amount, 0),
    currency,
    date: date ?? today,
    monthly: monthly || undefined,
    addedOn: today,
  };
  draft.label = `adding a charge to ${nameOf(task)}`;
  return {
    task: draft.put({ ...task, terms: withCharges(task.terms, [...(task.terms?.charges ?? []), charge]) }),
    charge,
  };
}

/**
 * The days of a monthly charge that outlast its removal: those that are billed, and those that came before today. The
 * latter go too if it is removed a second time, or on the day it was added.
 */
function datesToKeep(draft: Draft, charge: Charge): CalendarDate[] {
  const today = dateAt(draft.now);
  const billed = billedDatesOf(draft, charge);
  const keepsPast = isRecurring(charge) && charge.addedOn < today;
  const last = [today, ...billed.keys()].sort().at(-1) as CalendarDate;
  return datesOf(charge, last).filter((date) => billed.has(date) || (keepsPast && date < today));
}

/** Returns the charge as it was, and what is left of it if it is monthly. */
export function removeCharge(draft: Draft, typed: string): TaskCharge & { readonly left?: Charge } {
  requirePerson(draft, 'remove a charge');
  const { task, charge } = findCharge(draft, typed);
  const keptDates = charge.monthly ? datesToKeep(draft, charge) : [];
  const left = keptDates.length > 0 ? { ...charge, keptDates } : undefined;
  const charges = task.terms?.charges?.flatMap((each) => (each === charge ? (left ?? []) : each)) ?? [];
  draft.putIfDifferent({ ...task, terms: withCharges(task.terms, charges) });
  draft.label = `removing a charge from ${nameOf(task)}`;
  return { task, charge, left };
}
