import path from 'node:path';
import { saveJson, servedStoreOf } from '../../../app/config-directory.ts';
import type { Context } from '../../../app/context.ts';
import { EXCHANGE_WRITE, transact } from '../../../app/transact.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { deepEqual } from '../../../base/equal.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { HOUR } from '../../../base/range.ts';
import { randomName } from '../../../base/system/files.ts';
import { systemFault } from '../../../base/system/system-error.ts';
import { hintOf } from '../../../format/remedy.ts';
import { LOCAL } from '../../../model/records/session.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { Lock } from '../../../store/lock.ts';
import {
  type ExchangeStatus,
  inodeOf,
  isCopy,
  type Joined,
  joinedIn,
  MEMBERSHIP_FILE,
  STATUS_FILE,
  statusOf,
} from '../membership.ts';
import type { MachineListChange } from '../merge/merge-remote.ts';
import { gitVariables, Repository } from '../transport/git.ts';
import { Folder, type Place, placeMissing, shownPlace } from '../transport/place.ts';
import { latestFilesOf, type RemoteChanges, readRemoteChanges } from '../transport/remote-changes.ts';
import { descendsFrom, Replica, type ReplicaState } from '../transport/replica.ts';
import type { FileFault } from '../transport/sync-file.ts';

// One exchange: read the shared place, merge under the store's lock, and only then write to the place.

/** Two exchanges at once would write as the same peer, so wait this long for one that is still running. */
const LOCK_MS = 600_000;

export interface ExchangeOptions {
  /** The person asked for it, so this machine writes its file even if nothing has changed. */
  readonly isAsked?: boolean;
  readonly mayPrompt?: boolean;
  readonly isJoining?: boolean;
  readonly changeMachines?: MachineListChange;
  /** Called with the merged draft, before it is committed. */
  readonly inspect?: (draft: Draft) => void;
}

export interface ExchangeResult {
  readonly joined: Joined;
  readonly status: ExchangeStatus;
  /** How many tasks were changed here since the last exchange, and how many this exchange has changed. */
  readonly sent: number;
  readonly received: number;
  readonly setAside: number;
}

export function placeOf(context: Context, { place, isGit, env, directory }: Joined, mayPrompt = false): Place {
  return isGit
    ? new Repository(context, { url: place, cache: path.join(directory, 'git'), env, mayPrompt })
    : new Folder(place);
}

export async function whileLocked<T>(context: Context, directory: string, action: () => Promise<T>): Promise<T> {
  const lock = new Lock(directory, context, LOCK_MS);
  try {
    lock.acquire(Date.now() + LOCK_MS);
    return await action();
  } finally {
    lock.release();
  }
}

/**
 * Whether the place has a file under this machine's id that it does not remember writing. Then either a copy of this
 * machine wrote it, or this machine has been set back.
 */
function hasUnknownFile(files: ReturnType<typeof latestFilesOf>, state: ReplicaState | undefined): boolean {
  return files.some((each) => {
    if (typeof each === 'string' || !state) return false;
    const { sequence, nonce } = each.header;
    return sequence > state.own.sequence || (sequence === state.own.sequence && nonce !== state.own.nonce);
  });
}

const FAULTS: Record<FileFault, [cause: string, remedy: string]> = {
  unfinished: ['have not arrived whole yet', ''],
  damaged: ['are damaged', 'That machine writes them anew at its next exchange: todo-sync run'],
  newer: ['are from a newer todo-tui', 'Upgrade this one.'],
};

function faultsIn(
  { faults }: RemoteChanges,
  machines: ExchangeStatus['machines'],
): Pick<ExchangeStatus, 'failure' | 'waiting'> {
  const all = [...faults].map(([id, fault]) => {
    const [cause, hint] = FAULTS[fault];
    return {
      message: `The files of ${machines.find((each) => each.id === id)?.name ?? `the machine ${id}`} ${cause}.`,
      hint,
    };
  });
  return {
    failure: all.find(({ hint }) => hint),
    waiting: all.filter(({ hint }) => !hint).map(({ message }) => message),
  };
}

const saveMembership = ({ directory, ...membership }: Joined) =>
  saveJson(path.join(directory, MEMBERSHIP_FILE), membership);

const saveStatus = ({ directory }: Joined, status: ExchangeStatus) =>
  saveJson(path.join(directory, STATUS_FILE), { ...status, triedMs: Date.now() });

class Exchange {
  private readonly replica: Replica;
  private readonly place: Place;
  private counts = { sent: 0, received: 0, setAside: 0 };

  constructor(
    private readonly context: Context,
    public joined: Joined,
    private readonly options: ExchangeOptions,
    public status: ExchangeStatus,
  ) {
    this.replica = new Replica(
      joined.directory,
      context.store.read(({ head }) => head.exchange),
    );
    this.place = placeOf(context, joined, options.mayPrompt);
  }

  private async mergeIntoStore(
    remote: RemoteChanges,
    contents: readonly Uint8Array[],
    isCopied: boolean,
  ): Promise<void> {
    const { context, replica, joined } = this;
    const { isJoining = false, changeMachines, inspect } = this.options;
    const { mergeRemote } = await import('../merge/merge-remote.ts');
    const request = {
      joined,
      before: replica.saved?.header,
      contents,
      remote,
      isJoining,
      isCopy: isCopied,
      changeMachines,
      touch: () => context.store.files.onProgress(),
    };
    const change = (draft: Draft) => {
      const { document, state, ...merged } = mergeRemote(draft, request);
      inspect?.(draft);
      const { base, changes } = replica.split(document, remote.base);
      document.free();
      return {
        ...merged,
        received: draft.changedTasks.size,
        prepared: replica.prepare({ ...state, own: { ...state.own, base } }, changes),
      };
    };
    // Forced, because a change to billed time was allowed on its own machine, or made before the invoice arrived there.
    const { prepared, name, ...counts } = transact(
      { ...context, session: LOCAL, isPerson: true, isForced: true },
      change,
      EXCHANGE_WRITE,
    );
    replica.confirm(prepared);
    this.joined = { ...joined, name };
    this.counts = counts;
  }

