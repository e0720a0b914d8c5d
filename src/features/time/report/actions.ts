import { parseDuration } from '../../../base/dates/duration.ts';
import { isoDate } from '../../../base/dates/format.ts';
import { parseDays } from '../../../base/dates/span.ts';
import { MINUTE } from '../../../base/range.ts';
import { csvFields, csvNote, saveCsv } from '../../../dashboard/actions/csv-file.ts';
import { show } from '../../../dashboard/actions/navigate.ts';
import { form, pickTask } from '../../../dashboard/dialogs/open.ts';
import { cursorOf } from '../../../dashboard/state/cursor.ts';
import type { Dash, Outcome } from '../../../dashboard/state/types.ts';
import { isFolder } from '../../../model/tasks/tree.ts';
import type { ReportChoice } from './choice.ts';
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

export function askDates(dash: Dash): Outcome {
  const [first, last] = shownDates(dash);
  return form(
    'Report dates',
    [
      { label: 'From', value: first },
      { label: 'To', value: last },
    ],
    ([from = first, to = last]) => choose(dash, { span: parseDays(from, to, dash.model.now), offset: 0 }),
  );
}

export function askFolder(dash: Dash): Outcome {
  return pickTask(dash, {
    title: 'Report on',
    withClosed: true,
    accepts: isFolder,
    extra: (query) => (query ? undefined : { label: 'everything', run: () => choose(dash, { within: undefined }) }),
    run: ({ task }) => choose(dash, { within: task.id }),
  });
}

export function askFilter(dash: Dash): Outcome {
  const { filter: value } = chosen(dash);
  const submit = ([text = value]: (string | undefined)[]) => {
    // A filter that is not understood is refused here, in the form.
    filterFrom(text.trim(), dash.model);
    choose(dash, { filter: text.trim() });
  };
  const note = 'Words, tag:x, type:bug, priority:high or due:week. A - in front leaves out. Empty shows all.';
  return form('Filter the report', [{ label: 'Only', value, placeholder: 'tag:auth -type:chore' }], submit, { note });
}

export function toggleSources(dash: Dash): void {
  const cursor = cursorOf(dash.ui);
  choose(dash, { opened: chosen(dash).opened === cursor ? undefined : cursor });
}

export const toggleTail = (dash: Dash): void => choose(dash, { withoutTail: !chosen(dash).withoutTail });

export const toggleSplit = (dash: Dash): void =>
  choose(dash, { split: chosen(dash).split === 'focus' ? 'equal' : 'focus' });

export function askRounding(dash: Dash): Outcome {
  const { rounding } = chosen(dash);
  const value = rounding ? `${rounding.step / MINUTE}m${rounding.up ? ' up' : ''}` : '';
  return form(
    'Round each day of each task',
    [{ label: 'To', value, placeholder: '15m, or 15m up' }],
    ([text = value]) => {
      const words = text.trim().replace(/\s*up$/i, '');
      const step = words ? parseDuration(words) : 0;
      choose(dash, { rounding: step > 0 ? { step, up: words !== text.trim() } : undefined });
    },
  );
}

export function askCsvFile(dash: Dash): Outcome {
  const suggested = `time-${shownDates(dash).join('-to-')}.csv`;
  const save = ([name = suggested, ...style]: (string | undefined)[]) =>
    saveCsv(dash, name, style, (each) => reportCsv(reportOf(dash.ui).report, each));
  return form('Write as CSV', [{ label: 'File', value: suggested }, ...csvFields(dash.ui)], save, {
    note: csvNote(dash),
  });
}

export function openReport(dash: Dash, choice: Pick<ReportChoice, 'span' | 'offset'>): void {
  choose(dash, choice);
  show(dash, 'report');
}
