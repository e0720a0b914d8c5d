import fs from 'node:fs';
import path from 'node:path';
import { hasTaskId } from '../model/state/archive.ts';
import type { State } from '../model/state/state.ts';
import type { StoredHead } from './codec.ts';
import { BACKUPS } from './directory.ts';
import { faultIn } from './faults.ts';
import { revisionIn } from './head-copy.ts';
import { decodeHead } from './head-file.ts';
import type { Store } from './store.ts';
import { headFiles } from './sweep.ts';
import { readBackup, Verifier } from './verify.ts';

export interface Backup {
  readonly name: string;
  readonly rev?: number;
  readonly tasks?: number;
  /** Why it cannot be restored. */
  readonly fault?: string;
}

/** A head that the store could be restored to. With both `fault` and `head`, the fault is in its archive. */
export interface Candidate extends Backup {
  readonly head?: StoredHead;
}

function countTasks(state: State): number {
  const segments = state.archive.segments();
  const { tasks, deleted } = state.head;
  const archived = segments
    .flatMap(({ summary }) => summary.ids)
    .reduce((count, id, index) => (index % 2 ? count + id + 1 : count - id), 0);
  const hidden = [...tasks, ...deleted].filter(({ id }) => segments.some(({ summary }) => hasTaskId(summary, id)));
  return archived - hidden.length + tasks.length;
}

export function candidateOf(verifier: Verifier, name: string, read: () => StoredHead): Candidate {
  let head: StoredHead | undefined;
  const fault = faultIn(() => {
    head = read();
    verifier.require(head);
  });
  return { name, head, fault, rev: head?.rev };
}

export function describeBackup(store: Store, { name, head, fault }: Candidate): Backup {
  return head && !fault ? { name, rev: head.rev, tasks: countTasks(store.stateOf(head)) } : { name, fault };
}

/**
 * The backups, highest revision first, because a wrong clock can misname one. Heads that a restore replaced come last.
 */
export function backupCandidates(store: Store, verifier = new Verifier(store)): Candidate[] {
  const files = headFiles(store).filter((file) => file.startsWith(store.path(BACKUPS)) && file.endsWith('.json'));
  return files
    .map((file) => {
      const name = path.basename(file, '.json');
      const isReplaced = name.startsWith('replaced-');
      // A replaced head is kept exactly as it was, so it may have no valid seal.
      const read = () => (isReplaced ? decodeHead(file, fs.readFileSync(file), store.files) : readBackup(store, file));
      return { isReplaced, rev: revisionIn(fs.readFileSync(file)), candidate: candidateOf(verifier, name, read) };
    })
    .sort(
      (a, b) =>
        Number(a.isReplaced) - Number(b.isReplaced) ||
        (b.rev || Number.MAX_VALUE) - (a.rev || Number.MAX_VALUE) ||
        (a.candidate.name < b.candidate.name ? 1 : -1),
    )
    .map(({ candidate }) => candidate);
}

export const listBackups = (store: Store): Backup[] =>
  backupCandidates(store).map((each) => describeBackup(store, each));
