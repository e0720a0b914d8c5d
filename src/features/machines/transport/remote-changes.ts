import { TEMPORARY_NAME } from '../../../base/system/files.ts';
import type { DocumentVersion } from '../document/document.ts';
import type { Place } from './place.ts';
import { type Base, LATEST, type LastHeard, type LatestHeader } from './replica.ts';
import { type FileFault, includes, type SyncFile, unpack } from './sync-file.ts';

/** What the shared place has that this machine lacks. */
export interface RemoteChanges {
  /** In an order in which they can be applied. */
  readonly updates: Uint8Array[];
  /** The first base among the updates. */
  base?: Base;
  readonly others: Record<string, LastHeard>;
  /** This machine's own last header, if it has lost its replica and read that from the place. */
  readonly lost?: LastHeard;
  /** The machines whose files could not be read, by id. Nothing is taken from such a file. */
  readonly faults: Map<string, FileFault>;
}

/**
 * A machine's `latest` file, followed by any conflict copies of it. A tool such as Syncthing makes those when two
 * machines write under one id.
 */
export function latestFilesOf(
  place: Place,
  id: string,
  names: readonly string[],
): (SyncFile<LatestHeader> | FileFault)[] {
  const copies = names.filter((name) => name !== LATEST && name.startsWith(LATEST) && !TEMPORARY_NAME.test(name));
  const readable = copies
    .map((name) => unpack<LatestHeader>(place.read(id, name)))
    .filter((each) => typeof each !== 'string');
  return [unpack<LatestHeader>(place.read(id, LATEST)), ...readable];
}

const unionOf = (a: DocumentVersion, b: DocumentVersion): DocumentVersion => ({
  ...a,
  ...Object.fromEntries(Object.entries(b).map(([peer, count]) => [peer, Math.max(count, a[peer] ?? 0)])),
});

export function readRemoteChanges(
  place: Place,
  machines: ReadonlyMap<string, readonly string[]>,
  had: DocumentVersion,
  heard: Readonly<Record<string, LastHeard>>,
): RemoteChanges {
  const remote: RemoteChanges = { updates: [], others: { ...heard }, faults: new Map() };
  let version = had;

  function take(id: string, file: SyncFile<LatestHeader> | FileFault): FileFault | undefined {
    if (typeof file === 'string') return file;
    const { sequence, at, clocks, base, version: theirs } = file.header;
    if (!includes(version, theirs)) {
      if (base && !includes(version, base.version)) {
        const bytes = /^base-\w+$/.test(base.name) ? place.read(id, base.name) : undefined;
        const whole = unpack(bytes);
        if (typeof whole === 'string') return whole;
        remote.updates.push(whole.body);
        remote.base ??= { ...base, bytes: bytes as Buffer };
      }
      if (file.body.length > 0) remote.updates.push(file.body);
      version = unionOf(version, theirs);
    }
    if (sequence > (remote.others[id]?.sequence ?? 0)) remote.others[id] = { sequence, at, clocks };
    return undefined;
  }

  for (const [id, names] of machines) {
    const [fault] = latestFilesOf(place, id, names).map((file) => take(id, file));
    if (fault) remote.faults.set(id, fault);
  }
  return remote;
}
