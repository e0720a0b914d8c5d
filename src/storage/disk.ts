import fs from 'node:fs';
import { Refusal } from '../core/refusal.ts';

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | null)?.code;

/** Unique enough for file names, and 4 ms cheaper than loading node:crypto. */
export const randomName = (): string => Math.random().toString(36).slice(2, 12).padEnd(10, '0');

/** Undefined where the file or directory is not there. Any other failure is still a failure. */
export function ifPresent<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}

export const listDirectory = (path: string): string[] => ifPresent(() => fs.readdirSync(path)) ?? [];

/** For what may fail without harm, such as tidying that a later write will try again. Undefined if it did. */
export function bestEffort<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** The first bytes of a file as text; empty if it cannot be read at once. */
export function readOpening(path: string, bytes: number): string {
  const fd = bestEffort(() => fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK));
  if (fd === undefined) return '';
  const opening = Buffer.alloc(bytes);
  const length = bestEffort(() => fs.readSync(fd, opening)) ?? 0;
  fs.closeSync(fd);
  return opening.toString('utf8', 0, length);
}

export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

export function flushDirectory(path: string): void {
  const fd = fs.openSync(path, 'r');
  try {
    fs.fsyncSync(fd);
  } finally {
    fs.closeSync(fd);
  }
}

/** What `replaceFile` leaves behind if it is killed. */
export const TEMPORARY_NAME = /\.[a-z0-9]{10}\.tmp$/;

/** Others see the old file or the whole new one. */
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

const NO_ACCESS = "Check the directory's permissions. In an agent's sandbox, todo setup grants access to it.";
const REMEDIES: Record<string, [cause: string, remedy: string]> = {
  ENOSPC: ['the disk is full', 'Free some space and try again.'],
  EDQUOT: ['the disk quota is used up', 'Free some space and try again.'],
  EACCES: ['permission is denied', NO_ACCESS],
  EPERM: ['permission is denied', NO_ACCESS],
  EROFS: ['it is read-only', NO_ACCESS],
  ENOTDIR: ['a file stands where a directory should', 'Point TODO_HOME at a directory.'],
  EEXIST: ['a file stands where a directory should', 'Point TODO_HOME at a directory.'],
};

/** Turns what the system says about a file into a cause and a remedy. */
export function explainingFaults<T>(directory: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    const [cause, remedy] = REMEDIES[errorCode(error) ?? ''] ?? [error.message, 'Check the disk and try again.'];
    throw new Refusal('store-io', `Cannot use the store in ${directory}: ${cause}.`, `Nothing was changed. ${remedy}`);
  }
}
