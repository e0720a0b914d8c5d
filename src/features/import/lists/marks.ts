import { type CalendarDate, noonOf, readFullDate } from '../../../base/dates/calendar-date.ts';
import { readRepeat } from '../../../base/dates/repeat.ts';
import type { Priority } from '../../../model/records/task.ts';
import { badRecord, type Reading, type Source } from '../reading.ts';
import type { Entry } from './entries.ts';

// The fields that plain-text lists write into a task's line, such as due:2026-07-01.

const MARK = /(?:^|\s)((?:due|t|done|created)(?=:\d)|rec|pri(?=:[A-Z]\b)):(\S+)/g;
const STEPS = new Map(Object.entries({ d: 'days', w: 'weeks', m: 'months', y: 'years' }));

export const priorityOfLetter = (letter = ''): Priority | undefined =>
  letter === 'A' ? 'high' : /^[C-Z]$/.test(letter) ? 'low' : undefined;

/** Reads "+1w", "2m" or "every friday". Notes a rule that we have no words for as left out. */
export function repeatIn({ leftOut }: Source, text: string | undefined): string | undefined {
  if (!text) return undefined;
  const [, count, step = ''] = /^[.+]*(\d*)([dwmy])$/.exec(text) ?? [];
  const rule = readRepeat(STEPS.has(step) ? `${count}${STEPS.get(step)}` : text.replace(/^every!? /i, ''));
  if (!rule) leftOut.add('rules of repeating other than every so many days, weeks, months or years, or on one weekday');
  return rule;
}

/** The first web address in a text. */
export const linkIn = (text: string): string | undefined =>
  /https?:\/\/[^\s<>[\]"]+/.exec(text)?.[0].replace(/[).,;:!?]{1,5}$/, '');

/** Splits the words that match, such as tags, off the end of a text. */
export function splitTrailing(text: string, pattern: RegExp): [rest: string, words: string[]] {
  const words = text.trim().split(/\s+/);
  const count = words.findLastIndex((word) => !pattern.test(word)) + 1 || words.length;
  return [words.slice(0, count).join(' '), words.slice(count)];
}

/** An instant on a past day, for a date that has no time. */
export const momentOn = (date: CalendarDate, now: number): number => Math.min(noonOf(date), now);

/** Takes the marks out of a line. Undefined if one is bad and --skip-bad leaves the task out. */
export function takeMarks(reading: Reading, line: number, text: string, isDone: boolean): Entry | undefined {
  const marks = [...text.matchAll(MARK)];
  const valuesOf = (key: string) => marks.flatMap(([, name, value = '']) => (name === key ? value : []));
  const keys = ['due', 't', 'done', 'created'];
  const bad = keys.flatMap(valuesOf).find((value) => !readFullDate(value));
  if (bad) {
    badRecord(reading, `line ${line}: "${bad}" is not a date.`, 'Write it like 2026-06-10.');
    return undefined;
  }
  if (/(^|\s)due:[^\s\d]/.test(text)) reading.leftOut.add(`the due date on line ${line}, which is no date`);
  const [due, planned, done, created] = keys.map((key) => readFullDate(valuesOf(key)[0] ?? ''));
  return {
    title: text.replace(MARK, ''),
    created: created ? momentOn(created, reading.now) : undefined,
    fields: {
      due,
      planned,
      priority: priorityOfLetter(valuesOf('pri')[0]),
      every: isDone ? undefined : repeatIn(reading, valuesOf('rec')[0]),
      link: linkIn(text),
      closedAt: isDone ? (done ? momentOn(done, reading.now) : reading.now) : undefined,
    },
    // A series has a line for each time that it was done. Those must not close the one that is open.
    variant: valuesOf('rec').length > 0 ? (isDone ? ` done ${done}` : '') : created && ` ${created}`,
  };
}
