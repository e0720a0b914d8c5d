import fs from 'node:fs';
import { Refusal } from '../base/errors/refusal.ts';
import { bestEffort } from '../base/system/errors.ts';
import { systemFault } from '../base/system/system-error.ts';

const NO_ACCESS = "Check the directory's permissions. In an agent's sandbox, todo setup grants access to it.";
const REMEDIES: Record<string, [cause: string, remedy: string]> = {
  ENOSPC: ['the disk is full', 'Free some space and try again.'],
  EDQUOT: ['the disk quota is used up', 'Free some space and try again.'],
  EACCES: ['permission is denied', NO_ACCESS],
  EPERM: ['permission is denied', NO_ACCESS],
  EROFS: [
    'it is read-only',
    "Mount it writable, or point TODO_HOME elsewhere. In an agent's sandbox, todo setup grants access to it.",
  ],
  ENOTDIR: ['a file stands where a directory should', 'Point TODO_HOME at a directory.'],
  EEXIST: ['a file stands where a directory should', 'Point TODO_HOME at a directory.'],
};

/** Runs an action, and turns any file system error into a refusal with a cause and a remedy. */
export function withFaultsExplained<T>(directory: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const fault = systemFault(error);
    if (!fault) throw error;
    const [cause, remedy] = REMEDIES[fault.code] ?? [fault.cause, 'Check the disk and try again.'];
    throw new Refusal('store-io', `Cannot use the store in ${directory}: ${cause}.`, `Nothing was changed. ${remedy}`);
  }
}

/** With less free space than this, the next compaction may not fit. */
const MIN_FREE_BYTES = 1024 * 1024;

export function isDiskFull(directory: string): boolean {
  const disk = bestEffort(() => fs.statfsSync(directory));
  return disk !== undefined && disk.blocks > 0 && disk.bavail * disk.bsize < MIN_FREE_BYTES;
}

export const damaged = (path: string, cause: string): Refusal =>
  new Refusal(
    'damaged-store',
    `${path} is damaged: ${cause}.`,
    'Nothing was changed. Mend the file, or have it mended: todo restore',
  );

export const missing = (path: string): Refusal =>
  new Refusal(
    'damaged-store',
    `${path} is missing.`,
    'Nothing was changed. Put it back, or have it mended: todo restore',
  );

/** Runs `read`, and returns why it failed if the store's files are to blame. Any other error is thrown. */
export function faultIn(read: () => unknown): string | undefined {
  try {
    read();
    return undefined;
  } catch (error) {
    if (error instanceof ArchiveGone) return `${error.message} is missing.`;
    if (error instanceof Refusal && (error.code === 'damaged-store' || error.code === 'newer-format'))
      return error.message;
    throw error;
  }
}

/** Both copies of a file are missing. A compaction may have replaced it since the head was read. */
export class ArchiveGone extends Error {}
