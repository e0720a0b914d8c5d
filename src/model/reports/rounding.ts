import type { Rounding } from '../../base/dates/duration.ts';

/** To the nearest step, where half goes up; or always upward. */
export const rounded = (seconds: number, rounding: Rounding | undefined): number =>
  rounding ? rounding.step * (rounding.up ? Math.ceil : Math.round)(seconds / rounding.step) : seconds;