  /** The fast path for an exchange with nothing to merge. It needs neither the document nor the store's lock. */
  private refreshHeader(before: ReplicaState, { others }: RemoteChanges, isDue: boolean): void {
    if (!isDue && deepEqual(others, before.others)) return;
    const own = isDue
      ? { ...before.own, sequence: before.own.sequence + 1, nonce: randomName(), at: this.context.now() }
      : before.own;
    this.replica.confirm(
      this.replica.prepare({ ...before, own, others }, this.replica.saved?.body ?? new Uint8Array()),
    );
  }

  /** Lists the place. If that fails, a pending restore is still merged, so that later edits count as ordinary ones. */
  private async list(before?: ReplicaState, contents: readonly Uint8Array[] = []): Promise<ReturnType<Place['list']>> {
    const { context, joined, options } = this;
    try {
      const listed = this.place.list();
      if (listed.size === 0 && !options.isJoining) throw placeMissing(shownPlace(joined.place, context.userHome));
      return listed;
    } catch (error) {
      const isRestored = before && before.firstRev !== context.store.snapshot().head.firstRev;
      if (isRestored && !options.changeMachines && !options.isJoining && !isCopy(joined))
        await this.mergeIntoStore({ updates: [], others: { ...before.others }, faults: new Map() }, contents, false);
      throw error;
    }
  }

  async run(): Promise<ExchangeResult> {
    const { context, replica, place, options } = this;
    const stored = this.joined;
    const contents = replica.contents();
    if (!contents) replica.saved = undefined;
    const before = replica.saved?.header;
    const listed = await this.list(before, contents);
    const ownFiles = latestFilesOf(place, stored.id, listed.get(stored.id) ?? []);
    const isCopied = isCopy(stored) || hasUnknownFile(ownFiles, before);
    if (isCopied) this.joined = { ...stored, id: randomName(), inode: inodeOf(stored.directory) };
    const { id } = this.joined;
    // A machine that has lost its replica reads its own files too.
    const remote = readRemoteChanges(
      place,
      new Map([...listed].filter(([each]) => each !== id || !before)),
      before?.own.version ?? {},
      before?.others ?? {},
    );
    const lost = remote.others[id];
    delete remote.others[id];
    remote.faults.delete(id);

    const { head } = context.store.snapshot();
    const clocksOf = (others: RemoteChanges['others']) =>
      Object.entries(others).map(([each, { clocks }]) => [each, clocks]);
    const isUnchanged =
      before &&
      !isCopied &&
      !options.changeMachines &&
      descendsFrom(head, before) &&
      head.rev === before.rev &&
      before.machines !== undefined;
    const now = context.now();
    if (isUnchanged && remote.updates.length === 0 && deepEqual(clocksOf(remote.others), clocksOf(before.others)))
      this.refreshHeader(
        before,
        remote,
        options.isAsked || Math.abs(now - before.own.at) > HOUR || dateAt(now) !== dateAt(before.own.at),
      );
    else await this.mergeIntoStore({ ...remote, lost }, contents ?? [], isCopied);

    const state = replica.saved?.header as ReplicaState;
    this.joined = {
      ...this.joined,
      ...servedStoreOf(context),
      env: { ...stored.env, ...(stored.isGit ? gitVariables(context.env) : {}) },
    };
    if (options.isJoining || !deepEqual(this.joined, stored)) saveMembership(this.joined);
    const machines = (state.machines ?? []).map((each) => ({
      ...each,
      heardAt: each.id === id ? state.own.at : state.others[each.id]?.at,
    }));
    this.status = { ...this.status, machines, rev: state.rev, ...faultsIn(remote, machines) };
    // Save this before sharing: a lead that has handed over must know so before any other machine does.
    saveStatus(this.joined, this.status);
    const [shared] = ownFiles;
    if (typeof shared !== 'object' || shared.header.nonce !== state.own.nonce) place.write(id, replica.shared());
    this.status = { ...this.status, exchangedAt: now };
    return { joined: this.joined, status: this.status, ...this.counts };
  }
}

function failureOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const fault = systemFault(error);
  return fault
    ? new Refusal(
        'no-place',
        `Cannot use ${fault.file ?? 'the shared place'}: ${fault.cause}.`,
        'Check that path. Your changes wait here.',
      )
    : new Refusal('internal', `Unexpected failure: ${error}`, 'This is a bug in todo-tui; please report it.');
}

/**
 * Saves the outcome for the dashboard and `doctor`. An unreadable file is reported in the status, and does not throw.
 */
export function exchange(context: Context, found: Joined, options: ExchangeOptions = {}): Promise<ExchangeResult> {
  return whileLocked(context, found.directory, async () => {
    // Another process may have changed the membership, or left, while this one waited for the lock.
    const joined = options.isJoining ? found : joinedIn(found.directory);
    if (!joined) throw new Refusal('not-joined', 'This store has just left.', 'Join again with: todo-sync join PLACE');
    let each: Exchange | undefined;
    try {
      each = new Exchange(context, joined, options, statusOf(joined));
      const exchanged = await each.run();
      saveStatus(joined, exchanged.status);
      return exchanged;
    } catch (error) {
      const refusal = failureOf(error);
      saveStatus(joined, {
        ...(each?.status ?? statusOf(joined)),
        failure: { message: refusal.message, hint: hintOf(refusal) },
      });
      throw refusal.code === 'internal' ? error : refusal;
    }
  });
}
