import { dayOf } from '../../../base/dates/calendar.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { addTo } from '../../../base/grouped.ts';
import { byStart, lengthOf, type Range, touching, union } from '../../../base/range.ts';
import type { IncomingRecord, IncomingTask } from '../incoming.ts';
import { type KnownRecord, sourceOf } from './known-records.ts';

// A file replaces its own earlier rows, and no others. Each new row is paired with its earlier version, so that
// corrections made here can be kept.

export interface Match {
  readonly task: IncomingTask;
  readonly record: IncomingRecord;
  previous?: KnownRecord;
}

type AnyRecord = Range & Pick<KnownRecord, 'text' | 'id' | 'dateOnly'>;
type KeyOf = (record: AnyRecord, origin: string) => string | undefined;

const timeOf = ({ start, end, dateOnly }: AnyRecord) => `${start} ${end} ${dateOnly}`;

class Matching {
  left: KnownRecord[];

  constructor(
    public open: readonly Match[],
    known: readonly KnownRecord[],
  ) {
    this.left = known.toSorted(byStart);
  }

  private pair(take: (match: Match) => KnownRecord | undefined): void {
    for (const match of this.open) match.previous = take(match);
    const taken = new Set(this.open.flatMap(({ previous }) => previous ?? []));
    this.open = this.open.filter(({ previous }) => !previous);
    this.left = this.left.filter((known) => !taken.has(known));
  }

  private grouped(keyOf: KeyOf, isEligible: (known: KnownRecord) => boolean): Map<string | undefined, KnownRecord[]> {
    const groups = new Map<string | undefined, KnownRecord[]>();
    for (const known of this.open.length > 0 ? this.left.toReversed() : []) {
      const key = isEligible(known) ? keyOf(known, known.origin) : undefined;
      if (key !== undefined) addTo(groups, key, known);
    }
    return groups;
  }

  /** Pairs records that have the same key, in order of time. */
  by(keyOf: KeyOf, isEligible: (known: KnownRecord) => boolean = () => true): void {
    const groups = this.grouped(keyOf, isEligible);
    if (groups.size > 0) this.pair(({ record, task }) => groups.get(keyOf(record, task.origin))?.pop());
  }

  /** Pairs records that have the same key and overlap. */
  byOverlap(keyOf: KeyOf): void {
    const groups = this.grouped(
      (record, origin) => (record.dateOnly ? undefined : keyOf(record, origin)),
      () => true,
    );
    if (groups.size === 0) return;
    this.open = this.open.toSorted((a, b) => byStart(a.record, b.record));
    this.pair(({ record, task }) => {
      const group = (!record.dateOnly && groups.get(keyOf(record, task.origin))) || [];
      while ((group.at(-1)?.end ?? Infinity) <= record.start) group.pop();
      return (group.at(-1)?.start ?? Infinity) < record.end ? group.pop() : undefined;
    });
  }
}

const ofTask: KeyOf = (_, origin) => origin;
const startOf: KeyOf = ({ start, dateOnly }) => (dateOnly ? undefined : String(start));

const timedOf: KeyOf = (record) => (record.dateOnly ? undefined : timeOf(record));

const unchangedOf: KeyOf = (record, origin) => `${origin} ${timeOf(record)} ${record.text}`;

/**
 * The earlier rows that this file replaces:
 * - all rows of a file with the same key;
 * - from this file's first date on, the rows of any file with which it shares an unchanged row;
 * - for a list, the rows with the same times, since they move with their task from file to file;
 * - Timewarrior intervals that it overlaps, since Timewarrior allows no overlaps.
 */
function replacedBy(matches: readonly Match[], known: readonly KnownRecord[], key: string): KnownRecord[] {
  const keys = new Set(matches.flatMap(({ record, task }) => [unchangedOf(record, task.origin), record.id ?? '']));
  const isShared = (each: KnownRecord) =>
    keys.has(unchangedOf(each, each.origin)) || (each.id !== undefined && keys.has(each.id));
  const related = new Set(known.filter(isShared).map(({ file }) => file));
  const listed = new Set(matches.flatMap(({ task, record }) => (task.isListed ? timeOf(record) : [])));
  const covered = union(matches.map(({ record }) => record));
  const first = covered[0] ? dayOf(covered[0].start).start : Infinity;
  return known.filter(
    (each) =>
      each.file === key ||
      (listed.size > 0 && listed.has(timeOf(each))) ||
      (related.has(each.file) && (each.start >= first || isShared(each))) ||
      (sourceOf(each.origin) === 'timewarrior' && touching(covered, each).length > 0),
  );
}

/** Sets `previous` on each row that was imported before. Returns the replaced rows that the file no longer has. */
export function matchRecords(matches: readonly Match[], known: readonly KnownRecord[], key: string): KnownRecord[] {
  if (known.length === 0) return [];
  const matching = new Matching(matches, replacedBy(matches, known, key));
  matching.by(({ id }) => id);
  matching.by(unchangedOf);
  matching.by((record, origin) => `${origin} ${timeOf(record)}`);
  // First the same time under another task, then the same task at another time.
  matching.by((record) => (record.dateOnly ? `${timeOf(record)} ${record.text}` : timeOf(record)));
  matching.byOverlap(ofTask);
  matching.by(({ start }, origin) => `${origin} ${dateAt(start)}`);
  matching.by((record, origin) => `${origin} ${record.text ?? lengthOf(record)}`);
  return matching.left;
}

/** How many new rows look like a row that stays: the same time and text, or the same task and day. */
export function countAlike(matches: readonly Match[], staying: readonly KnownRecord[]): number {
  const fresh = staying.length > 0 ? matches.filter(({ previous }) => !previous) : [];
  const keysOf = (record: AnyRecord, origin: string) => [
    `${timeOf(record)} ${record.text}`,
    `${origin} ${dateAt(record.start)}`,
  ];
  const keys = new Set(fresh.length > 0 ? staying.flatMap((each) => keysOf(each, each.origin)) : []);
  return fresh.filter(({ record, task }) => keysOf(record, task.origin).some((key) => keys.has(key))).length;
}

/** Like `matchRecords`, for periods with no import record. We cannot tell whether those were corrected here. */
export function matchPeriods(matches: readonly Match[], periods: readonly KnownRecord[]): void {
  const matching = new Matching(
    matches.filter(({ previous }) => !previous),
    periods,
  );
  const origins = new Set(matches.map(({ task }) => task.origin));
  const kinds = new Set([...origins].map(sourceOf));
  matching.by((record, origin) => `${origin} ${timeOf(record)}`);
  matching.by(({ start, dateOnly }, origin) => (dateOnly ? `${origin} ${dateAt(start)}` : undefined));
  matching.by(timedOf);
  matching.byOverlap(ofTask);
  matching.by(startOf, ({ origin }) => kinds.has(sourceOf(origin)) && !origins.has(origin));
}
