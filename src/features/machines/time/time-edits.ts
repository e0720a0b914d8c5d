import { deepEqual } from '../../../base/equal.ts';
import { grouped } from '../../../base/grouped.ts';
import { clip, hull, overlaps, type Range, sumOf, union, widened, without } from '../../../base/range.ts';
import { randomName } from '../../../base/system/files.ts';
import { type MergeState, noteOverruled, PERIOD } from '../document/merge-state.ts';
import { withLinked } from '../document/values.ts';
import { piecesOf, type StretchHistory } from './stretches.ts';

// When two machines correct one period or answer one gap, the later edit wins. So each such edit records what it wrote,
// and the first machine that sees both undoes the earlier one.
//
// Corrections are in the map `corrections HOME`, under `HISTORY ID`. Answers are in the map `answers GAP`.

const [CORRECTIONS, ANSWERS] = ['corrections ', 'answers '];

/** `task` is a uid. */
export interface TaskRange extends Range {
  readonly task: string;
}

export interface NewStretch extends TaskRange {
  readonly key: string;
}

interface RecordedEdit {
  readonly at: number;
  readonly machine: string;
  /** The new stretches that the edit added. */
  readonly added: readonly NewStretch[];
}

interface Correction extends RecordedEdit {
  /** The keys of the stretch's earlier corrections that this machine had seen. */
  readonly seen: readonly string[];
  /** The stretch's time before and after. */
  readonly was: readonly TaskRange[];
  readonly kept: readonly TaskRange[];
  /** The keys of the versions and cuts that it wrote. */
  readonly keys: readonly string[];
  /** `ends` has the seconds that it added or removed, and `moved` those that it gave to another task. */
  readonly ends: readonly Range[];
  readonly moved: readonly Range[];
}

interface Answer extends RecordedEdit {
  readonly ranges: readonly Range[];
}

export function recordCorrection(
  { document, machine }: MergeState,
  { home, key }: StretchHistory,
  correction: Omit<Correction, 'machine' | 'seen'>,
): void {
  const seen = [...document.entries(CORRECTIONS + home).keys()].filter((each) => each.startsWith(`${key} `));
  document.set(CORRECTIONS + home, `${key} ${randomName()}`, { ...correction, machine, seen });
}

export function recordAnswer({ document, machine }: MergeState, gap: string, answer: Omit<Answer, 'machine'>): void {
  document.set(ANSWERS + gap, randomName(), { ...answer, machine });
}

function recordsIn<T extends RecordedEdit>({ document }: MergeState, map: string): (T & { id: string })[] {
  return [...document.entries(map)]
    .map(([id, record]) => ({ ...(record as T), id }))
    .sort((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1));
}

function cutStretches({ document }: MergeState, stretches: readonly NewStretch[], ranges?: readonly Range[]): void {
  for (const stretch of stretches)
    for (const { start, end } of ranges ? clip(ranges, stretch) : [stretch])
      document.set(stretch.task, `time ${stretch.key} cut ${start} ${end}`, true);
}

/** Records the losing edit's time in a span for `conflicts`, for each task that now has different time there. */
function noteLoss(
  merge: MergeState,
  machine: string,
  span: Range,
  tasks: readonly TaskRange[],
  lost: readonly TaskRange[],
): void {
  const differing = [...new Set(tasks.map(({ task }) => task))].flatMap((task) => {
    const kept = clip(union(piecesOf(merge.document, task, 'time')), span);
    const other = clip(union(lost.filter((each) => each.task === task)), span);
    return deepEqual(kept, other) ? [] : { task, kept, other };
  });
  const losers = differing.filter(({ other }) => other.length > 0);
  for (const { task, kept, other } of losers.length > 0 ? losers : differing)
    noteOverruled(merge, task, PERIOD + span.start, { value: span, kept: sumOf(kept), other, machine });
}

const meet = (a: readonly Range[], b: readonly Range[], margin = 0) =>
  a.some((one) => b.some((other) => overlaps(widened(one, margin), other)));

/** A change to the start does not clash with a change to the end, and a move clashes with neither. */
const clash = (a: Correction, b: Correction) =>
  a.kept.length === 0 || b.kept.length === 0 || meet(a.ends, b.ends, 1) || meet(a.moved, b.moved);

function settleCorrections(
  merge: MergeState,
  home: string,
  corrections: readonly (Correction & { id: string })[],
): void {
  const { document } = merge;
  const heads = corrections.filter(({ id }) => !corrections.some(({ seen }) => seen.includes(id)));
  const chainOf = (head: Correction & { id: string }) =>
    corrections.filter((each) => each === head || head.seen.includes(each.id));
  const winners = chainOf(heads.at(-1) as (typeof heads)[0]);
  for (const head of heads.slice(0, -1)) {
    const chain = chainOf(head);
    const losers = chain.filter((each) => !winners.includes(each));
    const concurrent = winners.filter((each) => !chain.includes(each));
    if (!losers.some((loser) => concurrent.some((rival) => clash(loser, rival)))) continue;
    for (const { id, keys, added } of losers) {
      for (const key of keys) document.set(home, key, undefined);
      cutStretches(merge, added);
      document.set(CORRECTIONS + home, id, undefined);
    }
    // Tasks that had the stretch before are linked to its home, and must be read again too.
    for (const uid of withLinked(document, home)) document.changed.add(uid);
    const lost = [...head.kept, ...head.added];
    const touched = [
      ...lost,
      ...[...losers, ...concurrent].flatMap(({ was, kept, added }) => [...was, ...kept, ...added]),
    ];
    noteLoss(merge, head.machine, hull(touched) as Range, touched, lost);
  }
}

function settleGap(merge: MergeState, map: string): void {
  const answers = recordsIn<Answer>(merge, map);
  for (const [index, { id, ...earlier }] of answers.entries()) {
    const later = answers.slice(index + 1).filter(({ machine }) => machine !== earlier.machine);
    const concurrent = later.filter(({ ranges }) => meet(ranges, earlier.ranges));
    const both = union(concurrent.flatMap(({ ranges }) => ranges.flatMap((range) => clip(earlier.ranges, range))));
    const span = hull(both);
    if (!span) continue;
    cutStretches(merge, earlier.added, both);
    const ranges = without(earlier.ranges, both);
    merge.document.set(map, id, ranges.length > 0 ? { ...earlier, ranges } : undefined);
    noteLoss(
      merge,
      earlier.machine,
      span,
      [earlier, ...concurrent].flatMap(({ added }) => added),
      earlier.added,
    );
  }
}

/** Undoes each edit of time that clashes with a later one. */
export function settleTimeEdits(merge: MergeState): void {
  for (const map of [...merge.document.changed]) {
    if (map.startsWith(ANSWERS)) settleGap(merge, map);
    if (!map.startsWith(CORRECTIONS)) continue;
    for (const corrections of grouped(recordsIn<Correction>(merge, map), ({ id }) => id.split(' ')[0]).values())
      settleCorrections(merge, map.slice(CORRECTIONS.length), corrections);
  }
}
