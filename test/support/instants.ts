import { onTestFinished } from 'vitest';
import type { Range } from '../../src/base/range.ts';

const USUAL_DAY = '2026-06-10';

/** Seconds since the epoch. A bare "09:30" or "09:30:15" is UTC on 2026-06-10; anything else is ISO. */
export function instant(text: string): number {
  const milliseconds = Date.parse(/^\d\d:/.test(text) ? `${USUAL_DAY}T${text}Z` : text);
  if (Number.isNaN(milliseconds)) throw new Error(`Not an instant: ${text}`);
  return milliseconds / 1000;
}

export const between = (start: string, end: string): Range => ({ start: instant(start), end: instant(end) });

/** The inverse of `instant`, so that a failure reads as times and not as ten digits. */
export function written(at: number): string {
  const iso = new Date(at * 1000).toISOString().replace(/(:00)?\.000Z$/, '');
  return iso.startsWith(USUAL_DAY) ? iso.slice(11) : `${iso}Z`;
}

/** Such as "09:00-09:30". */
export const span = (range: Range): string => `${written(range.start)}-${written(range.end)}`;

/** Sets the local calendar until the test ends. */
export function inZone(zone: string): void {
  const before = process.env.TZ;
  process.env.TZ = zone;
  onTestFinished(() => {
    process.env.TZ = before;
  });
}
