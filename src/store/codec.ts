import buffer from 'node:buffer';
import { Refusal } from '../base/errors/refusal.ts';
import type { Head } from '../model/records/head.ts';
import type { NextIds } from '../model/records/shapes.ts';
import type { Summed } from '../model/records/sums.ts';
import type { Task } from '../model/records/task.ts';
import type { Period } from '../model/records/time.ts';
import { birthUidOf } from '../model/records/uid.ts';
import type { DataFiles } from './data-files.ts';
import { periodFilesOf } from './period-file.ts';
import { type ArchiveRef, conform, FORMAT, type HeadFile, type StoredTask, schemas } from './schema.ts';
import { isSealed, sealed } from './seal.ts';

export interface StoredHead extends Head {
  readonly format?: number;
  readonly archive: ArchiveRef | null;
}

export function decodePeriod(row: StoredTask['periods'][number]): Period {
  const period = { id: row[0], start: row[1], end: row[2], kind: row[3], lastBeat: row[4] ?? undefined };
  // A spread would give each period a shape of its own, which makes a long report four times slower.
  return row[5] ? Object.assign(period, row[5]) : period;
}

/** Changes the parsed object in place, which saves ten thousand copies when an archive is read. */
export function decodeTask(stored: StoredTask, files?: DataFiles): Task {
  if (stored.older && files) Object.assign(stored, { older: periodFilesOf(files, stored.older) });
  return Object.assign(stored, { uid: stored.uid ?? birthUidOf(stored), periods: stored.periods.map(decodePeriod) });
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

/** Puts the id first, because the archive is searched as text for lines that start with it. */
export const idFirst = <T extends { id: unknown }>({ id, ...rest }: T) => ({ id, ...rest });

export function encodeTask({ id, periods, gaps, items, ...rest }: Task): object {
  return { id, ...rest, items, gaps, periods: periods.map(encodePeriod) };
}

/** A JSON array with one member on each line. */
export const jsonLines = (lines: readonly string[]): string =>
  lines.length > 0 ? `[\n${lines.join(',\n')}\n]` : '[\n]';

export function encodeHead({ sessions, unassigned, work, places, deleted, tasks, ...fields }: StoredHead): string {
  const lists = {
    sessions,
    unassigned,
    work,
    places,
    deleted,
    tasks: tasks.toSorted((a, b) => a.id - b.id).map(encodeTask),
  };
  const members = [
    ...Object.entries(Object.assign({ format: FORMAT }, fields, { format: FORMAT }))
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`),
    ...Object.entries(lists).map(([key, list]) => `"${key}": ${jsonLines(list.map((each) => JSON.stringify(each)))}`),
  ];
  return sealed(`{\n${members.join(',\n')}`);
}

export const damaged = (path: string, cause: string): Refusal =>
  new Refusal(
    'damaged-store',
    `${path} is damaged: ${cause}.`,
    'Nothing was changed. Mend the file, or have it mended: todo restore',
  );

export const missing = (path: string): Refusal =>
  new Refusal(
    'damaged-store',
    `${path} is missing.`,
    'Nothing was changed. Put it back, or have it mended: todo restore',
  );

/** Parses and checks one of the store's files. Any error names the file. */
export function parseFile<T>(path: string, bytes: Buffer, check: (json: unknown) => T): T {
  try {
    if (!buffer.isUtf8(bytes)) throw new SyntaxError('it is not UTF-8');
    // `trimStart` also removes a byte order mark.
    const text = bytes.toString().trimStart();
    if (!text) throw new SyntaxError('it is empty');
    return check(JSON.parse(text));
  } catch (error) {
    throw error instanceof Refusal ? error : damaged(path, (error as Error).message);
  }
}

/** Raises the next ids above all ids in these tasks, since someone may have added a record by hand. */
export function idsAbove(next: NextIds, tasks: readonly Task[]): NextIds {
  const above = (least: number, list: readonly { id: number }[]) =>
    list.reduce((id, each) => Math.max(id, each.id + 1), least);
  const raised = { ...next, task: above(next.task, tasks) };
  for (const task of tasks) {
    raised.item = above(raised.item, task.items);
    raised.period = above(raised.period, task.periods);
    raised.gap = above(raised.gap, task.gaps);
  }
  return raised;
}

export function decodeHead(path: string, bytes: Buffer, files: DataFiles): StoredHead {
  const { seal: _, ...stored } = parseFile(path, bytes, (json) => {
    const format = (json as { format?: unknown } | null)?.format;
    if (typeof format === 'number' && format <= FORMAT && isSealed(bytes)) return json as HeadFile;
    // A hand edit may have changed any day, so the sums are dropped.
    if (typeof format !== 'number' || format <= FORMAT) return { ...conform(schemas().head, json), summed: undefined };
    throw new Refusal(
      'newer-format',
      `${path} has format ${format}, from a newer todo-tui; this one reads format ${FORMAT}.`,
      'Nothing was changed. Upgrade todo-tui, or pick an older backup: todo restore --list',
    );
  });
  const tasks = stored.tasks.map((task) => decodeTask(task, files));
  const { summed: named } = stored as { summed?: Summed };
  const summed = named && { ...named, index: files.sums(named.index.file) };
  return { ...stored, summed, tasks, next: idsAbove(stored.next, tasks) };
}

/** A final check on every changed task, because one that could not be read back would lock the person out. */
export function requireStorable(task: Task): void {
  try {
    conform(schemas().task, encodeTask(task));
  } catch (error) {
    throw new Refusal(
      'not-storable',
      `Task ${task.id} cannot be stored: ${(error as Error).message}.`,
      'Nothing was changed. Check the dates and numbers that you gave.',
    );
  }
}
