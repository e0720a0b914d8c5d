import { periodKey } from '../../../components/entries.tsx';
import type { Period, Task } from '../../core/model.ts';
import { Refusal } from '../../core/refusal.ts';
import type { Draft } from '../../core/state/draft.ts';
import { isFolder } from '../../core/tasks/tree.ts';
import { LIVE } from '../../core/time/clock.ts';
import { type Added, addTime, editPeriod, removePeriod, splitPeriod } from '../../core/time/period.ts';
import { lengthOf, type Range } from '../../core/time/range.ts';
import { formatDay, formatTime } from '../../format/date.ts';
import { formatDuration } from '../../format/duration.ts';
import { parseEnds, parseWhen, parseWhenAfter } from '../../format/when.ts';
import { quoted } from '../model.ts';
import type { Dash } from '../state.ts';
import { setCursor } from './navigate.ts';
import { ask, pickTask } from './pick.ts';

interface OwnedPeriod {
  readonly task: Task;
  readonly period: Period;
}

/** The period, unless it is a running clock's, which cannot be edited. */
function editable({ task, period }: OwnedPeriod): Period {
  if (period.id !== LIVE) return period;
  throw new Refusal('live', `That time is still on the clock of ${quoted(task)}.`, 'Pause the task first.');
}

function change(dash: Dash, apply: (draft: Draft) => Added, words: (added: Added) => string): void {
  const added = dash.write(apply);
  const [first] = added.periods;
  if (first) setCursor(dash, periodKey(added.task.id, first));
  dash.say(first ? words(added) : `${quoted(added.task)} already has all that time.`);
}

export function askNewPeriod(dash: Dash, day: Range, first?: number): void {
  const fields = [
    { label: 'From', placeholder: '9:30' },
    { label: 'To', placeholder: '11:00, 2pm or now' },
  ];
  const askTimes = (task: Task) =>
    ask(
      dash,
      `Add time to ${quoted(task)}`,
      fields,
      ([from = '', to = '']) =>
        change(
          dash,
          (draft) => {
            const start = parseWhen(from, draft.now, day.start);
            return addTime(draft, task.id, { start, end: parseWhen(to, draft.now, start) });
          },
          ({ seconds }) => `Added ${formatDuration(seconds)} to ${quoted(task)}.`,
        ),
      `On ${formatDay(day.start, dash.model.now)}`,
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
    change(dash, (draft) => editPeriod(draft, id, parseEnds(from, to, { start, end }, draft.now)), nowLasts);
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
  const period = editable(owned);
  dash.write((draft) => removePeriod(draft, period.id));
  dash.say(`Removed ${formatDuration(lengthOf(period))} from ${quoted(owned.task)}; u undoes it.`);
}
