import { clip, DAY, lengthOf, MINUTE, type Range, union } from '../../base/range.ts';

/** A pause this short is reading or thinking, and does not end a stretch at the keyboard. */
const LONGEST_PAUSE = 3 * MINUTE;
const KEPT_FOR = 14 * DAY;

/** Adds an instant of keyboard input to the stretches at the keyboard, and drops the old ones. */
export function withInput(stretches: readonly Range[], at: number, now: number): Range[] {
  const kept = stretches.filter(({ end }) => now - end <= KEPT_FOR && end <= now);
  const last = kept.at(-1);
  if (at > now || now - at > KEPT_FOR || (last && at <= last.end)) return kept;
  return last && at - last.end <= LONGEST_PAUSE
    ? kept.with(-1, { start: last.start, end: at })
    : [...kept, { start: at, end: at }];
}

/** The ranges within a gap's `parts` in which the person was at the keyboard for a minute or more. */
export const keyboardTimeIn = (stretches: readonly Range[], parts: readonly Range[]): Range[] =>
  parts.flatMap((part) => clip(union(stretches), part)).filter((part) => lengthOf(part) >= MINUTE);
