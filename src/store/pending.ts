import fs from 'node:fs';
import { bestEffort } from '../base/system/errors.ts';
import { listDirectory, randomName, replaceFile } from '../base/system/files.ts';
import { withFaultsExplained } from './faults.ts';
import type { Store } from './store.ts';

// A hook cannot wait long for the lock. A beat that it fails to commit goes to its own file, which needs no lock, and
// the next write plays it.

export const PENDING = 'pending';
const NAME = /^\d+-[a-z0-9]+\.json$/;

export interface PendingBeat {
  readonly file: string;
  readonly session: string;
  readonly at: number;
  readonly project?: string;
}

export function keepBeat(store: Store, session: string, at: number, project?: string): void {
  fs.mkdirSync(store.path(PENDING), { recursive: true, mode: 0o700 });
  replaceFile(store.path(PENDING, `${at}-${randomName()}.json`), JSON.stringify({ session, at, project }), store.mode);
}

/** The beats that are waiting to be played, oldest first. */
export function pendingBeats(store: Store): PendingBeat[] {
  if (!fs.existsSync(store.path(PENDING))) return [];
  const beats: PendingBeat[] = [];
  for (const file of withFaultsExplained(store.directory, () => listDirectory(store.path(PENDING))).filter((name) =>
    NAME.test(name),
  )) {
    // Another writer may have just removed the file.
    bestEffort(() => {
      const { session, at, project } = JSON.parse(fs.readFileSync(store.path(PENDING, file), 'utf8'));
      if (typeof session === 'string' && at === Number.parseInt(file, 10))
        beats.push({ file, session, at, project: typeof project === 'string' ? project : undefined });
    });
  }
  return beats.sort((a, b) => a.at - b.at);
}

export function forgetBeats(store: Store, beats: readonly PendingBeat[]): void {
  for (const { file } of beats) bestEffort(() => fs.unlinkSync(store.path(PENDING, file)));
}
