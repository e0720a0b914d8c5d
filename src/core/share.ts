import type { Range } from './range.ts';

/** Adds up to less than this in error over a day's worth of divisions. */
const EPSILON = 1e-6;

/**
 * Splits each second equally among the claims that hold it. A claim is one task's disjoint ranges. The shares are
 * whole seconds that add up to the time covered: the odd ones go to the largest remainders, then to the first claims.
 */
export function sharesOf(claims: readonly (readonly Range[])[]): number[] {
  const edges: { at: number; claim: number; step: number }[] = [];
  claims.forEach((ranges, claim) => {
    for (const { start, end } of ranges) edges.push({ at: start, claim, step: 1 }, { at: end, claim, step: -1 });
  });
  edges.sort((a, b) => a.at - b.at);

  const exact = claims.map(() => 0);
  let [running, covered, earnedByEach, last] = [0, 0, 0, 0];
  for (const { at, claim, step } of edges) {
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
