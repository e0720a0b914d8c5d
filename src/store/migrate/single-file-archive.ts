import fs from 'node:fs';
import * as v from 'valibot';
import { bestEffort, ifPresent } from '../../base/system/errors.ts';
import { readStart } from '../../base/system/files.ts';
import type { Tombstone } from '../../model/records/head.ts';
import type { Session } from '../../model/records/session.ts';
import type { Task } from '../../model/records/task.ts';
import type { Segment, SessionQuery } from '../../model/state/archive.ts';
import { summaryOf } from '../../model/state/archive.ts';
import type { ArchiveOnDisk } from '../archive.ts';
import { markArchived } from '../archive.ts';
import { decodeTask, parseFile } from '../codec.ts';
import type { DataFiles } from '../data-files.ts';
import { ArchiveGone, faultIn } from '../faults.ts';
import type { ArchiveRef, StoredTask } from '../schema.ts';
import { conform, schemas } from '../schema.ts';

// Format 1 kept its whole archive in one file. It is read until the store's first compaction, and later only for
// backups.

export const SINGLE_FILE_NAME = /archive-\d+-[a-z0-9]+\.json/;

export interface SingleFileRef extends ArchiveRef {
  /** The file's length. */
  readonly bytes: number;
  /** The offset at which its sessions end, or 0 if it has none. */
  readonly sessionBytes: number;
}

export const isSingleFile = (ref: ArchiveRef | null): ref is SingleFileRef => ref !== null && 'bytes' in ref;

function contentsSchema() {
  const { sessions, deleted, tasks } = schemas().head.entries;
  return v.looseObject({ sessions, deleted, tasks });
}

const TASKS_MARK = ',"tasks":[\n';
const CLOSING = '\n]}\n';
const SLICE_BYTES = 100_000;

interface Contents {
  readonly sessions: readonly Session[];
  readonly deleted: readonly Tombstone[];
  readonly tasks: readonly Task[];
}

export class SingleFileArchive implements ArchiveOnDisk {
  readonly timeEnd = Infinity;
  readonly unassignedEnd = 0;
  private contents?: Contents;
  private segment?: Segment;

  constructor(
    private readonly path: string,
    readonly ref: SingleFileRef,
    private readonly files: DataFiles,
  ) {}

  get rev(): number {
    return this.ref.rev;
  }

  private bytes(): Buffer {
    const bytes = ifPresent(() => fs.readFileSync(this.path));
    if (!bytes) throw new ArchiveGone(this.path);
    return bytes;
  }

  /** Parses the file in slices, so that a writer can show between them that it is still alive. */
  private asWritten(bytes: Buffer): Contents {
    const front = bytes.indexOf(TASKS_MARK, this.ref.sessionBytes);
    const stop = bytes.length - CLOSING.length;
    const parse = <T>(text: string) => parseFile(this.path, Buffer.from(text), (json) => json as T);
    const tasks: Task[] = [];
    for (let start = front + TASKS_MARK.length - 1; start < stop; ) {
      const end = bytes.indexOf('\n', Math.min(stop, start + SLICE_BYTES));
      const slice = parse<StoredTask[]>(`[${bytes.toString('utf8', start, end < stop ? end - 1 : end)}]`);
      for (const stored of slice) tasks.push(decodeTask(stored));
      this.files.onProgress();
      start = end;
    }
    return { ...parse<Contents>(`${bytes.toString('utf8', 0, front)}}`), tasks };
  }

  /** The file has no checksum. If its length has changed, it was edited or damaged, and every field is checked. */
  private whole(): Contents {
    if (this.contents) return this.contents;
    const bytes = this.bytes();
    const isAsWritten =
      bytes.length === this.ref.bytes &&
      bytes.subarray(-CLOSING.length).toString() === CLOSING &&
      bytes.includes(TASKS_MARK);
    const checked = isAsWritten ? undefined : parseFile(this.path, bytes, (json) => conform(contentsSchema(), json));
    const contents = checked
      ? { ...checked, tasks: checked.tasks.map((task) => decodeTask(task)) }
      : this.asWritten(bytes);
    this.contents = { ...contents, tasks: contents.tasks.toSorted((a, b) => a.id - b.id) };
    return this.contents;
  }

  /** The tasks on the intact lines of a damaged file. */
  private survivors(): Task[] {
    const lines = bestEffort(() => this.bytes().toString().split('\n')) ?? [];
    return lines.flatMap(
      (line) => bestEffort(() => decodeTask(conform(schemas().task, JSON.parse(line.replace(/,$/, ''))))) ?? [],
    );
  }

  fileNames(): [] {
    this.whole();
    return [];
  }

  readableTasks(seen: Set<string>): readonly Task[] {
    if (seen.has(this.ref.file)) return [];
    seen.add(this.ref.file);
    return faultIn(() => this.whole()) ? this.survivors() : this.whole().tasks;
  }

  allSessions(): readonly Session[] {
    return this.sessions({ task: 0 });
  }

  segments(): readonly Segment[] {
    if (!this.segment) {
      const { tasks } = this.whole();
      const byId = new Map(tasks.map((task) => [task.id, task]));
      // Always claim open tasks, so that no tree leaves this segment out.
      this.segment = {
        summary: { ...summaryOf(tasks), hasOpen: true },
        tasks: () => tasks,
        names: () => tasks,
        find: (id) => byId.get(id),
      };
    }
    return [this.segment];
  }

  openSegments = (): readonly Segment[] => this.segments();

  timeByParent = (): number[][] => [];

  parentOf = (): null => null;

  unassigned = (): [] => [];

  costs = (): [] => [];

  imports(): [] {
    return [];
  }

  invoices(): [] {
    return [];
  }

  deleted(): readonly Tombstone[] {
    return this.whole().deleted;
  }

  /** A hook may call this, so it reads only the start of the file if it can. */
  sessions(query: SessionQuery): readonly Session[] {
    if (this.ref.sessionBytes === 0 || 'recent' in query) return [];
    const opening = this.contents
      ? undefined
      : bestEffort(() => JSON.parse(`${readStart(this.path, this.ref.sessionBytes)}}`));
    return ((opening?.sessions ?? this.whole().sessions) as Session[]).map(markArchived);
  }
}
