import { dateAfter, dateAt } from '../../../base/dates/calendar-date.ts';
import { listSome, Refusal } from '../../../base/errors/refusal.ts';
import type { Range } from '../../../base/range.ts';
import type { Bill, CreditNote, Invoice } from '../../../model/records/invoice.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { requirePerson } from '../../../model/state/person.ts';
import type { State } from '../../../model/state/state.ts';
import { type Preview, previewOf } from './bill.ts';
import { type Check, isBlocking, isFault, type Surroundings } from './checks.ts';
import { Ledger } from './ledger.ts';
import { CREDIT_NOTE_PATTERN, DEFAULT_PATTERN, nextNumber } from './numbering.ts';
import { lineOf, termOf } from './terms.ts';

// None of these is a step that undo can take back: a document may have been sent.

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

/** A check stands in the way of an invoice. Each front end words it. */
export class NotReady extends Refusal {
  constructor(
    readonly check: Check,
    readonly bill: Bill,
  ) {
    super('not-ready', 'That invoice is not ready.', 'Its preview says why.');
  }
}

/** Why a preview cannot be issued as it is, if it cannot. `isForced` passes what the person can judge. */
export function whyNotIssued({ bill, checks }: Preview, isForced: boolean): Refusal | undefined {
  const obstacles = checks.filter(isForced ? isFault : isBlocking);
  // With nothing to bill, only what may be hiding some time is worth mending.
  const first = obstacles.find(({ kind, seconds }) => bill.lines.length > 0 || seconds || kind === 'unheard');
  if (first) return new NotReady(first, bill);
  if (bill.lines.length > 0) return undefined;
  const marked = checks.find(({ kind }) => kind === 'not-billable');
  if (marked) return new NotReady(marked, bill);
  return new Refusal(
    'nothing-to-bill',
    `"${bill.title}" has no unbilled time from ${bill.from} to ${bill.to}.`,
    'Only days that are over are billed, and each only once. Pick other days.',
  );
}

export interface Issuing extends Surroundings {
  readonly isForced?: boolean;
  readonly font?: string;
}

export function issueInvoice(draft: Draft, client: number, range: Range, issuing: Issuing = {}): Invoice {
  requirePerson(draft, 'issue an invoice');
  const preview = previewOf(draft, client, range, draft.now, issuing);
  const refusal = whyNotIssued(preview, issuing.isForced ?? false);
  if (refusal) throw refusal;
  const date = dateAt(draft.now);
  const dueDays = termOf(lineOf(draft, draft.task(client)), 'dueDays');
  const used = draft.invoices().map(({ number }) => number);
  return draft.putInvoice({
    id: (draft.invoices().at(-1)?.id ?? 0) + 1,
    number: nextNumber(draft.settings.invoicePattern ?? DEFAULT_PATTERN, date, used),
    rev: draft.rev,
    status: 'issued',
    issuedAt: draft.now,
    date,
    dueOn: dueDays === undefined ? undefined : dateAfter(date, dueDays),
    font: issuing.font,
    ...preview.bill,
  });
}

function requireLive(invoice: Invoice): Invoice {
  if (invoice.status !== 'void') return invoice;
  throw new Refusal(
    'void',
    `Invoice ${invoice.number} is void.`,
    'Its time is free again, and can go on a new invoice.',
  );
}

export function markPaid(draft: Draft, number: string, isPaid = true): Invoice {
  requirePerson(draft, 'say whether an invoice is paid');
  const invoice = requireLive(findInvoice(draft, number));
  if (isPaid === (invoice.status === 'paid')) return invoice;
  return draft.putInvoice({
    ...invoice,
    status: isPaid ? 'paid' : 'issued',
    paidOn: isPaid ? dateAt(draft.now) : undefined,
  });
}

export function requireVoidable(state: State, number: string, now: number): Invoice {
  const invoice = requireLive(findInvoice(state, number));
  const adjusters = new Ledger(state, now).adjustersOf(invoice).map((each) => each.number);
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
