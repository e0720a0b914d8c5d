import { Refusal } from '../base/errors/refusal.ts';
import { bestEffort } from '../base/system/errors.ts';
import { LOCAL } from '../model/records/session.ts';
import { beat } from '../model/sessions/beat.ts';
import { forgetOldSessions } from '../model/sessions/session.ts';
import { Draft } from '../model/state/draft.ts';
import { stepOf } from '../model/undo/step.ts';
import { finishDraft, stateAt } from '../model/upkeep.ts';
import { requireStorable } from '../store/codec.ts';
import { commit, nextHeadOf, type Outcome, transientTextOf } from '../store/commit.ts';
import { forgetBeats, pendingBeats } from '../store/pending.ts';
import type { RestoreSource } from '../store/restore.ts';
import { prepareRestore, type Restored } from '../store/restore.ts';
import { saveStep } from '../store/steps.ts';
import { recordTrail } from '../store/trail.ts';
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
  if (draft) bestEffort(() => recordTrail(store, draft));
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

function transactNow<T>(context: Context, change: (draft: Draft) => T, options: WriteOptions): T {
  const { store } = context;
  const isBeat = options.kind === 'beat';
  return write(context, options, (touch) => {
    const snapshot = store.snapshot();
    const { state } = snapshot;
    // Read under the lock, so that revisions and instants come in the same order.
    const now = context.now();
    const draft = new Draft(stateAt(state, now), now, sessionOf(context, state), touch, shellAgentOf(context, state));
    draft.isForced = context.isForced ?? false;
    const result = change(draft);
    if (!draft.changed) return { result };
    const transient = isBeat && transientTextOf(snapshot, draft);
    if (transient) return { result, draft, transient };
    if (!isBeat) for (const task of draft.changes()) requireStorable(task);
    finishDraft(draft);
    for (const guard of context.guards) guard.check?.(draft, options.kind, context);
    options.saveUndo?.(context, draft);
    forgetOldSessions(draft);
    touch();
    return { result, draft, next: nextHeadOf(store, snapshot, draft, isBeat) };
  });
}

/** The only write that does not start from the current head, which may be unreadable. */
export const restore = (context: Context, source: RestoreSource): Restored =>
  write(context, RECORD_WRITE, () => prepareRestore(context.store, source, context.now()));
