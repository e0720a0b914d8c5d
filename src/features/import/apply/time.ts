import { dateAt } from '../../../base/dates/calendar-date.ts';
import { formatDuration } from '../../../base/dates/duration.ts';
import { clip, lengthOf, type Range, subtract, sumOf, union } from '../../../base/range.ts';
import { periodsIn } from '../../../model/clock/periods.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Period } from '../../../model/records/time.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { FreeTime } from '../../../model/time/free-time.ts';
import { authorOf, type NewPeriod, withoutPeriods, withPeriods } from '../../../model/time/period.ts';
import { billedLookup } from '../../billing/model/coverage.ts';
import type { IncomingRecord } from '../incoming.ts';
import { badRecord, type Source } from '../reading.ts';
import type { Tally } from '../tally.ts';
import { flattened, type KnownRecord, placedRanges } from './known-records.ts';

/** A record that is about to be written. */
export interface PendingRecord {
  readonly record: IncomingRecord;
  readonly previous?: KnownRecord;
  /** The task that has its time now, if any, and the task that is to have it. */
  readonly from?: number;
  readonly to?: number;
  /** Set by `TimeChanges`: the ranges that its time occupies, if they differ from its own range. */
  placed?: readonly number[];
  /** Set by `TimeChanges`: its day has no room for it. */
  isRefused?: boolean;
}

const isImported = ({ kind }: Period) => kind === 'imported';

function append<T>(lists: Map<number, T[]>, key: number, members: readonly T[]): void {
  const list = lists.get(key) ?? [];
  lists.set(key, list);
  for (const member of members) list.push(member);
}

const importedIn = (task: Task, place: readonly Range[]): NewPeriod[] =>
  place.flatMap((range) =>
    periodsIn(task, range)
      .filter(isImported)
      .flatMap((period) =>
        clip([period], range).map((part) => ({
          ...period,
          ...part,
          id: lengthOf(part) === lengthOf(period) ? period.id : 0,
        })),
      ),
  );

function hasChanged(previous: KnownRecord, record: IncomingRecord): boolean {
  if (previous.dateOnly && record.dateOnly)
    return dateAt(previous.start) !== dateAt(record.start) || lengthOf(previous) !== lengthOf(record);
  return previous.start !== record.start || previous.end !== record.end || previous.dateOnly !== record.dateOnly;
}

/**
 * Whether none of the record's time was removed here. A period with no import record can be corrected safely in only
 * one case: it still includes the break that the file takes off.
 */
function isUncorrected(task: Task, previous: KnownRecord, record?: IncomingRecord): boolean {
  if (previous.file === undefined) return previous.start === record?.start && previous.end === record.fullEnd;
  return placedRanges(previous).every((range) => subtract(range, periodsIn(task, range)).length === 0);
}

/** Collects changes to time, so that each task is rewritten only once. */
export class TimeChanges {
  private readonly holes = new Map<number, Range[]>();
  private readonly kept = new Map<number, Range[]>();
  private readonly moved = new Map<number, NewPeriod[]>();
  private readonly added = new Map<number, NewPeriod[]>();
  private invoiceAt?: ReturnType<typeof billedLookup>;
  private readonly unplaced: PendingRecord[] = [];

  constructor(
    private readonly draft: Draft,
    private readonly source: Source,
    private readonly tally: Tally,
  ) {}

  private periodOf({ dateOnly, notBillable }: IncomingRecord, { start, end }: Range): NewPeriod {
    return { id: 0, start, end, kind: 'imported', dateOnly, notBillable, by: authorOf(this.draft).by };
  }

  /** Protects a record's time from the removal of another record that overlaps it. */
  keep(task: number, known: KnownRecord): void {
    append(this.kept, task, placedRanges(known));
  }

  /** Removes the time of a row that its file no longer has, unless it was corrected here. */
  remove(task: number, known: KnownRecord): void {
    if (!isUncorrected(this.draft.task(task), known)) return;
    this.withdraw(task, known);
    this.tally.updated++;
    this.tally.removedSeconds += sumOf(placedRanges(known));
  }

