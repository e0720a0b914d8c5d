import { deepEqual } from '../../base/equal.ts';
import { addTo } from '../../base/grouped.ts';
import { byStart, clip, DAY, holding, type Range, subtract, union, widened, without } from '../../base/range.ts';
import type { KeptShare } from '../records/time.ts';
import type { Draft } from '../state/draft.ts';
import { EPSILON, evidenceIn, type Slice, shareIn, slicesIn, slicesOf, sumOfShares } from './slices.ts';

// A correction must never change a third task's hours. But taking time off one task would hand those seconds to a clock
// that ran beside it, and moving a beat would change which task is nearest. So the timeline is compared before and
// after, and wherever other tasks would be affected, every task's share is stored as a kept share.

export interface Correction {
  /** The tasks being corrected. The seconds that they had are divided among them anew. */
  readonly tasks: readonly number[];
  /** Outside this range, even the corrected tasks keep the seconds that they had. */
  readonly range: Range;
  /** Sorted ranges in which the corrected tasks also take the seconds that no task had. */
  readonly fills?: readonly Range[];
}

/** Four versions of the same seconds. */
interface SliceVersions {
  readonly before?: Slice;
  readonly after: Slice;
  /** After the correction, ignoring kept shares. */
  readonly plain?: Slice;
  /** After the correction, if the corrected tasks were the only ones. */
  readonly alone?: Slice;
}

/** The share that each task in `after` should have. */
function expectedShares(
  { before, after, plain, alone }: SliceVersions,
  tasks: readonly number[],
  isFilled: boolean,
): number[] {
  const others = sumOfShares(before?.tasks.filter(({ task }) => !tasks.includes(task.id)) ?? []);
  const messages = sumOfShares(before?.unassigned ?? []);
  const unclaimed = before ? 1 - sumOfShares(before.tasks) - messages : 0;
  const withheld = isFilled ? 0 : unclaimed + Math.min(messages, sumOfShares(plain?.unassigned ?? []));
  const pool = Math.max(0, 1 - others - withheld);
  return after.tasks.map(({ task: { id } }) => (tasks.includes(id) ? pool * shareIn(alone, id) : shareIn(before, id)));
}

function joinNeighbours(shares: readonly KeptShare[]): KeptShare[] {
  const joined: KeptShare[] = [];
  for (const each of shares.toSorted(byStart)) {
    const last = joined.at(-1);
    if (last?.end === each.start && last.share === each.share && last.among === each.among)
      joined[joined.length - 1] = { ...last, end: each.end };
    else joined.push(each);
  }
  return joined;
}

function keepShares(draft: Draft, id: number, replaced: readonly Range[], added: readonly KeptShare[]): void {
  const task = draft.task(id);
  const holes = union(replaced);
  const old = (task.keptShares ?? []).flatMap((kept) => subtract(kept, holes).map((part) => ({ ...kept, ...part })));
  const all = joinNeighbours([...old, ...added]);
  const keptShares = all.length > 0 ? all : undefined;
  if (!deepEqual(keptShares, task.keptShares)) draft.put({ ...task, keptShares });
}

/** Marks as answered the seconds that a correction has freed, so that unassigned messages beside them raise no gap. */
function answerFreedTime(draft: Draft, before: readonly Slice[], after: readonly Slice[]): void {
  const secondsOf = (slices: readonly Slice[], id: number) =>
    union(slices.filter(({ unassigned }) => unassigned.some(({ stretch, share }) => stretch.id === id && share > 0)));
  const ofTasks = union(before.filter(({ tasks }) => sumOfShares(tasks) > 0));
  const stretchesIn = (slices: readonly Slice[]) =>
    new Set(slices.flatMap(({ unassigned }) => unassigned.map((each) => each.stretch)));
  const old = stretchesIn(before);
  // Skip stretches that the correction changed: messages were moved there, and their seconds should follow.
  for (const stretch of [...stretchesIn(after)].filter((each) => old.has(each))) {
    const { id, answered = [] } = stretch;
    const gained = without(secondsOf(after, id), union([...secondsOf(before, id), ...answered]));
    const freed = gained.flatMap((part) => clip(ofTasks, part));
    if (freed.length > 0) draft.putUnassigned({ ...stretch, answered: union([...answered, ...freed]) });
  }
}

/** Makes a change to the time of some tasks, and leaves every other task the seconds that it had. */
export function correcting<T>(draft: Draft, { tasks, range, fills = [] }: Correction, change: () => T): T {
  const { now } = draft;
  const around = widened(range, DAY);
  const before = slicesIn(draft, around, now);
  const result = change();
  const evidence = evidenceIn(draft, around);
  const corrected = { tasks: evidence.tasks.filter(({ id }) => tasks.includes(id)), unassigned: [] };
  const after = slicesOf(evidence, around, now);
  const [plain = [], alone = []] = [evidence, corrected].map((each) =>
    slicesOf(each, around, now, { withoutKeptShares: true }),
  );
  const edges = [before, after, plain, alone, fills, [range]].flat().flatMap(({ start, end }) => [start, end]);
  const instants = [...new Set(edges)].sort((a, b) => a - b);
  const [replaced, added] = [new Map<number, Range[]>(), new Map<number, KeptShare[]>()];
  for (const [index, start] of instants.entries()) {
    const slice = holding(after, start);
    if (!slice) continue;
    const part = { start, end: instants[index + 1] as number };
    const versions = {
      before: holding(before, start),
      after: slice,
      plain: holding(plain, start),
      alone: holding(alone, start),
    };
    const right = expectedShares(versions, holding([range], start) ? tasks : [], holding(fills, start) !== undefined);
    const isRight = (version: Slice | undefined) =>
      slice.tasks.every(({ task }, place) => Math.abs(shareIn(version, task.id) - (right[place] as number)) < EPSILON);
    if (isRight(slice)) continue;
    for (const [place, { task }] of slice.tasks.entries()) {
      addTo(replaced, task.id, part);
      if (!isRight(versions.plain))
        addTo(added, task.id, { ...part, share: right[place] as number, among: slice.tasks.length });
    }
  }
  for (const [id, parts] of replaced) keepShares(draft, id, parts, added.get(id) ?? []);
  if (evidence.unassigned.length > 0) answerFreedTime(draft, before, slicesIn(draft, around, now));
  return result;
}
