import { createHash } from 'node:crypto';
import path from 'node:path';
import { deepEqual } from '../../../base/equal.ts';
import { grouped } from '../../../base/grouped.ts';
import type { Item, ItemResult, Receipt } from '../../../model/records/item.ts';
import type { Task } from '../../../model/records/task.ts';
import { itemUidOf } from '../../../model/records/uid.ts';
import type { State } from '../../../model/state/state.ts';
import type { SharedDocument } from '../document/document.ts';
import {
  decodeValues,
  entriesUnder,
  link,
  membersOf,
  plainValues,
  type Values,
  valuesOf,
  withLinked,
  writeValues,
} from '../document/values.ts';
import { itemParts } from '../edit-times.ts';

export interface SharedItem {
  readonly uid: string;
  /** The map in which it is stored, and the task that it now belongs to. */
  readonly home: string;
  readonly task: string;
  readonly place: number;
  readonly isRemoved: boolean;
  readonly values: Values;
}

const prefixOf = (uid: string) => `item ${uid} `;

/** A task's items in order, including removed ones. */
export function allItemsOf(document: SharedDocument, task: string): SharedItem[] {
  return withLinked(document, task)
    .flatMap((home) =>
      [...grouped(entriesUnder(document, home, 'item '), ([key]) => key.slice(0, key.indexOf(' ')))].map(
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
            values: decodeValues(all),
          };
        },
      ),
    )
    .filter((item) => item.task === task)
    .sort((a, b) => a.place - b.place || (a.uid + a.home < b.uid + b.home ? -1 : 1));
}

/** A task's current items, each once. Two copies of a store may have shared the same item in different maps. */
export function itemsOf(document: SharedDocument, task: string): SharedItem[] {
  const present = allItemsOf(document, task).filter(({ isRemoved }) => !isRemoved);
  return [...grouped(present, ({ uid }) => uid).values()].flatMap((twins) => twins[0] ?? []);
}

/** A reference to an item: its uid, followed by its task's uid if that is another task. */
function referenceTo(state: State, task: Task, id: number): string[] {
  const owner = task.items.some((item) => item.id === id) ? task : state.ownerOf('items', id);
  const item = owner?.items.find((each) => each.id === id);
  return owner && item ? [owner === task ? itemUidOf(owner, item) : `${itemUidOf(owner, item)} ${owner.uid}`] : [];
}

const HIDDEN = 'sha256:';

/** A command's arguments may hold a secret. Unless it is the item's own command, share only its program and a hash. */
function withoutArguments(receipt: Receipt, { expect }: Item): Receipt {
  const { id, command } = receipt;
  if (deepEqual(command, expect) || (command.length === 2 && command[1]?.startsWith(HIDDEN))) return receipt;
  const hash = createHash('sha256')
    .update(JSON.stringify([id, command]))
    .digest('hex');
  return { ...receipt, command: [path.basename(command[0]?.split(/[\s=]/)[0] ?? ''), HIDDEN + hash.slice(0, 12)] };
}

export function itemValues(state: State, task: Task, item: Item): Values {
  const named = (ids: readonly number[] | undefined) => ids?.flatMap((id) => referenceTo(state, task, id));
  const receipts = item.receipts?.map((receipt) => withoutArguments(receipt, item));
  return valuesOf([
    ...new Map([
      ...itemParts({ ...item, receipts }),
      ['after', named(item.after)],
      ['from', named(item.from)],
      ['earlier', item.earlier?.map((each) => ({ ...each, from: named(each.from) }))],
    ]),
  ]);
}

/** `idOf` resolves a reference to another item. Receipts that `own` already has keep their full arguments. */
export function itemFrom(
  { uid, values }: SharedItem,
  id: number,
  idOf: (reference: string) => number | undefined,
  own?: Item,
): Item {
  const { progress, proof, after, from, earlier, ...rest } = plainValues(values);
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
    earlier: (earlier as ItemResult[] | undefined)?.map((each) => ({ ...each, from: ids(each.from) })),
    receipts: membersOf<Receipt>(values, 'receipt')?.map((receipt) => ({
      ...receipt,
      command: own?.receipts?.find((each) => each.id === receipt.id)?.command ?? receipt.command,
    })),
    citations: membersOf(values, 'citation'),
  } as Item;
}

export const itemPrefix = ({ uid }: Pick<SharedItem, 'uid'>): string => prefixOf(uid);

export function addItem(document: SharedDocument, task: string, uid: string, place: number, values: Values): void {
  document.set(task, `${prefixOf(uid)}place`, place);
  writeValues(document, task, prefixOf(uid), new Map(), values);
}

/** Writes these tasks' items to the document. Items of the `removed` tasks may have moved to them. */
export function sendItems(
  document: SharedDocument,
  state: State,
  tasks: readonly Task[],
  removed: readonly string[],
): void {
  const known = new Map([...tasks.map(({ uid }) => uid), ...removed].map((uid) => [uid, allItemsOf(document, uid)]));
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
      const values = itemValues(state, task, item);
      if (!shared) {
        addItem(document, task.uid, uid, ++last, values);
        continue;
      }
      last = Math.max(last, shared.place);
      moved.add(shared);
      if (shared.task !== task.uid) document.set(shared.home, `${prefixOf(uid)}task`, task.uid);
      link(document, shared.home, task.uid);
      document.set(shared.home, `${prefixOf(uid)}removed`, undefined);
      writeValues(document, shared.home, prefixOf(uid), shared.values, values);
    }
  }
  for (const { uid: task } of tasks)
    for (const item of known.get(task) ?? [])
      if (!moved.has(item) && !present.get(task)?.has(item.uid))
        document.set(item.home, `${prefixOf(item.uid)}removed`, true);
}
