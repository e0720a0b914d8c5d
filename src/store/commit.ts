import { Refusal } from '../base/errors/refusal.ts';
import { bestEffort } from '../base/system/errors.ts';
import { flushDirectory } from '../base/system/files.ts';
import { backUp } from './backup.ts';
import { encodeHead, missing, type StoredHead } from './codec.ts';
import { ArchiveGone } from './data-files.ts';
import { explainingFaults } from './faults.ts';
import { saveHeadCopy } from './head-copy.ts';
import { busy, Lock, LockLost, type Writer } from './lock.ts';
import { mendAfterWrite } from './mend.ts';
import { PASSING } from './passing.ts';
import type { Snapshot, Store } from './store.ts';
import { sweep } from './sweep.ts';

export interface Outcome<T> {
  readonly result: T;
  /** The text of the transient file, if that is all that has changed. */
  readonly passing?: string;
  /** Absent when there is no new revision. */
  readonly next?: {
    readonly head: StoredHead;
    readonly now: number;
    /** The head that is being replaced, which the hourly backup keeps. */
    readonly replaces?: Snapshot;
    /** Whether there is time to check the other files for damage. */
    readonly checksFiles?: boolean;
  };
}

function finish(store: Store, next: NonNullable<Outcome<unknown>['next']>, text: string): void {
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
  return explainingFaults(store.directory, () => {
    for (let tries = 1; ; tries++) {
      const lock = new Lock(store.directory, writer);
      try {
        lock.acquire(tries === 2 ? Math.max(deadline, Date.now() + waitMs / 4) : deadline);
        store.files.onProgress = lock.touch;

        const outcome = prepare(lock.touch);
        if (outcome.passing) lock.commit(store.path(PASSING), outcome.passing, store.mode, false);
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
