import fs from 'node:fs';
import { listDirectory } from '../../src/base/system/files.ts';
import { commit } from '../../src/store/commit.ts';
import { compact } from '../../src/store/compact.ts';
import type { Sandbox } from './sandbox.ts';

/** Compacts the store however small its head is, and changes nothing else, not even the revision. */
export function compactNow(box: Sandbox): void {
  const context = box.context();
  const now = context.now();
  commit(context.store, context, 1000, () => {
    const snapshot = context.store.snapshot();
    return { result: null, next: { head: compact(context.store, snapshot.head, now), now, replaces: snapshot } };
  });
}

/** The names of the archive's files of one kind. Each compaction makes one manifest. */
export const archivesOf = (box: Sandbox, kind = 'manifest'): string[] =>
  listDirectory(box.path('archive')).filter((name) => name.startsWith(`${kind}-`));

/** Both copies of a data file. */
export const copiesOf = (box: Sandbox, name: string): string[] => [box.path('archive', name), box.path('copies', name)];

export function loseArchive(box: Sandbox): void {
  for (const name of listDirectory(box.path('archive'))) for (const file of copiesOf(box, name)) fs.rmSync(file);
}

/** A command that leaves the head so heavy that it compacts the store by itself. */
export const heavyWrite = (task: number): string[] => ['item', 'add', '--task', `${task}`, ...Array(400).fill('Step')];
