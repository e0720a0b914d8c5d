import fs from 'node:fs';
import { deepEqual } from '../base/equal.ts';
import { bestEffort } from '../base/system/errors.ts';
import type { Head } from '../model/records/head.ts';
import type { Session } from '../model/records/session.ts';
import type { Draft } from '../model/state/draft.ts';
import type { StoredHead } from './codec.ts';
import type { StoreDirectory } from './directory.ts';
import { revisionIn } from './head-copy.ts';
import { isSealed, sealedJson } from './seal.ts';

// What agents are doing and what they have been told changes at almost every hook, and need not survive a power cut. A
// hook that changes nothing else writes this transient state to its own file, with no flush and no new revision. The
// file is valid only for the revision that it names, and the next full write moves its contents into the head.

export const TRANSIENT_FILE = 'agents.json';

const transientPartOf = ({ seen, heard, presence, told }: Session) => ({ seen, heard, presence, told });

interface TransientState extends Pick<Head, 'storeId' | 'rev' | 'work'> {
  readonly sessions: readonly (readonly [id: string, Partial<Session>])[];
}

/** Whether a change touches only transient state. A new session is not transient, because commands look for it. */
export function isTransient(draft: Draft): boolean {
  const { base } = draft;
  const lasting = ({ head }: { head: Head }) => ({ ...head, rev: 0, work: 0, sessions: 0, tasks: 0, deleted: 0 });
  const isSame = (id: string) => {
    const [old, fresh] = [base.sessions().find((each) => each.id === id), draft.session(id)];
    return old && fresh && deepEqual({ ...old, ...transientPartOf(fresh) }, fresh);
  };
  return (
    draft.changedTasks.size === 0 &&
    [...draft.changedSessions].every(isSame) &&
    deepEqual(lasting(base), lasting(draft))
  );
}

export function encodeTransient(draft: Draft): string {
  const { storeId, rev } = draft.base.head;
  const sessions = draft.sessions().map((each) => [each.id, transientPartOf(each)] as const);
  return sealedJson({ storeId, rev, work: draft.notes.work, sessions } satisfies TransientState);
}

export const readTransient = (store: StoreDirectory): Buffer | undefined =>
  fs.existsSync(store.path(TRANSIENT_FILE)) ? bestEffort(() => fs.readFileSync(store.path(TRANSIENT_FILE))) : undefined;

export function withTransient(head: StoredHead, bytes: Buffer | undefined): StoredHead {
  if (!bytes || revisionIn(bytes) !== head.rev || !isSealed(bytes)) return head;
  const transient: TransientState = JSON.parse(bytes.toString());
  if (transient.storeId !== head.storeId) return head;
  const byId = new Map(transient.sessions);
  const current = (session: Session) =>
    byId.has(session.id) ? { ...session, told: undefined, ...byId.get(session.id) } : session;
  return { ...head, work: transient.work, sessions: head.sessions.map(current) };
}
