import fs from 'node:fs';
import { bestEffort } from '../base/system/errors.ts';
import type { StoreDirectory } from './directory.ts';
import { COPIES, HEAD_NAME } from './directory.ts';

// The head is copied after each commit. If the head is lost, the copy is newer than any backup. If an outdated head is
// put back, the copy reveals it. The copy is written in place and never flushed, so it is trusted only if its seal is
// valid.

export const headCopyPath = (store: StoreDirectory): string => store.path(COPIES, HEAD_NAME);

export function saveHeadCopy(store: StoreDirectory, text: string): void {
  fs.mkdirSync(store.path(COPIES), { recursive: true, mode: 0o700 });
  const fd = fs.openSync(headCopyPath(store), fs.constants.O_WRONLY | fs.constants.O_CREAT, store.mode);
  try {
    // Truncate after writing, because emptying the file first makes some file systems flush it.
    fs.ftruncateSync(fd, fs.writeSync(fd, text));
  } finally {
    fs.closeSync(fd);
  }
}

export const readHeadCopy = (store: StoreDirectory): Buffer | undefined =>
  bestEffort(() => fs.readFileSync(headCopyPath(store)));

/** Finds the revision in a head's text, even if the rest is damaged; 0 if there is none. */
export const revisionIn = (bytes: Buffer): number =>
  Number(/"rev":\s*(\d{1,15})/.exec(bytes.toString('latin1', 0, 1000))?.[1] ?? 0);
