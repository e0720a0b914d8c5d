import fs from 'node:fs';
import { onTestFinished, vi } from 'vitest';

/** Every call by which the store changes the disk. */
export const WRITING_CALLS = [
  'mkdirSync',
  'openSync',
  'writeFileSync',
  'fchmodSync',
  'chmodSync',
  'fsyncSync',
  'renameSync',
] as const;

export const systemError = (code: string): Error => Object.assign(new Error(code), { code, syscall: 'write' });

/** Runs `before` ahead of each of these calls of node:fs, until the test ends or the result is called. */
export function intercept(names: readonly string[], before: (name: string, args: unknown[]) => void): () => void {
  const calls = fs as unknown as Record<string, (...args: unknown[]) => unknown>;
  const spies = names.map((name) => {
    const real = calls[name] as (...args: unknown[]) => unknown;
    return vi.spyOn(calls, name).mockImplementation((...args) => {
      before(name, args);
      return real(...args);
    });
  });
  const stop = () => {
    for (const spy of spies) spy.mockRestore();
  };
  onTestFinished(stop);
  return stop;
}

/** Makes a file look untouched for this many hours. */
export function age(file: string, hours: number): void {
  const then = Date.now() / 1000 - hours * 3600;
  fs.utimesSync(file, then, then);
}
