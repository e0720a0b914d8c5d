import type { Range } from '../base/range.ts';
import { sumOf } from '../base/range.ts';
import type { Period, PeriodFile } from '../model/records/time.ts';
import { decodePeriod } from './codec.ts';
import type { DataFiles } from './data-files.ts';
import type { PeriodRow } from './schema.ts';

/** Only its name and its ends are fields, so that it is compared and written as those. */
export class StoredPeriods implements PeriodFile {
  readonly file: string;
  readonly start: number;
  readonly end: number;
  readonly #files: DataFiles;
  readonly #earlier?: PeriodFile;
  #periods?: readonly Period[];
  #seconds?: number;

  constructor(files: DataFiles, { file, start, end }: Range & { file: string }, earlier?: PeriodFile) {
    this.file = file;
    this.start = start;
    this.end = end;
    this.#files = files;
    this.#earlier = earlier;
  }

  periods(): readonly Period[] {
    this.#periods ??= this.#files.readJson<{ periods: PeriodRow[] }>(this.file).periods.map(decodePeriod);
    return this.#periods;
  }

  // Files are only ever dropped from the end of a task's list, so the name of one settles all those before it.
  secondsSoFar(): number {
    this.#seconds ??= this.#files.index(this.file, () => ({
      seconds: (this.#earlier?.secondsSoFar() ?? 0) + sumOf(this.periods()),
    })).seconds;
    return this.#seconds;
  }
}

export function periodFilesOf(files: DataFiles, list: readonly (Range & { file: string })[]): PeriodFile[] {
  const opened: PeriodFile[] = [];
  for (const each of list) opened.push(new StoredPeriods(files, each, opened.at(-1)));
  return opened;
}
