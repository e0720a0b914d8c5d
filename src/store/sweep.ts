import fs from 'node:fs';
import { ifPresent } from '../base/system/errors.ts';
import { isFile, listDirectory, TEMPORARY_NAME } from '../base/system/files.ts';
import { backupNames } from './backup.ts';
import { DATA_NAME } from './data-files.ts';
import { ARCHIVE, BACKUPS, COPIES, INDEXES } from './directory.ts';
import { ArchiveGone } from './faults.ts';
import { headCopyPath } from './head-copy.ts';
import { DRAFT_PREFIX } from './lock.ts';
import { EARLIER_DATA_NAME } from './migrate/index.ts';
import { PENDING } from './pending.ts';
import { STEPS } from './steps.ts';
import type { Store } from './store.ts';
import { openSums, SUMS_NAME } from './sums-index.ts';

const HOUR_MS = 3_600_000;
const STEPS_KEPT_MS = 90 * 24 * HOUR_MS;

function removeIfOlder(file: string, milliseconds: number): void {
  const stats = ifPresent(() => fs.lstatSync(file));
  if (stats && Date.now() - stats.mtimeMs > milliseconds) fs.rmSync(file, { force: true, recursive: true });
}

/** A step's name starts with its revision, so the oldest are found without checking every file's age. */
function sweepSteps(store: Store): void {
  const names = listDirectory(store.path(STEPS)).sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10));
  for (const name of names.slice(0, -500).slice(0, 200)) removeIfOlder(store.path(STEPS, name), STEPS_KEPT_MS);
}

/** The head, its copy and every backup. */
export const headFiles = (store: Store): string[] => [
  ...[store.headPath, headCopyPath(store)].filter(isFile),
  ...backupNames(store).map((name) => store.path(BACKUPS, name)),
];

/** Finds file names by searching the text, so that even a damaged head protects the files that it names. */
export const namesIn = (text: string, pattern: RegExp): string[] => text.match(new RegExp(pattern, 'g')) ?? [];

/**
 * The files that a manifest names. A missing one names none. An unreadable one could name any, so it throws to end the
 * sweep.
 */
function namedByManifest(store: Store, name: string): string[] {
  try {
    return namesIn(store.files.read(name).toString(), DATA_NAME);
  } catch (error) {
    if (error instanceof ArchiveGone) return [];
    throw error;
  }
}

function sweepArchive(store: Store): void {
  const heads = headFiles(store).map((file) => fs.readFileSync(file, 'latin1'));
  const named = new Set(heads.flatMap((text) => [...namesIn(text, DATA_NAME), ...namesIn(text, EARLIER_DATA_NAME)]));
  // Throw if the head's own manifest is unreadable, because then the files in use are unknown.
  const [own] = namesIn(heads[0] ?? '', DATA_NAME);
  if (own) store.files.read(own);
  for (const name of [...named].filter((each) => each.startsWith('manifest-')))
    for (const each of namedByManifest(store, name)) named.add(each);
  for (const place of ['', ARCHIVE, COPIES, INDEXES]) {
    for (const name of listDirectory(store.path(place))) {
      const [file] = namesIn(name, place ? DATA_NAME : EARLIER_DATA_NAME);
      const isSpare =
        file !== undefined &&
        name.startsWith(file) &&
        (!named.has(file) || (place === INDEXES && file.startsWith('manifest-') && file !== own));
      if (isSpare || (place && TEMPORARY_NAME.test(name))) removeIfOlder(store.path(place, name), HOUR_MS);
    }
  }
}

/** Keeps only the current head's sums, because a restore rebuilds them. */
function sweepSums(store: Store): void {
  const [root] = namesIn(fs.readFileSync(store.headPath, 'latin1'), SUMS_NAME);
  const parts = root === undefined ? undefined : openSums(store.files, root).parts();
  const named = new Set(parts ? [root, ...parts] : []);
  for (const name of listDirectory(store.path(INDEXES)))
    if (SUMS_NAME.test(name) && !named.has(name)) removeIfOlder(store.path(INDEXES, name), HOUR_MS);
}

/**
 * Removes what killed writers left behind, and data files that neither the head nor a backup needs. Files under an hour
 * old stay, because a writer may be about to commit them, or a reader about to open them.
 */
export function sweep(store: Store): void {
  const backups = backupNames(store).map((name) => store.path(BACKUPS, name));
  const names = listDirectory(store.directory);
  const pending = names.includes(PENDING) ? listDirectory(store.path(PENDING)).map((name) => `${PENDING}/${name}`) : [];
  const litter = [...names, ...pending]
    .filter((name) => name.startsWith(DRAFT_PREFIX) || TEMPORARY_NAME.test(name))
    .map((name) => store.path(name));
  for (const file of [...litter, ...backups.filter((name) => name.endsWith('.tmp'))]) removeIfOlder(file, HOUR_MS);
  sweepSteps(store);
  sweepSums(store);
  sweepArchive(store);
}
