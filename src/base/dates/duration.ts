import { BadInput } from '../errors/refusal.ts';

/** Such as "26h 05m": seconds are dropped, and hours are not carried into days. */
export function formatDuration(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m` : `${Math.floor(minutes / 60)}h ${String(minutes % 60).padStart(2, '0')}m`;
}

const NUMBER = String.raw`(\d+(?:[.,]\d{1,2})?|[.,]\d{1,2})`;
const WITH_UNITS = new RegExp(
  `^(?:${NUMBER} ?(?:h|hrs?|hours?) ?)?(?:${NUMBER} ?(?:m|mins?|minutes?) ?)?(?:${NUMBER} ?(?:s|secs?|seconds?))?$`,
);
const AS_CLOCK = /^(\d+)[:h]([0-5]\d)(?::([0-5]\d))?$/;

/** Whole seconds, or undefined for text that is no duration. */
export function readDuration(text: string): number | undefined {
  const words = text.trim().toLowerCase().replace(/\s+/g, ' ');
  const match = words.length > 0 && words.length < 60 ? (AS_CLOCK.exec(words) ?? WITH_UNITS.exec(words)) : null;
  if (!match) return undefined;
  const [hours = 0, minutes = 0, seconds = 0] = match.slice(1).map((part) => Number((part ?? '0').replace(',', '.')));
  const total = Math.round(hours * 3600 + minutes * 60 + seconds);
  return Number.isSafeInteger(total) ? total : undefined;
}

export function parseDuration(text: string): number {
  const seconds = readDuration(text);
  if (seconds !== undefined) return seconds;
  throw new BadInput(
    'bad-duration',
    `"${text}" is not a duration.`,
    'Give it with a unit, such as 45m, 1h30m, 1.5h or 1:30.',
  );
}

export function parseRounding(text: string | undefined, up = false): Rounding {
  const step = text === undefined ? 0 : parseDuration(text);
  if (step < 60) throw new BadInput('usage', 'Rounding needs a step of a minute or more.', 'For example: 15m');
  return { step, up };
}

/** Like `parseDuration`, but also accepts a bare "0". */
export const parseHours = (text: string): number => (text.trim() === '0' ? 0 : parseDuration(text));

export interface Rounding {
  readonly step: number;
  readonly up: boolean;
}

/** Like `formatDuration`, but without zero minutes: "2h", "1h 30m". */
export const formatAmount = (seconds: number): string => formatDuration(seconds).replace(' 00m', '');

/** Rounds to the nearest step, with a half going up. With `up`, it always rounds up. */
export const rounded = (seconds: number, rounding: Rounding | undefined): number =>
  rounding ? rounding.step * (rounding.up ? Math.ceil : Math.round)(seconds / rounding.step) : seconds;
