import fs from 'node:fs';
import { ifPresent } from '../base/system/errors.ts';
import { listDirectory, TEMPORARY_NAME } from '../base/system/files.ts';
import { backupNames } from './backup.ts';
import { ARCHIVE, ArchiveGone, COPIES, DATA_NAME, INDEXES } from './data-files.ts';
import { headCopyPath } from './head-copy.ts';
import { DRAFT_PREFIX } from './lock.ts';
import { PENDING } from './pending.ts';
import { OLD_ARCHIVE_NAME } from './schema.ts';
import { STEPS } from './steps.ts';
import { BACKUPS, type Store } from './store.ts';
import { SUMS_NAME } from './sums-index.ts';

const HOUR_MS = 3_600_000;
const STEPS_KEPT_MS = 90 * 24 * HOUR_MS;

function removeIfOlder(file: string, milliseconds: number): void {
  const stats = ifPresent(() => fs.lstatSync(file));
  if (stats && Date.now() - stats.mtimeMs > milliseconds) fs.rmSync(file, { force: true, recursive: true });
}

/** A revision's step is named `<rev>-…`, so the oldest are known without asking the disk about each. */
function sweepSteps(store: Store): void {
  const names = listDirectory(store.path(STEPS)).sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10));
  for (const name of names.slice(0, -500).slice(0, 200)) removeIfOlder(store.path(STEPS, name), STEPS_KEPT_MS);
}

/** The head, its copy and every backup. */
export const headFiles = (store: Store): string[] => [
  ...[store.headPath, headCopyPath(store)].filter((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile()),
  ...backupNames(store).map((name) => store.path(BACKUPS, name)),
];

/** Searched as text, so that even a damaged head keeps the files that it names. */
export const namesIn = (text: string, pattern: RegExp): string[] => text.match(new RegExp(pattern, 'g')) ?? [];

/** A manifest that is gone names nothing. One that is there and cannot be read may name anything, and ends the sweep. */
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
  const named = new Set(heads.flatMap((text) => [...namesIn(text, DATA_NAME), ...namesIn(text, OLD_ARCHIVE_NAME)]));
  // Without the head's own manifest there is no telling what is in use.
  const [own] = namesIn(heads[0] ?? '', DATA_NAME);
  if (own) store.files.read(own);
  for (const name of [...named].filter((each) => each.startsWith('manifest-')))
    for (const each of namedByManifest(store, name)) named.add(each);
  for (const place of ['', ARCHIVE, COPIES, INDEXES]) {
    for (const name of listDirectory(store.path(place))) {
      const [file] = namesIn(name, place ? DATA_NAME : OLD_ARCHIVE_NAME);
      const isSpare =
        file !== undefined &&
        name.startsWith(file) &&
        (!named.has(file) || (place === INDEXES && file.startsWith('manifest-') && file !== own));
      if (isSpare || (place && TEMPORARY_NAME.test(name))) removeIfOlder(store.path(place, name), HOUR_MS);
    }
  }
}

/** Only the head's own sums are of use: a restore works them out again. */
function sweepSums(store: Store): void {
  const [root] = namesIn(fs.readFileSync(store.headPath, 'latin1'), SUMS_NAME);
  const parts = root === undefined ? undefined : store.files.sums(root).parts();
  const named = new Set(parts ? [root, ...parts] : []);
  for (const name of listDirectory(store.path(INDEXES)))
    if (SUMS_NAME.test(name) && !named.has(name)) removeIfOlder(store.path(INDEXES, name), HOUR_MS);
}

/**
 * Removes what killed writers left, and data files that neither the head nor a backup needs. Nothing younger
 * than an hour goes: a writer may be about to name it, and a reader may have just been told of it.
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
