import * as v from 'valibot';
import type { Step } from '../../model/undo/step.ts';
import type { ArchiveOnDisk } from '../archive.ts';
import type { StoredHead } from '../codec.ts';
import type { DataFiles } from '../data-files.ts';
import type { StoreDirectory } from '../directory.ts';
import type { ArchiveRef, HeadFile } from '../schema.ts';
import { FORMAT, schemas } from '../schema.ts';
import { isEarlierFormat } from './head.ts';
import { isSingleFile, SINGLE_FILE_NAME, SingleFileArchive } from './single-file-archive.ts';

// All that the rest of the store needs to know about formats 1 and 2.

/** Matches the names of data files that earlier formats kept at the top of the store's directory. */
export const EARLIER_DATA_NAME = SINGLE_FILE_NAME;

/** The schema of a head in any format. Even a current head may still refer to an archive of format 1. */
export function anyHeadSchema(): v.GenericSchema<HeadFile> {
  const { head, archiveRef, count } = schemas();
  const file = v.pipe(v.string(), v.regex(new RegExp(`^${SINGLE_FILE_NAME.source}$`)));
  const singleFile = v.looseObject({ file, rev: count, bytes: count, sessionBytes: count });
  return v.looseObject({
    ...head.entries,
    format: v.picklist([1, 2, FORMAT]),
    archive: v.nullable(v.union([archiveRef, singleFile])),
  });
}

/** The backup that keeps a head from before its migration, if it needs one. It never rotates out. */
export const backupNameBeforeMigration = (head: StoredHead): string | undefined =>
  isEarlierFormat(head) ? `format-${head.format}.json` : undefined;

/** Format 1 copied edited heads to its backups as they were. */
export const mayBeUnsealedBackup = (head: StoredHead): boolean => head.format === 1;

/** Opens an archive that has an earlier layout. Undefined if it has the current one. */
export const openEarlierArchive = (
  store: StoreDirectory,
  files: DataFiles,
  ref: ArchiveRef,
): ArchiveOnDisk | undefined =>
  isSingleFile(ref) ? new SingleFileArchive(store.path(ref.file), ref, files) : undefined;

/**
 * If only a compaction can bring an archive up to date, how many of its bytes that must rewrite. Format 1 had all in
 * one file, and format 2 lacks only `timeEnd`.
 */
export function bytesToMigrate(ref: ArchiveRef | null): number | undefined {
  if (isSingleFile(ref)) return ref.bytes;
  return ref && ref.timeEnd === undefined ? 0 : undefined;
}

/** An undo step of format 1 has no seal, and no revision to check against its name. */
export const isUnsealedStep = (stored: { rev?: number; seal?: number }): boolean =>
  (stored.rev ?? stored.seal) === undefined;

/** Format 1 did not record a step's beats, but each session that it bound to a task sent one. */
export const migratedStep = <T extends Omit<Step, 'beats'> & Partial<Step>>(step: T): T & Step => ({
  ...step,
  beats:
    step.beats ??
    step.sessions.flatMap(({ id, after }) =>
      after === null ? [] : [{ at: step.at, session: id, window: step.settings.after.window }],
    ),
});
