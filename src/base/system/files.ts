import fs from 'node:fs';
import { bestEffort, errorCode, ifPresent } from './errors.ts';

/** Unique enough for file names, and 4 ms cheaper than loading node:crypto. */
export const randomName = (): string => Math.random().toString(36).slice(2, 12).padEnd(10, '0');

export const listDirectory = (path: string): string[] => ifPresent(() => fs.readdirSync(path)) ?? [];

/** Reads up to `bytes` of a file as text, from its start or from `offset`. Empty if that fails or would block. */
export function readStart(path: string, bytes: number, offset?: number): string {
  const fd = bestEffort(() => fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK));
  if (fd === undefined) return '';
  const opening = Buffer.alloc(bytes);
  const length = bestEffort(() => fs.readSync(fd, opening, 0, bytes, offset ?? null)) ?? 0;
  fs.closeSync(fd);
  return opening.toString('utf8', 0, length);
}

/** The codes by which a file system says that it cannot flush a directory, as network shares and some mounts do. */
const UNSUPPORTED = ['EINVAL', 'EBADF', 'ENOTSUP', 'ENOSYS'];

/** Makes a rename or a new file in a directory survive a power cut, where the file system supports that. */
export function flushDirectory(path: string): void {
  const fd = fs.openSync(path, 'r');
  try {
    fs.fsyncSync(fd);
  } catch (error) {
    if (!UNSUPPORTED.includes(errorCode(error) ?? '')) throw error;
  } finally {
    fs.closeSync(fd);
  }
}

/** The name of the file that `replaceFile` leaves behind if it is killed. */
export const TEMPORARY_NAME = /\.[a-z0-9]{10}\.tmp$/;

/** Replaces a file atomically: readers see either the old file or the whole new one. */
export function replaceFile(path: string, content: string | Uint8Array, mode: number): void {
  const temporary = `${path}.${randomName()}.tmp`;
  try {
    fs.writeFileSync(temporary, content, { flag: 'wx', mode, flush: true });
    fs.chmodSync(temporary, mode);
    fs.renameSync(temporary, path);
  } catch (error) {
    bestEffort(() => fs.unlinkSync(temporary));
    throw error;
  }
}

/** Throws if the system cannot tell, so that a disk fault is not taken for a missing file. */
export const isFile = (path: string): boolean => fs.statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
