import { grouped } from '../../core/grouped.ts';
import { hashOf } from '../../core/hash.ts';
import type { Finding, Item, Task } from '../../core/model.ts';
import type { State } from '../../core/state/state.ts';
import { itemUidOf } from '../../core/uid.ts';
import type { SharedDocument } from './document.ts';
import {
  link,
  membersOf,
  plainIn,
  type Registers,
  registersFrom,
  registersOf,
  storedUnder,
  withLinked,
  writeRegisters,
} from './registers.ts';

export interface SharedItem {
  readonly uid: string;
  /** The map that holds it, and the task that has it. */
  readonly home: string;
  readonly task: string;
  readonly place: number;
  readonly isRemoved: boolean;
  readonly registers: Registers;
}

const prefixOf = (uid: string) => `item ${uid} `;

/** A task's items in order, with those that have been removed from it. */
export function itemsEverOf(document: SharedDocument, task: string): SharedItem[] {
  return withLinked(document, task)
    .flatMap((home) =>
      [...grouped(storedUnder(document, home, 'item '), ([key]) => key.slice(0, key.indexOf(' ')))].map(
        ([uid, stored]): SharedItem => {
          const all = new Map(stored.map(([key, value]) => [key.slice(uid.length + 1), value]));
          const [own = home, place, removed] = ['task', 'place', 'removed'].map(
            (name) => [all.get(name), all.delete(name)][0],
          );
          return {
            uid,
            home,
            task: own as string,
            place: Number(place),
            isRemoved: removed === true,
            registers: registersFrom(all),
          };
        },
      ),
    )
    .filter((item) => item.task === task)
    .sort((a, b) => a.place - b.place || (a.uid + a.home < b.uid + b.home ? -1 : 1));
}

/** Two copies of one store may each have shared an item from another map. */
export function itemsOf(document: SharedDocument, task: string): SharedItem[] {
  const present = itemsEverOf(document, task).filter(({ isRemoved }) => !isRemoved);
  return [...grouped(present, ({ uid }) => uid).values()].flatMap((twins) => twins[0] ?? []);
}

/** An item is named by its uid, and if it is another task's, by that task's too. */
function referenceTo(state: State, task: Task, id: number): string[] {
  const owner = task.items.some((item) => item.id === id) ? task : state.ownerOf('items', id);
  const item = owner?.items.find((each) => each.id === id);
  return owner && item ? [owner === task ? itemUidOf(owner, item) : `${itemUidOf(owner, item)} ${owner.uid}`] : [];
}

/** What makes sense only together is one register. */
export function itemRegisters(state: State, task: Task, item: Item): Registers {
  const {
    id: _id,
    uid: _uid,
    status,
    doneAt,
    reason,
    reused,
    overridden,
    verify,
    expect,
    project,
    receipts = [],
    citations = [],
    ...rest
  } = item;
  const named = (ids: readonly number[] | undefined) => ids?.flatMap((id) => referenceTo(state, task, id));
  const earlier = item.earlier?.map((each) => ({ ...each, from: named(each.from) }));
  return registersOf([
    ...Object.entries({ ...rest, after: named(item.after), from: named(item.from), earlier }),
    ['progress', { status, doneAt, reason, reused, overridden }],
    ['proof', verify && { verify, expect, project }],
    ...receipts.map((receipt) => [`receipt ${receipt.id}`, receipt] as const),
    ...citations.map(
      (citation) =>
        [
          `citation ${hashOf(JSON.stringify([citation.at, citation.source, citation.quote, citation.scope]))}`,
          citation,
        ] as const,
    ),
  ]);
}

/** `idOf` gives the id here of an item that is named, if there is one. */
export function itemFrom(
  { uid, registers }: SharedItem,
  id: number,
  idOf: (reference: string) => number | undefined,
): Item {
  const { progress, proof, after, from, earlier, ...rest } = plainIn(registers);
  const ids = (named: unknown) =>
    [(named as string[] | undefined)?.flatMap((each) => idOf(each) ?? [])].find((list) => list?.length);
  return {
    id,
    uid,
    ...rest,
    ...(progress as object),
    ...(proof as object),
    after: ids(after),
    from: ids(from),
    earlier: (earlier as Finding[] | undefined)?.map((each) => ({ ...each, from: ids(each.from) })),
    receipts: membersOf(registers, 'receipt'),
    citations: membersOf(registers, 'citation'),
  } as Item;
}

export const itemPrefix = ({ uid }: Pick<SharedItem, 'uid'>): string => prefixOf(uid);

export function addItem(
  document: SharedDocument,
  task: string,
  uid: string,
  place: number,
  registers: Registers,
): void {
  document.set(task, `${prefixOf(uid)}place`, place);
  writeRegisters(document, task, prefixOf(uid), new Map(), registers);
}

/** Makes the document's items those of these tasks. `removed` are tasks that may have given theirs away first. */
export function sendItems(
  document: SharedDocument,
  state: State,
  tasks: readonly Task[],
  removed: readonly string[],
): void {
  const known = new Map([...tasks.map(({ uid }) => uid), ...removed].map((uid) => [uid, itemsEverOf(document, uid)]));
  const present = new Map(tasks.map((task) => [task.uid, new Set(task.items.map((item) => itemUidOf(task, item)))]));
  const loose = new Map(
    [...known.values()]
      .flat()
      .filter(({ uid, task }) => !present.get(task)?.has(uid))
      .map((item) => [item.uid, item]),
  );
  const moved = new Set<SharedItem>();
  for (const task of tasks) {
    const own = known.get(task.uid) ?? [];
    const byUid = new Map(
      [...own.toReversed(), ...own.filter(({ isRemoved }) => !isRemoved).reverse()].map((item) => [item.uid, item]),
    );
    let last = own.at(-1)?.place ?? 0;
    for (const item of task.items) {
      const uid = itemUidOf(task, item);
      const shared = byUid.get(uid) ?? loose.get(uid);
      const registers = itemRegisters(state, task, item);
      if (!shared) {
        addItem(document, task.uid, uid, ++last, registers);
        continue;
      }
      last = Math.max(last, shared.place);
      moved.add(shared);
      if (shared.task !== task.uid) document.set(shared.home, `${prefixOf(uid)}task`, task.uid);
      link(document, shared.home, task.uid);
      document.set(shared.home, `${prefixOf(uid)}removed`, undefined);
      writeRegisters(document, shared.home, prefixOf(uid), shared.registers, registers);
    }
  }
  for (const { uid: task } of tasks)
    for (const item of known.get(task) ?? [])
      if (!moved.has(item) && !present.get(task)?.has(item.uid))
        document.set(item.home, `${prefixOf(item.uid)}removed`, true);
}
