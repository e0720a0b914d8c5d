import { LIMITS } from '../records/limits.ts';
import type { Task } from '../records/task.ts';
import type { Segment, SegmentSummary, TimeByFolder } from '../state/archive.ts';
import { addTime } from '../state/archive.ts';
import type { State } from '../state/state.ts';
import type { Tree } from './tree.ts';
import { buildTree } from './tree.ts';

// Builds trees of only some tasks, so that the cost depends on those and not on the size of the store.

/** The tasks and all the folders above them, sorted by id. */
export function withAncestors(state: State, tasks: readonly Task[]): Task[] {
  const taken = new Set<number>();
  const all: Task[] = [];
  const take = (task: Task | undefined) => {
    if (!task || taken.has(task.id)) return;
    taken.add(task.id);
    all.push(task);
  };
  for (const task of tasks) take(task);
  for (const { parent } of all) if (parent !== null && !taken.has(parent)) take(state.find(parent));
  return all.sort((a, b) => a.id - b.id);
}

/** The segments to read: the wanted ones, those that the head partly overrides, and those that hold their folders. */
function segmentsFor(state: State, isWanted: (summary: SegmentSummary) => boolean): Set<Segment> {
  const { tasks, deleted } = state.head;
  const chosen = new Set(state.archive.segments().filter(({ summary }) => isWanted(summary)));
  const needed = new Set([...tasks.flatMap(({ id, parent }) => [id, parent ?? 0]), ...deleted.map(({ id }) => id)]);
  for (const segment of chosen) for (const parent of segment.summary.parents) needed.add(parent);
  for (const id of needed) {
    const segment = state.segmentOf(id);
    if (!segment || chosen.has(segment)) continue;
    chosen.add(segment);
    for (const parent of segment.summary.parents) needed.add(parent);
  }
  return chosen;
}

/**
 * A tree with every open task, and every task with time since `since`. Other closed tasks may be left out, but their
 * time is still in their folders' totals.
 */
export function outlineOf(state: State, since = Infinity): Tree {
  const chosen = segmentsFor(
    state,
    ({ hasOpen, hasClock, time }) => hasOpen || hasClock || (time !== null && time.end > since),
  );
  const summaries = new Set([...chosen].map(({ summary }) => summary));
  const tasks = state.select(
    () => true,
    (summary) => summaries.has(summary),
  );
  const listed = new Set(tasks.map(({ id }) => id));
  const unlisted: TimeByFolder = new Map();
  const { archive } = state;
  const isWhole = chosen.size === archive.segments().length;
  (isWhole ? [] : archive.timeByParent()).forEach((times, index) => {
    if (chosen.has(archive.segments()[index] as Segment)) return;
    for (let at = 0; at < times.length; at += 4) {
      let folder: number | null = times[at] as number;
      for (let depth = 0; folder !== null && !listed.has(folder) && depth < LIMITS.depth; depth++)
        folder = archive.parentOf(folder);
      if (folder !== null)
        addTime(unlisted, folder, times[at + 1] as number, times[at + 2] as number, times[at + 3] as number);
    }
  });
  return buildTree(tasks, unlisted);
}
