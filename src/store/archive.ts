import { type Cost, mergedCosts } from '../model/records/cost.ts';
import type { Tombstone } from '../model/records/head.ts';
import type { ImportedTask } from '../model/records/imports.ts';
import type { Invoice } from '../model/records/invoice.ts';
import type { Session } from '../model/records/session.ts';
import type { Task } from '../model/records/task.ts';
import type { Unassigned } from '../model/records/time.ts';
import type { Archive, Segment, SegmentSummary, SessionQuery } from '../model/state/archive.ts';
import { summaryOf, timeByParentOf } from '../model/state/archive.ts';
import { decodeTask } from './codec.ts';
import type { DataFiles } from './data-files.ts';
import { isDataName } from './data-files.ts';
import { faultIn } from './faults.ts';
import type { CatalogEntry, Indexes } from './indexes.ts';
import { folderParents, indexName, nameRowsOf, openEntries, taskOfNameRow } from './indexes.ts';
import type { ArchiveRef, StoredTask } from './schema.ts';

/** A file of tasks, and the period files that those tasks refer to. */
export interface ManifestEntry {
  readonly file: string;
  readonly bytes: number;
  readonly periods?: readonly string[];
}

export interface Manifest {
  readonly segments: readonly ManifestEntry[];
}

/** In a file with one record on each line, parses only the lines that contain `needle`. */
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

/** After this many searches, it is cheaper to parse the whole file once. */
const MAX_SEARCHES = 16;

/** A file of tasks. It never changes, so whatever is read from it is cached. */
class TaskFile {
  private bytes?: Buffer;
  private all?: readonly Task[];
  private named?: readonly Task[];
  private byId = new Map<number, Task | undefined>();

  constructor(
    private readonly files: DataFiles,
    private readonly name: string,
  ) {}

  tasks(): readonly Task[] {
    if (!this.all) {
      const { tasks } = JSON.parse((this.bytes ?? this.files.read(this.name)).toString()) as { tasks: StoredTask[] };
      // Reuse the objects that `find` has returned, because identity shows what a write has touched.
      this.all = tasks.map((stored) => this.byId.get(stored.id) ?? decodeTask(stored, this.files));
      this.bytes = undefined;
    }
    return this.all;
  }

  names(): readonly Task[] {
    this.named ??= this.files.index(this.name, () => nameRowsOf(this.tasks())).map(taskOfNameRow);
    return this.named;
  }

  find(id: number): Task | undefined {
    if (this.byId.has(id)) return this.byId.get(id);
    if (this.all || this.byId.size >= MAX_SEARCHES) this.byId = new Map(this.tasks().map((task) => [task.id, task]));
    else {
      this.bytes ??= this.files.read(this.name);
      const [stored] = searchLines<StoredTask>(this.bytes, `\n{"id":${id},`);
      this.byId.set(id, stored && decodeTask(stored, this.files));
    }
    return this.byId.get(id);
  }
}

class StoredSegment implements Segment {
  readonly summary: SegmentSummary;
  private readonly file: string;

  constructor(
    private readonly archive: StoredArchive,
    { file, summary }: CatalogEntry,
  ) {
    this.file = file;
    this.summary = summary;
  }

  tasks(): readonly Task[] {
    return this.archive.taskFile(this.file).tasks();
  }

  names(): readonly Task[] {
    return this.archive.taskFile(this.file).names();
  }

  find(id: number): Task | undefined {
    return this.archive.taskFile(this.file).find(id);
  }
}

/** An archive on disk, with what checking and restoring the store need of it. */
export interface ArchiveOnDisk extends Archive {
  readonly ref: ArchiveRef;
  /** The names of its data files. It throws if the file that lists its contents cannot be read. */
  fileNames(): string[];
  /** The tasks that can still be read. It skips the files in `seen`, and adds those that it reads. */
  readableTasks(seen: Set<string>): readonly Task[];
  allSessions(): readonly Session[];
}

/** The data files that a head names directly. */
export const filesNamedBy = (ref: ArchiveRef): string[] =>
  Object.values(ref).filter((value) => typeof value === 'string' && isDataName(value));

/** The archive of one revision. It reads a file only when something in it is asked for. */
export class StoredArchive implements ArchiveOnDisk {
  private readonly indexes: { -readonly [K in keyof Indexes]?: Indexes[K] } = {};
  private open?: ReadonlyMap<string, Segment>;
  private all?: readonly Segment[];
  private readonly sessionFiles = new Map<string, Buffer>();
  private recent?: Session[];
  private issued?: readonly Invoice[];
  private messages?: readonly Unassigned[];
  private imported?: readonly ImportedTask[];
  private used?: readonly Cost[];

