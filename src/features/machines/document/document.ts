import { LoroDoc, type PeerID, VersionVector } from 'loro-crdt';
import { deepEqual } from '../../../base/equal.ts';
import { addTo, grouped } from '../../../base/grouped.ts';
import { MIB } from '../../../base/input-limits.ts';
import { bestEffort } from '../../../base/system/errors.ts';

// The only file that uses Loro. The document is a set of named maps from keys to JSON text. Of concurrent writes to one
// key, the same one wins on every machine.
//
// Loro does not pick the winner by time. So a person's edit is stored as a *dated write*, under a key of its own: the
// plain key, the time and the writer, joined by line breaks. Every write deletes the dated writes that it has seen. Any
// that remain were concurrent, and the latest of them is the value.

export type Entries = ReadonlyMap<string, unknown>;

/** One write to a key. A deletion has no value. */
export interface Write {
  readonly map: string;
  readonly key: string;
  readonly value: unknown;
  readonly machine: string;
  readonly id: { readonly peer: PeerID; readonly counter: number };
}

interface DatedWrite {
  readonly storedKey: string;
  readonly at: number;
  readonly value: unknown;
}

const BYTES_A_WRITE = 2000;
const MOST_ROOM = 1024 * MIB;

const mapNameIn = (container: string) => /^cid:root-(.*):Map$/.exec(container)?.[1] ?? '';

export class SharedDocument {
  private doc = new LoroDoc();
  private readonly base: Uint8Array | undefined;
  private readonly baseVersion: DocumentVersion;
  private isWritten = false;
  private readonly read = new Map<string, Map<string, unknown>>();
  /** By map and key, oldest first. */
  private readonly dated = new Map<string, Map<string, DatedWrite[]>>();
  private readonly cache = new Map<string, Map<string, unknown>>();
  /** The maps that have been written, locally or by `import`, since the caller last cleared this. */
  readonly changed = new Set<string>();

  /** When the person edited a key. Set only while their edits are being written. */
  editedAt?: (name: string, key: string) => number | undefined;

  constructor(
    private readonly peer: string,
    /** The name of the machine that is writing. */
    public machine: string,
    [base, ...changes]: readonly Uint8Array[],
  ) {
    this.base = base;
    this.load(base);
    this.baseVersion = this.version;
    this.load(...changes);
  }

  private load(...saved: (Uint8Array | undefined)[]): void {
    for (const bytes of saved) if (bytes?.length) this.doc.import(bytes);
    this.doc.setPeerId(this.peer as PeerID);
  }

  /**
   * Grows WebAssembly's memory once, before many writes. V8 collects all garbage whenever it grows, which makes a large
   * first join quadratic. Loro rejects these empty bytes, but keeps the memory that it took for them.
   */
  reserveMemory(writes: number): void {
    if (writes > 10_000) bestEffort(() => this.doc.import(new Uint8Array(Math.min(MOST_ROOM, BYTES_A_WRITE * writes))));
  }

  /** Caches a value that is computed from one map, until that map changes. */
  derived<T>(name: string, what: string, compute: () => T): T {
    const kept = this.cache.get(name) ?? new Map<string, unknown>();
    this.cache.set(name, kept);
    if (!kept.has(what)) kept.set(what, compute());
    return kept.get(what) as T;
  }

  names(): string[] {
    return Object.keys(this.doc.getShallowValue());
  }

  entries(name: string): Entries {
    return this.read.get(name) ?? this.readMap(name);
  }

  private readMap(name: string): Entries {
    const [entries, dated] = [new Map<string, unknown>(), new Map<string, DatedWrite[]>()];
    const map = this.doc.getMap(name);
    for (const [storedKey, text] of Object.entries(map.getShallowValue())) {
      const value = JSON.parse(String(text));
      const [key = '', at] = storedKey.includes('\n') ? storedKey.split('\n') : [];
      if (at) addTo(dated, key, { storedKey, at: Number(at), value: value ?? undefined });
      else entries.set(storedKey, value);
    }
    map.free();
    for (const [key, writes] of dated) {
      const { value } = writes.sort((a, b) => a.at - b.at || (a.storedKey < b.storedKey ? -1 : 1)).at(-1) as DatedWrite;
      if (value === undefined) entries.delete(key);
      else entries.set(key, value);
    }
    this.read.set(name, entries);
    this.dated.set(name, dated);
    return entries;
  }

  /** The keys of a map that have concurrent edits, each with the values that were written. */
  concurrent(name: string): [key: string, values: unknown[]][] {
    this.entries(name);
    return [...(this.dated.get(name) ?? [])].flatMap(([key, writes]) =>
      writes.length > 1 ? [[key, writes.map(({ value }) => value)]] : [],
    );
  }

