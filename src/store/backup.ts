import fs from 'node:fs';
import { listDirectory, replaceFile } from '../base/system/files.ts';
import { BACKUPS } from './directory.ts';
import { revisionIn } from './head-copy.ts';
import type { Store } from './store.ts';

const HOURS_KEPT = 24;
const DAYS_KEPT = 30;
const HOURLY = /^\d{4}-\d\d-\d\dT\d\dZ\.json$/;

export function keepCopy(store: Store, name: string, head: string | Uint8Array): void {
  fs.mkdirSync(store.path(BACKUPS), { recursive: true, mode: 0o700 });
  replaceFile(store.path(BACKUPS, name), head, store.mode);
}

export const BEFORE_EDIT = 'before-edit-';

/**
 * Keeps the head from before a hand edit for good, because corruption looks like an edit. Returns the backup's name.
 */
export function keepBeforeEdit(store: Store, head: Buffer): string {
  const name = BEFORE_EDIT + revisionIn(head);
  keepCopy(store, `${name}.json`, head);
  return name;
}

/** Throws if the backups cannot be listed. An empty list would let the sweep remove the files that they need. */
export function backupNames(store: Store): string[] {
  const statsOf = (...names: string[]) => fs.statSync(store.path(BACKUPS, ...names), { throwIfNoEntry: false });
  return statsOf()?.isDirectory() ? listDirectory(store.path(BACKUPS)).filter((name) => statsOf(name)?.isFile()) : [];
}

/** The names of the hourly backups, latest first. */
export const hourlyBackups = (store: Store): string[] =>
  backupNames(store)
    .filter((name) => HOURLY.test(name))
    .sort()
    .reverse();

/** Removes old hourly backups. It counts hours and days of use, so that a holiday expires nothing. */
function rotate(store: Store): void {
  const days = new Set<string>();
  hourlyBackups(store).forEach((name, rank) => {
    const day = name.slice(0, 10);
    const standsForDay = !days.has(day) && days.size < DAYS_KEPT;
    days.add(day);
    if (rank >= HOURS_KEPT && !standsForDay) fs.rmSync(store.path(BACKUPS, name), { force: true });
  });
}

/** Built by hand: every write calls this, and `toISOString` takes half a millisecond to load the time zone. */
function nameFor(now: number): string {
  const date = new Date(now * 1000);
  const [month, day, hour] = [date.getUTCMonth() + 1, date.getUTCDate(), date.getUTCHours()].map((part) =>
    String(part).padStart(2, '0'),
  );
  return `${date.getUTCFullYear()}-${month}-${day}T${hour}Z.json`;
}

/** Backs up the head at the first write in each hour. Returns whether it did. */
export function backUp(store: Store, head: () => string, now: number): boolean {
  const name = nameFor(now);
  if (fs.existsSync(store.path(BACKUPS, name))) return false;
  keepCopy(store, name, head());
  rotate(store);
  return true;
}
