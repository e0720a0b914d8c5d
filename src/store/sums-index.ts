import { DAY, overlaps, type Range, touching } from '../base/range.ts';
import type { DaySum, Month, OpenGap, PastMonth, Sources, SumsIndex, TaskSum, Total } from '../model/records/sums.ts';
import type { DataFiles } from './data-files.ts';

// The sums of finished days. The head names a root file, which names the other files. None of them ever changes.

export const SUMS_NAME = /\bsums-[a-z0-9]{10}\b/;

/** Unlike the files of sums, this one is overwritten, and no head names it. */
export const BILLING_INDEX = 'billing';

export interface Root {
  /** See `zoneAt`. */
  readonly zone: readonly [at: number, offsets: string];
  /** The file with the list of months, which is separate because a status line does not need it. */
  readonly months: string;
  /** The files of totals, keyed by `shardOf` a task's id. */
  readonly totals: Readonly<Record<number, string>>;
  readonly gaps?: string;
  readonly gapCount: number;
}

/** Totals are spread over several files, so that reading one costs the same in a store of any size. */
const SHARD_TASKS = 512;

export const shardOf = (id: number): number => Math.floor(id / SHARD_TASKS);

/** Two numbers for each id: its focus seconds and its elapsed seconds. */
export type Shard = number[];

export const placeInShard = (id: number): number => 2 * (id % SHARD_TASKS);

const offsetAt = (at: number) => new Date(at * 1000).getTimezoneOffset();

/** Identifies the time zone by its offsets in the four seasons before an instant. */
export const zoneAt = (at: number): Root['zone'] => [
  at,
  [0, 91, 182, 273].map((days) => offsetAt(at - days * DAY)).join(),
];

// Rows parse several times faster than objects. `observed` is not stored: it is the total less the other sources.

type SourcesRow = number[];
type TaskRow = [
  id: number,
  focus: number,
  share: number,
  total: number,
  sources: SourcesRow,
  totalSources?: SourcesRow,
];
export type DayRow = [
  start: number,
  end: number,
  offset: number,
  elapsed: number,
  tasks: TaskRow[],
  // A flat list with the id, focus and elapsed seconds of each folder.
  folders: number[],
];

function encodeSources({ tail, credited, held, manual, imported, byAgent }: Sources): SourcesRow {
  const row = [tail, credited, held, manual, imported, byAgent];
  return row.slice(0, row.findLastIndex(Boolean) + 1);
}

function decodeSources(row: SourcesRow, whole: number): Sources {
  const tail = row[0] ?? 0;
  if (row.length < 2) return { observed: whole - tail, tail, credited: 0, held: 0, manual: 0, imported: 0, byAgent: 0 };
  const [, credited = 0, held = 0, manual = 0, imported = 0, byAgent = 0] = row;
  return {
    observed: whole - tail - credited - held - manual - imported,
    tail,
    credited,
    held,
    manual,
    imported,
    byAgent,
  };
}

const encodeTask = ({ id, focus, share, total, sources, totalSources }: TaskSum): TaskRow =>
  focus === total
    ? [id, focus, share, total, encodeSources(totalSources)]
    : [id, focus, share, total, encodeSources(sources), encodeSources(totalSources)];

function decodeTask(row: TaskRow): TaskSum {
  const sources = decodeSources(row[4], row[1]);
  const totalSources = row[5] ? decodeSources(row[5], row[3]) : sources;
  return { id: row[0], focus: row[1], share: row[2], total: row[3], sources, totalSources };
}

export const encodeDay = ({ start, end, elapsed, tasks, folders }: DaySum): DayRow => [
  start,
  end,
  offsetAt(start),
  elapsed,
  tasks.map(encodeTask),
  folders.flatMap((folder) => [folder.id, folder.focus, folder.elapsed]),
];

function decodeDay(row: DayRow): DaySum {
  const folders: DaySum['folders'][number][] = [];
  const flat = row[5];
  for (let at = 0; at < flat.length; at += 3)
    folders.push({ id: flat[at] as number, focus: flat[at + 1] as number, elapsed: flat[at + 2] as number });
  return { start: row[0], end: row[1], elapsed: row[3], tasks: row[4].map(decodeTask), folders };
}

/** Its only public field is its file name, so it is compared and serialised as just that. */
export class StoredSums implements SumsIndex {
  readonly file: string;
  readonly #files: DataFiles;
  readonly #read = new Map<string, unknown>();
  readonly #months = new Map<string, readonly DaySum[] | undefined>();

  constructor(files: DataFiles, file: string) {
    this.file = file;
    this.#files = files;
  }

  #part<T>(name: string): T | undefined {
    if (!this.#read.has(name)) this.#read.set(name, this.#files.readIndex(name));
    return this.#read.get(name) as T | undefined;
  }

  root(): Root | undefined {
    return this.#part(this.file);
  }

  isUsable(): boolean {
    const [at, offsets] = this.root()?.zone ?? [];
    return at !== undefined && zoneAt(at)[1] === offsets;
  }

  months(): readonly Month[] | undefined {
    const root = this.root();
    return root && this.#part(root.months);
  }

  /** The names of all its files except the root. */
  parts(): string[] | undefined {
    const [root, months] = [this.root(), this.months()];
    if (!root || !months) return undefined;
    return [root.months, ...months.map(({ file }) => file), ...Object.values(root.totals), ...[root.gaps ?? []].flat()];
  }

  /** Two zones can agree this year and have differed before, so each day's offset is checked too. */
  month(file: string): readonly DaySum[] | undefined {
    if (!this.#months.has(file)) {
      const rows = this.#files.readIndex<DayRow[]>(file);
      const fits = rows?.every((row) => offsetAt(row[0]) === row[2]);
      this.#months.set(file, fits ? rows?.map(decodeDay) : undefined);
    }
    return this.#months.get(file);
  }

  days(range: Range): readonly DaySum[] | undefined {
    const all = this.months();
    const months = all && touching(all, range).map(({ file }) => this.month(file));
    if (!months || months.includes(undefined)) return undefined;
    return (months as DaySum[][]).flat().filter((day) => overlaps(day, range));
  }

  shard(number: number): Shard | undefined {
    const totals = this.root()?.totals;
    const file = totals?.[number];
    return file === undefined ? totals && [] : this.#part(file);
  }

  total(id: number): Total | undefined {
    const shard = this.shard(shardOf(id));
    return shard && { focus: shard[placeInShard(id)] ?? 0, elapsed: shard[placeInShard(id) + 1] ?? 0 };
  }

  gaps(): readonly OpenGap[] | undefined {
    const root = this.root();
    return root?.gaps === undefined ? root && [] : this.#part(root.gaps);
  }

  gapCount(): number | undefined {
    return this.root()?.gapCount;
  }

  pastBilling(): readonly PastMonth[] {
    return this.#files.readIndex<{ months: PastMonth[] }>(BILLING_INDEX)?.months ?? [];
  }
}

const latestSums = new WeakMap<DataFiles, StoredSums>();

/** Opens the sums under a root file. Each store's latest one is cached, with all that has been read of it. */
export function openSums(files: DataFiles, file: string): StoredSums {
  const known = latestSums.get(files);
  const sums = known?.file === file ? known : new StoredSums(files, file);
  latestSums.set(files, sums);
  return sums;
}
