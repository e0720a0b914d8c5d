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
export function explainingFaults<T>(directory: string, action: () => T): T {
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
const LEAST_FREE_BYTES = 1024 * 1024;

export function isDiskFull(directory: string): boolean {
  const disk = bestEffort(() => fs.statfsSync(directory));
  return disk !== undefined && disk.blocks > 0 && disk.bavail * disk.bsize < LEAST_FREE_BYTES;
}
