import { formatTime } from '../../../base/dates/format.ts';
import { parseHoldEnd } from '../../../base/dates/when.ts';
import { reveal } from '../../../dashboard/actions/navigate.ts';
import { ask, isWorkable, pickTask } from '../../../dashboard/dialogs/pick.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash } from '../../../dashboard/state/state.ts';
import { endHoldAt, firstBeatElsewhere, heldTask, holdTask, taskAfterHold } from '../../../model/binding/hold.ts';
import type { Task } from '../../../model/records/task.ts';
import { focusedNode } from '../selectors/tree.ts';

function askHoldEnd(dash: Dash, task: Task): void {
  const submit = ([text = '1h']: (string | undefined)[]) => {
    dash.write((draft) => holdTask(draft, task.id, parseHoldEnd(text, draft.now)));
    reveal(dash, task.id);
    const next = taskAfterHold(dash.model.state);
    dash.say(`In a meeting on ${quoted(task)}; then ${next ? `back on ${quoted(next)}` : 'no task'}.`);
  };
  const field = { label: 'For', placeholder: '1h, or until 15:00' };
  ask(dash, `Meeting on ${quoted(task)}`, [field], submit, 'Your clock runs until then, even with no messages.');
}

function offerToEnd(dash: Dash, held: Task): void {
  const { state, recent, now } = dash.model;
  const elsewhere = firstBeatElsewhere(state, recent, now);
  const endAt = (at?: number) => () => {
    dash.write((draft) => endHoldAt(draft, at ?? draft.now));
    dash.say(`The meeting on ${quoted(held)} ended at ${formatTime(at ?? dash.model.now)}.`);
  };
  dash.open({
    kind: 'menu',
    title: `Meeting on ${quoted(held)}`,
    notes: elsewhere ? [`You were on ${quoted(elsewhere.task)} at ${formatTime(elsewhere.at)}.`] : [],
    choices: [
      ...(elsewhere ? [{ key: 'y', label: `end it at ${formatTime(elsewhere.at)}`, run: endAt(elsewhere.at) }] : []),
      { key: 'e', label: 'end it now', run: endAt() },
      { key: 'c', label: 'change when it ends…', run: () => askHoldEnd(dash, held) },
    ],
  });
}

/** Holds the selected task, or offers to end the hold that is on. */
export function toggleHold(dash: Dash): void {
  const held = heldTask(dash.model.state);
  const node = focusedNode(dash.ui);
  if (held) offerToEnd(dash, held);
  else if (node && isWorkable(node)) askHoldEnd(dash, node.task);
  else pickTask(dash, { title: 'Meeting on', accepts: isWorkable, run: ({ task }) => askHoldEnd(dash, task) });
}