  /** The maps that have been read so far. */
  opened(): string[] {
    return [...this.read.keys()];
  }

  /** Undefined deletes the key. Writing the current value does nothing. With `at`, it is a dated write. */
  set(name: string, key: string, value: unknown, at?: number): void {
    const entries = this.entries(name) as Map<string, unknown>;
    if (deepEqual(entries.get(key), value)) return;
    const [map, dated] = [this.doc.getMap(name), this.dated.get(name)];
    for (const { storedKey } of dated?.get(key) ?? []) map.delete(storedKey);
    dated?.delete(key);
    if (at !== undefined) {
      const storedKey = [key, at, this.peer].join('\n');
      map.set(storedKey, JSON.stringify(value ?? null));
      dated?.set(key, [{ storedKey, at, value }]);
    } else if (value === undefined) map.delete(key);
    else map.set(key, JSON.stringify(value));
    map.free();
    if (value === undefined) entries.delete(key);
    else entries.set(key, value);
    this.cache.delete(name);
    this.changed.add(name);
    this.isWritten = true;
  }

  /** Like `set`, for a value that the person can edit. It is dated if they have. */
  edit(name: string, key: string, value: unknown): void {
    this.set(name, key, value, this.editedAt?.(name, key));
  }

  private commit(): void {
    this.doc.commit({ message: this.machine });
  }

  get version(): DocumentVersion {
    this.commit();
    return Object.fromEntries(this.doc.oplogVersion().toJSON());
  }

  /**
   * Each update must come after those that it depends on. To apply concurrent changes, Loro may replay its whole
   * history. It is quicker to collect them unapplied, and then load them all onto the base at once.
   */
  import(updates: readonly Uint8Array[]): void {
    if (updates.length === 0) return;
    const isEmpty = Object.keys(this.version).length === 0;
    const mayCross = !isEmpty && (this.isWritten || updates.length > 1);
    if (mayCross) this.doc.detach();
    const spans = updates.flatMap((bytes) => [...this.doc.import(bytes).success]);
    if (mayCross) {
      const changes = this.changesSince(this.baseVersion);
      this.doc.free();
      this.doc = new LoroDoc();
      this.load(this.base, changes);
    }
    const names = isEmpty
      ? this.names()
      : spans.flatMap(([peer, { start, end }]) =>
          this.doc.getChangedContainersIn({ peer, counter: start }, end - start).map(mapNameIn),
        );
    for (const name of names) {
      this.changed.add(name);
      this.read.delete(name);
      this.cache.delete(name);
    }
  }

  snapshot(): Uint8Array {
    this.commit();
    return this.doc.export({ mode: 'snapshot' });
  }

  changesSince(version: DocumentVersion): Uint8Array {
    this.commit();
    return this.doc.export({
      mode: 'update',
      from: VersionVector.parseJSON(new Map(Object.entries(version) as [PeerID, number][])),
    });
  }

  /** Every write ever made, grouped by `MAP KEY`. This reads the whole history. */
  history(): Map<string, Write[]> {
    this.commit();
    const { changes } = this.doc.exportJsonUpdates(undefined, undefined, false);
    const writes = changes
      .toSorted((a, b) => a.lamport - b.lamport)
      .flatMap(({ id, msg, ops }) =>
        ops.flatMap(({ container, content, counter }): Write | [] => {
          const { key: storedKey = '', value } = content as { key?: string; value?: string };
          const [key = '', at] = storedKey.split('\n');
          if (at && value === undefined) return [];
          const peer = id.slice(id.indexOf('@') + 1) as PeerID;
          return {
            map: mapNameIn(container),
            key,
            value: JSON.parse(value ?? 'null') ?? undefined,
            machine: msg ?? '',
            id: { peer, counter },
          };
        }),
      );
    return grouped(writes, ({ map, key }) => `${map} ${key}`);
  }

  /** Of one key's writes, given oldest first, the concurrent ones: no later write had seen them. */
  latest(writes: readonly Write[]): Write[] {
    return writes.reduce<Write[]>(
      (latest, write) => [...latest.filter(({ id }) => this.doc.cmpFrontiers([id], [write.id]) === undefined), write],
      [],
    );
  }

  /** Its memory is WebAssembly's, which the garbage collector does not free. */
  free(): void {
    this.doc.free();
  }
}

/** How many of each writer's changes a document has. */
export type DocumentVersion = Readonly<Record<string, number>>;
