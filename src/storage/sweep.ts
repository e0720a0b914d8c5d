import fs from 'node:fs';
import { ifPresent } from '../platform/errors.ts';
import { listDirectory, TEMPORARY_NAME } from '../platform/files.ts';
import { DRAFT_PREFIX } from './lock.ts';
import { PENDING } from './pending.ts';
import { ARCHIVE_NAME } from './schema.ts';
import { STEPS } from './steps.ts';
import { BACKUPS, type Store } from './store.ts';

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

/**
 * Removes what killed writers left, and archives that neither the head nor a backup names. Nothing younger
 * than an hour goes: a writer may be about to name it, and a reader may have just been told of it.
 */
export function sweep(store: Store): void {
  const backups = listDirectory(store.path(BACKUPS)).map((name) => store.path(BACKUPS, name));
  const names = listDirectory(store.directory);
  const pending = names.includes(PENDING) ? listDirectory(store.path(PENDING)).map((name) => `${PENDING}/${name}`) : [];
  const litter = [...names, ...pending]
    .filter((name) => name.startsWith(DRAFT_PREFIX) || TEMPORARY_NAME.test(name))
    .map((name) => store.path(name));
  for (const file of [...litter, ...backups.filter((name) => name.endsWith('.tmp'))]) removeIfOlder(file, HOUR_MS);
  sweepSteps(store);

  const archives = names.filter((name) => ARCHIVE_NAME.exec(name)?.[0] === name);
  if (archives.length === 0) return;
  // Searched as text, so that even a damaged head keeps the archive that it names.
  const heads = [fs.readFileSync(store.headPath), ...backups.map((file) => ifPresent(() => fs.readFileSync(file)))];
  for (const name of archives) {
    if (!heads.some((head) => head?.includes(name))) removeIfOlder(store.path(name), HOUR_MS);
  }
}
