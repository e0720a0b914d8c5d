import { monthOf } from '../../base/dates/calendar.ts';
import { DAY, lengthOf, type Range } from '../../base/range.ts';
import type { Figures } from '../records/sums.ts';
import type { State } from '../state/state.ts';
import type { TreeNode } from '../tasks/tree.ts';
import { addFigures, noFigures } from '../timeline/sums.ts';
import { timelineOf } from '../timeline/timeline.ts';
import { type Report, type ReportRequest, shownOf, treeFor } from './report.ts';

/** The part of a report that its text shows. Every `seconds` is the figure of the requested split. */
export interface Summary
  extends Pick<Report, 'request' | 'tree' | 'within' | 'figures' | 'unrounded' | 'gaps' | 'unfiled'> {
  readonly nodes: readonly { readonly node: TreeNode; readonly seconds: number; readonly figures?: Figures }[];
  readonly types: readonly { readonly type: string; readonly seconds: number }[];
  /** The days with time, or in a long report the months. */
  readonly bars: readonly { readonly start: number; readonly seconds: number }[];
}

/** Whether a range is over 31 days. The extra half day allows for a change of the clocks. */
export const isLong = (range: Range): boolean => lengthOf(range) > 31.5 * DAY;

export function summaryOf(report: Report): Summary {
  const { request, days, nodes, types } = report;
  const bars: { start: number; end: number; seconds: number }[] = [];
  for (const { day, figures } of days.filter(({ elapsed }) => elapsed > 0)) {
    const last = bars.at(-1);
    if (last && day.start < last.end) last.seconds += shownOf(figures, request);
    else bars.push({ ...(isLong(request.range) ? monthOf(day.start) : day), seconds: shownOf(figures, request) });
  }
  return {
    ...report,
    nodes: nodes.map(({ node, figures }) => ({ node, figures, seconds: shownOf(figures, request) })),
    types: types.map(({ type, figures }) => ({ type, seconds: shownOf(figures, request) })),
    bars,
  };
}

/**
 * A quick summary of an unfiltered report of all time, built from totals by task and by month, so that it reads almost
 * no days. Undefined for any other request.
 */
export function summaryOfAll(state: State, request: ReportRequest, now: number): Summary | undefined {
  const { range, split, within, filter, withoutTail, rounding } = request;
  if (split !== 'focus' || within || filter || withoutTail || rounding || !isLong(range)) return undefined;
  const timeline = timelineOf(state, now);
  const all = timeline.allDays();
  if (all.start < range.start || all.end > range.end) return undefined;
  const gaps = timeline.gaps(range);
  const tree = treeFor(state, request, gaps);
  const nodes: Summary['nodes'][number][] = [];
  const types = new Map<string, number>();
  for (const node of tree.order) {
    const { focus, elapsed } = timeline.totalOf(node.task.id);
    if (elapsed === 0) continue;
    nodes.push({ node, seconds: focus });
    if (node.children.length === 0) types.set(node.task.type, (types.get(node.task.type) ?? 0) + focus);
  }
  const [months, figures] = [timeline.months(), noFigures()];
  for (const month of months) addFigures(figures, month.figures);
  return {
    request,
    tree,
    figures,
    unrounded: figures.focus,
    gaps,
    unfiled: [],
    nodes,
    types: [...types].map(([type, seconds]) => ({ type, seconds })).sort((a, b) => b.seconds - a.seconds),
    bars: months.map(({ start, figures: own }) => ({ start, seconds: own.focus })),
  };
}
