import { vi } from 'vitest';

/** Retries until `check` passes. The limit only ends a test that has failed. */
export const eventually = <T>(check: () => T): Promise<T> => vi.waitFor(check, { timeout: 60_000, interval: 15 });
