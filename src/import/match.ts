import { addTo, grouped } from '../core/grouped.ts';
import { dateAt } from '../core/time/calendar-date.ts';
import { byStart, hull, lengthOf, overlaps, type Range } from '../core/time/range.ts';
import type { Incoming, IncomingRecord } from './batch.ts';
import { type Known, kindOf, partsOfOrigin } from './known.ts';

// Few tools give a record a lasting id, so a changed one is known by what it has in common with one that came before.
// A file may hold only some of a source's records, so the absence of one never removes it.

export interface Match {
  readonly task: Incoming;
  readonly record: IncomingRecord;
  was?: Known;
}

type Either = Range & Pick<Known, 'text' | 'id' | 'dateOnly'>;
type KeyOf = (record: Either, origin: string) => string | undefined;

const timeOf = ({ start, end, dateOnly }: Either) => `${start} ${end} ${dateOnly}`;

class Matching {
  /** The earlier files that have a record in common with this one. */
  readonly related = new Set<string | undefined>();
  left: Known[];

  constructor(
    public open: readonly Match[],
    known: readonly Known[],
  ) {
    this.left = known.toSorted(byStart);
  }

  /** Returns the known records that were taken. */
  private pair(take: (match: Match) => Known | undefined): Known[] {
    for (const match of this.open) match.was = take(match);
    const taken = new Set(this.open.flatMap(({ was }) => was ?? []));
    this.open = this.open.filter(({ was }) => !was);
    this.left = this.left.filter((known) => !taken.has(known));
    return [...taken];
  }

  private grouped(keyOf: KeyOf, isEligible: (known: Known) => boolean): Map<string | undefined, Known[]> {
    const groups = new Map<string | undefined, Known[]>();
    for (const known of this.open.length > 0 ? this.left.toReversed() : []) {
      const key = isEligible(known) ? keyOf(known, known.origin) : undefined;
      if (key !== undefined) addTo(groups, key, known);
    }
    return groups;
  }

  /** Pairs records that have the same key, in order of time. Returns the known ones that it took. */
  by(keyOf: KeyOf, isEligible: (known: Known) => boolean = () => true): Known[] {
    const groups = this.grouped(keyOf, isEligible);
    return groups.size > 0 ? this.pair(({ record, task }) => groups.get(keyOf(record, task.origin))?.pop()) : [];
  }

