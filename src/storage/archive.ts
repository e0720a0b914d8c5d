import fs from 'node:fs';
import type { Session, Task, Tombstone } from '../core/model.ts';
import type { Archive, SessionQuery, TaskQuery } from '../core/state/state.ts';
import { ifPresent } from '../platform/errors.ts';
import { damaged, decodeTask, encodeTask, idFirst, jsonLines, parseFile } from './codec.ts';
import { type ArchiveRef, conform, FORMAT, type StoredArchive, type StoredTask, schemas } from './schema.ts';

/** A compaction may have replaced it since the head was read. */
export class ArchiveGone extends Error {}

const DELETED_MARK = ',"deleted":';
const TASKS_MARK = ',"tasks":';
const CLOSING = '\n]}\n';
const BRACKETS = { open: Buffer.of(0x5b), close: Buffer.of(0x5d) };
const SLICE_BYTES = 100_000;
/** After this many searches, parsing everything once is the cheaper way. */
const MOST_SEARCHES = 48;

export interface ArchiveLines {
  readonly sessions: readonly Session[];
  readonly deleted: readonly Tombstone[];
  /** Each task's JSON, by id. */
  readonly tasks: ReadonlyMap<number, string>;
}

export const taskLine = (task: Task): string => JSON.stringify(encodeTask(task));

export function encodeArchive({ sessions, deleted, tasks }: ArchiveLines): { bytes: Buffer; sessionBytes: number } {
  const bindings = sessions.map((session) => JSON.stringify(idFirst({ ...session, archived: undefined })));
  const opening = `{"format":${FORMAT},"sessions":${jsonLines(bindings)}`;
  const lines = [...tasks].sort(([a], [b]) => a - b).map(([, line]) => line);
  const rest = `${DELETED_MARK}${JSON.stringify(deleted)}${TASKS_MARK}${jsonLines(lines)}}\n`;
  return { bytes: Buffer.from(opening + rest), sessionBytes: sessions.length > 0 ? Buffer.byteLength(opening) : 0 };
}

function needleFor(query: TaskQuery): string {
  if ('id' in query) return `\n{"id":${query.id},`;
  if ('parent' in query) return `"parent":${query.parent},`;
  if ('clock' in query) return '"clock":{';
  return query.part === 'periods' ? `[${query.partId},` : `{"id":${query.partId},`;
}

const withoutComma = (line: string) => (line.endsWith(',') ? line.slice(0, -1) : line);
const markArchived = (session: Session): Session => ({ ...session, archived: true });

/** An archive never changes, so whatever has been read from it is kept. */
export class ArchiveFile implements Archive {
  private content?: Buffer;
  private opening?: Buffer;
  private parsed?: { sessions: Session[]; deleted: Tombstone[]; tasks: Task[] };
  private byId?: Map<number, Task>;
  private readonly found = new Map<string, Task[]>();
  private asWritten?: boolean;

  constructor(
    readonly path: string,
    private readonly ref: ArchiveRef,
  ) {}

  get rev(): number {
    return this.ref.rev;
  }

  private present<T>(action: () => T): T {
    const result = ifPresent(action);
    if (result === undefined) throw new ArchiveGone(this.path);
    return result;
  }

  /** Another length means that an editor or a fault has been at it: then it is parsed and checked whole. */
  private get isAsWritten(): boolean {
    this.asWritten ??= this.present(() => fs.statSync(this.path)).size === this.ref.bytes;
    return this.asWritten;
  }

  /** A crash or a bad disk leaves zeros and the right length, where a search would quietly find nothing. */
  private intact(bytes: Buffer): Buffer {
    if (bytes.includes(0)) throw damaged(this.path, 'part of it is blank');
    return bytes;
  }

  private bytes(): Buffer {
    this.content ??= this.intact(this.present(() => fs.readFileSync(this.path)));
    return this.content;
  }

  /** The sessions and tombstones, which come before the tasks. */
  private front(): Pick<StoredArchive, 'sessions' | 'deleted'> {
    const closed = Buffer.concat([this.bytes().subarray(0, this.tasksStart()), Buffer.from('}')]);
    return parseFile(this.path, closed, (json) => json as StoredArchive);
  }

