import type { ReportProps } from '../../../../components/time/ReportView.tsx';
import { dayOf, daysIn, monthOf, weekOf } from '../../../base/dates/calendar.ts';
import type { Rounding } from '../../../base/dates/duration.ts';
import { formatWeekday } from '../../../base/dates/format.ts';
import type { Range } from '../../../base/range.ts';
import type { Model } from '../../../dashboard/state/model.ts';
import { costsDuring, modelOf, selector, viewState } from '../../../dashboard/state/selector.ts';
import type { CostsByTask } from '../../../dashboard/state/types.ts';
import { buildReport, type Split, shownOf } from '../../../model/reports/report.ts';
import { type Filter, parseFilter } from '../../planning/model/filter.ts';

export interface ReportChoice {
  readonly span: 'day' | 'week' | 'month' | Range;
  /** 0 for the current day, week or month, -1 for the one before, and so on. */
  readonly offset: number;
  readonly within?: number;
  /** In the filter language; empty for all tasks. */
  readonly filter: string;
  readonly split: Split;
  readonly withoutTail: boolean;
  readonly rounding?: Rounding;
  readonly opened?: string;
}

export const reportChoice = viewState<ReportChoice>({
  span: 'week',
  offset: 0,
  filter: '',
  split: 'focus',
  withoutTail: false,
});

export const nextSpan = (span: ReportChoice['span']) => (span === 'week' ? 'month' : span === 'month' ? 'day' : 'week');

const HEAT_WEEKS = 30;

function rangeOf({ span, offset }: ReportChoice, { now, state }: Model): { name: string; range: Range } {
  if (span === 'week') return { name: 'Week', range: weekOf(now, state.settings.weekStart, offset) };
  if (span === 'month') return { name: 'Month', range: monthOf(now, offset) };
  if (span === 'day') return { name: formatWeekday(dayOf(now, offset).start), range: dayOf(now, offset) };
  const shift = offset * daysIn(span).length;
  return { name: '', range: { start: dayOf(span.start, shift).start, end: dayOf(span.end, shift).start } };
}

export const filterFrom = (text: string, { now, state }: Model): Filter | undefined =>
  text ? parseFilter(text, { now, weekStart: state.settings.weekStart }) : undefined;

function reportProps(model: Model, choice: ReportChoice, costs: CostsByTask | undefined): ReportProps {
  const { state, now } = model;
  const { name, range } = rangeOf(choice, model);
  const { split, withoutTail, rounding } = choice;
  const request = { split, within: state.find(choice.within ?? 0), filter: filterFrom(choice.filter, model) };
  const last = Math.min(now, range.end - 1);
  const months = { start: weekOf(last, state.settings.weekStart, 1 - HEAT_WEEKS).start, end: dayOf(last).end };
  const { days } = buildReport(state, { ...request, range: months }, now);
  return {
    name,
    now,
    opened: choice.opened,
    filter: choice.filter,
    // A folder's cost would include the tasks that the filter leaves out.
    costs: choice.filter ? undefined : costs,
    report: buildReport(state, { ...request, range, withoutTail, rounding }, now),
    heat: days.map(({ day, figures }) => ({ day, seconds: shownOf(figures, request) })),
  };
}

export const reportOf = selector((ui) => {
  const [model, choice] = [modelOf(ui), reportChoice.get(ui)];
  return [model, choice, costsDuring(ui, rangeOf(choice, model).range)];
}, reportProps);
