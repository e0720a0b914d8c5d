import { lastEndOf } from '../model/clock/periods.ts';
import type { Task } from '../model/records/task.ts';
import type { Segment } from '../model/state/archive.ts';
import { hasTaskId, summaryOf, timeByParentOf } from '../model/state/archive.ts';
import type { ManifestEntry, StoredArchive } from './archive.ts';
import type { StoredHead } from './codec.ts';
import { encodeTask } from './codec.ts';
import type { DataFiles } from './data-files.ts';
import { FILE_BYTES, jsonLines, runsOf } from './data-files.ts';
import type { CatalogEntry, Indexes } from './indexes.ts';
import { folderParents, INDEX_KINDS, indexName, nameRowsOf, openEntries } from './indexes.ts';
import { periodFileNames } from './period-files.ts';
import type { ArchiveRef } from './schema.ts';

// How tasks are divided among the archive's files. They are divided by size and not by month, because an import can
// put 100,000 periods in one month, and a task would be spread over many.

const MIN_SEGMENT_BYTES = 16 * 1024;

type Entry = ManifestEntry & CatalogEntry & { readonly times: readonly number[] };

const lastActive = (task: Task) => lastEndOf(task) || (task.closedAt ?? task.created);

/** Groups tasks by when they were last worked on, so that a report reads few files. */
function writeTasks(files: DataFiles, rev: number, tasks: readonly Task[]): Entry[] {
  const lines = tasks.map((task) => ({ task, at: lastActive(task), line: JSON.stringify(encodeTask(task)) }));
  const bytes = lines.reduce((sum, { line }) => sum + line.length, 0);
  // Open tasks are looked up one at a time, so even a few of them are spread over several small files.
  const isOpen = tasks[0]?.closedAt === undefined;
  return runsOf(
    lines.sort((a, b) => a.at - b.at),
    ({ line }) => line.length,
    isOpen ? Math.min(FILE_BYTES, Math.max(MIN_SEGMENT_BYTES, bytes / 8)) : FILE_BYTES,
  ).map((run) => {
    const own = run.sort((a, b) => a.task.id - b.task.id).map(({ task }) => task);
    const text = `{"tasks":${jsonLines(run.map(({ line }) => line))}}\n`;
    const periods = periodFileNames(own);
    const file = files.write('tasks', rev, text);
    files.saveIndex(file, nameRowsOf(own));
    return {
      file,
      bytes: text.length,
      periods: periods.length > 0 ? periods : undefined,
      summary: summaryOf(own),
      times: timeByParentOf(own),
    };
  });
}

/**
 * Moves `leaving` from the head to the archive. It writes the segments that change, a new manifest and its indexes.
 * Open and closed tasks never share a segment.
 */
export function writeSegments(
  files: DataFiles,
  old: StoredArchive | undefined,
  head: StoredHead,
  leaving: readonly Task[],
): Pick<ArchiveRef, 'file' | 'timeEnd'> {
  const inHead = new Set([...head.tasks, ...head.deleted].map(({ id }) => id));
  const segments = old?.segments() ?? [];
  const highest = segments.reduce((most, { summary }) => Math.max(most, summary.ids.at(-1) ?? 0), 0);
  const segmentOf = (id: number) =>
    id > highest ? undefined : segments.findLast(({ summary }) => hasTaskId(summary, id));
  const overridden = new Set([...inHead].map(segmentOf));
  const pools = [false, true].map((isOpen) => leaving.filter(({ closedAt }) => (closedAt === undefined) === isOpen));
  const newest = pools.map((pool, isOpen) =>
    pool.length > 0 ? segments.findLast(({ summary }) => Number(summary.hasOpen) === isOpen) : undefined,
  );

  const entries = (old?.manifest().segments ?? []).flatMap(({ file, bytes, periods }, index): Entry[] => {
    const segment = segments[index] as Segment;
    const entry = { file, bytes, periods, summary: segment.summary, times: old?.timeByParent()[index] ?? [] };
    const hasRoom =
      newest.includes(segment) && entry.bytes < (entry.summary.hasOpen ? MIN_SEGMENT_BYTES : FILE_BYTES / 2);
    if (!hasRoom && !overridden.has(segment)) return [entry];
    files.stamp(entry.file);
    const rest = segment.tasks().filter(({ id }) => !inHead.has(id));
    const joinsPool = hasRoom || (entry.bytes * rest.length) / segment.tasks().length < MIN_SEGMENT_BYTES / 2;
    if (joinsPool) pools[Number(entry.summary.hasOpen)]?.push(...rest);
    return joinsPool ? [] : writeTasks(files, head.rev, rest);
  });
  for (const pool of pools) for (const entry of writeTasks(files, head.rev, pool)) entries.push(entry);

  const listed = entries.map(({ file, bytes, periods }) => JSON.stringify({ file, bytes, periods }));
  const manifest = files.write('manifest', head.rev, `{"segments":${jsonLines(listed)}}\n`);
  const moved = new Map(head.tasks.map(({ id, parent }) => [id, parent]));
  const wereFolders = new Set(segments.flatMap(({ summary }) => summary.parents));
  const parentOf = (id: number) =>
    (moved.has(id) ? moved.get(id) : wereFolders.has(id) ? old?.parentOf(id) : segmentOf(id)?.find(id)?.parent) ?? null;
  const all = entries.map(({ file, summary }) => ({ file, summary }));
  const indexes: Indexes = {
    all,
    open: openEntries(all),
    times: { byParent: entries.map(({ times }) => times), parents: folderParents(all, parentOf) },
  };
  for (const kind of INDEX_KINDS) files.saveIndex(indexName(manifest, kind), indexes[kind]);
  return { file: manifest, timeEnd: all.reduce((end, { summary }) => Math.max(end, summary.time?.end ?? 0), 0) };
}
