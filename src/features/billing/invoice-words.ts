import type { CalendarDate } from '../../base/dates/calendar-date.ts';
import { daysBetween } from '../../base/dates/calendar-date.ts';
import { formatAmount, formatDuration } from '../../base/dates/duration.ts';
import { isoDate } from '../../base/dates/format.ts';
import { listSome } from '../../base/errors/refusal.ts';
import { lengthOf, MINUTE } from '../../base/range.ts';
import { joined, plural } from '../../base/text/text.ts';
import { formatPath } from '../../format/task.ts';
import type { Bill, Entry, Invoice, InvoiceLine, SheetRow } from '../../model/records/invoice.ts';
import type { TaxGround } from '../../model/records/terms.ts';
import { nameOf } from '../../model/tasks/folder.ts';
import { monthOfDate } from './model/charge-dates.ts';
import type { Check } from './model/checks.ts';
import type { Missing } from './model/electronic.ts';
import { formatIban } from './model/identifiers.ts';
import { isIncluded } from './model/lines.ts';
import { hoursOf, isPositive, isZero, negated } from './model/money.ts';
import { isTaxGround } from './model/terms.ts';

// The words of invoices and timesheets, which the commands and the dashboard share.

/** A task's path below the client. A folder with the same title as the task is left out. */
export const labelOf = ({ folders, title }: Pick<SheetRow, 'folders' | 'title'>): string =>
  formatPath(folders.at(-1) === title ? folders : [...folders, title]);

/** What sets a line apart from plain hours; empty if nothing does. */
export const lineNote = (line: InvoiceLine): string =>
  joined(
    ', ',
    line.adjusts && `Adjusts invoice ${line.adjusts}`,
    isIncluded(line) && 'included',
    line.charge && (line.monthly ? monthOfDate(line.from) : line.from),
  );

const GROUND_WORDS: Record<TaxGround, string> = {
  'reverse-charge': 'reverse charge',
  exempt: 'exempt',
  outside: 'outside the scope',
};

/** Such as "19%" or "reverse charge". */
export const formatTax = (tax: string): string => (isTaxGround(tax) ? GROUND_WORDS[tax] : `${tax}%`);

export const tailText = (seconds: number): string =>
  `${seconds === 0 ? 'None' : seconds < MINUTE ? 'Under 1m' : formatDuration(seconds)} of it is tail`;

/** What is printed besides the lines and the notes on days, each on one line and with its label. */
export function printedTexts(bill: Bill): [label: string, text: string][] {
  const texts = {
    To: joined(', ', bill.address, bill.country, bill.vatId),
    From: joined(', ', bill.sender, bill.senderCountry, bill.senderVatId),
    IBAN: isPositive(bill.total) && bill.iban ? formatIban(bill.iban) : '',
    Reference: bill.reference,
    Note: bill.note,
  };
  return Object.entries(texts).flatMap(([label, text]) => (text ? [[label, text.replaceAll('\n', ', ')]] : []));
}

export const formatPeriod = ({ from, to }: Pick<Bill, 'from' | 'to'>): string =>
  from === to ? from : `${from} to ${to}`;

export const formatSigned = (seconds: number): string => (seconds < 0 ? '-' : '') + formatDuration(Math.abs(seconds));

export const formatHours = ({ seconds }: { readonly seconds: number }): string => hoursOf(seconds);

/** How much of a row's span went to breaks and to other work, which it never names. */
export function restOf(row: SheetRow): string {
  const breaks = lengthOf(row) - row.exactSeconds - row.otherSeconds;
  return joined(
    ', ',
    row.otherSeconds >= MINUTE && `${formatDuration(row.otherSeconds)} on other work`,
    breaks >= MINUTE && `${formatDuration(breaks)} of breaks`,
  );
}

export function formatStatus({ status, paidOn, creditNote, total, dueOn }: Invoice, today?: CalendarDate): string {
  if (status === 'void') return `void, credit note ${creditNote?.number}`;
  if (status === 'paid') return `paid ${paidOn}`;
  if (!isPositive(total)) return isZero(total) ? 'nothing to pay' : 'to be refunded';
  return joined(
    ', ',
    'unpaid',
    today && dueOn && (dueOn < today ? `${plural(daysBetween(dueOn, today), 'day')} late` : `due ${dueOn}`),
  );
}

