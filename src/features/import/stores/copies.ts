import { deepEqual } from '../../../base/equal.ts';
import { byStart, overlaps, type Range, subtract, sumOf, touching, union } from '../../../base/range.ts';
import { cutPeriod } from '../../../model/clock/beat-list.ts';
import { expiryOf, spanOf } from '../../../model/clock/clock.ts';
import { periodsIn } from '../../../model/clock/periods.ts';
import type { Given, ImportedTask } from '../../../model/records/imports.ts';
import type { Item } from '../../../model/records/item.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Terms } from '../../../model/records/terms.ts';
import { withCharges } from '../../../model/records/terms.ts';
import type { Period } from '../../../model/records/time.ts';
import { itemUidOf } from '../../../model/records/uid.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { editableFields } from '../../../model/tasks/edit.ts';
import { withoutPeriods, withPeriods } from '../../../model/time/period.ts';
import { recordsOf } from '../apply/known-records.ts';
import { mergeValue, withMergedTags } from '../apply/three-way.ts';
import type { LeftOut } from '../reading.ts';
import type { Tally } from '../tally.ts';

// Updates a task from its copy in another store, by a three-way merge. `own` is the task here, `theirs` the copy, and
// `base` the task as it was when one store last imported it from the other.

const copiedFields = () => [...editableFields().map(({ name }) => name), 'terms' as const];

/** The parts of an item that are compared. Its id is not, because ids differ between stores. */
const progressOf = (task: Task, item: Item): Item => {
  const { text, status, doneAt, reason, result } = item;
  return { id: 0, uid: itemUidOf(task, item), text, status, doneAt, reason, result };
};

export function baseOf(task: Task): Pick<ImportedTask, 'given' | 'files'> {
  const { closedAt, tags, needs, dayNotes, clock } = task;
  const items = task.items.length > 0 ? task.items.map((item) => progressOf(task, item)) : undefined;
  return {
    given: {
      ...Object.fromEntries(copiedFields().map((name) => [name, task[name]])),
      closedAt,
      tags,
      needs,
      dayNotes,
      items,
    },
    files: {
      periods: task.periods.map(({ start, end }) => [start, end]),
      clock: clock ? [[clock.start, expiryOf(clock)]] : [],
    },
  };
}

/** Charges merge one by one, so that none is lost when both stores have changed the terms. */
function withMergedCharges(
  terms: Terms | undefined,
  ...sides: [base: Given, theirs: Task, own: Task]
): Terms | undefined {
  const [base, theirs, own] = sides.map((side) => new Map(side.terms?.charges?.map((each) => [each.uid, each])));
  const uids = new Set([...(own?.keys() ?? []), ...(theirs?.keys() ?? [])]);
  const charges = [...uids].flatMap((uid) => mergeValue(base?.get(uid), theirs?.get(uid), own?.get(uid)) ?? []);
  return charges.length > 0 || terms?.charges ? withCharges(terms, charges) : terms;
}

/** With no base we cannot tell which side has changed, so only missing terms are filled in. */
export function withTheirFields(own: Task, theirs: Task, base: Given | undefined, leftOut: LeftOut): Task {
  if (!base) return { ...own, terms: withMergedCharges(own.terms ?? theirs.terms, {}, theirs, own) };
  const fields = Object.fromEntries(
    copiedFields().map((name) => [name, mergeValue(base[name], theirs[name], own[name])]),
  );
  const terms = withMergedCharges(mergeValue(base.terms, theirs.terms, own.terms), base, theirs, own);
  return { ...withMergedTags(own, base, theirs, leftOut), ...fields, terms };
}

/** Their items that this store has never had. */
export function newItems(own: Task, theirs: Task, base: Given | undefined): Item[] {
  const had = new Set([...(base?.items ?? []), ...own.items].map((item) => itemUidOf(own, item)));
  const texts = new Set(own.items.map(({ text }) => text));
  return theirs.items.filter((item) => !had.has(itemUidOf(theirs, item)) && (base || !texts.has(item.text)));
}

/**
 * Merges the items' progress and the days' notes. An item that needs proof is skipped: its proof stays in the other
 * store.
 */
