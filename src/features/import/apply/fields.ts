import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { addTo } from '../../../base/grouped.ts';
import type { Range } from '../../../base/range.ts';
import { fitText } from '../../../base/text/text.ts';
import type { Given } from '../../../model/records/imports.ts';
import { LIMITS } from '../../../model/records/limits.ts';
import type { Task } from '../../../model/records/task.ts';
import { editableFields } from '../../../model/tasks/edit.ts';
import { UNTYPED } from '../../../model/tasks/task.ts';
import type { IncomingTask } from '../incoming.ts';
import type { LeftOut } from '../reading.ts';
import { hasRecentTime, hasStatus } from './old-tasks.ts';
import { mergeList, mergeValue, withMergedTags } from './three-way.ts';

/**
 * The fields that the source now gives a task. Unless the file `isWhole`, with all of the task's records, the tags and
 * notes from earlier files are kept.
 */
export function givenBy(incoming: IncomingTask, before: Given, isWhole: boolean, now: number): Given {
  const tags = [...new Set([...((!isWhole && before.tags) || []), ...incoming.tags])];
  const notes = new Set([...(isWhole ? [] : linesOf(before.note)), ...[...incoming.notes].flatMap(linesOf)]);
  // A list's note is one text, in which lines may repeat. A timesheet's is gathered from many rows.
  const lines = incoming.isListed ? [...incoming.notes].flatMap(linesOf) : [...notes];
  const isOpen = hasStatus(incoming) ? incoming.fields.closedAt === undefined : hasRecentTime(incoming, now);
  return {
    ...(isWhole ? {} : before),
    ...incoming.fields,
    title: incoming.path.at(-1),
    tags: tags.length > 0 ? tags : undefined,
    note: (incoming.isListed ? fitText(lines.join('\n'), LIMITS.note) : lines.join('\n')) || undefined,
    ...Object.fromEntries(incoming.omits?.map((name) => [name, before[name]]) ?? []),
    closedAt: isOpen ? undefined : (before.closedAt ?? incoming.fields.closedAt),
  };
}

/** Merges the tags and every editable field but the title, which `Targets.followPath` changes along with the folder. */
export function withFields(task: Task, before: Given, theirs: Given, leftOut: LeftOut): Task {
  const fields = editableFields()
    .filter(({ name }) => name !== 'title')
    .map(({ name }) => [name, mergeValue(before[name], theirs[name], task[name])]);
  const lines =
    task.note === before.note
      ? linesOf(theirs.note)
      : mergeList(linesOf(before.note), linesOf(theirs.note), linesOf(task.note));
  return {
    ...withMergedTags(task, before, theirs, leftOut),
    ...Object.fromEntries(fields),
    type: mergeValue(before.type ?? UNTYPED, theirs.type ?? UNTYPED, task.type),
    note:
      joinWithin(lines, '\n', LIMITS.note, () => leftOut.add('annotations beyond what a note can hold')) || undefined,
  };
}

const SEPARATOR = '; ';

type Described = Range & { readonly text?: string };

function textsByDate(records: readonly Described[]): Map<CalendarDate, string[]> {
  const texts = new Map<CalendarDate, string[]>();
  for (const { start, text } of records) {
    if (text) for (const part of text.split(SEPARATOR)) addTo(texts, dateAt(start), part);
  }
  return texts;
}

/** Merges the records' descriptions into the notes of their days. */
export function withDayNotes(
  task: Task,
  before: readonly Described[],
  theirs: readonly Described[],
  leftOut: LeftOut,
): Task {
  const [had, has] = [textsByDate(before), textsByDate(theirs)];
  if (had.size + has.size === 0) return task;
  const notes = new Map(task.dayNotes?.map(({ date, text }) => [date, text]));
  const tooMany = () => leftOut.add("descriptions beyond what a day's note can hold");
  for (const date of new Set([...had.keys(), ...has.keys()])) {
    const parts = mergeList(had.get(date) ?? [], has.get(date) ?? [], notes.get(date)?.split(SEPARATOR) ?? []);
    notes.set(date, joinWithin(parts, SEPARATOR, LIMITS.description, tooMany));
  }
  const dayNotes = [...notes]
    .flatMap(([date, text]) => (text ? { date, text } : []))
    .sort((a, b) => (a.date < b.date ? -1 : 1));
  return { ...task, dayNotes: dayNotes.length > 0 ? dayNotes : undefined };
}

/** Joins as many of the parts as fit in `most` characters. */
function joinWithin(parts: readonly string[], separator: string, most: number, tooMany: () => void): string {
  let length = -separator.length;
  const fitting = parts.filter((part) => {
    length += separator.length + part.length;
    return length <= most;
  });
  if (fitting.length < parts.length) tooMany();
  return fitting.join(separator);
}

const linesOf = (note: string | undefined): string[] => note?.split(/\r?\n/) ?? [];
