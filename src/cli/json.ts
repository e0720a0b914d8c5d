import type { Allocation, Clock, Gap, Item, Period, Receipt, Task } from '../core/model.ts';
import { subtree } from '../core/tasks/folder.ts';
import { elapsedOf, stateOf } from '../core/tasks/tree.ts';
import { capOf, ownSeconds, periodsAt } from '../core/time/clock.ts';
import { hull } from '../core/time/range.ts';
import { isoInstant, isoRange } from '../format/date.ts';
import { formatId } from '../format/id.ts';
import type { View } from './command.ts';

// The shapes that --json prints. Scripts are written against them: add fields, never change one.

export const periodJson = (period: Period) => ({
  id: formatId('period', period.id),
  ...isoRange(period),
  kind: period.kind,
  lastBeat: period.lastBeat === undefined ? undefined : isoInstant(period.lastBeat),
  by: period.by,
});

export const gapJson = (gap: Gap) => ({ id: formatId('gap', gap.id), ...isoRange(gap) });

const itemIds = (ids: readonly number[] | undefined) => ids?.map((id) => formatId('item', id));

const receiptJson = ({ command, directory, scope, start, end, status, signal }: Receipt) => ({
  command,
  directory,
  scope,
  start: isoInstant(start),
  end: end === undefined ? null : isoInstant(end),
  status: status ?? null,
  signal: signal ?? null,
});

/** A plain item has only its first three fields. */
export const itemJson = (item: Item) => ({
  id: formatId('item', item.id),
  text: item.text,
  status: item.status,
  reason: item.reason,
  after: itemIds(item.after),
  verify: item.verify,
  expect: item.expect,
  result: item.result,
  from: itemIds(item.from),
  receipts: item.receipts?.map(receiptJson),
  citations: item.citations?.map(({ source, quote, sha256, scope, at }) => ({
    source,
    quote,
    sha256,
    scope,
    at: isoInstant(at),
  })),
  earlier: item.earlier?.map(({ scope, result, from }) => ({ scope, result, from: itemIds(from) })),
  reused: item.reused,
  overridden: item.overridden,
});

export const allocationJson = ({ turns, seconds, usedTurns, usedSeconds }: Allocation) => ({
  turns: turns ?? null,
  seconds: seconds ?? null,
  usedTurns,
  usedSeconds,
});

const clockJson = (clock: Clock | null) =>
  clock && {
    start: isoInstant(clock.start),
    lastBeat: isoInstant(clock.lastBeat),
    endsAt: isoInstant(capOf(clock)),
    held: clock.held,
  };

/** `branch` is the task with everything below it. */
export function summaryJson(task: Task, branch: readonly Task[], now: number) {
  const range = hull(branch.flatMap((each) => hull(periodsAt(each, now)) ?? []));
  const totalSeconds = branch.reduce((sum, each) => sum + ownSeconds(each, now), 0);
  return {
    id: task.id,
    rev: task.rev,
    title: task.title,
    type: task.type,
    parent: task.parent,
    state: stateOf(task, branch.length > 1, now),
    note: task.note ?? null,
    link: task.link ?? null,
    scope: task.scopes?.at(-1)?.text,
    allocation: task.allocation && allocationJson(task.allocation),
    forced: task.forced,
    totalSeconds,
    elapsedSeconds: branch.length > 1 ? elapsedOf(branch, now) : totalSeconds,
    range: range && isoRange(range),
    clock: clockJson(task.clock),
    gaps: task.gaps.map(gapJson),
    items: task.items.map(itemJson),
  };
}

export function taskJson({ state, now }: View, id: number) {
  const task = state.task(id);
  return { ...summaryJson(task, subtree(state, task), now), periods: task.periods.map(periodJson) };
}