export function withTheirProgress(own: Task, theirs: Task, base: Given | undefined): Task {
  const items = own.items.map((item) => {
    const ours = progressOf(own, item);
    const other = theirs.items.find((each) => itemUidOf(theirs, each) === ours.uid);
    const before = base?.items?.find(({ uid }) => uid === ours.uid);
    return other && !item.verify && deepEqual(ours, before)
      ? { ...item, ...progressOf(theirs, other), id: item.id, uid: item.uid }
      : item;
  });
  const noteOn = ({ dayNotes }: Given, date: string) => dayNotes?.find((note) => note.date === date);
  const dates = [...new Set([own, theirs].flatMap(({ dayNotes = [] }) => dayNotes.map(({ date }) => date)))].sort();
  const dayNotes = dates.flatMap(
    (date) => mergeValue(noteOn(base ?? {}, date), noteOn(theirs, date), noteOn(own, date)) ?? [],
  );
  return { ...own, items, dayNotes: dayNotes.length > 0 ? dayNotes : undefined };
}

/** Whether the clock here is an old copy of one that has since run on, or been stopped, in the other store. */
function hasOutdatedClock(draft: Draft, own: Task, theirs: Task): boolean {
  const { clock } = own;
  if (!clock || deepEqual(clock, theirs.clock) || draft.sessionsOn(own.id).length > 0) return false;
  return [...theirs.periods, ...(theirs.clock ? [theirs.clock] : [])].some(
    ({ start, lastBeat = 0 }) => start === clock.start && lastBeat >= clock.lastBeat,
  );
}

const keyOf = ({ start, end }: Range) => `${start} ${end}`;

/** With no base, two periods that share a start or an end count as one period that either side has corrected. */
const isCorrectionOf = (period: Period, own: Task) =>
  periodsIn(own, period).some(
    ({ start, end, kind }) => kind === period.kind && (start === period.start || end === period.end),
  );

/** The parts of their periods that this store has never imported. */
export function newPeriods(theirs: Task, base: ImportedTask): Period[] {
  const had = union(recordsOf(base));
  return theirs.periods.flatMap((period) => cutPeriod(period, subtract(period, had)));
}

export function withTheirTime(
  draft: Draft,
  before: Task,
  theirs: Task,
  base: ImportedTask | undefined,
  tally: Tally,
): Task {
  const outdated = hasOutdatedClock(draft, before, theirs);
  const own = outdated ? { ...before, clock: theirs.clock, pausedAt: theirs.pausedAt } : before;
  const records = base ? recordsOf(base) : [];
  const kept = new Set(theirs.periods.map(keyOf));
  const isIntact = (range: Range) => periodsIn(own, range).some((period) => keyOf(period) === keyOf(range));
  const changed = records
    .filter((each) => each.file === 'periods' && !kept.has(keyOf(each)) && isIntact(each))
    .sort(byStart);
  const isReplaced = new Set<Range>([...changed, ...records.filter(({ file }) => outdated && file === 'clock')]);
  const settled = union(
    base ? records.filter((each) => !isReplaced.has(each)) : theirs.periods.filter((each) => isCorrectionOf(each, own)),
  );
  const fresh = theirs.periods
    .flatMap((period) => cutPeriod(period, subtract(period, settled)))
    .map((period) => ({ ...period, id: 0 }));
  const isCorrection = (period: Range) => touching(changed, period).length > 0;
  tally.knownSeconds += sumOf(theirs.periods) - sumOf(fresh);
  tally.updated += changed.length + Number(outdated);
  const corrected = withPeriods(withoutPeriods(own, changed, draft), fresh.filter(isCorrection), draft.now, draft);
  const task = tally.add(
    draft,
    corrected,
    fresh.filter((period) => !isCorrection(period)),
  );
  const { clock } = theirs;
  const isNewClock =
    base &&
    clock &&
    !task.clock &&
    task.closedAt === undefined &&
    !records.some((each) => overlaps(each, spanOf(clock)) && each.file === 'clock');
  return isNewClock ? { ...task, clock, pausedAt: undefined } : task;
}
