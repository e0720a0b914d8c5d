import type { Invoice } from '../billing-model.ts';
import { LOCAL, type Period, type Task } from '../model.ts';
import { listSome, Refusal } from '../refusal.ts';
import type { Draft } from '../state/draft.ts';
import { subtree } from '../tasks/folder.ts';
import { listedBeats } from '../time/beat-list.ts';
import { periodsAt } from '../time/clock.ts';
import { withSameFiles } from '../time/older.ts';
import { clip, hull, type Range, subtract, touching, union } from '../time/range.ts';
import { isLive, Ledger } from './ledger.ts';

const sortOf = ({ kind, by }: Period) => `${kind} ${by}`;

/** The time that one list of periods has and the other lacks or has from another source, and the beats likewise. */
function onlyIn(own: readonly Period[], others: readonly Period[], isNewBeat: (at: number) => boolean): Range[] {
  const shared = new Set(others);
  return own.flatMap((period) => {
    if (shared.has(period)) return [];
    const alike = touching(others, period).filter((other) => sortOf(other) === sortOf(period));
    const known = new Set(alike.flatMap(listedBeats).map(({ at }) => at));
    const beats = listedBeats(period).filter(({ at }) => !known.has(at) && !isNewBeat(at));
    return [...subtract(period, alike), ...beats.map(({ at }) => ({ start: at, end: at + 1 }))];
  });
}

/** When a change may have altered the person's time on any task, or whose client it is. A beat that it makes is not in it. */
function touchedTime(draft: Draft): Range[] {
  const { base, now } = draft;
  const isNewBeat = (at: number) => draft.beats.some((beat) => beat.at === at);
  const spanOf = (tasks: readonly Task[]) => tasks.flatMap((task) => hull(periodsAt(task, now)) ?? []);
  return [...draft.changedTasks].flatMap((id) => {
    const [before, after] = [base.find(id), draft.find(id)];
    if (!before || !after) return spanOf([before, after].filter((task) => task !== undefined));
    if (before.parent !== after.parent) return spanOf([before, ...subtree(draft, after)]);
    // The terms of a task that is younger than an invoice decide whether that covers its time.
    const repriced =
      before.terms === after.terms ? [] : clip(spanOf(subtree(draft, after)), { start: 0, end: after.created });
    if (before.periods === after.periods && before.clock === after.clock) return repriced;
    const [old = [], fresh = []] = withSameFiles(before, after).map((task) =>
      periodsAt({ ...task, older: undefined }, now),
    );
    return [...repriced, ...onlyIn(old, fresh, isNewBeat), ...onlyIn(fresh, old, isNewBeat)];
  });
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
export function guardBilled(draft: Draft, isForced: boolean): void {
  const isPerson = draft.author === LOCAL;
  const numbers = isForced && isPerson ? [] : invoicesChangedBy(draft).map(({ number }) => number);
  if (numbers.length === 0) return;
  throw new Refusal(
    'billed',
    `That would change hours that are billed on ${numbers.length > 1 ? 'invoices' : 'invoice'} ${listSome(numbers)}.`,
    isPerson
      ? { step: 'force-billed' }
      : 'Nothing was changed. Only the person can do it, in their own terminal or the dashboard.',
  );
}
