import { randomInt } from 'node:crypto';
import { deepEqual } from '../../base/equal.ts';
import { DAY } from '../../base/range.ts';
import { randomName } from '../../base/system/files.ts';
import { processSpace } from '../../base/system/processes.ts';
import type { Head } from '../../model/records/head.ts';
import type { Draft } from '../../model/state/draft.ts';
import { SharedDocument } from './document.ts';
import { Ids } from './ids.ts';
import type { Joined } from './membership.ts';
import { merge, ownClocks } from './merge.ts';
import type { News } from './news.ts';
import { follows, type Heard, type ReplicaState } from './replica.ts';
import { enrol, handOverLead, hasLeft, type Machine, machineNameOf, machinesIn } from './roll.ts';
import { OVERRULED, type Sharing } from './sharing.ts';

/** Changes the list of machines during an exchange, after the others' changes are imported. */
export type Deed = (sharing: Sharing, machines: readonly Machine[], heard: Readonly<Record<string, Heard>>) => void;

export interface Round {
  readonly joined: Pick<Joined, 'id' | 'name'>;
  readonly before?: ReplicaState;
  readonly contents: readonly Uint8Array[];
  readonly news: News;
  readonly isJoining: boolean;
  readonly isCopy: boolean;
  readonly deed?: Deed;
  touch(): void;
}

export interface Merged {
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
  before && (follows(head, before) || head.firstRev !== undefined)
    ? Object.fromEntries(Object.entries(before.ids).filter(([, id]) => id < head.next.task))
    : {};

/** Merges the remote changes into a draft and into a new copy of the document. It writes no file. */
export function mergeRound(
  draft: Draft,
  { joined, before, contents, news, isJoining, isCopy, deed, touch }: Round,
): Merged {
  const { head } = draft.base;
  const isFollowing = before !== undefined && follows(head, before);
  // Include the boot: an image of a whole machine can be started twice, and then nothing else differs.
  const writer = `${joined.id} ${processSpace().split(' ')[0]}`;
  const peer = before?.writer === writer ? before.peer : String(randomInt(1, 2 ** 48));
  const document = new SharedDocument(peer, joined.name, contents);
  const ids = new Ids(draft, document, isFollowing ? before.ids : idsFor(before, head));
  const edits = new Map(head.edits?.map((edit) => [edit.name, edit]));
  const sharing = { draft, document, ids, machine: joined.name, machineId: joined.id, edits, touch };
  const sequence = ((before?.own ?? news.lost)?.sequence ?? 0) + 1;
  const heard = { ...news.others, [joined.id]: { sequence, at: draft.now, clocks: ownClocks(draft, joined.name) } };
  const clocksIn = (others: News['others']) =>
    Object.entries(others)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([id, each]) =>
        hasLeft(document, id, each.sequence)
          ? []
          : each.clocks.map((clock) => ({ ...clock, machine: machineNameOf(document, id) ?? clock.machine })),
      );

  let overruled = 0;
  const sent = merge(sharing, {
    since: isFollowing ? before.rev : undefined,
    restoredAt: before && !isJoining && !isFollowing ? head.restoredAt : undefined,
    isJoining,
    isCopy,
    updates: news.updates,
    before: { others: clocksIn(before?.others ?? {}), own: (before?.own ?? news.lost)?.clocks ?? [] },
    saidAt: (before?.own ?? news.lost)?.at,
    arrived() {
      const wasGivenUp = hasLeft(document, joined.id, sequence - 1);
      overruled = document.entries(OVERRULED).size;
      sharing.machine = enrol(document, { ...joined, at: draft.now }, heard);
      document.machine = sharing.machine;
      const machines = machinesIn(document, heard);
      deed?.(sharing, machines, heard);
      handOverLead(document, joined.id, machines, heard);
      return { clocks: clocksIn(news.others), wasGivenUp };
    },
  });

  const own = {
    ...before?.own,
    sequence,
    nonce: randomName(),
    at: draft.now,
    version: document.version,
    clocks: ownClocks(draft, sharing.machine),
  };
  // Give each shared state a new name in the store, so that an older copy of the store is never mistaken for it.
  if (draft.changed || !isFollowing || !deepEqual([own.version, own.clocks], [before.own.version, before.own.clocks]))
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
    others: news.others,
    ids: ids.toJSON(),
    machines: machinesIn(document, heard),
  };
  const setAside = document.entries(OVERRULED).size - overruled;
  return { document, state, sent, setAside, name: sharing.machine };
}
