import { fromUnixTime } from 'date-fns/fromUnixTime';
import { getUnixTime } from 'date-fns/getUnixTime';
import { isWeekend } from 'date-fns/isWeekend';
import { setHours } from 'date-fns/setHours';
import { setMinutes } from 'date-fns/setMinutes';
import { dayOf, daysIn } from '../../base/dates/calendar.ts';
import { HOUR, lengthOf, type Range } from '../../base/range.ts';
import type { Settings } from '../records/head.ts';
import type { Gap } from '../records/time.ts';

/** In minutes after midnight. */
export const DEFAULT_EVENING = 15 * 60;
export const DAWN = 5 * 60;

const SHORTEST_NIGHT = 6 * HOUR;

const timeOn = (day: Range, minutes: number) => getUnixTime(setMinutes(setHours(fromUnixTime(day.start), 0), minutes));

/** The first dawn at or after an instant, and the day before that dawn. */
function nextDawn(at: number): { dawn: number; eve: Range } {
  const offset = Number(at > timeOn(dayOf(at), DAWN));
  return { dawn: timeOn(dayOf(at, offset), DAWN), eve: dayOf(at, offset - 1) };
}

/** Whether a gap is long and spans a dawn. Such a gap is seldom all work, so "worked until" is offered first. */
export const isOvernight = (gap: Range): boolean =>
  lengthOf(gap) > SHORTEST_NIGHT && nextDawn(gap.start).dawn <= gap.end;

const holdsWeekday = (gap: Range) =>
  daysIn(gap).some((day) => day.start >= gap.start && day.end <= gap.end && !isWeekend(fromUnixTime(day.start)));

/** Whether a gap is a night or a weekend. The person is not asked about those. */
export const isNight = (gap: Pick<Gap, 'start' | 'end' | 'night'>, { evening = DEFAULT_EVENING }: Settings): boolean =>
  gap.night ?? (isOvernight(gap) && gap.start >= timeOn(nextDawn(gap.start).eve, evening) && !holdsWeekday(gap));
