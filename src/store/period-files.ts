import { DAY, firstEndingAfter, hull, type Range, sumOf, touching } from '../base/range.ts';
import type { Task } from '../model/records/task.ts';
import type { EarlierPeriods, Period, PeriodKind, WithBeats } from '../model/records/time.ts';
import type { DataFiles } from './data-files.ts';
import { FILE_BYTES, jsonLines, runsOf } from './data-files.ts';

// A long task's oldest periods are in files of their own. The task's stored record lists them under `older`.

/** A period file's name, and the range from its first period's start to its last one's end. */
export interface PeriodFileRef extends Range {
  readonly file: string;
}

/** A period as stored. A row parses several times faster than an object. */
export type PeriodRow = [
  id: number,
  start: number,
  end: number,
  kind: PeriodKind,
  lastBeat?: number | null,
  rest?: Partial<Period>,
];

export function decodePeriod(row: PeriodRow): Period {
  const period = { id: row[0], start: row[1], end: row[2], kind: row[3], lastBeat: row[4] ?? undefined };
  // A spread would give each period a shape of its own, which makes a long report four times slower.
  return row[5] ? Object.assign(period, row[5]) : period;
}

const IN_ROW = new Set(['id', 'start', 'end', 'kind', 'lastBeat']);

export function encodePeriod(period: Period): unknown[] {
  const { id, start, end, kind, lastBeat } = period;
  // A loop, because `...rest` takes a tenth of a large import.
  let rest: Record<string, unknown> | undefined;
  for (const name in period) {
    const value = period[name as keyof Period];
    if (value !== undefined && !IN_ROW.has(name)) rest = Object.assign(rest ?? {}, { [name]: value });
  }
  if (rest) return [id, start, end, kind, lastBeat ?? null, rest];
  return lastBeat === undefined ? [id, start, end, kind] : [id, start, end, kind, lastBeat];
}

/** Its only public fields are those of its reference, so it is compared and serialised as just that. */
class PeriodFile implements PeriodFileRef {
  readonly file: string;
  readonly start: number;
  readonly end: number;
  readonly #files: DataFiles;
  readonly #previous?: PeriodFile;
  #periods?: readonly Period[];
  #seconds?: number;

  constructor(files: DataFiles, { file, start, end }: PeriodFileRef, previous?: PeriodFile) {
    this.file = file;
    this.start = start;
    this.end = end;
    this.#files = files;
    this.#previous = previous;
  }

  periods(): readonly Period[] {
    this.#periods ??= this.#files.readJson<{ periods: PeriodRow[] }>(this.file).periods.map(decodePeriod);
    return this.#periods;
  }

  /**
   * The seconds in this file and in all of the task's previous ones. Files are only ever dropped from the end of the
   * list, so the sum can be indexed under this file's name.
   */
  secondsSoFar(): number {
    this.#seconds ??= this.#files.index(this.file, () => ({
      seconds: (this.#previous?.secondsSoFar() ?? 0) + sumOf(this.periods()),
    })).seconds;
    return this.#seconds;
  }
}

/** One or more period files, oldest first. */
class PeriodFiles implements EarlierPeriods {
  readonly start: number;
  readonly end: number;

  constructor(readonly list: readonly PeriodFile[]) {
    this.start = (list[0] as PeriodFile).start;
    this.end = (list.at(-1) as PeriodFile).end;
  }

  seconds(): number {
    return (this.list.at(-1) as PeriodFile).secondsSoFar();
  }

  overlapping(range: Range): Period[] {
    return touching(this.list, range).flatMap((file) => touching(file.periods(), range));
  }

  readAfter(at: number) {
    const count = firstEndingAfter(this.list, at);
    return {
      unread: periodsInFiles(this.list.slice(0, count)),
      periods: this.list.slice(count).flatMap((file) => file.periods()),
    };
  }

  sameUntil({ list }: PeriodFiles): number {
    const differs = this.list.findIndex(({ file }, index) => file !== list[index]?.file);
    return differs < 0 ? this.end : (this.list[differs - 1]?.end ?? -Infinity);
  }

  stamp(): string {
    return this.list.map(({ file }) => file).join();
  }
}

const periodsInFiles = (list: readonly PeriodFile[]) => (list.length > 0 ? new PeriodFiles(list) : undefined);

export function openPeriodFiles(files: DataFiles, refs: readonly PeriodFileRef[]): EarlierPeriods | undefined {
  const list: PeriodFile[] = [];
  for (const ref of refs) list.push(new PeriodFile(files, ref, list.at(-1)));
  return periodsInFiles(list);
}

export const periodFilesOf = ({ earlierPeriods }: Pick<Task, 'earlierPeriods'>): readonly PeriodFile[] =>
  (earlierPeriods as PeriodFiles | undefined)?.list ?? [];

export const periodFileNames = (tasks: readonly Task[]): string[] =>
  tasks.flatMap(periodFilesOf).map(({ file }) => file);

/** How much of a task's periods stays in its own record. Weights are in units of about one period, or 50 bytes. */
const KEPT_WEIGHT = 50;

const MIN_FILE_WEIGHT = 100;

const FILE_WEIGHT = FILE_BYTES / 50;

function weightOfOne({ beats }: WithBeats): number {
  return beats ? beats.reduce((weight, { at }) => weight + 2 + at.length / 4, 1) : 1;
}

export const weightOf = (periods: readonly WithBeats[]): number =>
  periods.reduce((weight, period) => weight + weightOfOne(period), 0);

/**
 * A task's oldest periods, if there are enough for a file. Those that undo or backdating may touch are never included.
 */
export function sparePeriods({ periods, clock }: Task, now: number): readonly Period[] {
  let count = periods.length;
  for (let kept = 0; count > 0 && kept < KEPT_WEIGHT; ) kept += weightOfOne(periods[--count] as Period);
  const spare = periods.slice(
    0,
    Math.min(count, firstEndingAfter(periods, Math.min(now - 2 * DAY, (clock?.start ?? now) - 1))),
  );
  return weightOf(spare) >= MIN_FILE_WEIGHT ? spare : [];
}

/** Moves a task's spare periods into files. They are added to its last file, unless that is full. */
export function withSparePeriodsInFiles(files: DataFiles, task: Task, rev: number, now: number): Task {
  const spare = sparePeriods(task, now);
  if (spare.length === 0) return task;
  const list = [...periodFilesOf(task)];
  const joined = list.length > 0 && weightOf(list.at(-1)?.periods() ?? []) < FILE_WEIGHT ? list.pop() : undefined;
  if (joined) files.stamp(joined.file);
  let seconds = list.at(-1)?.secondsSoFar() ?? 0;
  for (const run of runsOf([...(joined?.periods() ?? []), ...spare], weightOfOne, FILE_WEIGHT)) {
    const file = files.write(
      'periods',
      rev,
      `{"periods":${jsonLines(run.map((period) => JSON.stringify(encodePeriod(period))))}}\n`,
    );
    seconds += sumOf(run);
    files.saveIndex(file, { seconds });
    list.push(new PeriodFile(files, { file, ...(hull(run) as Range) }, list.at(-1)));
  }
  return { ...task, earlierPeriods: periodsInFiles(list), periods: task.periods.slice(spare.length) };
}
