import { dayOf } from '../../../base/dates/calendar.ts';
import { type CalendarDate, noonOf } from '../../../base/dates/calendar-date.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { hashOf } from '../../../base/hash.ts';
import { joined, safeText } from '../../../base/text/text.ts';
import { workIdOf } from '../../../model/records/task.ts';
import type { State } from '../../../model/state/state.ts';
import { formatHours, labelOf } from '../../billing/invoice-words.ts';
import { timesheetOf } from '../../billing/model/timesheet.ts';
import type { Entry } from '../services/service.ts';
import { type PushSettings, serviceOf } from './settings.ts';

// A mark identifies an entry by its folder, task and day. It is the same on every machine.

const short = (uid: string) => hashOf(uid).toString(36);

export const MARK_START = 'todo-';

export const prefixOf = (folder: string): string => `${MARK_START}${short(folder)}-`;

const markOf = (folder: string, work: string, date: CalendarDate) =>
  `${prefixOf(folder)}${short(work)}-${date.replaceAll('-', '')}`;

/**
 * Finds a mark of this date in a text, and returns it with this folder's prefix. A mark of another date is ignored,
 * because the person has copied that entry.
 */
export function markIn(text: string, prefix: string, date: CalendarDate): string | undefined {
  const ending = new RegExp(`${MARK_START}[a-z0-9]+-([a-z0-9]+-${date.replaceAll('-', '')})`).exec(text)?.[1];
  return ending && prefix + ending;
}

export interface LabelledEntry extends Entry {
  /** Such as "2026-06-10 1.50 h api › Login". */
  readonly label: string;
  /** Changes whenever anything that is sent changes. */
  readonly hash: number;
}

export interface DueEntries {
  readonly entries: readonly LabelledEntry[];
  /** The rows that cannot be sent, each with the reason. */
  readonly leftOut: readonly string[];
}

/** The timesheet's rows for the days that are over. */
export function entriesDue(state: State, settings: PushSettings, now: number): DueEntries {
  const { target, url } = settings;
  const service = serviceOf(settings);
  const folder = state.withUid(settings.folder);
  if (!folder)
    throw new Refusal(
      'tracker',
      'The folder that it sends is gone, so nothing was changed.',
      'Bring it back with todo undo, or remove the plugin.',
    );
  const range = { start: dayOf(noonOf(settings.from)).start, end: dayOf(now).start };
  const due = { entries: [] as LabelledEntry[], leftOut: [] as string[] };
  for (const row of timesheetOf(state, folder, range, now).rows) {
    const { date, start, seconds } = row;
    const task = state.task(row.task);
    const branch = [...state.ancestors(task), task].reverse();
    const issues = branch
      .slice(0, branch.findIndex(({ id }) => id === folder.id) + 1)
      .map((each) => service.issueIn?.(each, url, target));
    const issue = issues.find(Boolean);
    const label = safeText(`${date} ${formatHours(row)} h ${labelOf(row)}`);
    if (!issue && service.needsIssue?.(target))
      due.leftOut.push(`${label}: task ${task.id} names no issue, in its link or its title`);
    else if (seconds < service.leastSeconds) due.leftOut.push(`${label}: too short for ${service.label}`);
    else {
      const mark = markOf(folder.uid, (state.find(workIdOf(task)) ?? task).uid, date);
      const entry = { mark, date, start, seconds, issue, text: safeText(joined(': ', labelOf(row), row.description)) };
      due.entries.push({ ...entry, label, hash: hashOf(JSON.stringify([entry, target])) || 1 });
    }
  }
  return due;
}
