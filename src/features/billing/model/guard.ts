import { deepEqual } from '../../../base/equal.ts';
import { listSome, Refusal } from '../../../base/errors/refusal.ts';
import { clip, type Range, touching, union } from '../../../base/range.ts';
import type { Invoice } from '../../../model/records/invoice.ts';
import { LOCAL } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import type { State } from '../../../model/state/state.ts';
import { subtree } from '../../../model/tasks/folder.ts';
import { changedMessages, changedTime, spansOf } from '../../../model/timeline/changes.ts';
import { ChargeCoverage } from './charge-coverage.ts';
import { Coverage, isLive } from './coverage.ts';

/** The ranges in which a change may have altered a task's time or its client. The change's own beats are ignored. */
function touchedTime(draft: Draft): Range[] {
  // The terms of a task that is younger than an invoice decide whether that covers its time.
  const repriced = [...draft.changes()].flatMap((task) =>
    task.terms === draft.base.find(task.id)?.terms
      ? []
      : spansOf(subtree(draft, task), draft.now).flatMap((span) => clip([span], { start: 0, end: task.created })),
  );
  const isNewBeat = (at: number) => draft.beats.some((beat) => beat.at === at);
  return [...repriced, ...changedTime(draft, isNewBeat), ...(draft.beats[0] ? [] : changedMessages(draft))];
}

/** The live invoices whose hours a change alters. Bringing a day back to what was billed for it does not count. */
function invoicesWithOtherHours(draft: Draft): Invoice[] {
  const { base, now } = draft;
  if (base.billedUntil === 0) return [];
  const touched = union(touchedTime(draft).filter(({ start }) => start < base.billedUntil));
  if (touched.length === 0) return [];
  const [before, after] = [new Coverage(base, now), new Coverage(draft, now, base.invoices())];
  return base.invoices().filter((invoice) => {
    const dates = new Set(invoice.days.filter((day) => touching(touched, day).length > 0).map(({ date }) => date));
    if (!isLive(invoice) || dates.size === 0) return false;
    const days = invoice.days.filter(({ date }) => dates.has(date));
    const [old, fresh] = [before.timeUnder(invoice, days), after.timeUnder(invoice, days)];
    return [...old.keys(), ...fresh.keys()].some((key) => {
      const seconds = fresh.get(key)?.seconds ?? 0;
      return (
        seconds !== (old.get(key)?.seconds ?? 0) && seconds !== (after.balancesOf(invoice).get(key)?.exactSeconds ?? 0)
      );
    });
  });
}

export const changesCharges = (draft: Draft): boolean =>
  [...draft.changedTasks].some((id) => !deepEqual(draft.find(id)?.terms?.charges, draft.base.find(id)?.terms?.charges));

/** The live invoices whose charges a change takes away, or brings back after they were credited. */
function invoicesWithOtherCharges(draft: Draft): Invoice[] {
  const { base, now } = draft;
  const isMoved = ({ id, parent }: Task) => (base.find(id) ?? { parent }).parent !== parent;
  if (base.billedUntil === 0 || !(changesCharges(draft) || [...draft.changes()].some(isMoved))) return [];
  const invoices = base.invoices();
  const differencesIn = (state: State) => {
    const charges = new ChargeCoverage(new Coverage(state, now, invoices));
    return invoices.map((invoice) => charges.differencesOf(invoice));
  };
  const [before, after] = [differencesIn(base), differencesIn(draft)];
  return invoices.filter((_, index) =>
    after[index]?.some((line) => !before[index]?.some((old) => deepEqual(old, line))),
  );
}

/** Whether a change brings a new invoice or a new credit note. */
export function givesOutNumber({ head, base }: Draft): boolean {
  return (head.invoices ?? []).some(
    ({ number, creditNote }) =>
      !base.invoices().some((old) => old.number === number && old.creditNote?.number === creditNote?.number),
  );
}

/** Only the person can force such a change. The refusal names no client and no amount, because agents read it. */
export function guardBilled(draft: Draft): void {
  const isPerson = draft.author === LOCAL;
  if (draft.isForced && isPerson) return;
  const withOtherHours = invoicesWithOtherHours(draft);
  const numbers = [...new Set([...withOtherHours, ...invoicesWithOtherCharges(draft)])].map(({ number }) => number);
  if (numbers.length === 0) return;
  throw new Refusal(
    'billed',
    `That would change ${withOtherHours.length > 0 ? 'hours that are' : 'a charge that is'} billed on ${numbers.length > 1 ? 'invoices' : 'invoice'} ${listSome(numbers)}.`,
    isPerson
      ? { step: 'force-billed' }
      : 'Nothing was changed. Only the person can do it, in their own terminal or the dashboard.',
  );
}
