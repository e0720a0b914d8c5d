import fs from 'node:fs';
import { nearestPresent } from './paths.ts';

export interface SystemFault {
  /** Such as ENOSPC. */
  readonly code: string;
  /** Such as "no space left on device". */
  readonly cause: string;
  readonly file?: string;
}

/** Node's recursive mkdir reports most failures, a read-only mount among them, as ENOENT. */
function underlying(error: NodeJS.ErrnoException): NodeJS.ErrnoException {
  if (error.syscall !== 'mkdir' || error.code !== 'ENOENT' || !error.path) return error;
  try {
    fs.accessSync(nearestPresent(error.path), fs.constants.W_OK);
    return error;
  } catch (reason) {
    return reason as NodeJS.ErrnoException;
  }
}

/** Why a system call failed. Undefined for any other error. */
export function systemFault(error: unknown): SystemFault | undefined {
  if (!(error instanceof Error && 'syscall' in error)) return undefined;
  const { code = '', message, path } = underlying(error as NodeJS.ErrnoException);
  return { code, cause: /^\w+: ([^,]+)/.exec(message)?.[1] ?? code, file: path };
}