  /**
   * Whether the billable flag has changed. Time on an invoice here ignores that: its source often marks it as invoiced
   * afterwards, and it must stay on the invoice.
   */
  private hasNewBillableFlag(task: Task, previous: KnownRecord, record: IncomingRecord): boolean {
    this.invoiceAt ??= billedLookup(this.draft.base, this.draft.now);
    return (
      previous.notBillable !== record.notBillable &&
      !this.invoiceAt(task, placedRanges(previous)[0]?.start ?? previous.start)
    );
  }

  private withdraw(task: number, known: KnownRecord): void {
    append(this.holes, task, placedRanges(known));
  }

  take(pending: PendingRecord): void {
    const { record, previous, from, to } = pending;
    if (!previous && to !== undefined) {
      if (record.dateOnly) this.unplaced.push(pending);
      else append(this.added, to, [this.periodOf(record, record)]);
    } else if (previous && from !== undefined && to !== undefined)
      this.update(pending, previous, this.draft.task(from), to);
    else pending.placed = previous && !hasChanged(previous, record) ? previous.placed : [];
  }

  private update(pending: PendingRecord, previous: KnownRecord, from: Task, to: number): void {
    const { record } = pending;
    const isChanged = hasChanged(previous, record);
    const isTaken = isChanged && isUncorrected(from, previous, record);
    if (isChanged && !isTaken) this.source.leftOut.add('changes to records whose time has been corrected here');
    if (!isTaken && (isChanged || previous.placed || previous.dateOnly))
      pending.placed = flattened(placedRanges(previous));
    const isFlagChanged = this.hasNewBillableFlag(from, previous, record);
    if (!isTaken && !isFlagChanged && to === from.id) {
      this.keep(to, previous);
      this.tally.knownSeconds += lengthOf(record);
      return;
    }
    const periods = importedIn(from, placedRanges(previous)).map((each) =>
      isFlagChanged ? { ...each, notBillable: record.notBillable } : each,
    );
    this.withdraw(from.id, previous);
    this.tally.updated++;
    if (!isTaken) append(this.moved, to, periods);
    else if (record.dateOnly) this.unplaced.push(pending);
    else append(this.moved, to, [{ ...this.periodOf(record, record), id: periods[0]?.id }]);
  }

  private write(): void {
    const { draft } = this;
    // A period that keeps some of its time keeps its id, so a moved part needs a new one.
    const inUse = new Set<number | undefined>();
    for (const [id, ranges] of this.holes) {
      const kept = union(this.kept.get(id) ?? []);
      const holes = union(ranges).flatMap((hole) => subtract(hole, kept));
      for (const period of draft.put(withoutPeriods(draft.task(id), holes, draft, isImported)).periods)
        inUse.add(period.id);
    }
    const renamed = (period: NewPeriod) => {
      const id = inUse.has(period.id) ? 0 : period.id;
      inUse.add(id);
      return { ...period, id };
    };
    for (const [id, periods] of this.moved)
      draft.putIfDifferent(withPeriods(draft.task(id), periods.map(renamed), draft.now, draft));
    for (const [id, periods] of this.added) draft.putIfDifferent(this.tally.add(draft, draft.task(id), periods));
    for (const list of [this.holes, this.moved, this.added]) list.clear();
  }

  /** Writes the records that have a time of day first, and then places the others around them. */
  finish(): void {
    this.write();
    const free = new FreeTime(
      this.draft,
      this.unplaced.map(({ record }) => record.start),
      this.draft.now,
    );
    for (const pending of this.unplaced) {
      const { record, previous, to = 0 } = pending;
      const place = free.take(record.start, lengthOf(record));
      if (!place) {
        const cause = `line ${record.line}: ${dateAt(record.start)} has less than ${formatDuration(lengthOf(record))} that is past and free of other time.`;
        badRecord(this.source, cause, 'Check its hours, or give it a start.');
      }
      // If there is no room for the longer time, put the old length back.
      const parts = place ?? (previous && free.take(previous.start, sumOf(placedRanges(previous))));
      Object.assign(pending, { placed: parts && flattened(parts), isRefused: !place });
      append(
        previous ? this.moved : this.added,
        to,
        (parts ?? []).map((part) => this.periodOf(record, part)),
      );
    }
    this.write();
  }
}
