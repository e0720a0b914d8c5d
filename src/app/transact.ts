import { Refusal } from '../base/errors/refusal.ts';
import { bestEffort } from '../base/system/errors.ts';
import { randomName } from '../base/system/files.ts';
import { LOCAL } from '../model/records/session.ts';
import { beat } from '../model/sessions/beat.ts';
import { forgetOldSessions } from '../model/sessions/session.ts';
import { Draft } from '../model/state/draft.ts';
import { stepOf } from '../model/undo/step.ts';
import { finishDraft, stateAt } from '../model/upkeep.ts';
import { keepBeforeEdit, keepCopy, nameBeforeMigration } from '../store/backup.ts';
import type { StoredHead } from '../store/codec.ts';
import { requireStorable } from '../store/codec.ts';
import { commit, type Outcome } from '../store/commit.ts';
import { compact, excessOf } from '../store/compact.ts';
import { encodePassing, isPassing } from '../store/passing.ts';
import { forgetBeats, pendingBeats } from '../store/pending.ts';
import type { RestoreSource } from '../store/restore.ts';
import { prepareRestore, type Restored } from '../store/restore.ts';
import { FORMAT, isOldArchive } from '../store/schema.ts';
import { saveStep } from '../store/steps.ts';
import { withDaysSummed } from '../store/summing.ts';
import type { WriteKind } from './context.ts';
import { type Context, sessionOf, shellAgentOf } from './context.ts';

export interface WriteOptions {
  readonly kind: WriteKind;
  /** Saves the finished change as an undo step. */
  readonly saveUndo?: (context: Context, draft: Draft) => void;
  /** How long to wait for the lock. */
  readonly waitMs: number;
}

const WAIT_MS = 20_000;
export const EDIT_WRITE: WriteOptions = { kind: 'edit', saveUndo, waitMs: WAIT_MS };
export const RECORD_WRITE: WriteOptions = { kind: 'record', waitMs: WAIT_MS };
export const EXCHANGE_WRITE: WriteOptions = { kind: 'exchange', waitMs: WAIT_MS };
export const BEAT_WRITE: WriteOptions = { kind: 'beat', waitMs: WAIT_MS };

function write<T>(
  context: Context,
  { kind, waitMs }: WriteOptions,
  prepare: (touch: () => void) => Outcome<T> & { readonly draft?: Draft },
): T {
  const { store, guards } = context;
  for (const guard of guards) guard.before?.(context);
  const { result, next, draft } = commit(store, context, waitMs, prepare);
  if (!next) return result;
  const committed = { kind, state: () => store.stateOf(next.head), now: next.now, draft };
  for (const guard of guards) bestEffort(() => guard.after?.(context, committed));
  return result;
}

/** Saves a change as the actor's last undo step. After a new change, nothing can be redone. */
function saveUndo({ store }: Context, draft: Draft): void {
  const step = stepOf(draft);
  if (!step) return;
  const earlier = draft.session(draft.actor)?.undo;
  draft.updateSession(draft.actor, { undo: saveStep(store, draft.rev, { ...step, earlier }), redo: undefined });
}

/** Commits the beats that hooks could not. They get their own revision, so that no undo step includes them. */
function commitPendingBeats(context: Context, options: WriteOptions): void {
  const pending = pendingBeats(context.store);
  if (pending.length === 0) return;
  const play = (draft: Draft) => {
    // Another writer may have played a beat already, and not yet removed its file.
    for (const { session, at, project } of pending)
      if (at > (draft.session(session)?.lastBeat ?? 0)) beat(draft, session, { at, project });
  };
  try {
    transactNow({ ...context, session: LOCAL }, play, { ...BEAT_WRITE, waitMs: options.waitMs });
  } catch (error) {
    // Hide this error, since "The change was made" would seem to mean the caller's. The beats are played again later.
    if (error instanceof Refusal && error.code === 'not-flushed') return;
    throw error;
  }
  forgetBeats(context.store, pending);
}

/** The only way to change the store. `change` may run more than once, and nothing is written if it throws. */
export function transact<T>(context: Context, change: (draft: Draft) => T, options = EDIT_WRITE): T {
  commitPendingBeats(context, options);
  return transactNow(context, change, options);
}

/** The most bytes that a beat will compact, which takes about 30 ms. */
const MOST_BEAT_BYTES = 256 * 1024;

/**
 * Beats compact too, because some people never run anything else, but they wait for a larger head than other writes.
 */
function isCompactionDue(head: StoredHead, bytes: number, now: number, isBeat: boolean): boolean {
  const toMigrate = isOldArchive(head.archive) ? head.archive.bytes : 0;
  if (isBeat && bytes + toMigrate > MOST_BEAT_BYTES) return false;
  const isOlder = head.archive !== null && !('timeEnd' in head.archive);
  return isOlder || excessOf(head, now) > (isBeat ? 1.5 : 1);
}

function transactNow<T>(context: Context, change: (draft: Draft) => T, options: WriteOptions): T {
  const { store } = context;
  const isBeat = options.kind === 'beat';
  return write(context, options, (touch) => {
    const snapshot = store.snapshot();
    const { state, head: old, bytes } = snapshot;
    // Read under the lock, so that revisions and instants come in the same order.
    const now = context.now();
    const draft = new Draft(stateAt(state, now), now, sessionOf(context, state), touch, shellAgentOf(context, state));
    draft.isForced = context.isForced ?? false;
    const result = change(draft);
    if (!draft.changed) return { result };
    const isRecorded = old.format === FORMAT && draft.base === state;
    if (isBeat && isRecorded && isPassing(draft)) return { result, passing: encodePassing(draft) };
    if (!isBeat) for (const task of draft.changes()) requireStorable(task);
    finishDraft(draft);
    for (const guard of context.guards) guard.check?.(draft, options.kind, context);
    options.saveUndo?.(context, draft);
    forgetOldSessions(draft);
    touch();
    const changed = { ...draft.head, storeId: old.storeId || randomName() + randomName(), archive: old.archive };
    const head = withDaysSummed(store, changed, now, isBeat);
    if (bytes && old.format && old.format < FORMAT) keepCopy(store, nameBeforeMigration(old.format), bytes);
    if (snapshot.beforeEdit) keepBeforeEdit(store, snapshot.beforeEdit);
    const isDue = isCompactionDue(head, bytes?.length ?? 0, now, isBeat);
    return {
      result,
      next: {
        head: isDue ? compact(store, head, now) : head,
        now,
        replaces: snapshot,
        checksFiles: !isBeat,
      },
      draft,
    };
  });
}

/** The only write that does not start from the current head, which may be unreadable. */
export const restore = (context: Context, source: RestoreSource): Restored =>
  write(context, RECORD_WRITE, () => prepareRestore(context.store, source, context.now()));
