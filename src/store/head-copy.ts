import fs from 'node:fs';
import { bestEffort } from '../base/system/errors.ts';
import { COPIES } from './data-files.ts';
import { HEAD_NAME, type Store } from './store.ts';

// After each commit the head is copied. If the head is lost, the copy is newer than any backup, and if an older head is
// put back, the copy shows it. It is written in place and never flushed, so it counts only while its seal holds.

export const headCopyPath = (store: Store): string => store.path(COPIES, HEAD_NAME);

export function saveHeadCopy(store: Store, text: string): void {
  fs.mkdirSync(store.path(COPIES), { recursive: true, mode: 0o700 });
  const fd = fs.openSync(headCopyPath(store), fs.constants.O_WRONLY | fs.constants.O_CREAT, store.mode);
  try {
    // Emptying it first would make some file systems flush it.
    fs.ftruncateSync(fd, fs.writeSync(fd, text));
  } finally {
    fs.closeSync(fd);
  }
}

export const readHeadCopy = (store: Store): Buffer | undefined =>
  bestEffort(() => fs.readFileSync(headCopyPath(store)));

/** The revision that a head's text gives, even if the rest of it is damaged; 0 if it gives none. */
export const revisionIn = (bytes: Buffer): number =>
  Number(/"rev":\s*(\d{1,15})/.exec(bytes.toString('latin1', 0, 1000))?.[1] ?? 0);
