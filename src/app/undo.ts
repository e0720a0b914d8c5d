import { Refusal } from '../base/errors/refusal.ts';
import { type Taken, timeLostIn } from '../model/reports/taken.ts';
import type { Draft } from '../model/state/draft.ts';
import type { State } from '../model/state/state.ts';
import { stepOf } from '../model/undo/step.ts';
import type { UndoCheck } from '../model/undo/undo.ts';
import { redoStep, undoStep } from '../model/undo/undo.ts';
import { loadStep, type SavedStep, saveStep } from '../store/steps.ts';
import type { Context } from './context.ts';
import { EDIT_WRITE, RECORD_WRITE, transact } from './transact.ts';

// An undo is itself saved as a step. Redo undoes that step, which makes the original change the next to undo again.

export interface UndoResult {
  readonly label: string;
  readonly taken: Taken[];
}

/** The step that a session's next undo or redo would take back. */
export function nextStep(
  { store }: Context,
  state: State,
  session: string,
  way: 'undo' | 'redo',
): SavedStep | undefined {
  const name = state.session(session)?.[way];
  return name === undefined ? undefined : loadStep(store, name);
}

const checkOf =
  ({ guards }: Context): UndoCheck =>
  (...args) =>
    guards.map((guard) => guard.whyNotUndone?.(...args)).find(Boolean);

/** Undoes the actor's last deliberate change. With `skip`, it only drops that change from the undo history. */
export function undo(context: Context, skip = false): UndoResult {
  const change = (draft: Draft) => {
    const step = nextStep(context, draft, draft.actor, 'undo');
    if (!step)
      throw new Refusal(
        'nothing-to-undo',
        'There is nothing of yours to undo.',
        'Each agent, and the person, can undo only their own changes.',
      );
    if (!skip) undoStep(draft, step, checkOf(context));
    draft.label = step.label;
    draft.updateSession(draft.actor, { undo: step.earlier });
    return { label: step.label, taken: timeLostIn(draft) };
  };
  const saveUndo = (_: Context, draft: Draft) => {
    const step = stepOf(draft);
    const { undo: undoes, redo: earlier } = draft.base.session(draft.actor) ?? {};
    if (step)
      draft.updateSession(draft.actor, { redo: saveStep(context.store, draft.rev, { ...step, earlier, undoes }) });
  };
  return transact(context, change, { ...EDIT_WRITE, saveUndo });
}

/** Takes back the actor's last undo. */
export function redo(context: Context): UndoResult {
  const change = (draft: Draft) => {
    const step = nextStep(context, draft, draft.actor, 'redo');
    if (!step)
      throw new Refusal(
        'nothing-to-redo',
        'There is nothing of yours to redo.',
        'An undo can be redone until your next change.',
      );
    redoStep(draft, step, checkOf(context));
    draft.updateSession(draft.actor, { undo: step.undoes, redo: step.earlier });
    return { label: step.label, taken: timeLostIn(draft) };
  };
  return transact(context, change, RECORD_WRITE);
}
