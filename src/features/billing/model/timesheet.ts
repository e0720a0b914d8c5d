import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import type { Range } from '../../../base/range.ts';
import type { SheetRow } from '../../../model/records/invoice.ts';
import type { Task } from '../../../model/records/task.ts';
import type { DocumentTerms } from '../../../model/records/terms.ts';
import type { State } from '../../../model/state/state.ts';
import { priceLookup } from './coverage.ts';
import { datedDays, TimeReader } from './task-days.ts';
import { termOf } from './terms.ts';

/** A client's hours, with no rates or amounts. */
export interface Timesheet extends Pick<DocumentTerms, 'address' | 'country' | 'language' | 'paper'> {
  readonly title: string;
  readonly from: CalendarDate;
  readonly to: CalendarDate;
  readonly zone: string;
  readonly sender?: string;
  readonly rows: readonly SheetRow[];
  readonly seconds: number;
}

export const localZone = (): string => new Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'local time';

export const secondsIn = (rows: readonly { readonly seconds: number }[]): number =>
  rows.reduce((sum, { seconds }) => sum + seconds, 0);

export function timesheetOf(state: State, client: Task, range: Range, now: number): Timesheet {
  const reader = new TimeReader(state, now);
  const rows = reader
    .taskDays(client.id, datedDays(range), priceLookup(reader))
    .map((day) => reader.rowOf(day, client.id));
  const branch = reader.branchOf(client);
  return {
    title: client.title,
    from: dateAt(range.start),
    to: dateAt(range.end - 1),
    zone: localZone(),
    sender: state.settings.sender,
    address: termOf(branch, 'address'),
    country: termOf(branch, 'country'),
    language: termOf(branch, 'language'),
    paper: termOf(branch, 'paper'),
    rows,
    seconds: secondsIn(rows),
  };
}
