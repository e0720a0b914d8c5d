import { dayOf } from '../../../base/dates/calendar.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { formatDay } from '../../../base/dates/format.ts';
import { parseDay } from '../../../base/dates/when.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { intersect, type Range } from '../../../base/range.ts';
import { setCursor, show } from '../../../dashboard/actions/navigate.ts';
import { write } from '../../../dashboard/actions/write.ts';
import { form } from '../../../dashboard/dialogs/open.ts';
import { cursorOf, selectedNode } from '../../../dashboard/state/cursor.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash, Outcome } from '../../../dashboard/state/types.ts';
import type { Task } from '../../../model/records/task.ts';
import { dayNoteOf, setDayNote, tickedOn } from '../../../model/time/day-note.ts';
import { freeStretch } from './free-time.ts';
import { lanesOf, shownDay } from './lanes.ts';
import { askNewPeriod } from './periods.ts';

/** The form starts from the selected gap, and otherwise from a free stretch near the cursor. */
export function addPeriod(dash: Dash): Outcome {
  const { ui } = dash;
  const { props, targets, work } = lanesOf(ui);
  const target = targets.find(({ key }) => key === cursorOf(ui));
  const gap = target?.kind === 'gap' ? intersect(target, props.day) : null;
  const suggested = gap ?? freeStretch(props.day, work, ui.now, target);
  return askNewPeriod(dash, props.day, suggested, (target ?? selectedNode(ui))?.task.id);
}

/** Puts the cursor on the day's first or last work. A later day than today is today. */
function showDay(dash: Dash, day: Range, end: 'first' | 'last'): void {
  shownDay.set(dash, { start: day.end <= dash.ui.now ? day.start : undefined });
  setCursor(dash, lanesOf(dash.ui).work.at(end === 'first' ? 0 : -1)?.key);
}

export const showToday = (dash: Dash): void => showDay(dash, dayOf(dash.ui.now), 'first');

export const stepDay = (dash: Dash, by: 1 | -1): void =>
  showDay(dash, dayOf(lanesOf(dash.ui).props.day.start, by), by > 0 ? 'first' : 'last');

export function askDay(dash: Dash): Outcome {
  return form('Go to a date', [{ label: 'Date', placeholder: 'mon, yesterday, 2026-06-01' }], ([text = 'today']) => {
    const day = parseDay(text, dash.ui.now);
    if (day.start > dash.ui.now)
      throw new BadInput('future', 'That day has not come yet.', 'Give today or an earlier one.');
    showDay(dash, day, 'first');
  });
}

export function askDayNote(dash: Dash, { task }: { task: Task }): Outcome {
  const { start } = lanesOf(dash.ui).props.day;
  const date = dateAt(start);
  const value = dayNoteOf(task, date) ?? (tickedOn(task, date) || undefined);
  const fields = [{ label: 'Note', value, placeholder: 'what was done' }];
  const submit = ([text = value]: (string | undefined)[]) =>
    text === undefined ? undefined : write((draft) => setDayNote(draft, task.id, date, text));
  return form(`${formatDay(start, dash.ui.now)}: ${quoted(task)}`, fields, submit, { note: 'A timesheet prints it.' });
}

function place({ ui }: Dash) {
  const { props, targets } = lanesOf(ui);
  const cursor = cursorOf(ui);
  return { lanes: props.lanes, targets, index: targets.findIndex(({ key }) => key === cursor) };
}

/** To the next or the previous period in time, and past the day's last one into the next day. */
export function stepPeriod(dash: Dash, by: 1 | -1): void {
  const { targets, index } = place(dash);
  const next = targets[index + by];
  if (next) setCursor(dash, next.key);
  else if (by < 0 || shownDay.get(dash.ui).start !== undefined) stepDay(dash, by);
}

/** To the period in the next lane that is nearest in time. */
export function stepLane(dash: Dash, by: 1 | -1): void {
  const { lanes, targets, index } = place(dash);
  const from = targets[index];
  if (!from) return;
  const lane = lanes[lanes.findIndex(({ id }) => id === from.task.id) + by];
  const distance = (target: typeof from) => Math.abs(target.start + target.end - from.start - from.end);
  const [nearest] = targets.filter(({ task }) => task.id === lane?.id).sort((a, b) => distance(a) - distance(b));
  if (nearest) setCursor(dash, nearest.key);
}

/** Opens a day's lanes, with the cursor on a task's first work there if it has any. */
export function openDay(dash: Dash, day: Range, task?: number): void {
  show(dash, 'day');
  showDay(dash, day, 'first');
  const own = lanesOf(dash.ui).work.find((target) => target.task.id === task);
  if (own) setCursor(dash, own.key);
}
