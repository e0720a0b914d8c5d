import { type CalendarDate, dateAt } from '../../base/dates/calendar-date.ts';
import { optionalText } from '../records/limits.ts';
import { LOCAL } from '../records/session.ts';
import type { Task } from '../records/task.ts';
import type { Draft } from '../state/draft.ts';
import { nameOf, requireLeaf } from '../tasks/folder.ts';

export const dayNoteOf = ({ dayNotes }: Task, date: CalendarDate): string | undefined =>
  dayNotes?.find((note) => note.date === date)?.text;

/** The items that were ticked on a day, as a suggestion for that day's note. */
export const tickedOn = ({ items }: Task, date: CalendarDate): string =>
  items.flatMap(({ doneAt, text }) => (doneAt !== undefined && dateAt(doneAt) === date ? text : [])).join('; ');

/** Sets the note of what was done on a task on one day. Empty text removes it. */
export function setDayNote(draft: Draft, id: number, date: CalendarDate, typed: string): Task {
  const task = requireLeaf(draft, draft.task(id));
  const text = optionalText('description', typed);
  const by = draft.author === LOCAL ? undefined : draft.author;
  const notes = [...(task.dayNotes ?? []).filter((note) => note.date !== date), ...(text ? [{ date, text, by }] : [])];
  draft.putIfDifferent({
    ...task,
    dayNotes: notes.length > 0 ? notes.sort((a, b) => (a.date < b.date ? -1 : 1)) : undefined,
  });
  draft.label = `a note on a day of ${nameOf(task)}`;
  return draft.task(id);
}
