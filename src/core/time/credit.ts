import { Refusal } from '../refusal.ts';
import { lengthOf, type Range } from './range.ts';

/** How much of a gap was work. The rest of it is discarded, unless it is kept to be answered for later. */
export type Credit = { readonly keepsRest?: boolean } & (
  | { readonly kind: 'all' | 'none' }
  | { readonly kind: 'first' | 'last'; readonly seconds: number }
  /** The instant depends on the gap, because "17:30" means the first 17:30 after it began. */
  | { readonly kind: 'until'; readonly resolve: (gap: Range) => number }
);

/** What pause and close need to be told about a silence. */
export type Answer = Credit | { readonly kind: 'later' };

/** Keeps a silence as a gap. */
export const LATER: Answer = { kind: 'later' };

export function creditedPart(gap: Range, credit: Credit): Range[] {
  let part = gap;
  if (credit.kind === 'none') return [];
  if (credit.kind === 'first') part = { start: gap.start, end: gap.start + credit.seconds };
  if (credit.kind === 'last') part = { start: gap.end - credit.seconds, end: gap.end };
  if (credit.kind === 'until') part = { start: gap.start, end: credit.resolve(gap) };
  if (part.start < gap.start || part.end > gap.end || part.end < part.start) {
    throw new Refusal(
      'more-than-gap',
      `That ${credit.kind === 'until' ? 'time is outside' : 'is more than'} the gap, which lasts ${Math.floor(lengthOf(gap) / 60)} minutes.`,
      'Credit a part that fits inside it, or all of it.',
    );
  }
  return part.start < part.end ? [{ start: part.start, end: part.end }] : [];
}
