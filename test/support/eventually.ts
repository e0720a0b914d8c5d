import { vi } from 'vitest';

/** Retries until `check` passes. The limit only ends a test that has failed. A costly check takes a longer `interval`. */
export const eventually = <T>(check: () => T, interval = 15): Promise<T> =>
  vi.waitFor(check, { timeout: 60_000, interval });
