import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import type { Bill, SheetRow } from '../../../model/records/invoice.ts';
import type { Task } from '../../../model/records/task.ts';
import { phrasesIn } from './phrases.ts';

// Which words may reach a client: titles, charges, and what the person has written about a day. Items, links, a task's note and
// whatever an agent has written stay here.

/** `folders` are those between the client and the task. */
export function wordsForClient(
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

/** All the text on an invoice that depends on what someone has typed or chosen. */
export const wordsOf = ({ title, sender, address, note, reference, language, entries, lines }: Bill): string[] => [
  ...[title, sender, address, note, reference].filter((text) => text !== undefined),
  ...lines.map((line) => line.title),
  ...entries.flatMap((entry) => [...entry.folders, entry.title, entry.description]),
  ...(language ? Object.values(phrasesIn(language)).map((phrase) => phrase.replace(/\{\w+\}/g, '')) : []),
];
