import fs from 'node:fs';
import * as v from 'valibot';
import type { Context } from '../../../app/context.ts';
import { overlaps } from '../../../base/range.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { listDirectory } from '../../../base/system/files.ts';
import { readWholeLines } from '../../../base/system/lines.ts';
import { TRAIL } from '../../../store/trail.ts';
import { CLIENTS } from '../../agents/clients/index.ts';
import { parseRow } from '../../agents/profile/logs.ts';
import type { Request } from '../../agents/profile/usage.ts';
import { addRequest, readUsage } from '../../agents/profile/usage.ts';
import { placeOf } from '../../agents/setup/places.ts';
import type { Cache } from './cache.ts';
import type { Conversation } from './conversation.ts';
import { applyEntry, rangeOf } from './conversation.ts';

// Reads what the trail and the transcripts have gained since the saved offsets.

/** One reading of the files. */
export interface Pass {
  readonly context: Context;
  readonly cache: Cache;
  /** The conversations that have something new. */
  readonly changed: Set<Conversation>;
  /** The files that are still there. */
  readonly present: Set<string>;
  /** The files that could not be read. */
  readonly unreadable: string[];
  /** Renews the lock. */
  touch(): void;
}

/** A file's statistics, if it has grown or shrunk. */
function statsIfChanged({ cache, present }: Pass, file: string): fs.Stats | undefined {
  const stats = bestEffort(() => fs.statSync(file));
  if (!stats?.isFile()) return undefined;
  present.add(file);
  return stats.size === (cache.cursors.get(file)?.offset ?? 0) ? undefined : stats;
}

const entrySchema = () => {
  const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0), v.maxValue(1e11));
  const name = v.optional(v.string());
  return v.object({
    session: v.string(),
    bound: v.optional(v.object({ since: count, moves: v.array(v.object({ at: count, task: v.nullable(count) })) })),
    place: v.optional(v.object({ at: count, directory: name, repository: name })),
    worked: v.optional(v.object({ start: count, end: count })),
  });
};

export function readTrail(pass: Pass): void {
  const { context, cache, changed } = pass;
  const names = listDirectory(context.store.path(TRAIL)).filter((name) => /^sessions-\d+\.jsonl$/.test(name));
  for (const file of names.sort().map((name) => context.store.path(TRAIL, name))) {
    const stats = statsIfChanged(pass, file);
    if (!stats) continue;
    const [schema, saved] = [entrySchema(), cache.cursors.get(file)?.offset ?? 0];
    const offset = readWholeLines(file, saved > stats.size ? 0 : saved, (bytes) => {
      for (const entry of bytes.toString().split('\n').filter(Boolean).map(parseRow)) {
        if (!v.is(schema, entry)) continue;
        const conversation = cache.conversation(entry.session);
        applyEntry(conversation, entry);
        changed.add(conversation);
      }
      pass.touch();
    });
    cache.cursors.set(file, { offset, notes: {}, skipped: 0 });
  }
}

/** A conversation's new requests, and when the oldest of their files was created. */
interface Batch {
  readonly conversation: Conversation;
  readonly requests: Map<string, Request>;
  bornMs: number;
}

const secondsOf = ({ requests }: Batch) => rangeOf([...requests.values()].map(({ ms }) => Math.floor(ms / 1000)));

/**
 * Sorts originals before their forks, since the first conversation to have a request keeps it. One that was read
 * before comes first. A fork has requests from before we met it.
 */
function inOrderOfOrigin(batches: readonly Batch[]): Batch[] {
  const ranked = batches.map((batch) => {
    const { requests, places, moves } = batch.conversation;
    const metAt = Math.min(places[0]?.at ?? Infinity, moves.find(({ at }) => at > 0)?.at ?? Infinity);
    const rank = requests.size > 0 ? 0 : metAt < secondsOf(batch).start + 1 ? 1 : metAt === Infinity ? 2 : 3;
    return { batch, rank, metAt };
  });
  return ranked
    .sort((a, b) => a.rank - b.rank || a.metAt - b.metAt || a.batch.bornMs - b.batch.bornMs)
    .map(({ batch }) => batch);
}

function addWithoutCopies({ cache, changed }: Pass, client: string, batches: readonly Batch[]): void {
  const owners = new Map<string, Conversation>();
  const others = new Map([...cache.summaries].filter(([, summary]) => summary.client === client));
  for (const batch of inOrderOfOrigin(batches)) {
    const { conversation, requests } = batch;
    const range = secondsOf(batch);
    // A copy keeps its time, or is at the start of a new conversation in the same directory.
    conversation.directory ??= requests.values().next().value?.directory;
    const directory = conversation.requests.size === 0 && conversation.directory;
    for (const [id, other] of others) {
      if (!overlaps(other, range) && other.directory !== directory) continue;
      others.delete(id);
      const owner = cache.conversation(id);
      for (const key of owner.requests.keys()) owners.set(key, owner);
    }
    for (const request of requests.values()) {
      if ((owners.get(request.key) ?? conversation) === conversation) {
        owners.set(request.key, conversation);
        addRequest(conversation.requests, request);
      } else conversation.copiedUntilMs = Math.max(conversation.copiedUntilMs ?? 0, request.ms);
    }
    conversation.client = client;
    changed.add(conversation);
  }
}

export function readTranscripts(pass: Pass): void {
  const { context, cache, changed } = pass;
  for (const client of CLIENTS) {
    const { profile, directory } = placeOf(context, client);
    const { usage } = profile;
    if (!usage) continue;
    const batches = new Map<string, Batch>();
    for (const file of usage.files(directory, context.store)) {
      const stats = statsIfChanged(pass, file);
      if (!stats) continue;
      const found = bestEffort(() => readUsage(usage, file, stats.size, cache.cursors.get(file)));
      pass.touch();
      if (!found) {
        pass.unreadable.push(file);
        continue;
      }
      cache.cursors.set(file, found.cursor);
      for (const request of found.requests) {
        const { session } = request;
        const batch = batches.get(session) ?? {
          conversation: cache.conversation(session),
          requests: new Map(),
          bornMs: Infinity,
        };
        batches.set(session, batch);
        batch.bornMs = Math.min(batch.bornMs, stats.birthtimeMs || stats.mtimeMs);
        addRequest(batch.requests, request);
      }
      if (!found.dollars) continue;
      const conversation = cache.conversation(found.dollars.session);
      conversation.dollars = found.dollars;
      changed.add(conversation);
    }
    if (batches.size > 0) addWithoutCopies(pass, client, [...batches.values()]);
  }
}
