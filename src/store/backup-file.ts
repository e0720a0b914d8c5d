import fs from 'node:fs';
import path from 'node:path';
import { Refusal } from '../base/errors/refusal.ts';
import { bestEffort, errorCode } from '../base/system/errors.ts';
import { readStart, replaceFile } from '../base/system/files.ts';
import { withPeriodsLoaded } from '../model/clock/periods.ts';
import type { StoredHead } from './codec.ts';
import { withArchiveInlined } from './compact.ts';
import { decodeHead, encodeHead } from './head-file.ts';
import { periodFileNames } from './period-files.ts';
import { isSealed } from './seal.ts';
import type { Store } from './store.ts';

// A single-file backup is a head with the whole archive inside it, so it needs no other file.

const OPENING = /^\{\n"format": \d+,\n"storeId": "([^"]*)",\n"rev": (\d+)/;

/** Writes the whole store to one file. It overwrites only an earlier backup of this store. */
export function writeBackupFile(store: Store, file: string): { rev: number; tasks: number } {
  const head = store.read((state): StoredHead => {
    const whole = withArchiveInlined(store, state.head as StoredHead);
    // Undo steps are not part of a backup.
    const sessions = whole.sessions.map((session) => ({ ...session, undo: undefined, redo: undefined }));
    return { ...whole, sessions, summed: undefined, tasks: whole.tasks.map((task) => withPeriodsLoaded(task)) };
  });
  const refuse = (cause: string) =>
    new Refusal('cannot-write', `Cannot write ${file}: ${cause}.`, 'Pick another name.');
  if (!path.relative(store.directory, file).startsWith('..')) throw refuse('it is inside the store');
  if (fs.existsSync(file)) {
    const [, storeId, rev] = OPENING.exec(readStart(file, 200)) ?? [];
    if (rev === undefined) throw refuse('something that is no backup is there');
    if (storeId !== head.storeId) throw refuse('it is a backup of another store, or of this one from before a restore');
    if (Number(rev) > head.rev) throw refuse('it is a newer backup than this would be');
  }
  try {
    replaceFile(file, encodeHead(head), 0o600);
  } catch (error) {
    throw refuse(errorCode(error) ?? String(error));
  }
  return { rev: head.rev, tasks: head.tasks.length };
}

export function readBackupFile(store: Store, file: string): StoredHead {
  const refuse = (cause: string) =>
    new Refusal(
      'no-backup',
      `${file} cannot be restored: ${cause}.`,
      'Nothing was changed. Name a file that todo backup wrote.',
    );
  const read = bestEffort(() => fs.readFileSync(file));
  if (!read) throw refuse('it cannot be read');
  // A backup that has been through an editor, a mail or git on Windows may have gained a byte order mark or CRLF.
  const bytes = isSealed(read)
    ? read
    : Buffer.from(`${new TextDecoder().decode(read).replaceAll('\r\n', '\n').trim()}\n`);
  if (!isSealed(bytes)) throw refuse('it does not match its checksum, so it is damaged or no backup');
  const head = decodeHead(file, bytes, store.files);
  if (head.archive || periodFileNames(head.tasks).length > 0)
    throw refuse("it is only a store's head, which needs the files beside it");
  return head;
}
