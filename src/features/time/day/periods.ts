import { periodKey } from '../../../../components/ui/row-keys.ts';
import { formatDuration } from '../../../base/dates/duration.ts';
import { formatDay, formatTime } from '../../../base/dates/format.ts';
import { parseEnds, parseWhen, parseWhenAfter } from '../../../base/dates/when.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { lengthOf, type Range } from '../../../base/range.ts';
import { joined } from '../../../base/text/text.ts';
import { setCursor } from '../../../dashboard/actions/navigate.ts';
import { write } from '../../../dashboard/actions/write.ts';
import { form, pickTask } from '../../../dashboard/dialogs/open.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash, Outcome, Write } from '../../../dashboard/state/types.ts';
import { LIVE } from '../../../model/clock/clock.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Period } from '../../../model/records/time.ts';
import type { Draft } from '../../../model/state/draft.ts';
import type { TreeNode } from '../../../model/tasks/tree.ts';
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

const change = (dash: Dash, apply: (draft: Draft) => Added, words: (added: Added) => string): Write =>
  write(apply, (added) => {
    const [first] = added.periods;
    if (!first) return `${quoted(added.task)} already has all that time.`;
    setCursor(dash, periodKey(added.task.id, first));
    return words(added);
  });

/** A field that is left empty takes that end of `suggested`, to the second. */
export function askNewPeriod(dash: Dash, day: Range, suggested: Range | undefined, first?: number): Outcome {
  const fields = [
    { label: 'From', placeholder: suggested ? formatTime(suggested.start) : '9:30' },
    { label: 'To', placeholder: suggested ? formatTime(suggested.end) : '11:00, 2pm or now' },
  ];
  const note = joined(' ', `On ${formatDay(day.start, dash.model.now)}.`, suggested && 'Type times, or take these.');
  const timesForm = ({ task }: TreeNode) => {
    const add = (draft: Draft, from: string, to: string) => {
      const start = suggested && !from ? suggested.start : parseWhen(from, draft.now, day.start);
      const end = suggested && !to ? suggested.end : parseWhen(to, draft.now, start);
      return addTime(draft, task.id, { start, end });
    };
    const added = ({ seconds }: Added) => `Added ${formatDuration(seconds)} to ${quoted(task)}.`;
    const submit = ([from = '', to = '']: (string | undefined)[]) =>
      change(dash, (draft) => add(draft, from, to), added);
    return form(`Add time to ${quoted(task)}`, fields, submit, { note });
  };
  return pickTask(dash, {
    title: 'Add time to',
    withClosed: true,
    accepts: (node) => !isFolder(node),
    first,
    run: timesForm,
  });
}

export function askPeriodEnds(dash: Dash, owned: OwnedPeriod): Outcome {
  const { id, start, end } = editable(owned);
  const fields = [
    { label: 'From', value: formatTime(start) },
    { label: 'To', value: formatTime(end) },
  ];
  return form(`Period of ${quoted(owned.task)}`, fields, ([from, to]) => {
    if (from === undefined && to === undefined) return;
    // The end that was not typed stays where it is now, even if it has been moved since the form opened.
    const edit = (draft: Draft) => editPeriod(draft, id, parseEnds(from, to, findPeriod(draft, id).period, draft.now));
    return change(dash, edit, ({ seconds }) => `The period now lasts ${formatDuration(seconds)}.`);
  });
}

export function askSplit(dash: Dash, owned: OwnedPeriod): Outcome {
  const { id, start, end } = editable(owned);
  const middle = formatTime((start + end) / 2);
  return form(
    `Split ${formatTime(start)}–${formatTime(end)}`,
    [{ label: 'At', placeholder: middle }],
    ([at = middle]) =>
      change(
        dash,
        (draft) => splitPeriod(draft, id, parseWhenAfter(at, draft.now, start)),
        () => 'Split in two.',
      ),
  );
}

export function givePeriod(dash: Dash, owned: OwnedPeriod): Outcome {
  const period = editable(owned);
  return pickTask(dash, {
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

export function deletePeriod(_: Dash, owned: OwnedPeriod): Outcome {
  const { id } = editable(owned);
  return write(
    (draft) => removePeriod(draft, id),
    ({ task, period }) => `Removed ${formatDuration(lengthOf(period))} from ${quoted(task)}; u undoes it.`,
  );
}
