import { formatTime } from '../../../base/dates/format.ts';
import { parseSince } from '../../../base/dates/when.ts';
import { reveal } from '../../../dashboard/actions/navigate.ts';
import { write } from '../../../dashboard/actions/write.ts';
import { form, isWorkable, pickTask } from '../../../dashboard/dialogs/open.ts';
import { selectedNode } from '../../../dashboard/state/cursor.ts';
import { nameFor, quoted } from '../../../dashboard/state/model.ts';
import type { Dash, Form, Outcome } from '../../../dashboard/state/types.ts';
import { bindAt, pauseTasksAt } from '../../../model/binding/repair.ts';
import { LATER } from '../../../model/clock/credit.ts';
import type { Session } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import { isAgent } from '../../../model/sessions/session.ts';
import { forWhom } from './switching.ts';

const SINCE = { label: 'Since', placeholder: '14:00, or 1h' };

function bindAtForm(dash: Dash, session: Session, task: Task): Form {
  const words = `${isAgent(session) ? `${nameFor(dash.model, session)} was` : 'You were'} on ${quoted(task)}`;
  const submit = ([text = '']: (string | undefined)[]) => {
    const at = parseSince(text, dash.context.now());
    return write(
      (draft) => bindAt(draft, session.id, task.id, at),
      () => {
        reveal(dash, task.id);
        return `${words} since ${formatTime(at)}.`;
      },
    );
  };
  return form(words, [SINCE], submit, { note: 'The time since then moves to it.' });
}

function pauseAtForm(dash: Dash, task: Task): Form {
  const submit = ([text = '']: (string | undefined)[]) => {
    const at = parseSince(text, dash.context.now());
    return write(
      (draft) => pauseTasksAt(draft, [draft.task(task.id)], at, LATER),
      () => `Paused ${quoted(task)} as of ${formatTime(at)}.`,
    );
  };
  return form(`Pause ${quoted(task)}`, [SINCE], submit, { note: 'The time since then is not counted.' });
}

/** Makes a switch or a pause that was forgotten, as of when it should have been. */
export const askBackdate = (dash: Dash): Outcome =>
  forWhom(dash, 'Who was on the wrong task?', (session) => {
    const clocked = [dash.model.state.boundTask(session.id), dash.model.current?.task].find((task) => task?.clock);
    return pickTask(dash, {
      title: isAgent(session) ? `${nameFor(dash.model, session)} was really on` : 'You were really on',
      accepts: isWorkable,
      first: selectedNode(dash.ui)?.task.id,
      extra: (query) =>
        clocked && !query ? { label: 'nothing: pause as of…', run: () => pauseAtForm(dash, clocked) } : undefined,
      run: ({ task }) => bindAtForm(dash, session, task),
    });
  });
