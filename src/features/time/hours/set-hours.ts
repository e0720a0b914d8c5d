import { formatDuration, parseHours } from '../../../base/dates/duration.ts';
import { formatDay } from '../../../base/dates/format.ts';
import { parseDay } from '../../../base/dates/when.ts';
import type { Range } from '../../../base/range.ts';
import { write } from '../../../dashboard/actions/write.ts';
import { form, pickTask } from '../../../dashboard/dialogs/open.ts';
import { selectedNode } from '../../../dashboard/state/cursor.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash, Outcome, Picker, Write } from '../../../dashboard/state/types.ts';
import type { Task } from '../../../model/records/task.ts';
import { isFolder } from '../../../model/tasks/tree.ts';
import { setDayTime } from '../../../model/timeline/set-day.ts';

// Setting a task's hours for a day, as `todo time set` does.

const HOURS = { label: 'Hours', placeholder: '2.5, 2:30 or 45m' };

const setHours = (task: Task, day: Range, seconds: number, now: number): Write =>
  write(
    (draft) => setDayTime(draft, task.id, day, seconds),
    (had) =>
      `${quoted(task)} has ${formatDuration(seconds)} on ${formatDay(day.start, now)}; it had ${formatDuration(had)}.`,
  );

/** A number alone is hours. */
const readHours = (text: string) =>
  parseHours(
    text.trim().replace(/^(\d*)[.,]?(\d*)$/, (all, whole, part) => (all ? `${whole || 0}.${part || 0}h` : all)),
  );

/** `typed` is the key that opened the form. */
export function cellForm({ model }: Dash, task: Task, day: Range, typed = ''): Outcome {
  const { timeline, now } = model;
  if (day.start > now) return 'That day has not come yet.';
  const note = `${formatDay(day.start, now)}, now ${formatDuration(timeline.secondsOn(task.id, day))}`;
  return form(task.title, [{ ...HOURS, value: typed }], ([text = typed]) => setHours(task, day, readHours(text), now), {
    note,
  });
}

/** For any task, whether or not it has a row. Without a day, the form asks for one. */
export const askHours = (dash: Dash, day?: Range): Picker =>
  pickTask(dash, {
    title: 'Set the hours of',
    withClosed: true,
    accepts: (node) => !isFolder(node),
    first: selectedNode(dash.ui)?.task.id,
    run({ task }) {
      if (day) return cellForm(dash, task, day);
      const { now } = dash.model;
      const fields = [HOURS, { label: 'Day', placeholder: 'today, yesterday, mon' }];
      return form(task.title, fields, ([hours = '', date = 'today']) =>
        setHours(task, parseDay(date, now), readHours(hours), now),
      );
    },
  });
