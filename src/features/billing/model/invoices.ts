import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAfter, dateAt } from '../../../base/dates/calendar-date.ts';
import { listSome, Refusal } from '../../../base/errors/refusal.ts';
import type { Range } from '../../../base/range.ts';
import type { Bill, CreditNote, Invoice } from '../../../model/records/invoice.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { requirePerson } from '../../../model/state/person.ts';
import type { State } from '../../../model/state/state.ts';
import type { PreviewOptions } from './bill.ts';
import { type Preview, previewOf } from './bill.ts';
import { type Check, isBlocking, isFault } from './checks.ts';
import { Coverage } from './coverage.ts';
import { isPositive } from './money.ts';
import { CREDIT_NOTE_PATTERN, countOf, DEFAULT_PATTERN, nextNumber } from './numbering.ts';

// Undo takes none of this back, because the document may have been sent.

/** By its own number, or by that of its credit note. */
export function findInvoice(state: State, number: string): Invoice {
  const numbersOf = (invoice: Invoice) => [invoice.number, invoice.creditNote?.number];
  const typed = number.trim();
  const found =
    state.invoices().find((invoice) => numbersOf(invoice).includes(typed)) ??
    state.invoices().find((invoice) => numbersOf(invoice).some((each) => each?.toLowerCase() === typed.toLowerCase()));
  if (!found) throw new Refusal('not-found', `There is no invoice ${number}.`, { step: 'list-invoices' });
  return found;
}

/** A check blocks the invoice. Each front end has its own wording for it. */
export class NotReady extends Refusal {
  constructor(
    readonly check: Check,
    readonly bill: Bill,
  ) {
    super('not-ready', 'That invoice is not ready.', 'Its preview says why.');
  }
}

/** Why a preview cannot be issued as it is, if it cannot. `isForced` ignores the checks that the person may overrule. */
export function whyNotIssued({ bill, checks }: Preview, isForced: boolean): Refusal | undefined {
  const obstacles = checks.filter(isForced ? isFault : isBlocking);
  // With nothing to bill, only a check that may be hiding time or a charge matters.
  const first = obstacles.find(
    ({ kind, seconds }) => bill.lines.length > 0 || seconds || kind === 'unheard' || kind === 'no-currency',
  );
  if (first) return new NotReady(first, bill);
  if (bill.lines.length > 0) return undefined;
  const marked = checks.find(({ kind }) => kind === 'not-billable');
  if (marked) return new NotReady(marked, bill);
  return new Refusal(
    'nothing-to-bill',
    `"${bill.title}" has no unbilled time or charge from ${bill.from} to ${bill.to}.`,
    'Only days that are over are billed, and each only once. Pick other days.',
  );
}

function requireNotFuture(date: CalendarDate, now: number): void {
  if (date > dateAt(now)) throw new Refusal('future', `${date} has not come yet.`, 'Give today or an earlier day.');
}

/** The date and number that the next invoice would have. In one sequence, a later number never has an earlier date. */
export function nextInvoice(state: State, now: number, asked?: CalendarDate): Pick<Invoice, 'date' | 'number'> {
  const date = asked ?? dateAt(now);
  const pattern = state.settings.invoicePattern ?? DEFAULT_PATTERN;
  const invoices = state.invoices();
  requireNotFuture(date, now);
  const later = invoices.findLast((each) => each.date > date && countOf(each.number, pattern, date) !== undefined);
  // Today is always allowed, even after a flight westward.
  if (later && date !== dateAt(now))
    throw new Refusal(
      'bad-date',
      `${date} is before ${later.date}, the date of invoice ${later.number}.`,
      'Give that day or a later one.',
    );
  return {
    date,
    number: nextNumber(
      pattern,
      date,
      invoices.map(({ number }) => number),
    ),
  };
}

/** An invoice that asks for no money is never due. */
export const dueOnOf = ({ dueDays, total }: Bill, date: CalendarDate): CalendarDate | undefined =>
  dueDays !== undefined && isPositive(total) ? dateAfter(date, dueDays) : undefined;

export interface Issuing extends PreviewOptions {
  /** Today, if absent. */
  readonly date?: CalendarDate;
  readonly isForced?: boolean;
  readonly font?: string;
}

export function issueInvoice(draft: Draft, client: number, range: Range, issuing: Issuing = {}): Invoice {
  requirePerson(draft, 'issue an invoice');
  const preview = previewOf(draft, client, range, draft.now, issuing);
  const refusal = whyNotIssued(preview, issuing.isForced ?? false);
  if (refusal) throw refusal;
  const { date, number } = nextInvoice(draft, draft.now, issuing.date);
  return draft.putInvoice({
    id: (draft.invoices().at(-1)?.id ?? 0) + 1,
    number,
    rev: draft.rev,
    status: 'issued',
    issuedAt: draft.now,
    date,
    dueOn: dueOnOf(preview.bill, date),
    font: issuing.font,
    ...preview.bill,
  });
}

function requireLive(invoice: Invoice): Invoice {
  if (invoice.status !== 'void') return invoice;
  throw new Refusal(
    'void',
    `Invoice ${invoice.number} is void.`,
    'Its time and charges are free again, and can go on a new invoice.',
  );
}

/** With no date, it was paid today, unless it is marked as paid already. */
export function markPaid(draft: Draft, number: string, isPaid = true, on?: CalendarDate): Invoice {
  requirePerson(draft, 'say whether an invoice is paid');
  const invoice = requireLive(findInvoice(draft, number));
  if (on) requireNotFuture(on, draft.now);
  if (on && on < invoice.date)
    throw new Refusal(
      'bad-date',
      `${on} is before ${invoice.date}, the date of invoice ${invoice.number}.`,
      'Give that day or a later one.',
    );
  const paidOn = isPaid ? (on ?? invoice.paidOn ?? dateAt(draft.now)) : undefined;
  return paidOn === invoice.paidOn
    ? invoice
    : draft.putInvoice({ ...invoice, status: isPaid ? 'paid' : 'issued', paidOn });
}

export function requireVoidable(state: State, number: string, now: number): Invoice {
  const invoice = requireLive(findInvoice(state, number));
  const adjusters = new Coverage(state, now).adjustersOf(invoice).map((each) => each.number);
  if (adjusters.length > 0)
    throw new Refusal(
      'adjusted',
      `Invoice ${invoice.number} is adjusted by ${listSome(adjusters)}.`,
      'Void the later one first.',
    );
  return invoice;
}

export function nextCreditNote(state: State, now: number): CreditNote {
  const date = dateAt(now);
  const used = state.invoices().flatMap(({ creditNote }) => creditNote?.number ?? []);
  return { number: nextNumber(CREDIT_NOTE_PATTERN, date, used), date };
}

export function voidInvoice(draft: Draft, number: string): Invoice {
  requirePerson(draft, 'void an invoice');
  const invoice = requireVoidable(draft, number, draft.now);
  return draft.putInvoice({ ...invoice, status: 'void', creditNote: nextCreditNote(draft, draft.now) });
}
