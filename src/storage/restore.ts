import fs from 'node:fs';
import type { NextIds } from '../core/model.ts';
import { Refusal } from '../core/refusal.ts';
import { ifPresent } from '../platform/errors.ts';
import { listDirectory, randomName } from '../platform/files.ts';
import { ArchiveGone } from './archive.ts';
import { hourlyBackups, keepCopy } from './backup.ts';
import { decodeHead, idsAbove, type StoredHead } from './codec.ts';
import type { Outcome } from './commit.ts';
import { compact } from './compact.ts';
import { STEPS } from './steps.ts';
import { BACKUPS, type Store } from './store.ts';

export interface Backup {
  readonly name: string;
  readonly rev?: number;
  readonly tasks?: number;
  /** Why it cannot be restored. */
  readonly fault?: string;
}

/** Reads all of it, archive too: a backup is only as good as the archive that it names. */
function open(store: Store, name: string): { backup: Backup; head?: StoredHead } {
  const file = store.path(BACKUPS, `${name}.json`);
  try {
    const head = decodeHead(file, fs.readFileSync(file));
    return { head, backup: { name, rev: head.rev, tasks: store.stateOf(head).tasks().length } };
  } catch (error) {
    if (error instanceof ArchiveGone) return { backup: { name, fault: `${error.message} is missing.` } };
    if (error instanceof Refusal) return { backup: { name, fault: error.message } };
    throw error;
  }
}

/** The hourly ones, newest first, and then the heads that restores replaced. */
function backupNames(store: Store): string[] {
  const replaced = listDirectory(store.path(BACKUPS)).filter((name) => /^replaced-.*\.json$/.test(name));
  return [...hourlyBackups(store), ...replaced.sort().reverse()].map((name) => name.slice(0, -'.json'.length));
}

export const listBackups = (store: Store): Backup[] => backupNames(store).map((name) => open(store, name).backup);

/**
 * No id or revision is ever reused, so every file that may remember a higher one is searched, as text in case it
 * is damaged.
 */
function highest(store: Store, start: NextIds): { next: NextIds; rev: number } {
  const lastSteps = listDirectory(store.path(STEPS))
    .sort((a, b) => Number.parseInt(b, 10) - Number.parseInt(a, 10))
    .slice(0, 20);
  const files = [
    store.headPath,
    ...listDirectory(store.path(BACKUPS)).map((name) => store.path(BACKUPS, name)),
    ...lastSteps.map((name) => store.path(STEPS, name)),
  ];
  const next = { ...start };
  let rev = Number.parseInt(lastSteps[0] ?? '', 10) || 0;
  for (const file of files) {
    const text = ifPresent(() => fs.readFileSync(file, 'utf8')) ?? '';
    rev = Math.max(rev, Number(/"rev":\s*(\d{1,15})/.exec(text)?.[1] ?? 0));
    for (const [, kind, id] of (/"next":\s*\{[^}]*/.exec(text)?.[0] ?? '').matchAll(
      /"(task|item|period|gap)":\s*(\d{1,15})/g,
    )) {
      next[kind as keyof NextIds] = Math.max(next[kind as keyof NextIds], Number(id));
    }
  }
  return { next, rev };
}

export interface Restored {
  readonly backup: Backup;
  /** The backup that now holds the head which was replaced. */
  readonly replaced?: string;
}

function choose(store: Store, wanted: string | undefined): { backup: Backup; head: StoredHead } {
  const names = backupNames(store).filter((name) => wanted === undefined || [name, `${name}.json`].includes(wanted));
  let fault =
    wanted === undefined ? `There is no backup in ${store.path(BACKUPS)}.` : `There is no backup "${wanted}".`;
  for (const name of names) {
    const { backup, head } = open(store, name);
    if (head) return { backup, head };
    fault = `No backup can be read. ${backup.fault}`;
  }
  throw new Refusal(
    'no-backup',
    fault,
    `List them with todo restore --list, or move ${store.directory} aside to start afresh.`,
  );
}

/** The head to commit in order to go back to a backup: the named one, else the newest that can be read. */
export function prepareRestore(
  store: Store,
  wanted: string | undefined,
  now: number,
  touch: () => void,
): Outcome<Restored> {
  const { backup, head } = choose(store, wanted);
  touch();
  const current = store.headBytes();
  const stamp = new Date(now * 1000).toISOString().slice(0, 19).replaceAll(':', '');
  const replaced = current && `replaced-${stamp}Z-${randomName().slice(0, 4)}`;
  if (current) keepCopy(store, `${replaced}.json`, current);
  const { next, rev: lost } = highest(store, idsAbove(head.next, store.stateOf(head).tasks()));
  const rev = Math.max(head.rev, lost) + 1;
  // Whoever followed the lost revisions holds changes that are now undone, so they must see another store.
  const restored = { ...head, storeId: randomName() + randomName(), rev, firstRev: rev, next };
  // It gets an archive of its own, because the backup's may be swept as soon as the backup rotates out.
  return {
    result: { backup, replaced },
    next: { head: head.archive ? compact(store, restored, now, touch) : restored, now, compacted: false },
  };
}
