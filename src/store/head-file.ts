import { Refusal } from '../base/errors/refusal.ts';
import type { StoredHead } from './codec.ts';
import { decodeTask, encodeTask, idsAbove, parseFile } from './codec.ts';
import type { DataFiles } from './data-files.ts';
import { jsonLines } from './data-files.ts';
import { anyHeadSchema } from './migrate/index.ts';
import { conform, FORMAT, type HeadFile } from './schema.ts';
import { isSealed, sealed } from './seal.ts';
import { openSums } from './sums-index.ts';

// The text of store.json, and of its backups.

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

export function decodeHead(path: string, bytes: Buffer, files: DataFiles): StoredHead {
  const { seal: _, ...stored } = parseFile(path, bytes, (json) => {
    const format = (json as { format?: unknown } | null)?.format;
    if (typeof format === 'number' && format <= FORMAT && isSealed(bytes)) return json as HeadFile;
    // A hand edit may have changed any day, so the sums are dropped.
    if (typeof format !== 'number' || format <= FORMAT) return { ...conform(anyHeadSchema(), json), summed: undefined };
    throw new Refusal(
      'newer-format',
      `${path} has format ${format}, from a newer todo-tui; this one reads format ${FORMAT}.`,
      'Nothing was changed. Upgrade todo-tui, or pick an older backup: todo restore --list',
    );
  });
  const tasks = stored.tasks.map((task) => decodeTask(task, files));
  const summed = stored.summed && { ...stored.summed, index: openSums(files, stored.summed.index.file) };
  return { ...stored, summed, tasks, next: idsAbove(stored.next, tasks) };
}
