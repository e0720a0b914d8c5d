import { type Day, differenceInCalendarMonths, differenceInCalendarWeeks, fromUnixTime } from 'date-fns';
import type { BriefFacts } from '../../../../components/shell/Footer.tsx';
import { DayLanes } from '../../../../components/time/DayLanes.tsx';
import { WeekGrid } from '../../../../components/time/WeekGrid.tsx';
import { dim, span } from '../../../../components/ui/Line.tsx';
import type { Size } from '../../../../components/ui/layout.tsx';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { formatDuration } from '../../../base/dates/duration.ts';
import { formatDates, formatDay } from '../../../base/dates/format.ts';
import { parseDay } from '../../../base/dates/when.ts';
import { overlaps } from '../../../base/range.ts';
import { HORIZONTAL } from '../../../dashboard/actions/binding.ts';
import { form } from '../../../dashboard/dialogs/open.ts';
import { cursorOf } from '../../../dashboard/state/cursor.ts';
import { useUi } from '../../../dashboard/state/hooks.ts';
import { modelOf, selector } from '../../../dashboard/state/selector.ts';
import type { Binding, Dash, Form, Outcome, UiState, View } from '../../../dashboard/state/types.ts';
import type { Task } from '../../../model/records/task.ts';
import { isFolder } from '../../../model/tasks/tree.ts';
import { dayNoteOf } from '../../../model/time/day-note.ts';
import { openDay } from '../day/actions.ts';
import { dayAt } from '../day/lanes.ts';
import { goThrough, nextGap } from '../gaps/question.ts';
import { askCsvFile, askDates, askRounding, openReport } from '../report/actions.ts';
import { askHours, cellForm } from './set-hours.ts';
import { ALL_ROW, cellOf, GAPS_ROW, weekChoice, weekOnShow } from './week.ts';

function Main(size: Size) {
  const { week, days, rows } = useUi(weekOnShow);
  const now = useUi((ui) => ui.now);
  const day = useUi((ui) => cellOf(ui).index);
  return <WeekGrid title={formatDates(week, now)} {...{ days, rows, now, day }} selected={useUi(cursorOf)} {...size} />;
}

const dayBeside = selector(
  (ui) => [modelOf(ui), cellOf(ui).day.start, ui.features],
  (...args) => dayAt(...args).props,
);

const Side = (size: Size) => <DayLanes {...useUi(dayBeside)} {...size} />;

function summary(ui: UiState): BriefFacts {
  const { day, index, row, node } = cellOf(ui);
  const week = row.seconds.reduce((sum, seconds) => sum + seconds, 0);
  const cost = row.key === GAPS_ROW ? undefined : weekOnShow(ui).costs?.get(node?.task.id);
  const note = node && dayNoteOf(node.task, dateAt(day.start));
  return [
    [span(node?.task.title ?? (row.key === ALL_ROW ? 'All your time' : 'Gaps, not counted yet')), dim(note ?? '')],
    [
      span(`${formatDay(day.start, ui.now)} ${formatDuration(row.seconds[index] ?? 0)}`),
      dim(`week ${formatDuration(week)}`),
      ...(cost?.parts.map((part) => dim(part)) ?? []),
    ],
  ];
}

const stepWeek = (dash: Dash, by: number, day = cellOf(dash.ui).index) => {
  const offset = weekChoice.get(dash.ui).offset + by;
  if (offset <= 0) weekChoice.set(dash, { offset, day });
};

/** Past the week's end it goes on into the next. */
function stepDay(dash: Dash, by: 1 | -1): void {
  const next = cellOf(dash.ui).index + by;
  stepWeek(dash, Math.floor(next / 7), (next + 7) % 7);
}

function askWeek(dash: Dash): Form {
  const { state, now } = dash.model;
  return form('Go to a date', [{ label: 'Date', placeholder: 'mon, yesterday, 2026-06-01' }], ([text = 'today']) => {
    const at = Math.min(now, parseDay(text, now).start);
    const weekStartsOn = state.settings.weekStart as Day;
    const offset = differenceInCalendarWeeks(fromUnixTime(at), fromUnixTime(now), { weekStartsOn });
    weekChoice.set(dash, { offset, day: (fromUnixTime(at).getDay() - weekStartsOn + 7) % 7 });
  });
}

