import fs from 'node:fs';
import { hashOf } from '../../../base/hash.ts';
import type { Range } from '../../../base/range.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import type { StoreDirectory } from '../../../store/directory.ts';
import { isSealed, sealedJson } from '../../../store/seal.ts';
import type { Cursor, Request } from '../../agents/profile/usage.ts';
import type { Conversation } from './conversation.ts';
import { newConversation } from './conversation.ts';

// What has been read so far: an offset for each file, and the requests of each recent conversation, so that a repair can
// move them. The store has the counts, so losing this only costs a full reading.

export const CACHE = 'cost';

/** Raise this when a reader changes, so that the transcripts are read again. */
const VERSION = 1;

export function readCached<T>(store: StoreDirectory, name: string): T | undefined {
  const bytes = bestEffort(() => fs.readFileSync(store.path(CACHE, name)));
  const saved = bytes && isSealed(bytes) ? JSON.parse(bytes.toString()) : undefined;
  return saved?.version === VERSION ? saved.value : undefined;
}

/** It is written in place and never flushed. Its seal shows if it is torn. */
export const writeCached = (store: StoreDirectory, name: string, value: object): void =>
  fs.writeFileSync(store.path(CACHE, name), sealedJson({ version: VERSION, value }), { mode: store.mode });

/** Enough of a conversation to tell whether it must be loaded. The range is from its first sign to its last. */
export interface Summary extends Range {
  readonly client?: string;
  readonly directory?: string;
  /** True if the store knows of it, so that it can have a task. */
  readonly isMet?: boolean;
  /** Until when it may get commits. */
  readonly openUntil?: number;
}

interface Index {
  readonly storeId: string;
  /** The store's revision at the last reading, and when that was. */
  readonly rev: number;
  readonly readAt: number;
  readonly files: readonly (readonly [path: string, Cursor])[];
  readonly summaries: readonly (readonly [id: string, Summary])[];
}

const INDEX = 'index.json';

/** A row is half the size of an object, and parses faster. */
type Row = [
  key: string,
  ms: number,
  model: string,
  input: number,
  output: number,
  cacheRead: number,
  cacheWrite: number,
  branch?: string | null,
  rest?: Pick<Request, 'cacheWriteHour' | 'searches' | 'usd'>,
];

type Stored = Omit<Conversation, 'requests'> & { readonly rows: readonly Row[] };

function rowOf(request: Request): Row {
  const { key, ms, model, input, output, cacheRead, cacheWrite, branch, cacheWriteHour, searches, usd } = request;
  const row: Row = [key, ms, model, input, output, cacheRead, cacheWrite, branch];
  if (cacheWriteHour || searches || usd) row.push({ cacheWriteHour, searches, usd });
  return row;
}

const requestOf = (
  session: string,
  [key, ms, model, input, output, cacheRead, cacheWrite, branch, rest]: Row,
): Request =>
  Object.assign({ session, key, ms, model, input, output, cacheRead, cacheWrite, branch: branch ?? undefined }, rest);

const nameFor = (id: string) => `${id.replace(/[^\w-]/g, '').slice(0, 40)}-${hashOf(id)}.json`;

/** A conversation's file is missing or damaged, so the saved offsets are past what it had. */
export class CacheLost extends Error {}

export class Cache {
  readonly index?: Index;
  readonly cursors: Map<string, Cursor>;
  readonly summaries: Map<string, Summary>;
  readonly loaded = new Map<string, Conversation>();

  constructor(
    private readonly store: StoreDirectory,
    storeId: string,
    /** Forgives lost files, and reads everything again. */
    private readonly isMending: boolean,
  ) {
    const saved = readCached<Index>(store, INDEX);
    // A restored store may lack counts that were saved before.
    this.index = saved?.storeId === storeId && !isMending ? saved : undefined;
    this.cursors = new Map(this.index?.files);
    this.summaries = new Map(saved?.summaries);
  }

  conversation(id: string): Conversation {
    const conversation = this.loaded.get(id) ?? this.load(id);
    this.loaded.set(id, conversation);
    return conversation;
  }

  private load(id: string): Conversation {
    if (!this.summaries.has(id)) return newConversation(id);
    const stored = readCached<Stored>(this.store, nameFor(id));
    if (!stored && !this.isMending) throw new CacheLost();
    if (!stored) return newConversation(id);
    const { rows, ...rest } = stored;
    return { ...rest, requests: new Map(rows.map((row) => [row[0], requestOf(id, row)])) };
  }

  save({ requests, ...rest }: Conversation): void {
    writeCached(this.store, nameFor(rest.id), { ...rest, rows: [...requests.values()].map(rowOf) } satisfies Stored);
  }

  forget(id: string): void {
    this.summaries.delete(id);
    fs.rmSync(this.store.path(CACHE, nameFor(id)), { force: true });
  }

  saveIndex(state: Pick<Index, 'storeId' | 'rev' | 'readAt'>): void {
    const index: Index = { ...state, files: [...this.cursors], summaries: [...this.summaries] };
    writeCached(this.store, INDEX, index);
  }
}
