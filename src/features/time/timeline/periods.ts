import { periodKey } from '../../../../components/tasks/entries.tsx';
import { formatDuration } from '../../../base/dates/duration.ts';
import { formatDay, formatTime } from '../../../base/dates/format.ts';
import { parseEnds, parseWhen, parseWhenAfter } from '../../../base/dates/when.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { lengthOf, type Range } from '../../../base/range.ts';
import { joined } from '../../../base/text/text.ts';
import { setCursor } from '../../../dashboard/actions/navigate.ts';
import { ask, pickTask } from '../../../dashboard/dialogs/pick.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash } from '../../../dashboard/state/state.ts';
import { LIVE } from '../../../model/clock/clock.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Period } from '../../../model/records/time.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { isFolder } from '../../../model/tasks/tree.ts';
import { type Added, findPeriod } from '../../../model/time/period.ts';
import { addTime, editPeriod, removePeriod, splitPeriod } from '../../../model/timeline/edit.ts';

interface OwnedPeriod {
  readonly task: Task;
  readonly period: Period;
}

/** The period, unless it is a running clock's, which cannot be edited. */
function editable({ task, period }: OwnedPeriod): Period {
  if (period.id !== LIVE) return period;
  if (period.machine)
    throw new Refusal(
      'live',
      `That time is still on a clock of ${period.machine}.`,
      'Pause the task, and edit it once that machine has exchanged.',
    );
  throw new Refusal('live', `That time is still on the clock of ${quoted(task)}.`, 'Pause the task first.');
}

function change(dash: Dash, apply: (draft: Draft) => Added, words: (added: Added) => string): void {
  const added = dash.write(apply);
  const [first] = added.periods;
  if (first) setCursor(dash, periodKey(added.task.id, first));
  dash.say(first ? words(added) : `${quoted(added.task)} already has all that time.`);
}

/** A field that is left empty takes that end of `suggested`, to the second. */
export function askNewPeriod(dash: Dash, day: Range, suggested: Range | undefined, first?: number): void {
  const fields = [
    { label: 'From', placeholder: suggested ? formatTime(suggested.start) : '9:30' },
    { label: 'To', placeholder: suggested ? formatTime(suggested.end) : '11:00, 2pm or now' },
  ];
  const note = joined(' ', `On ${formatDay(day.start, dash.model.now)}.`, suggested && 'Type times, or take these.');
  const askTimes = (task: Task) =>
    ask(
      dash,
      `Add time to ${quoted(task)}`,
      fields,
      ([from = '', to = '']) =>
        change(
          dash,
          (draft) => {
            const start = suggested && !from ? suggested.start : parseWhen(from, draft.now, day.start);
            const end = suggested && !to ? suggested.end : parseWhen(to, draft.now, start);
            return addTime(draft, task.id, { start, end });
          },
          ({ seconds }) => `Added ${formatDuration(seconds)} to ${quoted(task)}.`,
        ),
      note,
    );
  pickTask(dash, {
    title: 'Add time to',
    withClosed: true,
    accepts: (node) => !isFolder(node),
    first,
    run: ({ task }) => askTimes(task),
  });
}

const nowLasts = ({ seconds }: Added) => `The period now lasts ${formatDuration(seconds)}.`;

export function askPeriodEnds(dash: Dash, owned: OwnedPeriod): void {
  const { id, start, end } = editable(owned);
  const fields = [
    { label: 'From', value: formatTime(start) },
    { label: 'To', value: formatTime(end) },
  ];
  ask(dash, `Period of ${quoted(owned.task)}`, fields, ([from, to]) => {
    if (from === undefined && to === undefined) return;
    // The end that was not typed stays where it is now, even if it has been moved since the form opened.
    const edit = (draft: Draft) => editPeriod(draft, id, parseEnds(from, to, findPeriod(draft, id).period, draft.now));
    change(dash, edit, nowLasts);
  });
}

export function askSplit(dash: Dash, owned: OwnedPeriod): void {
  const { id, start, end } = editable(owned);
  const middle = formatTime((start + end) / 2);
  ask(dash, `Split ${formatTime(start)}–${formatTime(end)}`, [{ label: 'At', placeholder: middle }], ([at = middle]) =>
    change(
      dash,
      (draft) => splitPeriod(draft, id, parseWhenAfter(at, draft.now, start)),
      () => 'Split in two.',
    ),
  );
}

export function givePeriod(dash: Dash, owned: OwnedPeriod): void {
  const period = editable(owned);
  pickTask(dash, {
    title: `Give ${formatDuration(lengthOf(period))} to`,
    withClosed: true,
    accepts: (node) => !isFolder(node) && node.task.id !== owned.task.id,
    run: ({ task }) =>
      change(
        dash,
        (draft) => editPeriod(draft, period.id, { task: task.id }),
        ({ seconds }) => `Gave ${formatDuration(seconds)} to ${quoted(task)}.`,
      ),
  });
}

export function deletePeriod(dash: Dash, owned: OwnedPeriod): void {
  const { id } = editable(owned);
  const { task, period } = dash.write((draft) => removePeriod(draft, id));
  dash.say(`Removed ${formatDuration(lengthOf(period))} from ${quoted(task)}; u undoes it.`);
}
