import { TEMPORARY_NAME } from '../../base/system/files.ts';
import { type Fault, includes, type Parcel, unpacked, type Version } from './parcel.ts';
import type { Place } from './place.ts';
import { type Base, type Heard, LATEST, type Statement } from './replica.ts';

/** What the shared place has that this machine lacks. */
export interface News {
  /** In an order in which they can be applied. */
  readonly updates: Uint8Array[];
  /** The first base among the updates. */
  base?: Base;
  readonly others: Record<string, Heard>;
  /** This machine's own last header, if it has lost its replica and read that from the place. */
  readonly lost?: Heard;
  /** The machines whose files could not be read, by id. Nothing is taken from such a file. */
  readonly faults: Map<string, Fault>;
}

/**
 * A machine's `latest` file, followed by any conflict copies of it. A tool such as Syncthing makes those when two
 * machines write under one id.
 */
export function statementsOf(place: Place, id: string, names: readonly string[]): (Parcel<Statement> | Fault)[] {
  const copies = names.filter((name) => name !== LATEST && name.startsWith(LATEST) && !TEMPORARY_NAME.test(name));
  const sound = copies
    .map((name) => unpacked<Statement>(place.read(id, name)))
    .filter((each) => typeof each !== 'string');
  return [unpacked<Statement>(place.read(id, LATEST)), ...sound];
}

const union = (a: Version, b: Version): Version => ({
  ...a,
  ...Object.fromEntries(Object.entries(b).map(([peer, count]) => [peer, Math.max(count, a[peer] ?? 0)])),
});

export function readNews(
  place: Place,
  machines: ReadonlyMap<string, readonly string[]>,
  had: Version,
  heard: Readonly<Record<string, Heard>>,
): News {
  const news: News = { updates: [], others: { ...heard }, faults: new Map() };
  let version = had;

  function take(id: string, statement: Parcel<Statement> | Fault): Fault | undefined {
    if (typeof statement === 'string') return statement;
    const { sequence, at, clocks, base, version: theirs } = statement.header;
    if (!includes(version, theirs)) {
      if (base && !includes(version, base.version)) {
        const bytes = /^base-\w+$/.test(base.name) ? place.read(id, base.name) : undefined;
        const whole = unpacked(bytes);
        if (typeof whole === 'string') return whole;
        news.updates.push(whole.body);
        news.base ??= { ...base, bytes: bytes as Buffer };
      }
      if (statement.body.length > 0) news.updates.push(statement.body);
      version = union(version, theirs);
    }
    if (sequence > (news.others[id]?.sequence ?? 0)) news.others[id] = { sequence, at, clocks };
    return undefined;
  }

  for (const [id, names] of machines) {
    const [fault] = statementsOf(place, id, names).map((statement) => take(id, statement));
    if (fault) news.faults.set(id, fault);
  }
  return news;
}
