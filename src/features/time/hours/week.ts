import type { GridRow } from '../../../../components/time/WeekGrid.tsx';
import { span } from '../../../../components/ui/Line.tsx';
import { MARKS } from '../../../../components/ui/marks.tsx';
import { daysIn, weekOf } from '../../../base/dates/calendar.ts';
import type { Range } from '../../../base/range.ts';
import { clip, overlaps, sumOf, union } from '../../../base/range.ts';
import type { Model } from '../../../dashboard/state/model.ts';
import { costsDuring, modelOf, selector, viewState } from '../../../dashboard/state/selector.ts';
import type { CostsByTask, UiState } from '../../../dashboard/state/types.ts';
import { withAncestors } from '../../../model/tasks/outline.ts';
import { buildTree, isFolder } from '../../../model/tasks/tree.ts';

/** `offset` counts weeks from this one. Without `day`, the cursor is on today, or in another week on the first day. */
export const weekChoice = viewState<{ offset: number; day?: number; row?: string }>({ offset: 0 });

export const ALL_ROW = 'all';
export const GAPS_ROW = 'gaps';

function weekAt(model: Model, offset: number, costs: CostsByTask | undefined) {
  const { state, timeline, now, current } = model;
  const week = weekOf(now, state.settings.weekStart, offset);
  const days = daysIn(week);
  const totals = days.map((day) => timeline.totalsIn(day));
  const worked = new Set(totals.flatMap((byTask) => [...byTask.keys()]));
  for (const id of costs?.keys() ?? []) if (id !== undefined) worked.add(id);
  if (current && offset === 0) worked.add(current.task.id);
  const tasks = [...worked].flatMap((id) => state.find(id) ?? []);
  const nodes = buildTree(withAncestors(state, tasks)).order;
  const gaps = model.gaps.filter((gap) => overlaps(gap, week));
  const unanswered = union(gaps.flatMap(({ parts }) => parts));
  const rows: GridRow[] = [
    {
      key: ALL_ROW,
      name: span('all', 'strong'),
      seconds: days.map((day) => timeline.secondsIn(day)),
      cost: costs?.get(undefined)?.figure,
    },
    ...nodes.map((node) => ({
      key: String(node.task.id),
      depth: node.depth,
      name: span(node.task.title, isFolder(node) ? 'strong' : 'plain'),
      seconds: totals.map((byTask) => byTask.get(node.task.id)?.focus ?? 0),
      cost: costs?.get(node.task.id)?.figure,
    })),
    ...(gaps.length > 0
      ? [
          {
            key: GAPS_ROW,
            mark: MARKS.gap,
            name: span('unanswered', 'warn'),
            seconds: days.map((day) => sumOf(clip(unanswered, day))),
          },
        ]
      : []),
  ];
  return { week, days, costs, nodes, gaps, rows, stops: rows.map(({ key }) => key) };
}

export const weekOnShow = selector((ui) => {
  const { offset } = weekChoice.get(ui);
  return [modelOf(ui), offset, costsDuring(ui, weekOf(ui.now, ui.data.state.settings.weekStart, offset))];
}, weekAt);

/** The cell that the cursor is on. */
export function cellOf(ui: UiState) {
  const { days, rows, nodes } = weekOnShow(ui);
  const choice = weekChoice.get(ui);
  const index =
    choice.day ??
    Math.max(
      0,
      days.findIndex((day) => day.start <= ui.now && ui.now < day.end),
    );
  const row = rows.find(({ key }) => key === choice.row) ?? (rows[0] as GridRow);
  return { index, day: days[index] as Range, row, node: nodes.find(({ task }) => String(task.id) === row.key) };
}
