import fs from 'node:fs';
import { bestEffort, errorCode } from '../base/system/errors.ts';
import { randomName, replaceFile } from '../base/system/files.ts';
import type { StoreDirectory } from './directory.ts';
import { ARCHIVE, COPIES, HEAD_NAME, INDEXES } from './directory.ts';
import { ArchiveGone, damaged } from './faults.ts';
import { INDEX_KINDS, INDEX_VERSION, indexName } from './indexes.ts';
import { checksum, isSealed, sealedJson } from './seal.ts';

// Data files are written once and never changed. Each has its checksum in its name, and a second copy.

export type FileKind =
  | 'unassigned'
  | 'manifest'
  | 'tasks'
  | 'periods'
  | 'sessions'
  | 'bindings'
  | 'deleted'
  | 'invoices'
  | 'imports'
  | 'costs';

export const DATA_NAME =
  /\b(?:manifest|tasks|periods|sessions|bindings|deleted|invoices|imports|unassigned|costs)-\d+-[a-z0-9]{6}-[a-z0-9]+\.json/;

export const isDataName = (name: string): boolean => DATA_NAME.exec(name)?.[0] === name;

const endingFor = (bytes: Uint8Array) => `-${checksum(bytes).toString(36)}.json`;

const indexText = (name: string, index: object) => sealedJson({ version: INDEX_VERSION, of: name, index });

type Reading =
  { readonly bytes: Buffer } | { readonly bytes?: undefined; readonly fault: string; readonly error?: unknown };

export class DataFiles {
  /** The files whose first copy turned out to be missing or damaged. */
  readonly needMending = new Set<string>();
  /** The indexes that had to be rebuilt, by name. The next write saves them. */
  readonly rebuilt = new Map<string, object>();
  /** The files that the current write has created, to be removed if it fails. */
  readonly created: string[] = [];
  /** Called during long work, so that the writer can show that it is still alive. */
  onProgress = (): void => {};

  constructor(private readonly store: StoreDirectory) {}

  readCopy(place: string, name: string): Reading {
    try {
      const bytes = fs.readFileSync(this.store.path(place, name));
      return name.endsWith(endingFor(bytes)) ? { bytes } : { fault: 'does not match its checksum' };
    } catch (error) {
      return errorCode(error) === 'ENOENT'
        ? { fault: 'is missing' }
        : { fault: `cannot be read (${errorCode(error)})`, error };
    }
  }

  /** A file's contents, from whichever copy matches its checksum. */
  read(name: string): Buffer {
    const path = this.store.path(ARCHIVE, name);
    if (!isDataName(name))
      throw damaged(this.store.path(HEAD_NAME), `"${name.slice(0, 80)}" is no name of a file of the store`);
    this.onProgress();
    const first = this.readCopy(ARCHIVE, name);
    if (first.bytes) return first.bytes;
    const second = this.readCopy(COPIES, name);
    this.needMending.add(name);
    if (second.bytes) return second.bytes;
    if (first.fault === 'is missing' && second.fault === 'is missing') throw new ArchiveGone(path);
    throw first.error ?? second.error ?? damaged(path, `it ${first.fault}, and its second copy ${second.fault}`);
  }

  readJson<T>(name: string): T {
    return JSON.parse(this.read(name).toString());
  }

  /** Creates a file in the store, which is removed again if the write fails. */
  create(directory: string, name: string, content: string | Uint8Array, flush: boolean): void {
    const path = this.store.path(directory, name);
    fs.mkdirSync(this.store.path(directory), { recursive: true, mode: 0o700 });
    this.created.push(path);
    fs.writeFileSync(path, content, { flag: 'wx', mode: this.store.mode, flush });
  }

