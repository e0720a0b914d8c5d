import { dateAt, daysBetween } from '../../base/dates/calendar-date.ts';
import { readComingDate } from '../../base/dates/coming-date.ts';
import { formatAmount, readDuration } from '../../base/dates/duration.ts';
import { formatNearDate } from '../../base/dates/format.ts';
import { readRepeat } from '../../base/dates/repeat.ts';
import { MINUTE } from '../../base/range.ts';
import { joined, plural } from '../../base/text/text.ts';
import { PRIORITIES, type Task } from '../../model/records/task.ts';
import { type Estimate, overrunOf } from '../../model/reports/estimate.ts';
import type { TaskEdit } from '../../model/tasks/edit.ts';
import { parseSeconds } from '../../model/tasks/edit.ts';

// A task's plan as people type it and read it.

const readPriority = (text: string) => PRIORITIES.find((each) => each === text.trim().toLowerCase());

function readMark(word: string, now: number, weekStart: number): TaskEdit | undefined {
  const [, mark = '', rest = ''] = /^([+!~]|due:|plan:|every:)(.+)$/i.exec(word) ?? [];
  const given = <T>(value: T | undefined, edit: (value: T) => TaskEdit) => (value ? edit(value) : undefined);
  // "+1" and "+49 30 123" are not tags.
  if (mark === '+') return /^[^\d+,"][^,"]*$/.test(rest) ? { tag: [rest.toLowerCase()] } : undefined;
  if (mark === '!') return given(readPriority(rest), (priority) => ({ priority }));
  if (mark === '~') return given(readDuration(rest), () => ({ estimateSeconds: parseSeconds(rest) }));
  if (mark.toLowerCase() === 'every:') return given(readRepeat(rest.replaceAll('"', '')), (every) => ({ every }));
  const date = mark ? readComingDate(rest.replaceAll('"', ''), now, weekStart) : undefined;
  return given(date, () => (mark.toLowerCase() === 'due:' ? { due: date } : { planned: date }));
}

/** A word, or a mark whose date has spaces in it: due:"next week", due:in 3 days, due:dec 24. */
const WORD =
  /(?:^|\s+)(every:(?:"[^"]*"|\d+ (?:day|week|month|year)s?\b)|(?:due|plan):(?:"[^"]*"|in \d+ \w+|next \w+|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* \d\d?\b)|\S+)/gi;

/** Takes `+tag`, `!high`, `~2h`, `due:fri`, `plan:today` and `every:fri` out of a title. A word that is none of those stays in it. */
export function readShorthand(text: string, now: number, weekStart: number): { title: string; plan: TaskEdit } {
  let plan: TaskEdit = {};
  const title = text.replace(WORD, (whole, word: string) => {
    const mark = readMark(word, now, weekStart);
    if (mark) plan = { ...plan, ...mark, tag: [...(plan.tag ?? []), ...(mark.tag ?? [])] };
    return mark ? '' : whole;
  });
  return { title: title.trim(), plan };
}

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

/** Its dates, its priority and how often it repeats, such as ["due Fri", "high priority"]. */
export const planWords = (task: Task, now: number): string[] =>
  [
    formatDue(task, now),
    task.planned && task.closedAt === undefined && `planned for ${formatNearDate(task.planned, now)}`,
    task.priority && `${task.priority} priority`,
    task.every && task.closedAt === undefined && `every ${task.every}`,
  ].filter((word): word is string => Boolean(word));

export const formatTags = ({ tags = [] }: Pick<Task, 'tags'>): string => tags.map((tag) => `+${tag}`).join(' ');

/** Why `task next` ranks a task where it does. */
export const whyNext = (task: Task, now: number): string => planWords(task, now).join(', ') || 'next in order';
