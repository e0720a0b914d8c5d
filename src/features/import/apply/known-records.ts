import { dayOf } from '../../../base/dates/calendar.ts';
import { dateAt, noonOf } from '../../../base/dates/calendar-date.ts';
import { addTo } from '../../../base/grouped.ts';
import { type Range, subtract, union } from '../../../base/range.ts';
import { periodsIn } from '../../../model/clock/periods.ts';
import type { ImportedTask, RecordDetails, RecordRow } from '../../../model/records/imports.ts';
import type { Draft } from '../../../model/state/draft.ts';
import type { TaskPlacer } from './task-placer.ts';

/** A record that was imported before. */
export interface KnownRecord extends Range, RecordDetails {
  readonly origin: string;
  readonly task: number;
  /** The key of the file that it came from. Absent for an imported period that has no import record. */
  readonly file?: string;
}

export const sourceOf = (origin: string): string => origin.slice(0, origin.indexOf(' '));

export const recordsOf = ({ origin, task, files }: ImportedTask): KnownRecord[] =>
  Object.entries(files).flatMap(([file, rows]) =>
    rows.map(([from, to, details]) => {
      const start = details?.date ? dayOf(noonOf(details.date)).start : from;
      return Object.assign({ start, end: start + to - from, origin, task, file }, details);
    }),
  );

export function rowOf(
  { start, end, text, id, dateOnly, notBillable }: Range & RecordDetails,
  placed?: readonly number[],
): RecordRow {
  if ((text ?? id ?? dateOnly ?? notBillable ?? placed) === undefined) return [start, end];
  return [start, end, { text, id, dateOnly, notBillable, date: dateOnly ? dateAt(start) : undefined, placed }];
}

export const flattened = (ranges: readonly Range[]): number[] => ranges.flatMap(({ start, end }) => [start, end]);

/** The ranges that a record's time occupies in the store. */
export function placedRanges({ start, end, placed }: Range & RecordDetails): Range[] {
  if (!placed) return [{ start, end }];
  return placed.flatMap((at, index) => (index % 2 ? [] : { start: at, end: placed[index + 1] ?? at }));
}

/** The imported periods that have no import record: they came from another machine, or from a store that kept none. */
export function unrecordedPeriods(draft: Draft, placer: TaskPlacer, range: Range): KnownRecord[] {
  const recorded = new Map<number | undefined, Range[][]>();
  for (const entry of draft.imports().filter(({ origin }) => sourceOf(origin) !== 'todo')) {
    const id = placer.workTask(entry.task)?.id;
    const places = recordsOf(entry).flatMap(placedRanges);
    addTo(recorded, id, places);
  }
  return draft.tasksDuring(range).flatMap((task) => {
    const claimed = union(recorded.get(task.id)?.flat() ?? []);
    return periodsIn(task, range)
      .filter((period) => period.kind === 'imported' && subtract(period, claimed).length > 0)
      .map(({ start, end, dateOnly }) => ({ start, end, dateOnly, origin: task.origin ?? '', task: task.id }));
  });
}
