import { randomInt } from 'node:crypto';
import { deepEqual } from '../../../base/equal.ts';
import { DAY } from '../../../base/range.ts';
import { randomName } from '../../../base/system/files.ts';
import { processSpace } from '../../../base/system/processes.ts';
import type { Head } from '../../../model/records/head.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { SharedDocument } from '../document/document.ts';
import { Ids } from '../document/ids.ts';
import {
  addMachine,
  handOverLead,
  hasLeft,
  type Machine,
  machineNameOf,
  machinesIn,
} from '../document/machine-list.ts';
import { type MergeState, OVERRULED } from '../document/merge-state.ts';
import type { Joined } from '../membership.ts';
import type { RemoteChanges } from '../transport/remote-changes.ts';
import { descendsFrom, type LastHeard, type ReplicaState } from '../transport/replica.ts';
import { mergeStore, ownClocks } from './merge-store.ts';

/** Changes the list of machines during an exchange, after the others' changes are imported. */
export type MachineListChange = (
  merge: MergeState,
  machines: readonly Machine[],
  heard: Readonly<Record<string, LastHeard>>,
) => void;

export interface MergeRequest {
  readonly joined: Pick<Joined, 'id' | 'name'>;
  readonly before?: ReplicaState;
  readonly contents: readonly Uint8Array[];
  readonly remote: RemoteChanges;
  readonly isJoining: boolean;
  readonly isCopy: boolean;
  readonly changeMachines?: MachineListChange;
  touch(): void;
}

export interface MergeResult {
  /** The caller must free it. */
  readonly document: SharedDocument;
  /** `state.own` still names the old base. */
  readonly state: ReplicaState;
  readonly name: string;
  readonly sent: number;
  /** How many values and periods lost a conflict, and are listed by `conflicts`. */
  readonly setAside: number;
}

/**
 * The saved ids that are still valid. Ids are never reused, even after a restore, so a restored task has its old one.
 */
const idsFor = (before: ReplicaState | undefined, head: Head) =>
  before && (descendsFrom(head, before) || head.firstRev !== undefined)
    ? Object.fromEntries(Object.entries(before.ids).filter(([, id]) => id < head.next.task))
    : {};

/** Merges the remote changes into a draft and into a new copy of the document. It writes no file. */
export function mergeRemote(
  draft: Draft,
  { joined, before, contents, remote, isJoining, isCopy, changeMachines, touch }: MergeRequest,
): MergeResult {
  const { head } = draft.base;
  const isDescendant = before !== undefined && descendsFrom(head, before);
  // Include the boot: an image of a whole machine can be started twice, and then nothing else differs.
  const writer = `${joined.id} ${processSpace().split(' ')[0]}`;
  const peer = before?.writer === writer ? before.peer : String(randomInt(1, 2 ** 48));
  const document = new SharedDocument(peer, joined.name, contents);
  const ids = new Ids(draft, document, isDescendant ? before.ids : idsFor(before, head));
  const edits = new Map(head.edits?.map((edit) => [edit.name, edit]));
  const merge = { draft, document, ids, machine: joined.name, machineId: joined.id, edits, touch };
  const sequence = ((before?.own ?? remote.lost)?.sequence ?? 0) + 1;
  const heard = { ...remote.others, [joined.id]: { sequence, at: draft.now, clocks: ownClocks(draft, joined.name) } };
  const clocksIn = (others: RemoteChanges['others']) =>
    Object.entries(others)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([id, each]) =>
        hasLeft(document, id, each.sequence)
          ? []
          : each.clocks.map((clock) => ({ ...clock, machine: machineNameOf(document, id) ?? clock.machine })),
      );

  let overruled = 0;
  const sent = mergeStore(merge, {
    since: isDescendant ? before.rev : undefined,
    restoredAt: before && !isJoining && !isDescendant ? head.restoredAt : undefined,
    isJoining,
    isCopy,
    updates: remote.updates,
    before: { others: clocksIn(before?.others ?? {}), own: (before?.own ?? remote.lost)?.clocks ?? [] },
    sharedAt: (before?.own ?? remote.lost)?.at,
    afterImport() {
      const wasGivenUp = hasLeft(document, joined.id, sequence - 1);
      overruled = document.entries(OVERRULED).size;
      merge.machine = addMachine(document, { ...joined, at: draft.now }, heard);
      document.machine = merge.machine;
      const machines = machinesIn(document, heard);
      changeMachines?.(merge, machines, heard);
      handOverLead(document, joined.id, machines, heard);
      return { clocks: clocksIn(remote.others), wasGivenUp };
    },
  });

  const own = {
    ...before?.own,
    sequence,
    nonce: randomName(),
    at: draft.now,
    version: document.version,
    clocks: ownClocks(draft, merge.machine),
  };
  // Give each shared state a new name in the store, so that an older copy of the store is never mistaken for it.
  if (draft.changed || !isDescendant || !deepEqual([own.version, own.clocks], [before.own.version, before.own.clocks]))
    draft.set({ exchange: randomName() });
  if (draft.changed || head.edits) {
    // Ignore a machine's clock if it is more than a day ahead.
    const latest = Math.max(head.editedAt ?? 0, ...Object.values(heard).map(({ at }) => at));
    draft.set({ edits: undefined, editedAt: Math.min(latest, draft.now + DAY), restoredAt: undefined });
  }
  const { exchange, firstRev } = draft.head;
  const state = {
    writer,
    peer,
    exchange,
    rev: draft.changed ? draft.rev : head.rev,
    firstRev,
    own,
    others: remote.others,
    ids: ids.toJSON(),
    machines: machinesIn(document, heard),
  };
  const setAside = document.entries(OVERRULED).size - overruled;
  return { document, state, sent, setAside, name: merge.machine };
}