/** A credit note has the figures of its invoice, each with the other sign. */
export const credited = (bill: Bill): Bill => ({
  ...bill,
  lines: bill.lines.map((line) => ({
    ...line,
    hours: line.hours && negated(line.hours),
    amount: negated(line.amount),
  })),
  net: negated(bill.net),
  tax: negated(bill.tax),
  total: negated(bill.total),
});

const named = (character: string) =>
  `${character} (U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')})`;

export const unprintableText = (characters: readonly string[]): string =>
  `The PDF cannot have ${listSome(characters.map(named))}: its font lacks that, or it is written from right to left.`;

/** The notes on days that a bill's timesheet prints. */
export const notesOf = ({ entries }: Bill): Entry[] => entries.filter(({ description }) => description);

const MISSING_WORDS: Record<Missing, string> = {
  'own-country': 'your country',
  'own-id': 'your VAT id or tax number',
  'own-vat-id': 'your VAT id',
  country: "the client's country",
  'vat-id': "the client's VAT id",
  'two-places': 'a currency with at most two decimal places',
};

export const missingText = (missing: readonly Missing[]): string =>
  `It is a plain PDF. Factur-X needs ${missing.map((name) => MISSING_WORDS[name]).join(', ')}`;

export function checkText(check: Check): string {
  const time =
    check.seconds === undefined
      ? ''
      : Math.abs(check.seconds) < MINUTE
        ? 'under 1m'
        : formatDuration(Math.abs(check.seconds));
  const tasks = 'tasks' in check ? listSome(check.tasks.map(nameOf), 3) : '';
  switch (check.kind) {
    case 'gaps':
      return `${plural(check.gaps.length, 'open gap')} (${time}) not counted`;
    case 'unassigned':
      return `${plural(check.gaps.length, 'open gap')} with no task (${time}) not counted`;
    case 'clock':
      return `${time} is on a clock that is still running: ${tasks}`;
    case 'no-rate':
      return `${time} has no rate: ${tasks}`;
    case 'no-currency':
      return time ? `${time} has a rate and no currency: ${tasks}` : `A charge has no currency: ${tasks}`;
    case 'unfiled':
      return `${time} is in no folder: ${tasks}`;
    case 'by-agent':
      return `${time} was added by an agent`;
    case 'not-billable':
      return `${time} is left out: its import marked it as not billable, or as invoiced`;
    case 'followed':
      return `${time} followed you from a conversation with no task, in ${check.project}`;
    case 'earlier':
      return `${time} before these days is unbilled, since ${isoDate(check.since)}`;
    case 'not-over':
      return `${time} of today is left out, because the day is not over`;
    case 'other-address':
      return `${time || 'A charge'} is for another client, with an address of its own: ${tasks}`;
    case 'overrun':
      return `${time} is over the ${formatAmount(check.included)} included in ${check.month}, and is billed`;
    case 'other-charges':
      return `Unbilled, and dated outside these days or after today: ${listSome(
        check.charges.map(({ charge, date }) => `${charge.text} (${date})`),
        3,
      )}`;
    case 'no-ground':
      return 'An exempt invoice usually has to name the law that exempts it, and there is no note';
    case 'postponed':
      return 'An adjustment with another currency or rate of tax waits for an invoice of its own';
    case 'rounding':
      return `Rounding ${check.seconds > 0 ? 'added' : 'took off'} ${time}`;
    case 'unheard':
      return `Not heard from since these days ended, and may have more time: ${listSome(check.machines)}`;
    case 'disputed':
      return `Two machines have set different terms for ${tasks}`;
    case 'no-sender':
      return 'Your own name and address are not set';
    case 'no-address':
      return "The client's address is not set";
    case 'no-tax':
      return 'The rate of tax is not set, not even to 0';
    case 'unprintable':
      return unprintableText(check.characters).slice(0, -1);
  }
}
