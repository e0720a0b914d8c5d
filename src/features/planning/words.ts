import { dateAt, daysBetween, noonOf, readComingDate } from '../../base/dates/calendar-date.ts';
import { formatDuration, parseDuration, readDuration } from '../../base/dates/duration.ts';
import { formatDates, formatWeekday } from '../../base/dates/format.ts';
import { BadInput } from '../../base/errors/refusal.ts';
import { HOUR, MINUTE } from '../../base/range.ts';
import { clearable, isNone } from '../../base/text/clearable.ts';
import { joined, plural } from '../../base/text/text.ts';
import { type CalendarDate, PRIORITIES, type Priority, type Task } from '../../model/records/task.ts';
import { type Estimate, overrunOf } from '../../model/reports/estimate.ts';
import type { PlanEdit } from './model/plan.ts';

// A task's plan as people type it and read it.

const MOST_ESTIMATED = 100_000 * HOUR;

export function parseComingDate(text: string, now: number): CalendarDate {
  const date = readComingDate(text, now);
  if (date) return date;
  throw new BadInput(
    'bad-date',
    `"${text}" is not a date in a form that is known.`,
    'Write it like tomorrow, fri, "in 3 days" or 2026-06-12.',
  );
}

const readPriority = (text: string) => PRIORITIES.find((each) => each === text.trim().toLowerCase());

function parsePriority(text: string): Priority {
  const priority = readPriority(text);
  if (!priority) throw new BadInput('usage', `"${text}" is not a priority.`, 'Pick high, normal or low.');
  return priority;
}

function parseEstimate(text: string): number {
  const seconds = parseDuration(text);
  if (seconds >= MINUTE && seconds <= MOST_ESTIMATED) return seconds;
  throw new BadInput(
    'bad-duration',
    `An estimate is from a minute to 100,000 hours, not "${text}".`,
    'To have no estimate, give none.',
  );
}

export interface TypedPlan {
  readonly due?: string;
  readonly plan?: string;
  readonly priority?: string;
  readonly estimate?: string;
  /** Each may hold several, with commas between them. */
  readonly tag?: readonly string[];
  readonly untag?: readonly string[];
}

export function parsePlan({ due, plan, priority, estimate, tag = [], untag = [] }: TypedPlan, now: number): PlanEdit {
  const date = (text: string) => parseComingDate(text, now);
  const words = (list: readonly string[]) => list.flatMap((each) => each.split(',')).filter((each) => !isNone(each));
  return {
    due: clearable(due, date),
    planned: clearable(plan, date),
    priority: clearable(priority, parsePriority),
    estimateSeconds: clearable(estimate, parseEstimate),
    untag: tag.some(isNone) ? 'all' : words(untag),
    tag: words(tag),
  };
}

function readMark(word: string, now: number): PlanEdit | undefined {
  const [, mark = '', rest = ''] = /^([+!~]|due:|plan:)(.+)$/i.exec(word) ?? [];
  const given = <T>(value: T | undefined, edit: (value: T) => PlanEdit) => (value ? edit(value) : undefined);
  // "+1" and "+49 30 123" are no tags.
  if (mark === '+') return /^[^\d+,"][^,"]*$/.test(rest) ? { tag: [rest.toLowerCase()] } : undefined;
  if (mark === '!') return given(readPriority(rest), (priority) => ({ priority }));
  if (mark === '~') return given(readDuration(rest), () => ({ estimateSeconds: parseEstimate(rest) }));
  const date = mark ? readComingDate(rest.replaceAll('"', ''), now) : undefined;
  return given(date, () => (mark.toLowerCase() === 'due:' ? { due: date } : { planned: date }));
}

/** A word, or a mark whose date has spaces in it: due:"next week", due:in 3 days, due:dec 24. */
const WORD =
  /(?:^|\s+)((?:due|plan):(?:"[^"]*"|in \d+ \w+|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* \d\d?\b)|\S+)/gi;

/** Takes `+tag`, `!high`, `~2h`, `due:fri` and `plan:today` out of a title. A word that is none of those stays in it. */
export function readShorthand(text: string, now: number): { title: string; plan: PlanEdit } {
  let plan: PlanEdit = {};
  const title = text.replace(WORD, (whole, word: string) => {
    const mark = readMark(word, now);
    if (mark) plan = { ...plan, ...mark, tag: [...(plan.tag ?? []), ...(mark.tag ?? [])] };
    return mark ? '' : whole;
  });
  return { title: title.trim(), plan };
}

/** "today", "tomorrow", "yesterday", a weekday within the coming week, else "Jun 19". */
export function formatNearDate(date: CalendarDate, now: number): string {
  const ahead = daysBetween(dateAt(now), date);
  const at = noonOf(date);
  const near = ['yesterday', 'today', 'tomorrow'][ahead + 1];
  return near ?? (ahead > 0 && ahead < 7 ? formatWeekday(at) : formatDates({ start: at, end: at }, now));
}

/** Without the minutes where there are none: "2h", "1h 30m". */
export const formatAmount = (seconds: number): string => formatDuration(seconds).replace(' 00m', '');

/** Such as "45m of 2h" or "2h 30m of 2h, 30m over". A folder's sum says what it covers: "estimate 2h for 1 task". */
export function formatEstimate(estimate: Estimate, lead = 'estimate '): string {
  const { seconds, spent, tasks } = estimate;
  const over = overrunOf(estimate);
  return joined(
    ', ',
    tasks
      ? `${lead}${formatAmount(seconds)} for ${plural(tasks, 'task')}`
      : `${formatAmount(spent)} of ${formatAmount(seconds)}`,
    over >= MINUTE && `${formatAmount(over)} over`,
  );
}

export function formatDue({ due, closedAt }: Pick<Task, 'due' | 'closedAt'>, now: number): string {
  if (due === undefined) return '';
  const late = closedAt === undefined ? daysBetween(due, dateAt(now)) : 0;
  return late > 0 ? `${plural(late, 'day')} overdue` : `due ${formatNearDate(due, now)}`;
}

/** Its dates and its priority, such as ["due Fri", "high priority"]. */
export const planWords = (task: Task, now: number): string[] =>
  [
    formatDue(task, now),
    task.planned && task.closedAt === undefined && `planned for ${formatNearDate(task.planned, now)}`,
    task.priority && `${task.priority} priority`,
  ].filter((word): word is string => Boolean(word));

export const formatTags = ({ tags = [] }: Pick<Task, 'tags'>): string => tags.map((tag) => `+${tag}`).join(' ');

/** Why a task has its place among the next ones. */
export const whyNext = (task: Task, now: number): string => planWords(task, now).join(', ') || 'next in order';
