import type { Range } from './range.ts';

/** Adds up to less than this in error over a day's worth of divisions. */
const EPSILON = 1e-6;

/**
 * Splits each second equally among the claims that hold it. A claim is one task's sorted, disjoint ranges. The shares are
 * whole seconds that add up to the time covered: the odd ones go to the largest remainders, then to the first claims.
 */
export function sharesOf(claims: readonly (readonly Range[])[]): number[] {
  // Each edge is packed into one number, which sorts several times faster than objects do: its time, its claim,
  // and whether it opens or closes.
  const count = claims.length;
  const origin = claims.reduce((first, ranges) => Math.min(first, ranges[0]?.start ?? first), Infinity);
  const packed: number[] = [];
  claims.forEach((ranges, claim) => {
    for (const { start, end } of ranges)
      packed.push(2 * ((start - origin) * count + claim) + 1, 2 * ((end - origin) * count + claim));
  });
  const edges = new Float64Array(packed).sort();

  const exact = claims.map(() => 0);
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

  const shares = exact.map((share) => Math.floor(share + EPSILON));
  const spare = covered - shares.reduce((sum, share) => sum + share, 0);
  if (spare === 0) return shares;
  const remainder = (claim: number) => Math.round(((exact[claim] as number) - (shares[claim] as number)) / EPSILON);
  const lucky = new Set([...shares.keys()].sort((a, b) => remainder(b) - remainder(a)).slice(0, spare));
  return shares.map((share, claim) => share + Number(lucky.has(claim)));
}

export interface Rounding {
  readonly step: number;
  readonly up: boolean;
}

/** To the nearest step, where half goes up; or always upward. */
export const rounded = (seconds: number, { step, up }: Rounding): number =>
  step * (up ? Math.ceil : Math.round)(seconds / step);
