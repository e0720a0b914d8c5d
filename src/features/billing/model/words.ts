import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import type { Bill, SheetRow } from '../../../model/records/invoice.ts';
import type { Task } from '../../../model/records/task.ts';

// Which words may reach a client: titles, and what the person has written about a day. Items, links, a task's note and
// whatever an agent has written stay here.

/** `folders` are those between the client and the task. */
export function wordsThatLeave(
  task: Task,
  folders: readonly Task[],
  date: CalendarDate,
): Pick<SheetRow, 'title' | 'folders' | 'description'> {
  return {
    title: task.title,
    folders: folders.map(({ title }) => title),
    description: task.dayNotes?.find((note) => note.date === date && note.by === undefined)?.text ?? '',
  };
}

/** All the text on an invoice that someone has typed. */
export const wordsOf = ({ title, sender = '', address = '', note = '', entries }: Bill): string[] => [
  title,
  sender,
  address,
  note,
  ...entries.flatMap((entry) => [...entry.folders, entry.title, entry.description]),
];
