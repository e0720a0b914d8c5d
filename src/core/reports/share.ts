import type { Rounding } from '../billing-model.ts';
import { type Range, sumOf } from '../time/range.ts';

/** Adds up to less than this in error over a day's worth of divisions. */
const EPSILON = 1e-6;

/**
 * Splits each second equally among the claims that hold it. A claim is one task's sorted, disjoint ranges. The shares are
 * whole seconds that add up to the time covered.
 */
export function sharesOf(claims: readonly (readonly Range[])[]): number[] {
  return isInTurn(claims) ? claims.map(sumOf) : contestedShares(claims);
}

/** Each claim is over before the next begins, so there is nothing to split. */
export const isInTurn = (claims: readonly (readonly Range[])[]) =>
  claims.every(
    (ranges, index) => index === 0 || (ranges[0]?.start ?? -Infinity) >= (claims[index - 1]?.at(-1)?.end ?? Infinity),
  );

/** Working space, kept between calls because making a typed array costs more than sorting a day's edges. */
let scratch = new Float64Array(0);

function contestedShares(claims: readonly (readonly Range[])[]): number[] {
  // Each edge is packed into one number, which sorts several times faster than objects do: its time, its claim,
  // and whether it opens or closes.
  const count = claims.length;
  const origin = claims.reduce((first, ranges) => Math.min(first, ranges[0]?.start ?? first), Infinity);
  const length = claims.reduce((edges, ranges) => edges + 2 * ranges.length, 0);
  if (scratch.length < length + count) scratch = new Float64Array(2 * (length + count));
  const edges = scratch.subarray(0, length);
  const exact = scratch.subarray(length, length + count).fill(0);
  let filled = 0;
  for (let claim = 0; claim < count; claim++) {
    for (const { start, end } of claims[claim] as readonly Range[]) {
      edges[filled++] = 2 * ((start - origin) * count + claim) + 1;
      edges[filled++] = 2 * ((end - origin) * count + claim);
    }
  }
  edges.sort();

  let running = 0;
  let covered = 0;
  let earnedByEach = 0;
  let last = 0;
  for (let index = 0; index < edges.length; index++) {
    const edge = edges[index] as number;
    const half = Math.floor(edge / 2);
    const at = Math.floor(half / count);
    const claim = half - at * count;
    const step = edge > 2 * half ? 1 : -1;
    if (running > 0) {
      covered += at - last;
      earnedByEach += (at - last) / running;
    }
    exact[claim] = (exact[claim] as number) - step * earnedByEach;
    running += step;
    last = at;
  }

  return wholeSeconds(exact, covered);
}

/** Rounds parts so that they add up to `covered`: the odd seconds go to the largest remainders, then to the lowest ranks. */
export function wholeSeconds(exact: ArrayLike<number>, covered: number, rankOf = (claim: number) => claim): number[] {
  const shares = Array.from(exact, (part) => Math.floor(part + EPSILON));
  const spare = covered - shares.reduce((sum, share) => sum + share, 0);
  if (spare === 0) return shares;
  const remainder = (claim: number) => Math.round(((exact[claim] as number) - (shares[claim] as number)) / EPSILON);
  const lucky = new Set(
    [...shares.keys()].sort((a, b) => remainder(b) - remainder(a) || rankOf(a) - rankOf(b)).slice(0, spare),
  );
  return shares.map((share, claim) => share + Number(lucky.has(claim)));
}

/** To the nearest step, where half goes up; or always upward. */
export const rounded = (seconds: number, rounding: Rounding | undefined): number =>
  rounding ? rounding.step * (rounding.up ? Math.ceil : Math.round)(seconds / rounding.step) : seconds;
