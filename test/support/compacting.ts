import fs from 'node:fs';
import { commit } from '../../src/storage/commit.ts';
import { compact } from '../../src/storage/compact.ts';
import type { Sandbox } from './sandbox.ts';

/** Folds the store however small its head is, and changes nothing else, not even the revision. */
export function compactNow(box: Sandbox): void {
  const context = box.context();
  const now = context.now();
  commit(context.store, context, 1000, (touch) => {
    const { head, bytes } = context.store.snapshot();
    return {
      result: null,
      next: { head: compact(context.store, head, now, touch), now, replaces: bytes, compacted: true },
    };
  });
}

export const archivesOf = (box: Sandbox): string[] =>
  fs.readdirSync(box.store).filter((name) => name.startsWith('archive-'));

/** A command that leaves the head too heavy, so that it compactions the store by itself. */
export const heavyWrite = (task: number): string[] => ['item', 'add', '--task', `${task}`, ...Array(400).fill('Step')];
