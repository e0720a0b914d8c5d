import type { Session, Task, Tombstone } from '../core/model.ts';
import type { Archive, Segment, SegmentSummary, SessionQuery } from '../core/state/archive.ts';
import { summaryOf, timeByParentOf } from '../core/state/archive.ts';
import { decodeTask } from './codec.ts';
import type { DataFiles } from './data-files.ts';
import type { ManifestRef, StoredTask } from './schema.ts';

/** A file of tasks, and the files of older periods that they name. */
export interface ManifestEntry {
  readonly file: string;
  readonly bytes: number;
  readonly periods?: readonly string[];
}

export interface Manifest {
  readonly segments: readonly ManifestEntry[];
}

/** The first index: enough to tell which segments to read. */
export interface Catalog {
  readonly segments: readonly (ManifestEntry & { readonly summary: SegmentSummary })[];
}

/** The second index: enough to add up a folder without reading its closed tasks. */
export interface FolderTimes {
  /** For each segment, four numbers for each folder: its id, and its tasks' seconds, start and end, or 0, 0, 0. */
  readonly times: readonly (readonly number[])[];
  /** Two numbers for each folder: its id, and its parent's or 0. */
  readonly parents: readonly number[];
}

export const timesIndexOf = (manifest: string): string => `${manifest}.times`;

export const packedTimes = (tasks: readonly Task[]): number[] =>
  timeByParentOf(tasks).flatMap(({ parent, seconds, start, end }) =>
    seconds > 0 ? [parent, seconds, start, end] : [parent, 0, 0, 0],
  );

function unpackedTimes(packed: readonly number[]): ReturnType<Segment['timeByParent']> {
  return Array.from({ length: packed.length / 4 }, (_, index) => {
    const at = 4 * index;
    const seconds = packed[at + 1] as number;
    return {
      parent: packed[at] as number,
      seconds,
      start: seconds ? (packed[at + 2] as number) : Infinity,
      end: seconds ? (packed[at + 3] as number) : -Infinity,
    };
  });
}

export function packedParents(
  segments: readonly { summary: SegmentSummary }[],
  parentOf: (folder: number) => number | null,
): number[] {
  const packed: number[] = [];
  for (const folder of new Set(segments.flatMap(({ summary }) => summary.parents)))
    packed.push(folder, parentOf(folder) ?? 0);
  return packed;
}

/** Parses only the lines that hold `needle`, in a file with one record on each. */
export function searchLines<T>(bytes: Buffer, needle: string): T[] {
  const found: T[] = [];
  for (let at = bytes.indexOf(needle); at >= 0; ) {
    const next = bytes.indexOf('\n', at + 1);
    const end = next < 0 ? bytes.length : next;
    found.push(
      JSON.parse(bytes.toString('utf8', bytes.lastIndexOf('\n', at) + 1, bytes[end - 1] === 0x2c ? end - 1 : end)),
    );
    at = bytes.indexOf(needle, end);
  }
  return found;
}

export const markArchived = (session: Session): Session => ({ ...session, archived: true });

export const sessionNeedle = (query: Exclude<SessionQuery, { recent: true }>): string =>
  'id' in query ? `\n{"id":${JSON.stringify(query.id)},` : `"task":${query.task},`;

/** After this many searches, parsing the whole file once is the cheaper way. */
const MOST_SEARCHES = 16;

/** A file of tasks never changes, so whatever has been read from it is kept. */
export class TaskFile {
  private bytes?: Buffer;
  private all?: readonly Task[];
  private byId = new Map<number, Task | undefined>();

  constructor(
    private readonly files: DataFiles,
    private readonly name: string,
  ) {}

  tasks(): readonly Task[] {
    if (!this.all) {
      const { tasks } = JSON.parse((this.bytes ?? this.files.read(this.name)).toString()) as { tasks: StoredTask[] };
      // A task that has been handed out stays the same object, because identity tells what a write has touched.
      this.all = tasks.map((stored) => this.byId.get(stored.id) ?? decodeTask(stored, this.files));
      this.bytes = undefined;
    }
    return this.all;
  }

