import type { Guard } from '../../app/context.ts';
import { deepEqual } from '../../base/equal.ts';
import { hashOf } from '../../base/hash.ts';
import type { Range } from '../../base/range.ts';
import { NO_PERIODS, withoutSharedPast } from '../../model/clock/periods.ts';
import type { Edit, Settings } from '../../model/records/head.ts';
import type { Item } from '../../model/records/item.ts';
import type { Task } from '../../model/records/task.ts';
import { itemUidOf } from '../../model/records/uid.ts';
import type { Draft } from '../../model/state/draft.ts';

// A shared store notes when each value was edited, until the next exchange, so that the later of two edits can win.

/** A record, split into values that merge separately. A name with a space in it is a member of a list. */
export type Parts = [name: string, value: unknown][];

/**
 * Fields that are not shared as plain values. An allocation belongs to a conversation, and so to one machine. Order,
 * items and time are shared in other ways.
 */
export const NOT_FIELDS = new Set([
  'id',
  'uid',
  'rev',
  'allocation',
  'order',
  'clock',
  'elsewhere',
  ...Object.keys(NO_PERIODS),
  'gaps',
  'items',
]);

/** Each field is one part, including any new field. The lists named here have one part for each member. */
export function taskParts(task: Task): Parts {
  const {
    tags = [],
    needs = [],
    dayNotes = [],
    scopes = [],
    keptShares = [],
    takenOff = [],
    terms: { rates = [], charges = [], ...terms } = {},
    ...rest
  } = task;
  return [
    ...Object.entries(rest).filter(([name]) => !NOT_FIELDS.has(name)),
    ...members(tags, (tag) => `tag ${tag}`),
    ...members(needs, (uid) => `need ${uid}`),
    ...members(dayNotes, ({ date }) => `dayNote ${date}`),
    ...members(scopes, ({ at, text }) => `scope ${at}-${hashOf(text)}`),
    ...members(keptShares, ({ start }) => `keptShare ${start}`),
    ...members(takenOff, ({ start }) => `takenOff ${start}`),
    ...members(rates, ({ from = '' }) => `rate ${from}`),
    ...members(charges, ({ uid }) => `charge ${uid}`),
    ...Object.entries(terms).map(([name, value]): Parts[0] => [`terms ${name}`, value]),
  ];
}

const members = <T>(list: readonly T[], nameOf: (member: T) => string): Parts =>
  list.map((member) => [nameOf(member), member]);

/** Values that make sense only together are one part. */
export function itemParts(item: Item): Parts {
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
  return [
    ...Object.entries(rest),
    ['progress', { status, doneAt, reason, reused, overridden }],
    ['proof', verify && { verify, expect, project }],
    ...members(receipts, ({ id }) => `receipt ${id}`),
    ...members(
      citations,
      ({ at, source, quote, scope }) => `citation ${hashOf(JSON.stringify([at, source, quote, scope]))}`,
    ),
  ];
}

/** The shared settings, for invoices and for agents' costs. Each machine has its own of all the others. */
export const settingParts = ({ sender, country, vatId, iban, invoicePattern, prices }: Settings): Parts =>
  Object.entries({ sender, country, vatId, iban, invoicePattern, prices });

type Change = Omit<Edit, 'at'>;

function changedParts(prefix: string, before: Parts, after: Parts): Change[] {
  const [old, fresh] = [new Map(before), new Map(after)];
  return [...new Set([...old.keys(), ...fresh.keys()])]
    .filter((name) => !deepEqual(old.get(name), fresh.get(name)))
    .map((name) => ({ name: prefix + name }));
}

function changedTime<T extends Range & { id: number }>(
  kind: string,
  task: string,
  before: readonly T[],
  after: readonly T[],
): Change[] {
  const now = new Map((before === after ? [] : after).map((each) => [each.id, each]));
  return (before === after ? [] : before)
    .filter((each) => !deepEqual(each, now.get(each.id)))
    .map(({ id, start, end }) => ({ name: `${kind} ${id}`, was: { task, start, end } }));
}

function changesTo(before: Task, after: Task): Change[] {
  const items = new Map(after.items.map((item) => [item.id, item]));
  return [
    ...changedParts(`${before.uid} field `, taskParts(before), taskParts(after)),
    ...before.items.flatMap((item) => {
      const now = items.get(item.id) ?? item;
      return now === item ? [] : changedParts(`item ${itemUidOf(before, item)} `, itemParts(item), itemParts(now));
    }),
    ...changedTime('period', before.uid, before.periods, after.periods),
    ...changedTime('gap', before.uid, before.gaps, after.gaps),
  ];
}

/** Hooks read the head, so it keeps only this many edits. Older ones lose to any edit on another machine. */
const MOST_EDITS = 500;

function noteEdits(draft: Draft): void {
  const { base } = draft;
  const { edits = [], editedAt = 0, exchange } = base.head;
  if (exchange === undefined) return;
  const changes: Change[] = [
    ...[...draft.changes()].flatMap((task) => {
      const before = base.find(task.id);
      return before ? changesTo(...withoutSharedPast(before, task)) : [];
    }),
    ...draft.unassigned.filter((each) => !base.unassigned.includes(each)).map(({ id }) => ({ name: `gap ${id}` })),
    ...changedParts('settings ', settingParts(base.settings), settingParts(draft.settings)),
  ];
  if (changes.length === 0) return;
  const at = Math.max(draft.now, editedAt + 0.001);
  const byName = new Map(edits.map((edit) => [edit.name, edit]));
  for (const { name, was } of changes) {
    const first = byName.get(name);
    byName.delete(name);
    byName.set(name, { name, at, was: first?.was ?? was });
  }
  draft.set({ edits: [...byName.values()].slice(-MOST_EDITS), editedAt: at });
}

export const editTimesGuard: Guard = {
  check(draft, kind) {
    if (kind === 'edit' || kind === 'record') noteEdits(draft);
  },
};
