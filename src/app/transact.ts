import { Refusal } from '../base/errors/refusal.ts';
import { randomName } from '../base/system/files.ts';
import { givesOutNumber, guardBilled } from '../features/billing/model/guard.ts';
import { changesBilling } from '../features/billing/past-index.ts';
import { noteEdits } from '../features/machines/edit-times.ts';
import { requireLead } from '../features/machines/membership.ts';
import { approveOwnCommands } from '../features/proof/model/approval.ts';
import { guardProof } from '../features/proof/model/guard.ts';
import { PLUGIN_VARIABLE, wakePlugins } from '../features/trackers/plugins/directory.ts';
import { LOCAL } from '../model/records/task.ts';
import { beat } from '../model/sessions/beat.ts';
import { learnOwnChanges } from '../model/sessions/knowledge.ts';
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
import { type Context, sessionOf, shellAgentOf } from './context.ts';

export interface WriteOptions {
  /** Keeps the finished change, so that whoever chose to make it can take it back. */
  readonly keep?: (context: Context, draft: Draft) => void;
  /** It holds up a message or a prompt, so it leaves all work that can wait to a later write. */
  readonly isHurried: boolean;
  readonly patienceMs: number;
  /** Its invoices were issued on another machine. */
  readonly isExchange?: boolean;
}

export const EDIT_WRITE: WriteOptions = { keep: keepForUndo, isHurried: false, patienceMs: 20_000 };
/** For facts that nobody can undo, such as a receipt or an invoice. */
export const RECORD_WRITE: WriteOptions = { ...EDIT_WRITE, keep: undefined };
export const EXCHANGE_WRITE: WriteOptions = { ...RECORD_WRITE, isExchange: true };
export const BEAT_WRITE: WriteOptions = { ...EDIT_WRITE, keep: undefined, isHurried: true };

function write<T>(context: Context, patienceMs: number, prepare: (touch: () => void) => Outcome<T>): T {
  if (context.env[PLUGIN_VARIABLE])
    throw new Refusal(
      'read-only',
      'The store cannot be changed from here.',
      'Only reading is allowed, as with: todo export',
    );
  const { result, next } = commit(context.store, context, patienceMs, prepare);
  if (next) wakePlugins(context);
  return result;
}

/** A new change ends what could be redone. */
function keepForUndo({ store }: Context, draft: Draft): void {
  const step = stepOf(draft);
  if (!step) return;
  const earlier = draft.session(draft.actor)?.undo;
  draft.updateSession(draft.actor, { undo: saveStep(store, draft.rev, { ...step, earlier }), redo: undefined });
}

/** Beats that hooks could not commit go in first, as a revision of their own, so that no undo step holds them. */
function commitPendingBeats(context: Context, options: WriteOptions): void {
  const pending = pendingBeats(context.store);
  if (pending.length === 0) return;
  const play = (draft: Draft) => {
    // Another writer may have played one already and not yet removed its file.
    for (const { session, at, project } of pending)
      if (at > (draft.session(session)?.lastBeat ?? 0)) beat(draft, session, { at, project });
  };
  try {
    transactNow({ ...context, session: LOCAL }, play, { ...BEAT_WRITE, patienceMs: options.patienceMs });
  } catch (error) {
    // "The change was made" would be taken to mean the caller's own. The beats' files stay, to be played again.
    if (error instanceof Refusal && error.code === 'not-flushed') return;
    throw error;
  }
  forgetBeats(context.store, pending);
}

/** The one way to change the store. `change` may run more than once, and nothing of it is written if it throws. */
export function transact<T>(context: Context, change: (draft: Draft) => T, options = EDIT_WRITE): T {
  commitPendingBeats(context, options);
  return transactNow(context, change, options);
}

/** The most that a write in a hurry takes on: about 30 ms of compacting. */
const MOST_HURRIED_BYTES = 256 * 1024;

/** Hooks compact too, a little later than other writes would, since some people never run anything else. */
function isCompactionDue(head: StoredHead, bytes: number, now: number, { isHurried }: WriteOptions): boolean {
  const toMigrate = isOldArchive(head.archive) ? head.archive.bytes : 0;
  if (isHurried && bytes + toMigrate > MOST_HURRIED_BYTES) return false;
  const isOlder = head.archive !== null && !('timeEnd' in head.archive);
  return isOlder || excessOf(head, now) > (isHurried ? 1.5 : 1);
}

function transactNow<T>(context: Context, change: (draft: Draft) => T, options: WriteOptions): T {
  const { store } = context;
  return write(context, options.patienceMs, (touch) => {
    const snapshot = store.snapshot();
    const { state, head: old, bytes } = snapshot;
    // Read under the lock, so that revisions and instants come in the same order.
    const now = context.now();
    const draft = new Draft(stateAt(state, now), now, sessionOf(context, state), touch, shellAgentOf(context, state));
    draft.isForced = context.isForced ?? false;
    const result = change(draft);
    if (!draft.changed) return { result };
    const isRecorded = old.format === FORMAT && draft.base === state;
    if (options.isHurried && isRecorded && isPassing(draft)) return { result, passing: encodePassing(draft) };
    guardProof(draft);
    if (!options.isHurried && !options.isExchange && givesOutNumber(draft)) requireLead(context);
    if (options.keep) approveOwnCommands(draft);
    if (!options.isHurried) for (const task of draft.changes()) requireStorable(task);
    finishDraft(draft);
    if (!options.isHurried) guardBilled(draft);
    if (!options.isHurried && !options.isExchange) noteEdits(draft);
    options.keep?.(context, draft);
    learnOwnChanges(draft);
    forgetOldSessions(draft);
    touch();
    const changed = { ...draft.head, storeId: old.storeId || randomName() + randomName(), archive: old.archive };
    const head = withDaysSummed(store, changed, now, options.isHurried);
    if (bytes && old.format && old.format < FORMAT) keepCopy(store, nameBeforeMigration(old.format), bytes);
    if (snapshot.beforeEdit) keepBeforeEdit(store, snapshot.beforeEdit);
    const isDue = isCompactionDue(head, bytes?.length ?? 0, now, options);
    return {
      result,
      next: {
        head: isDue ? compact(store, head, now) : head,
        now,
        replaces: snapshot,
        isUnhurried: !options.isHurried,
        changesBilling: !options.isHurried && changesBilling(draft),
      },
    };
  });
}

/** The one write that does not start from the current head, which may be unreadable. */
export const restore = (context: Context, source: RestoreSource): Restored =>
  write(context, EDIT_WRITE.patienceMs, () => prepareRestore(context.store, source, context.now()));
