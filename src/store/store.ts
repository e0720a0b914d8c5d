import fs from 'node:fs';
import path from 'node:path';
import { deepEqual } from '../base/equal.ts';
import { bestEffort, ifPresent } from '../base/system/errors.ts';
import { listDirectory } from '../base/system/files.ts';
import { resolveLinks } from '../base/system/paths.ts';
import { emptyHead } from '../model/records/head.ts';
import { NO_ARCHIVE } from '../model/state/archive.ts';
import { State } from '../model/state/state.ts';
import type { ArchiveOnDisk } from './archive.ts';
import { StoredArchive } from './archive.ts';
import type { StoredHead } from './codec.ts';
import { DataFiles, isDataName } from './data-files.ts';
import { ARCHIVE, BACKUPS, COPIES, HEAD_NAME } from './directory.ts';
import { ArchiveGone, damaged, missing, withFaultsExplained } from './faults.ts';
import { readHeadCopy, revisionIn } from './head-copy.ts';
import { decodeHead } from './head-file.ts';
import { migrated } from './migrate/head.ts';
import { EARLIER_DATA_NAME, openEarlierArchive } from './migrate/index.ts';
import { isSealed } from './seal.ts';
import { readTransient, withTransient } from './transient.ts';

export interface Snapshot {
  readonly state: State;
  readonly head: StoredHead;
  /** The head as it was on disk; absent before the first write. */
  readonly bytes?: Buffer;
  /** The head as this program last wrote it, if something else has changed it since. */
  readonly beforeEdit?: Buffer;
}

/** Reads the files in a store's directory. Readers take no lock and write nothing. */
export class Store {
  private archive?: ArchiveOnDisk;
  readonly files = new DataFiles(this);
  /** Has its links resolved, so that a commit keeps them, and every path to a store shares one lock. */
  readonly headPath: string;
  readonly directory: string;

  /** `now` is called only to migrate a head. */
  constructor(
    readonly home: string,
    private readonly now = () => Math.floor(Date.now() / 1000),
  ) {
    const given = path.join(home, HEAD_NAME);
    this.headPath = withFaultsExplained(home, () => ifPresent(() => resolveLinks(given))) ?? given;
    this.directory = path.dirname(this.headPath);
  }

  /** Avoids `path.join`, which would cost a write two milliseconds over its hundred calls. */
  path(...names: string[]): string {
    return [this.directory, ...names.filter(Boolean)].join('/');
  }

  /** The head's permissions, which every other file of the store gets too. */
  get mode(): number {
    return (ifPresent(() => fs.statSync(this.headPath))?.mode ?? 0o600) & 0o777;
  }

  archiveOf({ archive: ref }: StoredHead): ArchiveOnDisk | undefined {
    if (!ref) return undefined;
    const { archive, files } = this;
    if (archive && deepEqual(archive.ref, ref)) return archive;
    const read = archive instanceof StoredArchive ? new Map(archive.taskFiles) : undefined;
    this.archive = openEarlierArchive(this, files, ref) ?? new StoredArchive(files, ref, read);
    return this.archive;
  }

  stateOf(head: StoredHead): State {
    return new State(head, this.archiveOf(head) ?? NO_ARCHIVE);
  }

  headBytes(): Buffer | undefined {
    return ifPresent(() => fs.readFileSync(this.headPath));
  }

  private hasHistory(): boolean {
    const isLink = fs.lstatSync(this.headPath, { throwIfNoEntry: false }) !== undefined;
    // A first write that is killed can leave files of revision 1, and no head.
    const isUsed = (name: string) =>
      !/^[a-z]+-1-/.test(name) && (name === HEAD_NAME || isDataName(name) || EARLIER_DATA_NAME.test(name));
    const names = (place: string) => bestEffort(() => listDirectory(this.path(place))) ?? [];
    return isLink || names(BACKUPS).length > 0 || ['', ARCHIVE, COPIES].some((place) => names(place).some(isUsed));
  }

  snapshot(): Snapshot {
    // These two files are written after the head, so they must be read before it.
    const [copy, transient] = [readHeadCopy(this), readTransient(this)];
    let bytes = this.headBytes();
    if (!bytes && this.hasHistory()) {
      // The store's first write may have been committed between the two checks.
      bytes = this.headBytes();
      if (!bytes) throw missing(this.headPath);
    }
    const head = bytes ? decodeHead(this.headPath, bytes, this.files) : { ...emptyHead(''), archive: null };
    if (copy && revisionIn(copy) > head.rev && isSealed(copy))
      throw damaged(
        this.headPath,
        `it is at revision ${head.rev}, and the store has been at ${revisionIn(copy)}, so an older one has been put back`,
      );
    const current = migrated(this, withTransient(head, transient), this.now);
    const isEdited = copy && bytes && !copy.equals(bytes) && !isSealed(bytes) && isSealed(copy);
    return { state: this.stateOf(current), head: current, bytes, beforeEdit: isEdited ? copy : undefined };
  }

  /** `look` must read all that it needs before it returns. It runs again if a compaction removes a file meanwhile. */
  read<T>(look: (state: State) => T): T {
    return withFaultsExplained(this.directory, () => {
      for (let gone: string | undefined; ; ) {
        try {
          return look(this.snapshot().state);
        } catch (error) {
          if (!(error instanceof ArchiveGone)) throw error;
          if (error.message === gone) throw missing(gone);
          gone = error.message;
        }
      }
    });
  }
}
