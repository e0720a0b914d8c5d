import type { ReportProps } from '../../../components/ReportView.tsx';
import { buildReport, elapsedByDay, type Split } from '../../core/reports/report.ts';
import type { Rounding } from '../../core/reports/share.ts';
import { flatten } from '../../core/tasks/tree.ts';
import { dayOf, daysIn, monthOf, weekOf } from '../../core/time/calendar.ts';
import type { Range } from '../../core/time/range.ts';
import { formatWeekday } from '../../format/date.ts';
import { type Model, modelOf } from '../model.ts';
import { selector } from '../selector.ts';
import { viewState } from '../view.ts';

export interface ReportChoice {
  readonly span: 'day' | 'week' | 'month' | Range;
  /** How many spans back from the one that holds now. */
  readonly offset: number;
  readonly within?: number;
  readonly split: Split;
  readonly withoutTail: boolean;
  readonly rounding?: Rounding;
  readonly opened?: string;
}

export const reportChoice = viewState<ReportChoice>('report', {
  span: 'week',
  offset: 0,
  split: 'focus',
  withoutTail: false,
});

const HEAT_WEEKS = 30;

function rangeOf({ span, offset }: ReportChoice, { now, state }: Model): { name: string; range: Range } {
  if (span === 'week') return { name: 'Week', range: weekOf(now, state.settings.weekStart, offset) };
  if (span === 'month') return { name: 'Month', range: monthOf(now, offset) };
  if (span === 'day') return { name: formatWeekday(dayOf(now, offset).start), range: dayOf(now, offset) };
  const shift = offset * daysIn(span).length;
  return { name: '', range: { start: dayOf(span.start, shift).start, end: dayOf(span.end, shift).start } };
}

function reportProps(model: Model, choice: ReportChoice): ReportProps {
  const { state, tree, now } = model;
  const { name, range } = rangeOf(choice, model);
  const within = tree.byId.get(choice.within ?? 0);
  const last = Math.min(now, range.end - 1);
  const months = { start: weekOf(last, state.settings.weekStart, 1 - HEAT_WEEKS).start, end: dayOf(last).end };
  return {
    name,
    now,
    opened: choice.opened,
    report: buildReport(
      state,
      tree,
      { range, within, split: choice.split, withoutTail: choice.withoutTail, rounding: choice.rounding },
      now,
    ),
    heat: elapsedByDay(within ? flatten([within]).map(({ task }) => task) : model.tasks, months, now),
  };
}

export const reportOf = selector((ui) => [modelOf(ui), reportChoice.get(ui)], reportProps);
