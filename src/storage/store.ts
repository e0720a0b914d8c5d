import fs from 'node:fs';
import path from 'node:path';
import { emptyHead } from '../core/model.ts';
import { Refusal } from '../core/refusal.ts';
import { NO_ARCHIVE, State } from '../core/state/state.ts';
import { ifPresent } from '../platform/errors.ts';
import { listDirectory } from '../platform/files.ts';
import { resolveLinks } from '../platform/paths.ts';
import { ArchiveFile, ArchiveGone } from './archive.ts';
import { decodeHead, type StoredHead } from './codec.ts';
import { explainingFaults } from './faults.ts';
import { ARCHIVE_NAME, type ArchiveRef } from './schema.ts';

export const HEAD_NAME = 'store.json';
export const BACKUPS = 'backups';

export interface Snapshot {
  readonly state: State;
  readonly head: StoredHead;
  /** The head as it was on disk; absent before the first write. */
  readonly bytes?: Buffer;
}

/** Reads the files in a store's directory. Readers take no lock and write nothing. */
export class Store {
  private archive?: ArchiveFile;
  /** With links resolved, so that a commit keeps them and every path to a store shares one lock. */
  readonly headPath: string;
  readonly directory: string;

  constructor(readonly home: string) {
    const given = path.join(home, HEAD_NAME);
    this.headPath = explainingFaults(home, () => ifPresent(() => resolveLinks(given))) ?? given;
    this.directory = path.dirname(this.headPath);
  }

  path(...names: string[]): string {
    return path.join(this.directory, ...names);
  }

  /** Every file of the store is as private as its head. */
  get mode(): number {
    return (ifPresent(() => fs.statSync(this.headPath))?.mode ?? 0o600) & 0o777;
  }

  openArchive(ref: ArchiveRef): ArchiveFile {
    if (this.archive?.path !== this.path(ref.file)) this.archive = new ArchiveFile(this.path(ref.file), ref);
    return this.archive;
  }

  stateOf(head: StoredHead): State {
    return new State(head, head.archive ? this.openArchive(head.archive) : NO_ARCHIVE);
  }

  headBytes(): Buffer | undefined {
    return ifPresent(() => fs.readFileSync(this.headPath));
  }

  private hasHistory(): boolean {
    const isLink = fs.lstatSync(this.headPath, { throwIfNoEntry: false }) !== undefined;
    return (
      isLink ||
      listDirectory(this.path(BACKUPS)).length > 0 ||
      listDirectory(this.directory).some((name) => ARCHIVE_NAME.test(name) && !name.startsWith('archive-1-'))
    );
  }

  snapshot(): Snapshot {
    let bytes = this.headBytes();
    if (!bytes && this.hasHistory()) {
      // The first write ever may have landed between the two looks.
      bytes = this.headBytes();
      if (!bytes) throw this.missing(this.headPath);
    }
    const head = bytes ? decodeHead(this.headPath, bytes) : { ...emptyHead(''), archive: null };
    return { state: this.stateOf(head), head, bytes };
  }

  missing(file: string): Refusal {
    return new Refusal(
      'damaged-store',
      `${file} is missing.`,
      'Nothing was changed. Put it back, or go back to the latest backup: todo restore',
    );
  }

  /** `look` must take what it needs before it returns: it runs again if a compaction takes the archive away. */
  read<T>(look: (state: State) => T): T {
    return explainingFaults(this.directory, () => {
      for (let gone: string | undefined; ; ) {
        try {
          return look(this.snapshot().state);
        } catch (error) {
          if (!(error instanceof ArchiveGone)) throw error;
          if (error.message === gone) throw this.missing(gone);
          gone = error.message;
        }
      }
    });
  }
}