  /** A slice at a time, so that what the parser makes is garbage while it is still cheap to collect. */
  private allTasks(): Task[] {
    const bytes = this.bytes();
    const stop = bytes.length - CLOSING.length;
    const tasks: Task[] = [];
    if (bytes.toString('latin1', stop) !== CLOSING) throw damaged(this.path, 'its end is not as it was written');
    for (let start = bytes.indexOf('\n', this.tasksStart()); start < stop; ) {
      const end = bytes.indexOf('\n', Math.min(stop, start + SLICE_BYTES));
      const slice = Buffer.concat([BRACKETS.open, bytes.subarray(start, end < stop ? end - 1 : end), BRACKETS.close]);
      parseFile(this.path, slice, (json) => {
        for (const stored of json as StoredTask[]) tasks.push(decodeTask(stored));
      });
      start = end;
    }
    return tasks;
  }

  private whole() {
    if (!this.parsed) {
      const checked = this.isAsWritten
        ? undefined
        : parseFile(this.path, this.bytes(), (json) => conform(schemas().archive, json));
      const { sessions, deleted } = checked ?? this.front();
      this.parsed = {
        sessions: sessions.map(markArchived),
        deleted,
        tasks: checked?.tasks.map(decodeTask) ?? this.allTasks(),
      };
      this.content = undefined;
    }
    return this.parsed;
  }

  /** Parses only the lines that hold `needle`. */
  private search<T>(bytes: Buffer, needle: string, from: number, decode: (json: never) => T): T[] {
    const found: T[] = [];
    for (let at = bytes.indexOf(needle, from); at >= 0; ) {
      const end = bytes.indexOf('\n', at + 1);
      const line = bytes.subarray(bytes.lastIndexOf('\n', at) + 1, bytes[end - 1] === 0x2c ? end - 1 : end);
      found.push(parseFile(this.path, line, (json) => decode(json as never)));
      at = bytes.indexOf(needle, end);
    }
    return found;
  }

  private tasksStart(): number {
    return this.bytes().indexOf(`${TASKS_MARK}[\n`, this.ref.sessionBytes);
  }

  tasks(): readonly Task[] {
    return this.whole().tasks;
  }

  deleted(): readonly Tombstone[] {
    return this.whole().deleted;
  }

  searchTasks(query: TaskQuery): readonly Task[] {
    if (this.parsed || this.found.size > MOST_SEARCHES || !this.isAsWritten) {
      if (!('id' in query)) return this.tasks();
      this.byId ??= new Map(this.tasks().map((task) => [task.id, task]));
      const task = this.byId.get(query.id);
      return task ? [task] : [];
    }
    const needle = needleFor(query);
    const tasks = this.found.get(needle) ?? this.search(this.bytes(), needle, this.tasksStart(), decodeTask);
    this.found.set(needle, tasks);
    return tasks;
  }

  searchSessions(query: SessionQuery): readonly Session[] {
    if (this.ref.sessionBytes === 0) return [];
    if (this.parsed || !this.isAsWritten) return this.whole().sessions;
    if (!this.opening) {
      const fd = this.present(() => fs.openSync(this.path, 'r'));
      const opening = Buffer.alloc(this.ref.sessionBytes);
      try {
        fs.readSync(fd, opening, 0, opening.length, 0);
      } finally {
        fs.closeSync(fd);
      }
      this.opening = this.intact(opening);
    }
    const needle = 'id' in query ? `\n{"id":${JSON.stringify(query.id)},` : `"task":${query.task},`;
    return this.search(this.opening, needle, 0, markArchived);
  }

  /** Its contents for the next compaction. The tasks stay text, which is several times cheaper than parsing them. */
  lines(): ArchiveLines {
    if (this.parsed || !this.isAsWritten) {
      const { sessions, deleted, tasks } = this.whole();
      return { sessions, deleted, tasks: new Map(tasks.map((task) => [task.id, taskLine(task)])) };
    }
    const { sessions, deleted } = this.front();
    const lines = this.bytes().toString('utf8', this.tasksStart()).split('\n').slice(1, -2);
    return {
      sessions,
      deleted,
      tasks: new Map(lines.map((line) => [Number.parseInt(line.slice('{"id":'.length, 32), 10), withoutComma(line)])),
    };
  }
}
