import { daysIn } from '../../base/dates/calendar.ts';
import type { Rounding } from '../../base/dates/duration.ts';
import { rounded } from '../../base/dates/duration.ts';
import { clip, type Range, sumOf } from '../../base/range.ts';
import { coveredTimeOf } from '../clock/clock.ts';
import type { DaySum, Figures, OpenGap } from '../records/sums.ts';
import type { Task } from '../records/task.ts';
import type { State } from '../state/state.ts';
import { withAncestors } from '../tasks/outline.ts';
import { buildTree, flatten, type Tree, type TreeNode } from '../tasks/tree.ts';
import { sumDays } from '../timeline/day-sum.ts';
import { addFigures, noFigures } from '../timeline/sums.ts';
import { timelineOf } from '../timeline/timeline.ts';

/** How a second in which several tasks ran is divided: by the person's attention, or equally. */
export const SPLITS = ['focus', 'equal'] as const;
export type Split = (typeof SPLITS)[number];

export interface ReportRequest {
  /** The split whose figure is shown. */
  readonly split: Split;
  /** Whole days. */
  readonly range: Range;
  /** Limits the report to this task, or to everything in this folder. */
  readonly within?: Task;
  /** Limits the report to the tasks that pass this test. */
  readonly filter?: (node: TreeNode) => boolean;
  readonly withoutTail?: boolean;
  /** Applies to `focus` and `share`, for each task on each day. */
  readonly rounding?: Rounding;
}

export interface Report {
  readonly request: ReportRequest;
  /** The tasks with time in these days. Without a filter, they may have only their names and positions. */
  readonly tree: Tree;
  readonly within?: TreeNode;
  readonly figures: Figures;
  readonly elapsed: number;
  /** The figure that is shown, before rounding. */
  readonly unrounded: number;
  readonly days: readonly { readonly day: Range; readonly figures: Figures; readonly elapsed: number }[];
  /** One row for each task on each day that it has time. */
  readonly rows: readonly { readonly day: Range; readonly node: TreeNode; readonly figures: Figures }[];
  /** The tasks with time and their folders, in tree order. A folder's figures are the sum of its tasks'. */
  readonly nodes: readonly { readonly node: TreeNode; readonly figures: Figures }[];
  readonly types: readonly { readonly type: string; readonly figures: Figures }[];
  /** The open gaps of these tasks, and those with no task. Their time is not counted. */
  readonly gaps: readonly OpenGap[];
  /** In a folder's report, the tasks that are in no folder. Their time may belong to this client too. */
  readonly unfiled: readonly { readonly node: TreeNode; readonly seconds: number }[];
}

export const shownOf = (figures: Figures, { split }: Pick<ReportRequest, 'split'>): number =>
  split === 'focus' ? figures.focus : figures.share;

function addTo<K>(sums: Map<K, Figures>, key: K, part: Figures): void {
  let sum = sums.get(key);
  if (!sum) {
    sum = noFigures();
    sums.set(key, sum);
  }
  addFigures(sum, part);
}

function rollUp(order: readonly TreeNode[], own: Map<TreeNode, Figures>): Report['nodes'] {
  for (const node of order.toReversed()) {
    const figures = own.get(node);
    if (figures && node.parent) addTo(own, node.parent, figures);
  }
  return order.filter((node) => own.has(node)).map((node) => ({ node, figures: own.get(node) as Figures }));
}

export function treeFor(state: State, { range, within, filter }: ReportRequest, gaps: readonly OpenGap[]): Tree {
  const tasks = filter ? state.tasksDuring(range) : state.namesDuring(range);
  const named = [within?.id, ...gaps.map(({ task }) => task)].flatMap((id) => state.find(id ?? 0) ?? []);
  return buildTree(withAncestors(state, named.concat(tasks)));
}

export function buildReport(state: State, request: ReportRequest, now: number): Report {
  const { range, filter, rounding, withoutTail } = request;
  const timeline = timelineOf(state, now);
  const gaps = timeline.gaps(range);
  const tree = treeFor(state, request, gaps);
  const within = request.within && tree.byId.get(request.within.id);
  const order = within ? flatten([within]) : tree.order;
  const inside = (within || filter) && new Set(filter ? order.filter(filter) : order);
  const figures = noFigures();
  const rows: Report['rows'][number][] = [];
  const [own, outside, types] = [
    new Map<TreeNode, Figures>(),
    new Map<TreeNode, Figures>(),
    new Map<string, Figures>(),
  ];
  let unrounded = 0;

  function elapsedOn(day: DaySum, tasks: readonly Task[]): number {
    if (filter) return sumOf(clip(coveredTimeOf(tasks, day, now, withoutTail), day));
    const hasId = ({ id }: { id: number }) => id === within?.task.id;
    return within ? (day.folders.find(hasId)?.elapsed ?? day.tasks.find(hasId)?.total ?? 0) : day.elapsed;
  }

  const summed = withoutTail ? sumDays(state, range, now, { withoutTail }) : timeline.days(range);
  const byStart = new Map(summed.map((day) => [day.start, day]));
  const days = daysIn(range).map((day) => {
    const [time, sum, tasks] = [byStart.get(day.start), noFigures(), [] as Task[]];
    for (const exact of time?.tasks ?? []) {
      const node = tree.byId.get(exact.id) as TreeNode;
      if (inside && !inside.has(node)) {
        if (!node.parent) addTo(outside, node, exact);
        continue;
      }
      const part = rounding
        ? { ...exact, focus: rounded(exact.focus, rounding), share: rounded(exact.share, rounding) }
        : exact;
      unrounded += shownOf(exact, request);
      rows.push({ day, node, figures: part });
      tasks.push(node.task);
      addFigures(sum, part);
      addTo(own, node, part);
    }
    addFigures(figures, sum);
    return { day, figures: sum, elapsed: time ? elapsedOn(time, tasks) : 0 };
  });
  own.forEach((part, node) => {
    addTo(types, node.task.type, part);
  });

  return {
    request,
    tree,
    within,
    figures,
    elapsed: days.reduce((sum, day) => sum + day.elapsed, 0),
    unrounded,
    days,
    rows,
    nodes: rollUp(order, own),
    types: [...types]
      .map(([type, part]) => ({ type, figures: part }))
      .sort((a, b) => shownOf(b.figures, request) - shownOf(a.figures, request)),
    gaps: gaps.filter(({ task }) => !inside || task === undefined || inside.has(tree.byId.get(task) as TreeNode)),
    unfiled:
      within && state.hasChildren(within.task.id)
        ? [...outside].flatMap(([node, part]) => (filter?.(node) === false ? [] : [{ node, seconds: part.focus }]))
        : [],
  };
}
