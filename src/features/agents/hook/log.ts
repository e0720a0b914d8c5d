import fs from 'node:fs';
import { bestEffort, ifPresent } from '../../../base/system/errors.ts';
import { replaceFile } from '../../../base/system/files.ts';
import type { Store } from '../../../store/store.ts';

// Hooks never show an error, so their errors are logged here for `todo doctor`.

const FILE = 'hook-errors.log';
const MAX_ERRORS = 20;

export interface HookError {
  readonly at: number;
  readonly client: string;
  readonly message: string;
}

/** Oldest first. */
export function recentHookErrors(store: Store): HookError[] {
  const errors: HookError[] = [];
  for (const line of ifPresent(() => fs.readFileSync(store.path(FILE), 'utf8'))?.split('\n') ?? []) {
    bestEffort(() => {
      const { at, client, message } = JSON.parse(line);
      if (Number.isInteger(at)) errors.push({ at, client: String(client), message: String(message) });
    });
  }
  return errors;
}

export function logHookError(store: Store, error: HookError): void {
  bestEffort(() => {
    fs.mkdirSync(store.directory, { recursive: true, mode: 0o700 });
    const errors = [
      ...recentHookErrors(store),
      { ...error, client: error.client.slice(0, 40), message: error.message.slice(0, 500) },
    ];
    replaceFile(
      store.path(FILE),
      errors
        .slice(-MAX_ERRORS)
        .map((each) => `${JSON.stringify(each)}\n`)
        .join(''),
      store.mode,
    );
  });
}
