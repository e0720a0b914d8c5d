import type { Invoice } from '../billing-model.ts';
import { listSome, Refusal } from '../refusal.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { nameOf } from '../tasks/folder.ts';
import { dateAt } from '../time/calendar-date.ts';
import type { Range } from '../time/range.ts';
import { type Preview, previewOf } from './bill.ts';
import { type Check, isAboutGaps, isBlocking } from './checks.ts';
import { Ledger } from './ledger.ts';
import { CREDIT_NOTE_PATTERN, DEFAULT_PATTERN, nextNumber } from './numbering.ts';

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

function refusalFor(check: Check, client: number): Refusal {
  const names = 'tasks' in check ? listSome(check.tasks.map(nameOf), 3) : '';
  if (check.kind === 'clock')
    return new Refusal('not-ready', `A clock has time in those days: ${names}.`, { step: 'stop-clocks' });
  if (isAboutGaps(check)) {
    const what = check.kind === 'gaps' ? 'open gaps' : 'gaps with no task';
    return new Refusal('not-ready', `Those days have ${what}, which may have been work.`, {
      step: 'settle-before-billing',
    });
  }
  const term = check.kind === 'no-rate' ? 'rate' : 'currency';
  return new Refusal('not-ready', `Some of that time has no ${term}: ${names}.`, {
    step: 'set-terms',
    task: client,
    term,
  });
}

/** Why a preview cannot be issued as it is, if it cannot. */
export function whyNotIssued({ bill, checks }: Preview, passesGaps: boolean): Refusal | undefined {
  const blocking = checks.filter((check) => isBlocking(check) && !(passesGaps && isAboutGaps(check)));
  const [first] = blocking.sort((a, b) => Number(isAboutGaps(a)) - Number(isAboutGaps(b)));
  if (first) return refusalFor(first, bill.task);
  if (bill.lines.length > 0) return undefined;
  return new Refusal(
    'nothing-to-bill',
    `"${bill.title}" has no unbilled time from ${bill.from} to ${bill.to}.`,
    'Only days that are over are billed, and each only once. Pick other days.',
  );
}

export function issueInvoice(draft: Draft, client: number, range: Range, passesGaps = false): Invoice {
  const preview = previewOf(draft, client, range, draft.now);
  const refusal = whyNotIssued(preview, passesGaps);
  if (refusal) throw refusal;
  const date = dateAt(draft.now);
  const used = draft.invoices().map(({ number }) => number);
  return draft.putInvoice({
    id: (draft.invoices().at(-1)?.id ?? 0) + 1,
    number: nextNumber(draft.settings.invoicePattern ?? DEFAULT_PATTERN, date, used),
    rev: draft.rev,
    status: 'issued',
    issuedAt: draft.now,
    date,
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
  const invoice = requireLive(findInvoice(draft, number));
  if (isPaid === (invoice.status === 'paid')) return invoice;
  return draft.putInvoice({
    ...invoice,
    status: isPaid ? 'paid' : 'issued',
    paidOn: isPaid ? dateAt(draft.now) : undefined,
  });
}

export function voidInvoice(draft: Draft, number: string): Invoice {
  const invoice = requireLive(findInvoice(draft, number));
  const adjusters = new Ledger(draft, draft.now).adjustersOf(invoice).map((each) => each.number);
  if (adjusters.length > 0)
    throw new Refusal(
      'adjusted',
      `Invoice ${invoice.number} is adjusted by ${listSome(adjusters)}.`,
      'Void the later one first.',
    );
  const date = dateAt(draft.now);
  const used = draft.invoices().flatMap(({ creditNote }) => creditNote?.number ?? []);
  return draft.putInvoice({
    ...invoice,
    status: 'void',
    creditNote: { number: nextNumber(CREDIT_NOTE_PATTERN, date, used), date },
  });
}
