import { getISODay } from 'date-fns';
import { type CalendarDate, dateAfter, noonDate } from '../../../base/dates/calendar-date.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { isDateAlone } from './dates.ts';
import { weekdayOf } from './words.ts';

/** A column that holds one day's hours. */
export interface DayColumn {
  readonly index: number;
  readonly heading: string;
  /** 0 for Monday. Absent if the heading is a date. */
  readonly weekday?: number;
}

/** Undefined unless the headings have several dates, or several weekdays. */
export function dayColumnsIn(headings: readonly string[], language?: string): DayColumn[] | undefined {
  const dates = headings.flatMap((heading, index) => (isDateAlone(heading) ? { index, heading } : []));
  if (new Set(dates.map(({ heading }) => heading)).size > 1) return dates;
  const days = headings.flatMap((heading, index) => {
    const weekday = weekdayOf(heading.replace(/ \(?(h|hrs|hours)\)?$/i, ''), language);
    return weekday < 0 ? [] : { index, heading, weekday };
  });
  return new Set(days.map(({ weekday }) => weekday)).size > 2 ? days : undefined;
}

/** The dates of the weekdays, in the week that begins or ends on `date`. */
export function datesOfWeek(days: readonly DayColumn[], date: CalendarDate, isEnd: boolean): CalendarDate[] {
  const own = getISODay(noonDate(date)) - 1;
  const steps = days.map(({ weekday = 0 }) => (isEnd ? -((own - weekday + 7) % 7) : (weekday - own + 7) % 7));
  if (steps.some((step, index) => index > 0 && step <= (steps[index - 1] as number)))
    throw new BadInput(
      'bad-row',
      `a week from ${days[0]?.heading} to ${days.at(-1)?.heading} does not ${isEnd ? 'end' : 'begin'} on ${date}.`,
      'Give its first day under "Week of", or its last under "Week ending".',
    );
  return steps.map((step) => dateAfter(date, step));
}
