import { listSome } from '../../../base/errors/refusal.ts';
import { grouped } from '../../../base/grouped.ts';
import type { ImportedTask } from '../../../model/records/imports.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import { type IncomingTask, isPathOrigin, scopeOf } from '../incoming.ts';
import { badFile, type Source } from '../reading.ts';
import type { Targets } from './targets.ts';

// Compares a task list with its earlier version.

/** A listed task is filed under this key even if it has no rows, to remember which list had it. */
export const listKeyOf = ({ file, hash }: Source): string => file ?? hash;

/** Two lists can both count from 1. To take one for the other would overwrite all of its tasks. */
export function requireOwnIds(targets: Targets, listed: readonly IncomingTask[], source: Source): void {
  const known = listed.flatMap(({ origin, path }) => {
    const { given, files = {} } = targets.entries.get(origin) ?? {};
    return given?.title === undefined
      ? []
      : { isOther: given.title !== path.at(-1) && !files[listKeyOf(source)], origin };
  });
  if (known.length > 1 && known.every(({ isOther, origin }) => isOther && !isPathOrigin(origin)))
    throw badFile(
      source,
      'its ids are those of an earlier import, and all of their titles differ.',
      'If it is another list, give it a folder of its own: --task ID',
    );
}

/** Stdin has no path to know its list by, so it is taken for the list with which it has most titles in common. */
function listsAlike(earlier: readonly ImportedTask[], leaves: readonly IncomingTask[]): string[] {
  const titles = new Set(leaves.map(({ path }) => path.at(-1)));
  const folders = new Set(earlier.map(({ given }) => given.folders?.[0]));
  const lists = grouped(
    earlier.filter(({ origin }) => !folders.has(origin)),
    ({ files }) => Object.keys(files).at(-1) ?? '',
  );
  return [...lists].flatMap(([key, entries]) =>
    2 * entries.filter(({ given }) => titles.has(given.title)).length > Math.max(entries.length, leaves.length)
      ? key
      : [],
  );
}

/** The entries that this list had and no longer has. An earlier file is this list if it has its path or shares a task. */
export function missingFrom(draft: Draft, listed: readonly IncomingTask[], source: Source): ImportedTask[] {
  if (!listed[0]) return [];
  const scope = scopeOf(listed[0].origin);
  const earlier = draft.imports().filter(({ origin }) => scopeOf(origin) === scope);
  const folders = new Set(listed.map(({ parent }) => parent));
  const leaves = listed.filter(({ origin }) => !folders.has(origin));
  const [origins, leafOrigins] = [listed, leaves].map((tasks) => new Set(tasks.map(({ origin }) => origin)));
  const keys = new Set([
    ...(source.file ? [source.file] : listsAlike(earlier, leaves)),
    ...earlier.flatMap(({ origin, files }) => (leafOrigins?.has(origin) ? Object.keys(files) : [])),
  ]);
  return earlier.filter(
    ({ origin, files }) => !origins?.has(origin) && Object.keys(files).some((key) => keys.has(key)),
  );
}

/** A task with no id has moved if its title has left one place and is new in another. Equal titles pair in order. */
export function followMoves(targets: Targets, listed: readonly IncomingTask[], missing: readonly ImportedTask[]): void {
  const left = grouped(
    missing.filter(({ origin }) => isPathOrigin(origin)),
    ({ given }) => given.title?.toLowerCase(),
  );
  for (const { origin, path } of listed) {
    const entry = targets.entries.has(origin) ? undefined : left.get(path.at(-1)?.toLowerCase())?.shift();
    if (entry) targets.rename(entry, origin);
  }
}

/**
 * Removes the folders that the moves have emptied, and returns their origins. Other missing tasks stay as they are,
 * since the list does not say whether they were finished, dropped or filtered out.
 */
export function settleMissing(
  draft: Draft,
  targets: Targets,
  missing: readonly ImportedTask[],
  source: Source,
): string[] {
  const gone = missing.filter(({ origin }) => !targets.renamed.has(origin));
  const folders = new Set(gone.length > 0 ? draft.base.tasks().map(({ parent }) => parent) : []);
  const removed = gone
    .toSorted((a, b) => b.task - a.task)
    .filter((entry) => folders.has(entry.task) && isPathOrigin(entry.origin) && targets.removeIfEmpty(entry));
  const open = gone
    .flatMap(({ task }) => draft.find(task) ?? [])
    .filter(({ id, closedAt }) => closedAt === undefined && !folders.has(id));
  if (open.length > 0)
    source.leftOut.remarks.add(`Not in this file, and still open here: ${listSome(open.map(nameOf))}.`);
  return removed.map(({ origin }) => origin);
}
