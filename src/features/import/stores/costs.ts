import type { Cost } from '../../../model/records/cost.ts';
import { lastActiveOf, withWork } from '../../../model/records/cost.ts';
import { workIdOf } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { workingTask } from '../../../model/tasks/folder.ts';
import type { Exported } from './export-file.ts';

/** Adds the costs of conversations that are new here, or have gone on. Without `ids`, the exported ids are valid here. */
export function applyCosts(draft: Draft, { costs, tasks }: Exported, ids?: ReadonlyMap<number | null, number>): void {
  if (costs.length === 0) return;
  const folders = new Set(tasks.map(({ parent }) => parent));
  const works = new Map(
    tasks.map((task) => {
      const id = ids?.get(task.id) ?? 0;
      // A task of theirs may have become a folder here.
      const here = (folders.has(task.id) ? undefined : workingTask(draft, id)) ?? draft.find(id);
      return [workIdOf(task), here && workIdOf(here)];
    }),
  );
  const own = new Map(draft.costs().map((cost) => [cost.id, cost]));
  // Undoing an import removes its tasks and keeps its costs. Link them again when the tasks come back.
  const assignedIn = ({ days }: Cost) => days.filter(({ work }) => draft.find(work ?? 0)).length;
  const isBetter = (theirs: Cost) => {
    const here = own.get(theirs.id);
    return !here || (lastActiveOf(theirs) - lastActiveOf(here) || assignedIn(theirs) - assignedIn(here)) > 0;
  };
  draft.putCosts(costs.map((cost) => (ids ? withWork(cost, (work) => works.get(work)) : cost)).filter(isBetter));
}
