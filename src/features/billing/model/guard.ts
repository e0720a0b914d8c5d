import { listSome, Refusal } from '../../../base/errors/refusal.ts';
import { clip, type Range, touching, union } from '../../../base/range.ts';
import type { Invoice } from '../../../model/records/invoice.ts';
import { LOCAL } from '../../../model/records/session.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { subtree } from '../../../model/tasks/folder.ts';
import { changedMessages, changedTime, spansOf } from '../../../model/timeline/changes.ts';
import { isLive, Ledger } from './ledger.ts';

/** When a change may have altered the person's time on any task, or whose client it is. A beat that it makes is not in it. */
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

/** The live invoices whose hours a change alters. To bring a day back to what was billed for it is no alteration. */
export function invoicesChangedBy(draft: Draft): Invoice[] {
  const { base, now } = draft;
  if (base.billedUntil === 0) return [];
  const touched = union(touchedTime(draft).filter(({ start }) => start < base.billedUntil));
  if (touched.length === 0) return [];
  const [before, after] = [new Ledger(base, now), new Ledger(draft, now, base.invoices())];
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
  const numbers = draft.isForced && isPerson ? [] : invoicesChangedBy(draft).map(({ number }) => number);
  if (numbers.length === 0) return;
  throw new Refusal(
    'billed',
    `That would change hours that are billed on ${numbers.length > 1 ? 'invoices' : 'invoice'} ${listSome(numbers)}.`,
    isPerson
      ? { step: 'force-billed' }
      : 'Nothing was changed. Only the person can do it, in their own terminal or the dashboard.',
  );
}
