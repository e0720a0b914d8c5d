import { formatTime } from '../../../base/dates/format.ts';
import { parseSince } from '../../../base/dates/when.ts';
import { reveal } from '../../../dashboard/actions/navigate.ts';
import { ask, isWorkable, pickTask } from '../../../dashboard/dialogs/pick.ts';
import { nameFor, quoted } from '../../../dashboard/state/model.ts';
import type { Dash } from '../../../dashboard/state/state.ts';
import { bindAt, pauseTasksAt } from '../../../model/binding/repair.ts';
import { LATER } from '../../../model/clock/credit.ts';
import type { Session } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import { isAgent } from '../../../model/sessions/session.ts';
import { selectedNode } from '../selectors/tree.ts';
import { sessionForKeys } from './switching.ts';

const SINCE = { label: 'Since', placeholder: '14:00, or 1h' };

function askBindAt(dash: Dash, session: Session, task: Task): void {
  const who = isAgent(session) ? `${nameFor(dash.model, session)} was` : 'You were';
  const submit = ([text = '']: (string | undefined)[]) => {
    const at = parseSince(text, dash.model.now);
    dash.write((draft) => bindAt(draft, session.id, task.id, at));
    reveal(dash, task.id);
    dash.say(`${who} on ${quoted(task)} since ${formatTime(at)}.`);
  };
  ask(dash, `${who} on ${quoted(task)}`, [SINCE], submit, 'The time since then moves to it.');
}

function askPauseAt(dash: Dash, task: Task): void {
  const submit = ([text = '']: (string | undefined)[]) => {
    const at = parseSince(text, dash.model.now);
    dash.write((draft) => pauseTasksAt(draft, [draft.task(task.id)], at, LATER));
    dash.say(`Paused ${quoted(task)} as of ${formatTime(at)}.`);
  };
  ask(dash, `Pause ${quoted(task)}`, [SINCE], submit, 'The time since then is not counted.');
}

/** Makes a switch or a pause that was forgotten, as of when it should have been. */
export function askRepair(dash: Dash): void {
  const { current } = dash.model;
  const actor = sessionForKeys(dash.ui);
  const clocked = current?.task.clock ? current.task : undefined;
  pickTask(dash, {
    title: isAgent(actor) ? `${nameFor(dash.model, actor)} was really on` : 'You were really on',
    accepts: isWorkable,
    first: selectedNode(dash.ui)?.task.id,
    extra: (query) =>
      clocked && !query ? { label: 'nothing: pause as of…', run: () => askPauseAt(dash, clocked) } : undefined,
    run: ({ task }) => askBindAt(dash, actor, task),
  });
}
