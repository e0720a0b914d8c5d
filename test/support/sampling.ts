// `npm test` tries a sample of the cases of each slow test. LONG=1 tries them all, and LONG=10 also makes the random
// tests ten times as long. SEED picks another sample.

export const SEED = Number(process.env.SEED ?? 20260610);
export const LONG = process.env.LONG ? Number(process.env.LONG) : undefined;

/** Whether the case at this index is tried. A sample has one of every `stride` cases in a row. */
export const isSampled = (index: number, stride: number): boolean =>
  LONG !== undefined || (SEED + index) % stride === 0;

/** The options of fast-check for a property: how many runs it has in full, and in a sample. */
export const runs = (full: number, sample = full / 5) => ({
  seed: SEED,
  numRuns: Math.ceil(LONG ? full * LONG : sample),
});