function enter(dash: Dash): Outcome {
  const { day, row, node } = cellOf(dash.ui);
  if (row.key !== GAPS_ROW)
    return day.start > dash.ui.now ? 'That day has not come yet.' : openDay(dash, day, node?.task.id);
  return goThrough(dash, (ui) => modelOf(ui).gaps.filter((gap) => overlaps(gap, day))) ?? nextGap(dash);
}

const taskInCell = (ui: UiState) => [cellOf(ui).node].find((node) => node && !isFolder(node))?.task;

/** Opens the report of the week on show, and then runs `next`. */
const inReport = (next?: (dash: Dash) => Outcome) => (dash: Dash) => {
  openReport(dash, { span: 'week', offset: weekChoice.get(dash.ui).offset });
  return next?.(dash);
};

function openMonth(dash: Dash): void {
  const offset = differenceInCalendarMonths(fromUnixTime(cellOf(dash.ui).day.start), fromUnixTime(dash.ui.now));
  openReport(dash, { span: 'month', offset: Math.min(0, offset) });
}

export const hoursView: View = {
  name: 'hours',
  Main,
  Side,
  summary,
  stops: (ui) => weekOnShow(ui).stops,
  cursor: {
    get: (ui) => cellOf(ui).row.key,
    set: (dash, row, day = weekChoice.get(dash.ui).day) => weekChoice.set(dash, { row, day }),
  },
  gaps: (ui) => weekOnShow(ui).gaps,
  // In a task's cell a digit sets hours. The cursor starts outside one, so that digits still change tabs.
  onOpen: (dash) => weekChoice.set(dash, { row: ALL_ROW }),
  keys: [
    {
      keys: [...'0123456789.'],
      label: '0-9',
      help: "set the hours in a task's cell",
      hint: 'set',
      hasKeys: (ui) => taskInCell(ui) !== undefined,
      run: (dash, _, key) => cellForm(dash, taskInCell(dash.ui) as Task, cellOf(dash.ui).day, key),
    },
    {
      keys: ['enter'],
      help: "open the day's lanes; or answer its gaps",
      words: 'timeline periods',
      hint: (ui) => (cellOf(ui).row.key === GAPS_ROW ? 'answer' : 'day'),
      run: enter,
    },
    {
      keys: [']'],
      backKeys: ['['],
      label: '[ ]',
      help: 'previous or next week',
      ways: ['the previous week', 'the next week'],
      hint: 'week',
      run: (dash, by) => stepWeek(dash, by),
    },
    { keys: ['v'], help: 'report on the month', words: 'totals chart', hint: 'month', run: openMonth },
    { keys: ['a'], help: "set another task's hours", hint: 'add', run: (dash) => askHours(dash, cellOf(dash.ui).day) },
    {
      ...HORIZONTAL,
      label: '← →',
      help: 'previous or next day',
      ways: ['the day before', 'the day after'],
      run: stepDay,
    },
    { keys: ['t'], help: 'go to today', run: (dash) => weekChoice.set(dash, { offset: 0, day: undefined }) },
    { keys: ['G'], help: 'go to a date', hint: 'date', run: askWeek },
    { keys: ['i'], help: 'report on the week', run: inReport() },
    { keys: ['e'], help: 'report on any dates', hint: 'dates', run: inReport(askDates) },
    { keys: ['r'], help: 'report with rounding', hint: 'round', run: inReport(askRounding) },
    {
      keys: ['w'],
      help: 'write the week as a CSV file',
      words: 'export spreadsheet',
      hint: 'csv',
      run: inReport(askCsvFile),
    },
  ],
};

export const SET_HOURS_KEY: Binding = {
  keys: ['='],
  help: "set a task's hours for a day",
  words: 'fix correct time',
  hint: 'hours',
  run: (dash) => askHours(dash),
};