  /** Writes a data file and returns its name. The second copy is not flushed, since it can be mended from the first. */
  write(kind: FileKind, rev: number, text: string): string {
    const bytes = Buffer.from(text);
    // The random part keeps a stalled writer that fails from removing the files of the writer that won.
    const name = `${kind}-${rev}-${randomName().slice(0, 6)}${endingFor(bytes)}`;
    this.create(ARCHIVE, name, bytes, true);
    this.create(COPIES, name, bytes, false);
    this.stamp(name);
    this.onProgress();
    return name;
  }

  /**
   * Sets both copies' modification time to now. A later change to one then shows, and the sweep spares both for an
   * hour.
   */
  stamp(name: string): void {
    const now = new Date();
    for (const place of [ARCHIVE, COPIES]) bestEffort(() => fs.utimesSync(this.store.path(place, name), now, now));
  }

  /** Replaces a bad copy with the good one. Returns the directory whose copy was replaced, if any. */
  mend(name: string): string | undefined {
    const [first, second] = [this.readCopy(ARCHIVE, name), this.readCopy(COPIES, name)];
    const good = first.bytes ?? second.bytes;
    const place = !good ? undefined : !first.bytes ? ARCHIVE : !second.bytes ? COPIES : undefined;
    if (good && place) {
      fs.mkdirSync(this.store.path(place), { recursive: true, mode: 0o700 });
      replaceFile(this.store.path(place, name), good, this.store.mode);
    }
    if (good) this.stamp(name);
    this.needMending.delete(name);
    return place;
  }

  /** Undefined if the index is missing, damaged or of another version. */
  readIndex<T>(name: string): T | undefined {
    const bytes = bestEffort(() => fs.readFileSync(this.store.path(INDEXES, name)));
    const saved = bytes && isSealed(bytes) ? JSON.parse(bytes.toString()) : undefined;
    return saved?.of === name && saved.version === INDEX_VERSION ? saved.index : undefined;
  }

  /**
   * Reads an index, or rebuilds it with `workOut`. `name` must start with the name of the data file that it describes.
   */
  index<T extends object>(name: string, workOut: () => T): T {
    const saved = this.readIndex<T>(name);
    if (saved) return saved;
    const index = (this.rebuilt.get(name) as T | undefined) ?? workOut();
    this.rebuilt.set(name, index);
    return index;
  }

  saveIndex(name: string, index: object): void {
    this.rebuilt.delete(name);
    bestEffort(() => {
      fs.mkdirSync(this.store.path(INDEXES), { recursive: true, mode: 0o700 });
      fs.writeFileSync(this.store.path(INDEXES, name), indexText(name, index), { mode: this.store.mode });
    });
  }

  /** Creates an index that the new head will refer to. It is removed again if the write fails. */
  createIndex(name: string, index: object): void {
    this.create(INDEXES, name, indexText(name, index), false);
    this.onProgress();
  }

  /** Ends a write. If it failed, the files that it created are removed. */
  finishWrite(isCommitted: boolean): void {
    const paths = this.created.splice(0);
    if (isCommitted) return;
    const names = paths.map((path) => path.slice(path.lastIndexOf('/') + 1));
    const indexes = names
      .flatMap((name) => [name, ...INDEX_KINDS.map((kind) => indexName(name, kind))])
      .map((name) => this.store.path(INDEXES, name));
    for (const path of [...paths, ...indexes]) bestEffort(() => fs.unlinkSync(path));
  }
}

/** A JSON array with one member on each line. */
export const jsonLines = (lines: readonly string[]): string =>
  lines.length > 0 ? `[\n${lines.join(',\n')}\n]` : '[\n]';

/** Cuts a list into runs that each weigh about `most`. */
export function runsOf<T>(list: readonly T[], weigh: (each: T) => number, most: number): T[][] {
  const runs: T[][] = [];
  let weight = Infinity;
  for (const each of list) {
    if (weight >= most) {
      runs.push([]);
      weight = 0;
    }
    runs.at(-1)?.push(each);
    weight += weigh(each);
  }
  return runs;
}

/** The size of a full data file: small enough to read or rewrite in a few milliseconds. */
export const FILE_BYTES = 128 * 1024;
