import { dayOf, monthOf, wholeDays } from '../base/dates/calendar.ts';
import { grouped } from '../base/grouped.ts';
import { byStart, HOUR, hull, overlaps, type Range, touching, union } from '../base/range.ts';
import { bestEffort } from '../base/system/errors.ts';
import { listDirectory, randomName, readStart } from '../base/system/files.ts';
import type { DaySum, PastMonth, Summed } from '../model/records/sums.ts';
import type { State } from '../model/state/state.ts';
import { sumDays } from '../model/timeline/day-sum.ts';
import { sumOfDays } from '../model/timeline/sums.ts';
import { addDays, Timeline } from '../model/timeline/timeline.ts';
import type { StoredHead } from './codec.ts';
import { INDEXES } from './directory.ts';
import type { Store } from './store.ts';
import {
  BILLING_INDEX,
  encodeDay,
  placeInShard,
  type Root,
  type Shard,
  StoredSums,
  shardOf,
  zoneAt,
} from './sums-index.ts';

// Updates the index of sums, as part of a write. Only the files that change are rewritten.

const SHORTEST_DAY = 22 * HOUR;

/** A beat leaves the summing to a later write if it would have to read more files of tasks than this. */
const MAX_BEAT_SEGMENTS = 8;

function isQuickToRead({ archive }: State, ranges: readonly Range[]): boolean {
  if ((ranges[0]?.start ?? Infinity) >= archive.timeEnd) return true;
  const needed = archive.segments().filter(({ summary }) => summary.time && touching(ranges, summary.time).length > 0);
  return needed.length <= MAX_BEAT_SEGMENTS;
}

/**
 * Writes an index with `ranges` summed anew and the rest taken from `old`. Undefined if a file of `old` is unreadable.
 */
function writeIndex(
  store: Store,
  state: State,
  old: StoredSums | undefined,
  ranges: readonly Range[],
  end: number,
  now: number,
) {
  const { files } = store;
  const save = (content: object) => {
    const name = `sums-${randomName()}`;
    files.createIndex(name, content);
    return name;
  };
  const [months, totals] = old ? [old.months(), old.root()?.totals] : [[], {}];
  if (!months) return undefined;
  const fresh = ranges.flatMap((range) => sumDays(state, range, now, {}, files.onProgress));
  if (!old && fresh.length === 0) return undefined;

  const isRedone = (range: Range) => touching(ranges, range).length > 0;
  const before = months.filter(isRedone).map(({ file }) => old?.month(file));
  if (before.includes(undefined)) return undefined;
  const oldDays = before.flat() as DaySum[];
  const changes = addDays(addDays(new Map(), fresh, 1), oldDays.filter(isRedone), -1);

  const newTotals = { ...totals };
  for (const [number, own] of grouped(changes, ([id]) => shardOf(id))) {
    const stored = old ? old.shard(number) : [];
    if (!stored) return undefined;
    const shard: Shard = [...stored];
    for (const [id, { focus, elapsed }] of own) {
      const place = placeInShard(id);
      shard[place] = (stored[place] ?? 0) + focus;
      shard[place + 1] = (stored[place + 1] ?? 0) + elapsed;
    }
    newTotals[number] = save(Array.from(shard, (seconds = 0) => seconds));
  }

  let month: Range = { start: 0, end: 0 };
  const monthAt = (day: Range) => (month = overlaps(day, month) ? month : monthOf(day.start));
  const days = [...oldDays.filter((day) => !isRedone(day)), ...fresh].sort(byStart);
  const newMonths = [...grouped(days, monthAt)].map(([range, own]) => ({
    ...range,
    file: save(own.map(encodeDay)),
    figures: sumOfDays(own),
  }));
  const gaps = new Timeline(state, now).gaps({ start: 0, end }).filter((gap) => !gap.isOngoing && gap.end <= end);
  const root: Root = {
    zone: zoneAt(end),
    months: save([...months.filter((each) => !isRedone(each)), ...newMonths].sort(byStart)),
    totals: newTotals,
    gaps: gaps.length > 0 ? save(gaps) : undefined,
    gapCount: gaps.length,
  };
  return { index: new StoredSums(files, save(root)), end, stale: [] };
}

function isWhole(store: Store, index: StoredSums): boolean {
  const parts = index.parts();
  const present = new Set(parts ? listDirectory(store.path(INDEXES)) : []);
  return parts?.every((name) => present.has(name)) ?? false;
}

function updatedSums(store: Store, head: StoredHead, now: number, isBeat: boolean): Summed | undefined {
  const { summed } = head;
  // A day is final only one window after its end. Until then, a beat can change whose its last seconds are.
  const settled = now - head.settings.window;
  const isCurrent = summed?.stale.length === 0 && settled >= summed.end && settled - summed.end < SHORTEST_DAY;
  if (isCurrent && isBeat) return summed;
  const index = summed?.index as StoredSums | undefined;
  const isKept = summed && index && (isBeat ? index.root() !== undefined : isWhole(store, index));
  if (isKept && isCurrent) return summed;

  const end = dayOf(settled).start;
  const state = store.stateOf(head);
  const afresh = () => {
    const all = [{ start: 0, end }];
    return isBeat && !isQuickToRead(state, all) ? summed : writeIndex(store, state, undefined, all, end, now);
  };
  if (!isKept) return afresh();
  // Wait two days, or programs in different zones would take turns rebuilding the index at every write.
  if (!index.isUsable()) return Math.abs(settled - summed.end) < 2 * SHORTEST_DAY ? summed : afresh();
  // The system's time was set back. If it went back by days, assume that the earlier time was the wrong one.
  if (end < summed.end) return summed.end - end > 2 * SHORTEST_DAY ? afresh() : summed;
  const ranges = union([...summed.stale.map(wholeDays), { start: summed.end, end }]);
  if (!hull(ranges) || (isBeat && !isQuickToRead(state, ranges))) return summed;
  return writeIndex(store, state, index, ranges, end, now) ?? afresh();
}

/** The head with every finished day summed. If summing fails, the days stay stale and the write continues. */
export function withDaysSummed(store: Store, head: StoredHead, now: number, isBeat: boolean): StoredHead {
  return bestEffort(() => ({ ...head, summed: updatedSums(store, head, now, isBeat) })) ?? head;
}

/**
 * Saves what is left to bill from each finished month, if that may have changed. It needs no lock, because readers skip
 * any month that is out of date.
 */
export function updateBillingIndex(
  store: Store,
  { head }: State,
  hasChanged: boolean,
  months: () => readonly PastMonth[],
): void {
  const sums = head.summed?.index.file;
  if (!sums || (!hasChanged && readStart(store.path(INDEXES, BILLING_INDEX), 100).includes(sums))) return;
  store.files.saveIndex(BILLING_INDEX, { sums, months: months() });
}
