import { createHash } from 'node:crypto';
import type { DocumentVersion } from '../document/document.ts';

// The format of all shared files and of the replica: a line with the format, length and checksum, a line of JSON, and
// then bytes of the document.

/** Raise it whenever an older program would misread what a newer one shares. */
const FORMAT = 2;

export const includes = (own: DocumentVersion, other: DocumentVersion): boolean =>
  Object.entries(other).every(([peer, count]) => (own[peer] ?? 0) >= count);

export const checksumOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

export function pack(header: object, body: Uint8Array): Buffer {
  const rest = Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), body]);
  return Buffer.concat([Buffer.from(`todo-tui ${FORMAT} ${rest.length} ${checksumOf(rest)}\n`), rest]);
}

export type FileFault = 'unfinished' | 'damaged' | 'newer';

export interface SyncFile<T> {
  readonly header: T;
  readonly body: Buffer;
}

export function unpack<T>(bytes: Buffer | undefined): SyncFile<T> | FileFault {
  const firstEnd = bytes?.indexOf('\n') ?? -1;
  if (!bytes || (firstEnd < 0 && bytes.length < 100)) return 'unfinished';
  const [name, format, length, checksum] = bytes.toString('latin1', 0, Math.min(200, firstEnd)).split(' ');
  if (name !== 'todo-tui') return 'damaged';
  if (Number(format) > FORMAT) return 'newer';
  const rest = bytes.subarray(firstEnd + 1);
  if (rest.length < Number(length)) return 'unfinished';
  if (checksumOf(rest) !== checksum) return 'damaged';
  const headerEnd = rest.indexOf('\n');
  return { header: JSON.parse(rest.toString('utf8', 0, headerEnd)), body: rest.subarray(headerEnd + 1) };
}
