import type { Rounding } from '../../base/dates/duration.ts';

/** Rounds to the nearest step, with a half going up. With `up`, it always rounds up. */
export const rounded = (seconds: number, rounding: Rounding | undefined): number =>
  rounding ? rounding.step * (rounding.up ? Math.ceil : Math.round)(seconds / rounding.step) : seconds;
