import { Refusal } from '../base/errors/refusal.ts';
import { bestEffort } from '../base/system/errors.ts';
import { flushDirectory, randomName } from '../base/system/files.ts';
import type { Draft } from '../model/state/draft.ts';
import { backUp, keepBeforeEdit, keepCopy } from './backup.ts';
import type { StoredHead } from './codec.ts';
import { compact, isCompactionDue } from './compact.ts';
import { ArchiveGone, missing, withFaultsExplained } from './faults.ts';
import { saveHeadCopy } from './head-copy.ts';
import { encodeHead } from './head-file.ts';
import { busy, Lock, LockLost, type Writer } from './lock.ts';
import { mendAfterWrite } from './mend.ts';
import { backupNameBeforeMigration } from './migrate/index.ts';
import type { Snapshot, Store } from './store.ts';
import { withDaysSummed } from './summing.ts';
import { sweep } from './sweep.ts';
import { encodeTransient, isTransient, TRANSIENT_FILE } from './transient.ts';

interface NextHead {
  readonly head: StoredHead;
  readonly now: number;
  /** The head that is being replaced, which the hourly backup keeps. */
  readonly replaces?: Snapshot;
  /** Whether there is time to check the other files for damage. */
  readonly checksFiles?: boolean;
}

export interface Outcome<T> {
  readonly result: T;
  /** The text of the transient file, if that is all that has changed. */
  readonly transient?: string;
  /** Absent when there is no new revision. */
  readonly next?: NextHead;
}

export const newStoreId = (): string => randomName() + randomName();

/** The text of the transient file, if a draft changes nothing else and the head on disk is up to date. */
export function transientTextOf({ state, head, bytes }: Snapshot, draft: Draft): string | undefined {
  const isUpToDate = bytes && draft.base === state && backupNameBeforeMigration(head) === undefined;
  return isUpToDate && isTransient(draft) ? encodeTransient(draft) : undefined;
}

/**
 * Turns a finished draft into the next head. On the way it sums the finished days, backs up a head that was migrated
 * or edited by hand, and compacts if that is due. A beat skips whatever can wait.
 */
export function nextHeadOf(store: Store, snapshot: Snapshot, draft: Draft, isBeat: boolean): NextHead {
  const { head: old, bytes, beforeEdit } = snapshot;
  const { now } = draft;
  const changed = { ...draft.head, storeId: old.storeId || newStoreId(), archive: old.archive };
  const head = withDaysSummed(store, changed, now, isBeat);
  const backupName = backupNameBeforeMigration(old);
  if (bytes && backupName) keepCopy(store, backupName, bytes);
  if (beforeEdit) keepBeforeEdit(store, beforeEdit);
  const isDue = isCompactionDue(head, now, isBeat ? { headBytes: bytes?.length ?? 0 } : undefined);
  return { head: isDue ? compact(store, head, now) : head, now, replaces: snapshot, checksFiles: !isBeat };
}

function finish(store: Store, next: NextHead, text: string): void {
  try {
    flushDirectory(store.directory);
  } catch (error) {
    throw new Refusal(
      'not-flushed',
      `The change was made, but the disk did not confirm it: ${(error as Error).message}.`,
      'Do not repeat it. Check the disk.',
    );
  }
  bestEffort(() => saveHeadCopy(store, text));
  bestEffort(() => mendAfterWrite(store, next.head, next.checksFiles ?? false));
  bestEffort(
    () => backUp(store, () => (next.replaces?.bytes ? encodeHead(next.replaces.head) : text), next.now) && sweep(store),
  );
}

/** Runs `prepare` under the lock and commits the head that it returns. If the lock is lost, `prepare` runs again. */
export function commit<O extends Outcome<unknown>>(
  store: Store,
  writer: Writer,
  waitMs: number,
  prepare: (touch: () => void) => O,
): O {
  const deadline = Date.now() + waitMs;
  return withFaultsExplained(store.directory, () => {
    for (let tries = 1; ; tries++) {
      const lock = new Lock(store.directory, writer);
      try {
        lock.acquire(tries === 2 ? Math.max(deadline, Date.now() + waitMs / 4) : deadline);
        store.files.onProgress = lock.touch;

        const outcome = prepare(lock.touch);
        if (outcome.transient) lock.commit(store.path(TRANSIENT_FILE), outcome.transient, store.mode, false);
        if (!outcome.next) return outcome;
        const text = encodeHead(outcome.next.head);
        lock.commit(store.headPath, text, store.mode);
        store.files.finishWrite(true);
        finish(store, outcome.next, text);
        return outcome;
      } catch (error) {
        store.files.finishWrite(false);
        if (error instanceof ArchiveGone && tries > 1) throw missing(error.message);
        if (!(error instanceof LockLost || error instanceof ArchiveGone)) throw error;
        if (tries > 2 && Date.now() > deadline) throw busy(store.directory);
      } finally {
        lock.release();
      }
    }
  });
}
