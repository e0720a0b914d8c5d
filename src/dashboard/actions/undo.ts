import type { Context } from '../../app/context.ts';
import { nextStep, redo, type UndoResult, undo } from '../../app/undo.ts';
import { formatDuration } from '../../base/dates/duration.ts';
import { Refusal } from '../../base/errors/refusal.ts';
import { HOUR } from '../../base/range.ts';
import { plural } from '../../base/text/text.ts';
import { LOCAL } from '../../model/records/session.ts';
import type { State } from '../../model/state/state.ts';
import type { Step } from '../../model/undo/step.ts';
import { question, yes } from '../dialogs/open.ts';
import type { Dash, Outcome, Write } from '../state/types.ts';

/** Undo asks first about a step that is this old or this large: the person may have another in mind. */
const OLD = HOUR;
const MANY_TASKS = 5;
const MANY_PERIODS = 10;

function reasonsToAsk({ at, tasks }: Step, now: number): string[] {
  const periods = tasks.reduce(
    (sum, { before, after }) => sum + Math.abs((before?.periods.length ?? 0) - (after?.periods.length ?? 0)),
    0,
  );
  return [
    now - at >= OLD && `That was ${formatDuration(now - at)} ago.`,
    tasks.length >= MANY_TASKS && `It changed ${plural(tasks.length, 'task')}.`,
    periods >= MANY_PERIODS && `It changed ${plural(periods, 'period')} of time.`,
  ].filter((reason) => reason !== false);
}

const lastStepIn = (state: State) => state.session(LOCAL)?.undo;

/** Undo and redo run their own transactions. */
const takingBack = (verb: string, run: (context: Context) => UndoResult): Write => ({
  kind: 'write',
  run(context) {
    const { label, taken } = run(context);
    return { taken, after: () => `${verb} ${label}.` };
  },
});

export function undoLast(dash: Dash): Outcome {
  dash.reload();
  const name = lastStepIn(dash.model.state);
  // The questions and writes below apply only to this step, even if another is made meanwhile.
  const aboutStep = (title: string, notes: string[], label: string, answer: Write) =>
    question(({ state }) => (lastStepIn(state) === name ? { title, notes, choices: yes(label, answer) } : undefined));
  const undoing = (verb: string, skip: boolean) =>
    takingBack(verb, (context) => {
      if (context.store.read(lastStepIn) === name) return undo(context, skip);
      throw new Refusal('undo-conflict', 'You have made another change since.', 'Nothing was undone.');
    });
  const takeBack: Write = {
    ...undoing('Undid', false),
    ifRefused: ({ code, message }) =>
      code === 'undo-conflict'
        ? aboutStep('Cannot undo', [message], 'pass over this step', undoing('Passed over', true))
        : undefined,
  };
  const step = nextStep(dash.context, dash.model.state, LOCAL, 'undo');
  const reasons = step ? reasonsToAsk(step, dash.model.now) : [];
  return step && reasons.length > 0
    ? aboutStep('Undo this?', [`Your last change was ${step.label}.`, ...reasons], 'undo it', takeBack)
    : takeBack;
}

export const redoLast = (): Write => takingBack('Redid', redo);
