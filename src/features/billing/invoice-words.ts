import { formatDuration } from '../../base/dates/duration.ts';
import { isoDate } from '../../base/dates/format.ts';
import { listSome } from '../../base/errors/refusal.ts';
import { lengthOf, MINUTE } from '../../base/range.ts';
import { joined, plural } from '../../base/text/text.ts';
import { formatPath } from '../../format/task.ts';
import type { Bill, Entry, Invoice, InvoiceLine, SheetRow } from '../../model/records/invoice.ts';
import { nameOf } from '../../model/tasks/folder.ts';
import type { Check } from './model/checks.ts';
import { hoursOf, negated } from './model/money.ts';

// The words of invoices and timesheets, which the commands, the dashboard and the PDF share.

/** A task that became a folder left its work to a child of the same title, which is said once. */
export const labelOf = ({ folders, title }: Pick<SheetRow, 'folders' | 'title'>): string =>
  formatPath(folders.at(-1) === title ? folders : [...folders, title]);

export const adjustmentNote = ({ adjusts }: Pick<InvoiceLine, 'adjusts'>): string =>
  adjusts ? `Adjusts invoice ${adjusts}` : '';

export const formatPeriod = ({ from, to }: Pick<Bill, 'from' | 'to'>): string =>
  from === to ? from : `${from} to ${to}`;

export const formatSigned = (seconds: number): string => (seconds < 0 ? '-' : '') + formatDuration(Math.abs(seconds));

export const formatHours = ({ seconds }: { readonly seconds: number }): string => hoursOf(seconds);

/** Where the rest of a row's span went. It never says to what. */
export function restOf(row: SheetRow): string {
  const breaks = lengthOf(row) - row.exactSeconds - row.otherSeconds;
  return joined(
    ', ',
    row.otherSeconds >= MINUTE && `${formatDuration(row.otherSeconds)} on other work`,
    breaks >= MINUTE && `${formatDuration(breaks)} of breaks`,
  );
}

export function formatStatus({ status, paidOn, creditNote, total }: Invoice): string {
  if (status === 'void') return `void, credit note ${creditNote?.number}`;
  if (status === 'paid') return `paid ${paidOn}`;
  return total.startsWith('-') ? 'to be refunded' : 'unpaid';
}

/** A credit note has the figures of its invoice, each with the other sign. */
export const credited = (bill: Bill): Bill => ({
  ...bill,
  lines: bill.lines.map((line) => ({ ...line, hours: negated(line.hours), amount: negated(line.amount) })),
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
      return `${time} has a rate and no currency: ${tasks}`;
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
      return `${time} is for another client, with an address of its own: ${tasks}`;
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
