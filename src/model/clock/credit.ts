import { Refusal } from '../../base/errors/refusal.ts';
import { clip, hull, lengthOf, type Range, sumOf } from '../../base/range.ts';

/** How much of a gap was work. The rest is discarded, or with `keepsRest`, stays open. */
export type Credit = { readonly keepsRest?: boolean } & (
  | { readonly kind: 'all' | 'none' }
  /** Nothing, and the minutes between the last message and the gap are taken off too. */
  | { readonly kind: 'left' }
  | { readonly kind: 'first' | 'last'; readonly seconds: number }
  /** The instant depends on the gap, because "17:30" means the first 17:30 after it began. */
  | { readonly kind: 'until'; readonly resolve: (gap: Range) => number }
  | { readonly kind: 'ranges'; readonly ranges: readonly Range[] }
);

/** The answer about a silence that pausing or closing a task needs. */
export type Answer = Credit | { readonly kind: 'later' };

/** Keeps a silence as a gap. */
export const LATER: Answer = { kind: 'later' };

/** The first or the last seconds of sorted, disjoint ranges. */
export function takeSeconds(ranges: readonly Range[], seconds: number, from: 'first' | 'last'): Range[] {
  let left = seconds;
  const taken = (from === 'first' ? ranges : ranges.toReversed()).flatMap(({ start, end }) => {
    const length = Math.min(left, lengthOf({ start, end }));
    left -= length;
    return length <= 0 ? [] : from === 'first' ? { start, end: start + length } : { start: end - length, end };
  });
  return from === 'first' ? taken : taken.reverse();
}

/** The parts of a gap that a credit covers. `parts` are the gap's open ranges, in order. */
export function creditedParts(parts: readonly Range[], credit: Credit): Range[] {
  const tooMuch = (cause: string) =>
    new Refusal(
      'more-than-gap',
      `That ${cause} the gap, which lasts ${Math.floor(sumOf(parts) / 60)} minutes.`,
      'Credit a part that fits inside it, or all of it.',
    );
  switch (credit.kind) {
    case 'none':
    case 'left':
      return [];
    case 'all':
      return [...parts];
    case 'ranges':
      return credit.ranges.flatMap((range) => clip(parts, range));
    case 'until': {
      const whole = hull(parts) as Range;
      const end = credit.resolve(whole);
      if (end < whole.start || end > whole.end) throw tooMuch('time is outside');
      return clip(parts, { start: whole.start, end });
    }
    default:
      if (credit.seconds > sumOf(parts)) throw tooMuch('is more than');
      return takeSeconds(parts, credit.seconds, credit.kind);
  }
}
