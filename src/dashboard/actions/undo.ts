import { nextStep, redo, type TakenBack, undo } from '../../app/undo.ts';
import { formatDuration } from '../../base/dates/duration.ts';
import { Refusal } from '../../base/errors/refusal.ts';
import { HOUR } from '../../base/range.ts';
import { joined, plural } from '../../base/text/text.ts';
import { takenLine } from '../../format/report.ts';
import { LOCAL } from '../../model/records/session.ts';
import type { Step } from '../../model/undo/step.ts';
import { quoted } from '../state/model.ts';
import type { Dash } from '../state/state.ts';

/** From here on, a step may not be the one that the person has in mind. */
const OLD = HOUR;
const MANY_TASKS = 5;
const MANY_PERIODS = 10;

const lastStepName = ({ model }: Dash) => model.state.session(LOCAL)?.undo;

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

/** Undo writes without `dash.write`, so it cannot be rehearsed: the question stands while its step is the last. */
function askAboutStep(dash: Dash, title: string, notes: string[], label: string, run: () => void): void {
  const step = lastStepName(dash);
  const askAgain = () => {
    if (lastStepName(dash) === step)
      dash.open({ kind: 'menu', title, notes, choices: [{ key: 'y', label, run }], askAgain });
  };
  askAgain();
}

function report(dash: Dash, verb: string, { label, taken }: TakenBack): void {
  dash.say(joined(' ', `${verb} ${label}.`, takenLine(taken, quoted)));
}

function takeBack(dash: Dash): void {
  try {
    report(dash, 'Undid', dash.writeWith(undo));
  } catch (error) {
    if (!(error instanceof Refusal && error.code === 'undo-conflict')) throw error;
    askAboutStep(dash, 'Cannot undo', [error.message], 'pass over this step', () =>
      report(
        dash,
        'Passed over',
        dash.writeWith((context) => undo(context, true)),
      ),
    );
  }
}

export function undoLast(dash: Dash): void {
  dash.reload();
  const { state, now } = dash.model;
  const step = nextStep(dash.context, state, LOCAL, 'undo');
  const reasons = step ? reasonsToAsk(step, now) : [];
  if (step && reasons.length > 0)
    askAboutStep(dash, 'Undo this?', [`Your last change was ${step.label}.`, ...reasons], 'undo it', () =>
      takeBack(dash),
    );
  else takeBack(dash);
}

export const redoLast = (dash: Dash): void => report(dash, 'Redid', dash.writeWith(redo));