  /** Pairs records that have the same key and overlap. */
  byOverlap(keyOf: KeyOf, isEligible: (known: Known) => boolean = () => true): void {
    const groups = this.grouped((record, origin) => (record.dateOnly ? undefined : keyOf(record, origin)), isEligible);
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

// Many records have one day and one length, so those with no time of day must have more in common.
const untimedBy =
  (more: (folders: string, title: string, text?: string) => string): KeyOf =>
  (record, origin) =>
    record.dateOnly ? `${timeOf(record)} ${more(...partsOfOrigin(origin), record.text)}` : undefined;
const byWords = untimedBy((_, title, text) => `${title} ${text}`);
const byFolders = untimedBy((folders) => folders);
const byText = untimedBy((_, __, text) => `${text}`);

/** The earlier files whose every record in this one's days is here again, going by a key. */
function filesRepeated({ open, left }: Matching, span: Range, keyOf: KeyOf): Set<string | undefined> {
  const inSpan = left.filter((known) => overlaps(known, span));
  const keys = new Set(inSpan.length > 0 ? open.flatMap(({ record, task }) => keyOf(record, task.origin) ?? []) : []);
  const differing = new Set(
    inSpan.filter((known) => !keys.has(keyOf(known, known.origin) ?? '')).map(({ file }) => file),
  );
  return new Set(inSpan.map(({ file }) => file).filter((file) => !differing.has(file)));
}

/** The earlier files that have a description or several titles, so that two clients' sheets would hardly be alike. */
function filesWithWords({ left }: Matching): Set<string | undefined> {
  const untimed = grouped(
    left.filter(({ dateOnly }) => dateOnly),
    ({ file }) => file,
  );
  const hasWords = (records: readonly Known[]) =>
    records.some(({ text, origin }) => text ?? origin !== records[0]?.origin);
  return new Set([...untimed].flatMap(([file, records]) => (hasWords(records) ? [file] : [])));
}

export interface Matched {
  /** Earlier files whose days and hours this one repeats, under other tasks. They may be another client's, or not. */
  readonly alike: readonly string[];
  /** Those that the file might have had, going by its days and its other records, and has not. */
  readonly absent: readonly Known[];
}

/** Sets `was` for each record that came in before. `file` is this file's path, if it has one. */
export function matchRecords(matches: readonly Match[], known: readonly Known[], file: string | undefined): Matched {
  const span = hull(matches.map(({ record }) => record));
  if (!span || known.length === 0) return { absent: [], alike: [] };
  const matching = new Matching(matches, known);
  const { related } = matching;
  const unchanged = [
    ...matching.by(({ id }) => id),
    ...matching.by((record, origin) => `${origin} ${timeOf(record)} ${record.text}`),
    ...matching.by((record, origin) => `${origin} ${timeOf(record)}`),
  ];
  for (const each of unchanged) related.add(each.file);
  // Timewarrior has one list, in which no two intervals overlap.
  const isOneList = (each: Known) => kindOf(each.origin) === 'timewarrior';
  const isSameFile = (each: Known) => each.file === file || related.has(each.file) || isOneList(each);
  const isMissed = (each: Known) => related.has(each.file) && overlaps(each, span);
  const repeated = filesRepeated(
    matching,
    span,
    (record, origin) => timedOf(record, origin) ?? byWords(record, origin),
  );
  const [sameHours, worded] = [filesRepeated(matching, span, byText), filesWithWords(matching)];
  const dayOf: KeyOf = ({ start, dateOnly }, origin) => `${origin} ${dateAt(start)} ${dateOnly}`;

  // Another task for the same time.
  matching.by(timedOf, (each) => isSameFile(each) || repeated.has(each.file));
  matching.by(byWords, (each) => isSameFile(each) || (repeated.has(each.file) && worded.has(each.file)));
  matching.by(byFolders, isSameFile);
  matching.by(byText, (each) => isSameFile(each) && sameHours.has(each.file));
  // Another time for the same task.
  matching.byOverlap(ofTask);
  matching.by((record, origin) => (record.dateOnly ? `${dayOf(record, origin)} ${record.text}` : undefined));
  const mayHaveChanged = (each: Known) => isMissed(each) || (each.file === file && each.dateOnly === true);
  matching.by(dayOf, mayHaveChanged);
  // Times that have been filled in, or taken out.
  matching.by(({ start }, origin) => `${origin} ${dateAt(start)}`, mayHaveChanged);
  matching.by(
    (record, origin) => `${dayOf(record, origin)} ${lengthOf(record)}`,
    (each) => each.file === file,
  );
  matching.by((record, origin) => `${origin} ${lengthOf(record)} ${record.text}`, isMissed);
  // Both.
  matching.by(startOf, isSameFile);
  matching.byOverlap(() => '', isOneList);
  const left = matching.left.filter((each) => overlaps(each, span));
  return {
    absent: left.filter((each) => isMissed(each) || isOneList(each)),
    alike: [...new Set(left.flatMap((each) => (sameHours.has(each.file) && each.file) || []))],
  };
}

/** The same for periods that have no record. They may have been corrected since, which nothing can tell. */
export function matchPeriods(matches: readonly Match[], periods: readonly Known[]): void {
  const matching = new Matching(
    matches.filter(({ was }) => !was),
    periods,
  );
  const origins = new Set(matches.map(({ task }) => task.origin));
  const kinds = new Set([...origins].map(kindOf));
  matching.by((record, origin) => `${origin} ${timeOf(record)}`);
  matching.by(({ start, dateOnly }, origin) => (dateOnly ? `${origin} ${dateAt(start)}` : undefined));
  matching.by(timedOf);
  matching.byOverlap(ofTask);
  matching.by(startOf, ({ origin }) => kinds.has(kindOf(origin)) && !origins.has(origin));
}
