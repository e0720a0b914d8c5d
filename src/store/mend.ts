import fs from 'node:fs';
import { listDirectory } from '../base/system/files.ts';
import { StoredArchive } from './archive.ts';
import type { StoredHead } from './codec.ts';
import { isDataName } from './data-files.ts';
import { ARCHIVE, COPIES, INDEXES } from './directory.ts';
import { INDEX_KINDS, indexName } from './indexes.ts';
import { periodFilesOf } from './period-files.ts';
import type { Store } from './store.ts';

// Checks and mends the store's files after a write has been committed.

/** How many files one write compares. In a larger store, successive writes take turns. */
const MAX_COMPARED = 48;

/** Both copies get the same modification time when written or checked, so a difference means that one was changed. */
function looksUntouched(store: Store, name: string): boolean {
  const [first, second] = [ARCHIVE, COPIES].map((place) =>
    fs.statSync(store.path(place, name), { throwIfNoEntry: false }),
  );
  return first?.mtimeMs === second?.mtimeMs && first?.size === second?.size;
}

function suspectFiles(store: Store, rev: number): string[] {
  const [first = [], second = []] = [ARCHIVE, COPIES].map((place) => listDirectory(store.path(place)));
  const parts = Math.ceil(first.length / MAX_COMPARED);
  const part = rev % parts;
  const touched = first
    .slice(part * MAX_COMPARED, (part + 1) * MAX_COMPARED)
    .filter((name) => !looksUntouched(store, name));
  // The copies' directory has one more file: the copy of the head.
  if (second.length === first.length + 1) return touched.filter(isDataName);
  const [inFirst, inSecond] = [new Set(first), new Set(second)];
  const alone = [...first.filter((name) => !inSecond.has(name)), ...second.filter((name) => !inFirst.has(name))];
  return [...touched, ...alone].filter(isDataName);
}

/** Rebuilds any of the head's indexes that are missing. */
function findIndexes(store: Store, head: StoredHead): void {
  const isMissing = (name: string) => !fs.existsSync(store.path(INDEXES, name));
  for (const task of head.tasks) periodFilesOf(task).at(-1)?.secondsSoFar();
  const { archive } = store.stateOf(head);
  if (!(archive instanceof StoredArchive) || !INDEX_KINDS.some((kind) => isMissing(indexName(archive.ref.file, kind))))
    return;
  for (const segment of archive.segments()) segment.names();
  archive.timeByParent();
}

/**
 * Mends the files that the write found damaged. With `checksFiles`, it also looks for other changed or missing files.
 */
export function mendAfterWrite(store: Store, head: StoredHead, checksFiles: boolean): void {
  const { files } = store;
  for (const name of [...files.needMending, ...(checksFiles ? suspectFiles(store, head.rev) : [])]) files.mend(name);
  if (checksFiles) findIndexes(store, head);
  for (const [name, index] of files.rebuilt) files.saveIndex(name, index);
}
