import type { DaySum, Figures, Sources, Total } from '../records/sums.ts';

// Helpers for adding up the figures of days and tasks.

export const noSources = (): Sources => ({
  observed: 0,
  tail: 0,
  credited: 0,
  held: 0,
  manual: 0,
  imported: 0,
  byAgent: 0,
});

export const noFigures = (): Figures => ({
  focus: 0,
  share: 0,
  total: 0,
  sources: noSources(),
  totalSources: noSources(),
});

/** Spelled out, because a report of ten years does this a million times. */
function addSources(sum: Sources, part: Sources): void {
  sum.observed += part.observed;
  sum.tail += part.tail;
  sum.credited += part.credited;
  sum.held += part.held;
  sum.manual += part.manual;
  sum.imported += part.imported;
  sum.byAgent += part.byAgent;
}

export function addFigures(sum: Figures, part: Figures): void {
  sum.focus += part.focus;
  sum.share += part.share;
  sum.total += part.total;
  addSources(sum.sources, part.sources);
  addSources(sum.totalSources, part.totalSources);
}

export function sumOfDays(days: readonly DaySum[]): Figures {
  const sum = noFigures();
  for (const { tasks } of days) for (const task of tasks) addFigures(sum, task);
  return sum;
}

/** What a day adds to the total of each task and folder. */
export const totalsIn = ({ tasks, folders }: DaySum): (Total & { readonly id: number })[] => [
  ...tasks.map(({ id, focus, total }) => ({ id, focus, elapsed: total })),
  ...folders,
];
