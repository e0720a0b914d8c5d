import fs from 'node:fs';
import path from 'node:path';
import { ifPresent } from '../../../base/system/errors.ts';
import { flushDirectory, listDirectory, replaceFile, TEMPORARY_NAME } from '../../../base/system/files.ts';
import type { Head } from '../../../model/records/head.ts';
import type { DocumentVersion, SharedDocument } from '../document/document.ts';
import type { Machine } from '../document/machine-list.ts';
import type { SharedClock } from '../document/merge-state.ts';
import { checksumOf, pack, type SyncFile, unpack } from './sync-file.ts';

// This machine's copy of the document: a *base*, which is a snapshot at some version, and the changes since. The
// machine shares the same two files, so any one machine's files are enough to rebuild everything.

export const LATEST = 'latest';

/** The header of a machine's `latest` file. */
export interface LatestHeader {
  /**
   * Rises with each write, so that an old file that arrives late is recognised. `nonce` tells apart two of one number.
   */
  readonly sequence: number;
  readonly nonce: string;
  readonly at: number;
  readonly version: DocumentVersion;
  readonly base?: { readonly name: string; readonly version: DocumentVersion };
  readonly clocks: readonly SharedClock[];
}

export type Base = NonNullable<LatestHeader['base']> & { readonly bytes: Buffer };

export type LastHeard = Pick<LatestHeader, 'sequence' | 'at' | 'clocks'>;

export interface ReplicaState {
  /** The machine and boot for which `peer` was chosen. Two writers must never have the same peer. */
  readonly writer: string;
  readonly peer: string;
  /** The state of the store that the document equals: the `exchange`, `rev` and `firstRev` of its head. */
  readonly exchange?: string;
  readonly rev: number;
  readonly firstRev?: number;
  readonly own: LatestHeader;
  /** By machine id. */
  readonly others: Readonly<Record<string, LastHeard>>;
  readonly ids: Readonly<Record<string, number>>;
  readonly machines?: readonly Machine[];
}

/** Whether the store descends from the state that the document equals, by ordinary writes alone. */
export const descendsFrom = (head: Head, state: ReplicaState): boolean =>
  head.exchange === state.exchange && head.firstRev === state.firstRev && head.rev >= state.rev;

const [CURRENT, PENDING] = ['replica', 'replica-pending'];

/** A new base is written when the changes since the last one exceed both of these. */
const LEAST_BYTES = 32 * 1024;
const SHARE_OF_BASE = 1 / 16;
/** It is also written after this many changes, because every exchange opens each task that they touch. */
const MANY_CHANGES = 3000;

const countOf = (version: DocumentVersion) => Object.values(version).reduce((sum, count) => sum + count, 0);

/** Whether a file in the machine's directory is part of its replica. */
export const isOfReplica = (name: string): boolean => [CURRENT, PENDING].includes(name) || name.startsWith('base-');

export class Replica {
  /** Undefined before the first exchange, and if its files are damaged. */
  saved?: SyncFile<ReplicaState>;
  private base?: { name: string; bytes: Buffer };

  /** `exchange` is from the store's head. A pending replica counts only if the store committed the same exchange. */
  constructor(
    private readonly directory: string,
    exchange: string | undefined,
  ) {
    const pending = this.readFile<ReplicaState>(PENDING);
    if (pending && pending.header.exchange === exchange) fs.renameSync(this.file(PENDING), this.file(CURRENT));
    this.saved = this.readFile(CURRENT);
  }

  private file(name: string): string {
    return path.join(this.directory, name);
  }

  private readFile<T>(name: string): SyncFile<T> | undefined {
    const file = unpack<T>(ifPresent(() => fs.readFileSync(this.file(name))));
    return typeof file === 'string' ? undefined : file;
  }

  baseBytes(name: string): Buffer | undefined {
    if (this.base?.name !== name)
      this.base = { name, bytes: ifPresent(() => fs.readFileSync(this.file(name))) ?? Buffer.alloc(0) };
    return this.base.bytes;
  }

  /** The base and then the changes. Undefined if the base is damaged. */
  contents(): Uint8Array[] | undefined {
    const name = this.saved?.header.own.base?.name;
    const base = name === undefined ? undefined : unpack(this.baseBytes(name));
    return typeof base === 'string' ? undefined : [base?.body, this.saved?.body].filter((bytes) => bytes !== undefined);
  }

  /**
   * Splits the document into a base and the changes since. Writes a new base if one is due. A machine with no base
   * keeps the one that it has `received`: a base of its own would include its joining, which is concurrent with the
   * others' next changes, and Loro is slow to apply concurrent changes to a base.
   */
  split(document: SharedDocument, received?: Base): { base: LatestHeader['base']; changes: Uint8Array } {
    const base = this.saved?.header.own.base ?? (received && this.keep(received));
    const { version } = document;
    const most = Math.max(LEAST_BYTES, SHARE_OF_BASE * (base ? (this.baseBytes(base.name)?.length ?? 0) : 0));
    const changes =
      countOf(version) - countOf(base?.version ?? {}) < MANY_CHANGES
        ? document.changesSince(base?.version ?? {})
        : undefined;
    if (changes && changes.length <= most) return { base, changes };
    const bytes = pack({}, document.snapshot());
    return {
      base: this.keep({ name: `base-${checksumOf(bytes).slice(0, 16)}`, version, bytes }),
      changes: new Uint8Array(),
    };
  }

  private keep({ name, version, bytes }: Base): LatestHeader['base'] {
    replaceFile(this.file(name), bytes, 0o600);
    this.base = { name, bytes };
    return { name, version };
  }

  /** Call it before the store's commit. */
  prepare(header: ReplicaState, changes: Uint8Array): SyncFile<ReplicaState> {
    replaceFile(this.file(PENDING), pack(header, changes), 0o600);
    flushDirectory(this.directory);
    return { header, body: Buffer.from(changes) };
  }

  /** Call it after the store's commit. Nothing may be shared until then. */
  confirm(prepared: SyncFile<ReplicaState>): void {
    fs.renameSync(this.file(PENDING), this.file(CURRENT));
    flushDirectory(this.directory);
    this.saved = prepared;
    const isSpare = (name: string) =>
      TEMPORARY_NAME.test(name) || (name.startsWith('base-') && name !== prepared.header.own.base?.name);
    for (const name of listDirectory(this.directory).filter(isSpare)) fs.rmSync(this.file(name), { force: true });
  }

  /** The files to share. The base goes first, so that it exists by the time that `latest` names it. */
  shared(): Map<string, () => Buffer> {
    const { header, body } = this.saved as SyncFile<ReplicaState>;
    const name = header.own.base?.name;
    return new Map([
      ...(name ? [[name, () => this.baseBytes(name) as Buffer] as const] : []),
      [LATEST, () => pack(header.own, body)],
    ]);
  }
}
