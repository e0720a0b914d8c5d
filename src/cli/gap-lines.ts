import { atMost, gapLine, unheardGapLines } from '../format/task.ts';
import type { OpenGap } from '../model/records/sums.ts';
import type { Task } from '../model/records/task.ts';
import type { Draft } from '../model/state/draft.ts';
import { endedGap, gapsOn } from '../model/timeline/gaps.ts';
import type { StoreView } from './view.ts';

// The lines about gaps that other commands print. An agent is told once, and only of today's gaps on its task.

const forPerson = (gaps: readonly OpenGap[], now: number) =>
  atMost(
    gaps
      .filter(({ isNight, isOngoing }) => !isNight && !isOngoing)
      .map(
        (gap) =>
          `Gap ${gapLine(gap, now)} on task ${gap.task} is uncounted. If it was work: todo gap credit g${gap.id}`,
      ),
    2,
    'todo gap ls',
  );

export const gapLines = ({ state, session, isAgent, now }: StoreView, task: Task): string[] =>
  isAgent ? unheardGapLines(state, session, now) : forPerson(gapsOn(state, task, now).reverse(), now);

/** The gaps that this write has recorded. */
export function newGapLines({ state, session, isAgent, now }: StoreView<Draft>): string[] {
  if (isAgent) return unheardGapLines(state, session, now);
  const isNew = (task: Task, id: number) => !state.base.find(task.id)?.gaps.some((old) => old.id === id);
  const gaps = [...state.changes()].flatMap((task) =>
    task.gaps.filter(({ id }) => isNew(task, id)).map((gap) => endedGap(state, task, gap)),
  );
  return forPerson(gaps, now);
}
