import { clip, subtract, sumOf, touching, union } from '../../../base/range.ts';
import { periodsIn } from '../../../model/clock/periods.ts';
import type { ImportedTask } from '../../../model/records/imports.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { workingTask } from '../../../model/tasks/folder.ts';
import { FreeTime } from '../../../model/time/free-time.ts';
import { withoutPeriods, withPeriods } from '../../../model/time/period.ts';
import type { IncomingTask } from '../incoming.ts';
import { flattened, placedRanges } from './known-records.ts';

/**
 * Hours with no time of day were put wherever their day was free. This moves them out of the way of incoming records
 * that have real times.
 */
export function moveDateOnlyHours(draft: Draft, incoming: readonly IncomingTask[]): void {
  const hasUntimed = ({ files }: ImportedTask) =>
    Object.values(files).some((rows) => rows.some(([, , details]) => details?.dateOnly));
  const entries = draft.imports().filter(hasUntimed);
  const timed =
    entries.length > 0 ? union(incoming.flatMap(({ records }) => records.filter((each) => !each.dateOnly))) : [];
  if (timed.length === 0) return;
  const free = new FreeTime(
    draft,
    timed.flatMap(({ start, end }) => [start, end]),
    draft.now,
    timed,
  );

  /** Returns their new ranges. Hours stay put if they were corrected here, or if the day has no other room. */
  function moved(id: number, placed: readonly number[]): readonly number[] {
    const place = placedRanges({ start: 0, end: 0, placed });
    const inTheWay = place.flatMap((range) => clip(touching(timed, range), range));
    const task = inTheWay.length > 0 ? workingTask(draft, id) : undefined;
    const periods = task ? place.flatMap((range) => periodsIn(task, range)).filter(({ dateOnly }) => dateOnly) : [];
    const [first] = periods;
    if (!task || !first || place.some((range) => subtract(range, periods).length > 0)) return placed;
    const parts = free.take(first.start, sumOf(inTheWay));
    if (!parts) return placed;
    const added = parts.map((part) => ({ ...first, ...part, id: 0 }));
    draft.put(withPeriods(withoutPeriods(task, inTheWay, draft), added, draft.now, draft));
    return flattened(union([...place.flatMap((range) => subtract(range, inTheWay)), ...parts]));
  }

  const changed = entries.flatMap((entry) => {
    const files = Object.entries(entry.files).map(([file, rows]) => [
      file,
      rows.map((row) => {
        const [start, end, details] = row;
        return details?.dateOnly && details.placed
          ? [start, end, { ...details, placed: moved(entry.task, details.placed) }]
          : row;
      }),
    ]);
    const after = { ...entry, files: Object.fromEntries(files) };
    return JSON.stringify(after) === JSON.stringify(entry) ? [] : after;
  });
  draft.putImports(changed);
}
