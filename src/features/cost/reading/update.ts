import fs from 'node:fs';
import type { Context } from '../../../app/context.ts';
import { RECORD_WRITE, transact } from '../../../app/transact.ts';
import { deepEqual } from '../../../base/equal.ts';
import { DAY, hull, widened } from '../../../base/range.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { listDirectory } from '../../../base/system/files.ts';
import type { Cost } from '../../../model/records/cost.ts';
import { LOCAL } from '../../../model/records/session.ts';
import { movesOf } from '../../../model/sessions/moves.ts';
import type { Draft } from '../../../model/state/draft.ts';
import type { State } from '../../../model/state/state.ts';
import { withFaultsExplained } from '../../../store/faults.ts';
import { Lock } from '../../../store/lock.ts';
import { TRAIL } from '../../../store/trail.ts';
import { beatsOf, spansOf, workFinder } from './bindings.ts';
import { CACHE, Cache, CacheLost } from './cache.ts';
import type { Conversation } from './conversation.ts';
import { rangeOf, rebind, signsOf } from './conversation.ts';
import { countCost } from './count.ts';
import type { Pass } from './files.ts';
import { readTrail, readTranscripts } from './files.ts';
import { gitReader, staysOf } from './git.ts';

// Brings the store's costs up to date with the clients' transcripts.

/** A backdated switch reaches 7 days back, and may move the messages that followed the person. */
const REPAIRABLE = 8 * DAY;
/** Longer than an undo step is kept. After this, a conversation's requests and the trail are dropped. */
const KEPT_FOR = 100 * DAY;
const LOCK_MS = 120_000;

/** The conversations with nothing new whose cost may still have changed, by a repair, a commit or an exchange. */
function suspects({ cache }: Pass, state: State, stored: ReadonlyMap<string, Cost>, now: number): Conversation[] {
  const { rev = 0, readAt = 0 } = cache.index ?? {};
  const isSuspect = (id: string, end: number) =>
    state.head.rev !== rev && (end > Math.min(now, readAt) - REPAIRABLE || (stored.get(id)?.rev ?? 0) > rev);
  return [...cache.summaries].flatMap(([id, { isMet, end, openUntil = 0 }]) =>
    !cache.index || (isMet && (openUntil > readAt || isSuspect(id, end))) ? cache.conversation(id) : [],
  );
}

function changedCosts(pass: Pass, state: State, now: number): Cost[] {
  const { cache, context } = pass;
  const stored = new Map(state.costs().map((cost) => [cost.id, cost]));
  const conversations = [...new Set([...pass.changed, ...suspects(pass, state, stored, now)])];
  const ranges = new Map(conversations.map((each) => [each.id, rangeOf(signsOf(each))]));
  const whole = hull([...ranges.values()]);
  if (!whole) return [];
  const beats = beatsOf(state, new Set(ranges.keys()), widened(whole, DAY));
  const [workOf, readGit] = [workFinder(state), gitReader(context, now)];
  return conversations.flatMap((conversation) => {
    const { id } = conversation;
    const before = { ...conversation };
    // The trail lacks what an earlier release recorded.
    if (state.session(id)) {
      const moves = movesOf(state, id);
      rebind(conversation, moves.find(({ at }) => at > 0)?.at ?? Infinity, moves);
    }
    const spans = spansOf(conversation.moves, beats.get(id) ?? [], workOf);
    const hasTask = spans.some(({ work }) => work !== undefined);
    if (hasTask) readGit(conversation);
    const isUnchanged = (['moves', 'commits', 'checkouts'] as const).every((name) =>
      deepEqual(before[name], conversation[name]),
    );
    if (!isUnchanged) pass.changed.add(conversation);
    cache.summaries.set(id, {
      ...(ranges.get(id) ?? whole),
      client: conversation.client,
      directory: conversation.directory,
      isMet: conversation.moves.length > 0 || spans.length > 1 || undefined,
      openUntil: hasTask ? hull(staysOf(conversation))?.end : undefined,
    });
    pass.touch();
    const cost = countCost(conversation, spans, stored.get(id));
    return (stored.has(id) ? deepEqual(cost, stored.get(id)) : cost.days.length === 0) ? [] : cost;
  });
}

function removeOldTrail({ store }: Context): void {
  for (const file of listDirectory(store.path(TRAIL)).map((name) => store.path(TRAIL, name)))
    if (Date.now() - fs.statSync(file).mtimeMs > KEPT_FOR * 1000) fs.rmSync(file);
}

export interface ReadingFaults {
  /** How many rows of the transcripts could not be understood. */
  readonly skipped: number;
  readonly unreadable: readonly string[];
}

/** The offsets are saved last. Reading the same rows again changes nothing, so it can be killed at any point. */
function update(context: Context, lock: Lock, isMending: boolean, beforeWrite: (costs: Cost[]) => void): ReadingFaults {
  const { store } = context;
  const now = context.now();
  const cache = new Cache(
    store,
    store.read(({ head }) => head.storeId),
    isMending,
  );
  const pass: Pass = { context, cache, changed: new Set(), present: new Set(), unreadable: [], touch: lock.touch };
  readTrail(pass);
  readTranscripts(pass);
  const { costs, head } = store.read((state) => ({ costs: changedCosts(pass, state, now), head: state.head }));
  let { storeId, rev } = head;
  if (costs.length > 0) {
    beforeWrite(costs);
    const change = (draft: Draft) => {
      draft.putCosts(costs);
      // If another write came between, the next reading must look at what that changed.
      return draft.base.head.rev === head.rev ? draft.rev : head.rev;
    };
    rev = transact({ ...context, session: LOCAL }, change, RECORD_WRITE);
    storeId ||= store.read((state) => state.head.storeId);
  }
  for (const [id, { end }] of cache.summaries) if (now - end > KEPT_FOR) cache.forget(id);
  for (const conversation of pass.changed) if (cache.summaries.has(conversation.id)) cache.save(conversation);
  for (const file of cache.cursors.keys()) if (!pass.present.has(file)) cache.cursors.delete(file);
  if (cache.loaded.size > 0 || rev !== cache.index?.rev) {
    cache.saveIndex({ storeId, rev, readAt: now });
    bestEffort(() => removeOldTrail(context));
  }
  const skipped = [...cache.cursors.values()].reduce((sum, cursor) => sum + cursor.skipped, 0);
  return { skipped, unreadable: pass.unreadable };
}

/** `beforeWrite` gets the costs that are about to change. */
export function updateCosts(context: Context, beforeWrite: (costs: Cost[]) => void): ReadingFaults {
  const lock = new Lock(context.store.path(CACHE), context, LOCK_MS);
  return withFaultsExplained(context.store.directory, () => {
    try {
      lock.acquire(Date.now() + LOCK_MS);
      return update(context, lock, false, beforeWrite);
    } catch (error) {
      if (!(error instanceof CacheLost)) throw error;
      return update(context, lock, true, beforeWrite);
    } finally {
      lock.release();
    }
  });
}