  find(id: number): Task | undefined {
    if (this.byId.has(id)) return this.byId.get(id);
    if (this.all || this.byId.size >= MOST_SEARCHES) this.byId = new Map(this.tasks().map((task) => [task.id, task]));
    else {
      this.bytes ??= this.files.read(this.name);
      const [stored] = searchLines<StoredTask>(this.bytes, `\n{"id":${id},`);
      this.byId.set(id, stored && decodeTask(stored, this.files));
    }
    return this.byId.get(id);
  }
}

/** The archive of one revision. It reads a file only when something in it is asked for. */
export class StoredArchive implements Archive {
  private known?: { catalog: Catalog; segments: Segment[] };
  private times?: FolderTimes;
  private parents?: Map<number, number>;
  private readonly sessionFiles = new Map<string, Buffer>();
  private recent?: Session[];

  constructor(
    private readonly files: DataFiles,
    readonly ref: ManifestRef,
    /** By name. An archive shares most of them with the one before it. */
    readonly taskFiles = new Map<string, TaskFile>(),
  ) {}

  get rev(): number {
    return this.ref.rev;
  }

  private taskFile(name: string): TaskFile {
    const file = this.taskFiles.get(name) ?? new TaskFile(this.files, name);
    this.taskFiles.set(name, file);
    return file;
  }

  private open() {
    if (this.known) return this.known;
    const catalog = this.files.index<Catalog>(this.ref.file, () => ({
      segments: this.files
        .readJson<Manifest>(this.ref.file)
        .segments.map((entry) => ({ ...entry, summary: summaryOf(this.taskFile(entry.file).tasks()) })),
    }));
    const segments = catalog.segments.map(
      ({ file, summary }, index): Segment => ({
        summary,
        tasks: () => this.taskFile(file).tasks(),
        find: (id) => this.taskFile(file).find(id),
        timeByParent: () => unpackedTimes(this.folderTimes().times[index] ?? []),
      }),
    );
    const names = new Set(this.taskFiles.size > 0 ? catalog.segments.map(({ file }) => file) : []);
    for (const name of this.taskFiles.keys()) if (!names.has(name)) this.taskFiles.delete(name);
    this.known = { catalog, segments };
    return this.known;
  }

  catalog(): Catalog {
    return this.open().catalog;
  }

  segments(): readonly Segment[] {
    return this.open().segments;
  }

  folderTimes(): FolderTimes {
    this.times ??= this.files.index(timesIndexOf(this.ref.file), () => {
      const lists = this.segments().map((segment) => segment.tasks());
      const parents = new Map(lists.flat().map(({ id, parent }) => [id, parent]));
      return {
        times: lists.map(packedTimes),
        parents: packedParents(this.segments(), (id) => parents.get(id) ?? null),
      };
    });
    return this.times;
  }

  parentOf(folder: number): number | null {
    return this.folderParents().get(folder) || null;
  }

  folderParents(): ReadonlyMap<number, number> {
    if (!this.parents) {
      const { parents } = this.folderTimes();
      this.parents = new Map();
      for (let at = 0; at < parents.length; at += 2) this.parents.set(parents[at] as number, parents[at + 1] as number);
    }
    return this.parents;
  }

  deleted(): readonly Tombstone[] {
    return this.ref.deleted ? this.files.readJson<{ deleted: Tombstone[] }>(this.ref.deleted).deleted : [];
  }

  sessionsIn(name: string | undefined): Session[] {
    return name ? this.files.readJson<{ sessions: Session[] }>(name).sessions : [];
  }

  sessions(query: SessionQuery): readonly Session[] {
    if ('recent' in query) {
      this.recent ??= this.sessionsIn(this.ref.sessions).map(markArchived);
      return this.recent;
    }
    return [this.ref.sessions, this.ref.bindings].flatMap((name) => {
      if (!name) return [];
      const bytes = this.sessionFiles.get(name) ?? this.files.read(name);
      this.sessionFiles.set(name, bytes);
      return searchLines<Session>(bytes, sessionNeedle(query)).map(markArchived);
    });
  }
}
