import buffer from 'node:buffer';
import { Refusal } from '../base/errors/refusal.ts';
import type { Head } from '../model/records/head.ts';
import type { NextIds } from '../model/records/shapes.ts';
import type { Task } from '../model/records/task.ts';
import { defaultUidOf } from '../model/records/uid.ts';
import type { DataFiles } from './data-files.ts';
import { damaged } from './faults.ts';
import { decodePeriod, encodePeriod, openPeriodFiles, periodFilesOf } from './period-files.ts';
import { type ArchiveRef, conform, type StoredTask, schemas } from './schema.ts';

export interface StoredHead extends Head {
  readonly format?: number;
  readonly archive: ArchiveRef | null;
}

/** Changes the parsed object in place, which saves ten thousand copies when an archive is read. */
export function decodeTask(stored: StoredTask, files?: DataFiles): Task {
  if (stored.older && files) {
    const { older, ...rest } = stored;
    return { ...decodeTask(rest), earlierPeriods: openPeriodFiles(files, older) };
  }
  return Object.assign(stored, { uid: stored.uid ?? defaultUidOf(stored), periods: stored.periods.map(decodePeriod) });
}

/** Puts the id first, because the archive is searched as text for lines that start with it. */
export const idFirst = <T extends { id: unknown }>({ id, ...rest }: T) => ({ id, ...rest });

export function encodeTask({ id, earlierPeriods, periods, gaps, items, ...rest }: Task): object {
  const older = earlierPeriods && periodFilesOf({ earlierPeriods });
  return { id, ...rest, older, items, gaps, periods: periods.map(encodePeriod) };
}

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
