import { getUnixTime } from 'date-fns';
import ical, { ICalEventTransparency } from 'ical-generator';
import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { isoInstant } from '../../../base/dates/format.ts';
import { hashOf } from '../../../base/hash.ts';
import type { Range } from '../../../base/range.ts';
import { joined, safeText } from '../../../base/text/text.ts';
import { formatPath } from '../../../format/task.ts';
import { LIMITS } from '../../../model/records/limits.ts';
import type { Task } from '../../../model/records/task.ts';

/** The part of `todo export` that this plugin reads. */
export interface ExportedTask {
  readonly id: number;
  readonly title: string;
  readonly parent: number | null;
  readonly periods: readonly {
    readonly id: string;
    readonly start: string;
    readonly end: string;
    readonly kind: string;
    readonly dateOnly?: boolean;
  }[];
}

/** Each task's title and parent, by id. */
export type Titles = Record<number, [title: string, parent: number | null]>;

export interface CalendarEvent {
  readonly name: string;
  readonly task: number;
  readonly hash: number;
  text(): string;
}

/**
 * The store's tag in an event's name. The name is the tag and the period's id, which survives edits and is never
 * reused.
 */
export const tagIn = (name: string): string | undefined => /^todo-tui-([a-z0-9]+)-p\d+\.ics$/.exec(name)?.[1];

const lettersOf = (title: string) => title.replace(/[^\p{L}\p{N}]/gu, '');
const stampOf = (at: number) => isoInstant(at).replace(/[-:]|\.000/g, '');

/** A period and its event have the same signature: their times and the letters of the title. */
export const signatureOf = ({ title }: Task, { start, end }: Range): string =>
  `${stampOf(start)} ${stampOf(end)} ${lettersOf(safeText(title))}`;

export function signatureIn(event: string): string {
  const unfolded = event.replace(/\r?\n[ \t]/g, '');
  const [start, end, title = ''] = ['DTSTART', 'DTEND', 'SUMMARY'].map(
    (name) => new RegExp(`^${name}:(.*)`, 'm').exec(unfolded)?.[1],
  );
  return `${start} ${end} ${lettersOf(title)}`;
}

/** Limits what is sent to one task or folder, and to the days from a date on. */
export interface Scope {
  readonly folder?: number;
  readonly from?: CalendarDate;
}

export function eventsOf(
  task: ExportedTask,
  titles: Titles,
  { tag, folder, from = '' }: Scope & { tag: string },
): CalendarEvent[] {
  const folders: string[] = [];
  let top = task.id;
  for (
    let id = task.parent;
    id !== null && top !== folder && folders.length < LIMITS.depth;
    id = titles[top]?.[1] ?? null
  ) {
    top = id;
    folders.unshift(titles[id]?.[0] ?? '');
  }
  if (folder !== undefined && top !== folder) return [];
  return task.periods
    .filter(({ start }) => dateAt(getUnixTime(start)) >= from)
    .map(({ id, start, end, kind, dateOnly }) => {
      const uid = `todo-tui-${tag}-${id}`;
      const fields = {
        id: uid,
        start,
        end,
        summary: safeText(task.title),
        description: safeText(joined(' · ', formatPath(folders), kind, dateOnly && 'no time of day')),
      };
      return {
        name: `${uid}.ics`,
        task: task.id,
        hash: hashOf(JSON.stringify(fields)) || 1,
        // Mark the event as free time, since it is a record and not an appointment.
        text: () =>
          ical({
            prodId: '//todo-tui//caldav//EN',
            events: [
              {
                ...fields,
                start: new Date(start),
                end: new Date(end),
                transparency: ICalEventTransparency.TRANSPARENT,
              },
            ],
          }).toString(),
      };
    });
}
