import { MONTH_NAMES } from '../../../base/dates/calendar-date.ts';
import { LANGUAGES, type Meaning } from './languages.ts';

/** Lower case, without accents. */
export const fold = (text: string): string =>
  /^[ -~]*$/.test(text) ? text.toLowerCase() : text.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '');

export const wordsIn = (text: string): string[] => fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];

export const listed = (words = ''): string[] => (words ? fold(words).split(', ') : []);

/** The words for something in all the other languages. */
export const foreignWords = (meaning: Meaning): string[] =>
  Object.values(LANGUAGES).flatMap((words) => listed(words[meaning]));

const ENGLISH_WEEKDAYS = 'monday, tuesday, wednesday, thursday, friday, saturday, sunday';

/** 0 for Monday, or -1. The word may be cut short, down to two letters. */
export function weekdayOf(word: string, language?: string): number {
  const days = listed(LANGUAGES[language ?? '']?.weekdays ?? ENGLISH_WEEKDAYS);
  const start = wordsIn(word).join(' ');
  return start.length < 2 ? -1 : days.findIndex((names) => names.split('/').some((name) => name.startsWith(start)));
}

export const isForeignWeekday = (word: string): boolean =>
  Object.keys(LANGUAGES).some((language) => weekdayOf(word, language) >= 0);

let foreignMonths: (readonly [name: string, month: number])[] | undefined;

function monthsIn(language: string) {
  // With a day, so that languages which inflect the month give the form that dates have.
  const format = new Intl.DateTimeFormat(language, { day: 'numeric', month: 'long', timeZone: 'UTC' });
  return MONTH_NAMES.map((_, index) => {
    const name = format.formatToParts(Date.UTC(2000, index, 1)).find(({ type }) => type === 'month');
    return [fold(name?.value ?? ''), index + 1] as const;
  });
}

export const englishMonthOf = (word: string): number | undefined =>
  (word.length > 2 && MONTH_NAMES.findIndex((name) => name.startsWith(fold(word))) + 1) || undefined;

/** From 1 to 12. A word that is not English must mean the same month in every language that has it. */
export function monthOf(word: string): number | undefined {
  const english = englishMonthOf(word);
  if (english || word.length < 3) return english;
  foreignMonths ??= Object.keys(LANGUAGES).flatMap(monthsIn);
  const start = fold(word);
  const [month, other] = new Set(foreignMonths.flatMap(([name, each]) => (name.startsWith(start) ? each : [])));
  return other ? undefined : month;
}
