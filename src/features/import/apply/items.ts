import type { Item } from '../../../model/records/item.ts';
import { derivedUid } from '../../../model/records/uid.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { removeItem } from '../../../model/tasks/item.ts';
import type { IncomingItem } from '../incoming.ts';

/** A list's items, as they are remembered for the next import. One is known by its text within its task. */
export function givenItems(taskUid: string, items: readonly IncomingItem[] = []): Item[] | undefined {
  const counts = new Map<string, number>();
  const given = items.map(({ text, isDone }): Item => {
    counts.set(text, (counts.get(text) ?? 0) + 1);
    return {
      id: 0,
      uid: derivedUid(`${taskUid} ${counts.get(text)} ${text}`),
      text,
      status: isDone ? 'done' : 'pending',
    };
  });
  return given.length > 0 ? given : undefined;
}

/** Takes the source's new, ticked and removed items, and keeps what was changed here. */
export function followItems(
  draft: Draft,
  id: number,
  before: readonly Item[] = [],
  theirs: readonly Item[] = [],
): void {
  if (before.length + theirs.length === 0) return;
  const task = draft.task(id);
  const [had, has] = [new Map(before.map((item) => [item.uid, item])), new Map(theirs.map((item) => [item.uid, item]))];
  // An item that was written here, or that came from another machine, stands for the source's item of the same text.
  const uids = new Map([...before, ...theirs].reverse().map(({ text, uid }) => [text, uid]));
  const keyOf = ({ uid, text }: Item) => (had.has(uid) || has.has(uid) ? uid : uids.get(text));
  const isAsGiven = (item: Item) => item.status === (had.get(keyOf(item))?.status ?? 'pending') && !item.verify;
  const own = new Set(task.items.map(keyOf));
  const items = task.items.map((item) => {
    const { status = item.status } = has.get(keyOf(item)) ?? {};
    return status !== item.status && isAsGiven(item) ? { ...item, status, doneAt: undefined } : item;
  });
  const added = theirs.filter(({ uid }) => !had.has(uid) && !own.has(uid));
  draft.putIfDifferent({ ...task, items: [...items, ...added.map((item) => ({ ...item, id: draft.nextId('item') }))] });
  for (const item of task.items)
    if (!has.has(item.uid) && had.get(item.uid)?.text === item.text && isAsGiven(item) && !item.result)
      removeItem(draft, item.id);
}