  constructor(
    private readonly files: DataFiles,
    readonly ref: ArchiveRef,
    /** Keyed by file name. An archive shares most of these with the previous one. */
    readonly taskFiles = new Map<string, TaskFile>(),
  ) {}

  get rev(): number {
    return this.ref.rev;
  }

  get timeEnd(): number {
    return this.ref.timeEnd ?? Infinity;
  }

  get unassignedEnd(): number {
    return this.ref.unassignedEnd ?? 0;
  }

  unassigned(): readonly Unassigned[] {
    const { unassigned: file } = this.ref;
    this.messages ??= file ? this.files.readJson<{ unassigned: Unassigned[] }>(file).unassigned : [];
    return this.messages;
  }

  taskFile(name: string): TaskFile {
    const file = this.taskFiles.get(name) ?? new TaskFile(this.files, name);
    this.taskFiles.set(name, file);
    return file;
  }

  manifest(): Manifest {
    return this.files.readJson(this.ref.file);
  }

  fileNames(): string[] {
    return [
      ...filesNamedBy(this.ref),
      ...this.manifest().segments.flatMap(({ file, periods = [] }) => [file, ...periods]),
    ];
  }

  readableTasks(seen: Set<string>): readonly Task[] {
    if (faultIn(() => this.manifest())) return [];
    return this.manifest().segments.flatMap(({ file: name }) => {
      if (seen.has(name)) return [];
      seen.add(name);
      const file = new TaskFile(this.files, name);
      return faultIn(() => file.tasks()) ? [] : file.tasks();
    });
  }

  allSessions(): readonly Session[] {
    return [this.ref.bindings, this.ref.sessions].flatMap((name) => this.sessionsIn(name));
  }

  private index<K extends keyof Indexes>(kind: K, workOut: () => Indexes[K]): Indexes[K] {
    this.indexes[kind] ??= this.files.index(indexName(this.ref.file, kind), workOut);
    return this.indexes[kind] as Indexes[K];
  }

  private catalog(): Indexes['all'] {
    return this.index('all', () =>
      this.manifest().segments.map(({ file }) => ({ file, summary: summaryOf(this.taskFile(file).tasks()) })),
    );
  }

  private openByName(): ReadonlyMap<string, Segment> {
    const entries = () => this.index('open', () => openEntries(this.catalog()));
    this.open ??= new Map(entries().map((entry) => [entry.file, new StoredSegment(this, entry)]));
    return this.open;
  }

  openSegments(): readonly Segment[] {
    return [...this.openByName().values()];
  }

  segments(): readonly Segment[] {
    if (this.all) return this.all;
    const open = this.openByName();
    this.all = this.catalog().map((entry) => open.get(entry.file) ?? new StoredSegment(this, entry));
    const names = new Set(this.taskFiles.size > 0 ? this.catalog().map(({ file }) => file) : []);
    for (const name of this.taskFiles.keys()) if (!names.has(name)) this.taskFiles.delete(name);
    return this.all;
  }

  private times(): Indexes['times'] {
    return this.index('times', () => {
      const lists = this.segments().map((segment) => segment.tasks());
      const parents = new Map(lists.flat().map(({ id, parent }) => [id, parent]));
      return {
        byParent: lists.map(timeByParentOf),
        parents: folderParents(this.catalog(), (id) => parents.get(id) ?? null),
      };
    });
  }

  timeByParent(): Indexes['times']['byParent'] {
    return this.times().byParent;
  }

  parentOf(folder: number): number | null {
    return (this.indexes.times ?? this.times()).parents[folder] ?? null;
  }

  deleted(): readonly Tombstone[] {
    return this.ref.deleted ? this.files.readJson<{ deleted: Tombstone[] }>(this.ref.deleted).deleted : [];
  }

  invoices(): readonly Invoice[] {
    this.issued ??= this.ref.invoices ? this.files.readJson<{ invoices: Invoice[] }>(this.ref.invoices).invoices : [];
    return this.issued;
  }

  imports(): readonly ImportedTask[] {
    this.imported ??= this.ref.imports
      ? this.files.readJson<{ imports: ImportedTask[] }>(this.ref.imports).imports
      : [];
    return this.imported;
  }

  costsIn(name: string | undefined): Cost[] {
    return name ? this.files.readJson<{ costs: Cost[] }>(name).costs : [];
  }

  costs(): readonly Cost[] {
    this.used ??= mergedCosts(this.costsIn(this.ref.olderCosts), this.costsIn(this.ref.costs));
    return this.used;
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
