import { parseDuration } from '../../../base/dates/duration.ts';
import { isoDate } from '../../../base/dates/format.ts';
import { parseDays } from '../../../base/dates/span.ts';
import { MINUTE } from '../../../base/range.ts';
import { csvFields, csvNote, saveCsv } from '../../../dashboard/dialogs/csv-file.ts';
import { ask, pickTask } from '../../../dashboard/dialogs/pick.ts';
import { cursorOf } from '../../../dashboard/state/cursor.ts';
import type { Dash } from '../../../dashboard/state/state.ts';
import { isFolder } from '../../../model/tasks/tree.ts';
import { filterFrom, nextSpan, reportChoice, reportOf } from './choice.ts';
import { reportCsv } from './csv.ts';

const choose = reportChoice.set;
const chosen = (dash: Dash) => reportChoice.get(dash.ui);

function shownDates({ ui }: Dash): [string, string] {
  const { start, end } = reportOf(ui).report.request.range;
  return [isoDate(start), isoDate(end - 1)];
}

export const stepSpan = (dash: Dash, by: number): void =>
  choose(dash, {
    offset: Math.min(typeof chosen(dash).span === 'string' ? 0 : Infinity, chosen(dash).offset + by),
  });

export const cycleSpan = (dash: Dash): void => choose(dash, { span: nextSpan(chosen(dash).span), offset: 0 });

export function askDates(dash: Dash): void {
  const [first, last] = shownDates(dash);
  ask(
    dash,
    'Report dates',
    [
      { label: 'From', value: first },
      { label: 'To', value: last },
    ],
    ([from = first, to = last]) => choose(dash, { span: parseDays(from, to, dash.model.now), offset: 0 }),
  );
}

export function askFolder(dash: Dash): void {
  pickTask(dash, {
    title: 'Report on',
    withClosed: true,
    accepts: isFolder,
    extra: (query) => (query ? undefined : { label: 'everything', run: () => choose(dash, { within: undefined }) }),
    run: ({ task }) => choose(dash, { within: task.id }),
  });
}

export function askFilter(dash: Dash): void {
  const { filter: value } = chosen(dash);
  const submit = ([text = value]: (string | undefined)[]) => {
    // A filter that is not understood is refused here, in the form.
    filterFrom(text.trim(), dash.model);
    choose(dash, { filter: text.trim() });
  };
  const note = 'Words, tag:x, type:bug, priority:high or due:week. A - in front leaves out. Empty shows all.';
  ask(dash, 'Filter the report', [{ label: 'Only', value, placeholder: 'tag:auth -type:chore' }], submit, note);
}

export function toggleSources(dash: Dash): void {
  const cursor = cursorOf(dash.ui);
  choose(dash, { opened: chosen(dash).opened === cursor ? undefined : cursor });
}

export const toggleTail = (dash: Dash): void => choose(dash, { withoutTail: !chosen(dash).withoutTail });

export const toggleSplit = (dash: Dash): void =>
  choose(dash, { split: chosen(dash).split === 'focus' ? 'equal' : 'focus' });

export function askRounding(dash: Dash): void {
  const { rounding } = chosen(dash);
  const value = rounding ? `${rounding.step / MINUTE}m${rounding.up ? ' up' : ''}` : '';
  ask(
    dash,
    'Round each day of each task',
    [{ label: 'To', value, placeholder: '15m, or 15m up' }],
    ([text = value]) => {
      const words = text.trim().replace(/\s*up$/i, '');
      const step = words ? parseDuration(words) : 0;
      choose(dash, { rounding: step > 0 ? { step, up: words !== text.trim() } : undefined });
    },
  );
}

export function askCsvFile(dash: Dash): void {
  const suggested = `time-${shownDates(dash).join('-to-')}.csv`;
  const save = ([name = suggested, ...style]: (string | undefined)[]) =>
    saveCsv(dash, name, style, (each) => reportCsv(reportOf(dash.ui).report, each));
  ask(dash, 'Write as CSV', [{ label: 'File', value: suggested }, ...csvFields(dash.ui)], save, csvNote(dash));
}
