import type { Rounding } from '../billing-model.ts';
import { hasClock, type Period, type Task } from '../model.ts';
import type { State } from '../state/state.ts';
import { withAncestors } from '../tasks/outline.ts';
import { buildTree, flatten, type Tree, type TreeNode, totalsAt } from '../tasks/tree.ts';
import type { UncountedSpan } from '../time/absence.ts';
import { coverOf, inboxOf, type Question, uncountedSpansOf } from '../time/absence.ts';
import { dayOf, daysIn, isNight } from '../time/calendar.ts';
import { periodsAt } from '../time/clock.ts';
import { clip, firstEndingAfter, hull, lengthOf, overlaps, type Range, sumOf, touching, union } from '../time/range.ts';
import { sourceOf, type TimeSource, tailStartOf } from '../time/source.ts';
import { rangeOfUnassigned, unassignedAt } from '../time/unassigned.ts';
import type { PeriodPart, TaskTime } from './focus.ts';
import { focusOf } from './focus.ts';
import { rounded, sharesOf } from './share.ts';

/** How a second that several tasks ran in is divided: see focus.ts and share.ts. */
export const SPLITS = ['focus', 'equal'] as const;
export type Split = (typeof SPLITS)[number];

export interface ReportRequest {
  /** The one that is shown. The other is worked out only `withBothSplits`, and is otherwise zero. */
  readonly split: Split;
  readonly withBothSplits?: boolean;
  /** Whole days. */
  readonly range: Range;
  /** Only this task, or all that is in this folder. */
  readonly within?: TreeNode;
  /** Only the tasks that pass it. */
  readonly filter?: (node: TreeNode) => boolean;
  readonly withoutTail?: boolean;
  readonly rounding?: Rounding;
}

export interface Figures extends Record<TimeSource, number> {
  total: number;
  /** These two are rounded, if the request says so. */
  focus: number;
  share: number;
  /** The part of the total that an agent's session credited or entered. */
  byAgent: number;
}

export interface Report {
  readonly request: ReportRequest;
  readonly figures: Figures;
  readonly elapsed: number;
  /** The figure that is shown, before rounding. */
  readonly unrounded: number;
  readonly days: readonly { readonly day: Range; readonly figures: Figures; readonly elapsed: number }[];
  /** One for each task on each day that it has time. */
  readonly rows: readonly { readonly day: Range; readonly node: TreeNode; readonly figures: Figures }[];
  /** The tasks with time and their folders, in tree order. A folder's figures are the sum of its tasks'. */
  readonly nodes: readonly { readonly node: TreeNode; readonly figures: Figures }[];
  readonly types: readonly { readonly type: string; readonly figures: Figures }[];
  /** Unanswered, and so uncounted. */
  readonly questions: readonly Question[];
  /** The gaps, silences and unassigned time that those are about. */
  readonly spans: readonly UncountedSpan[];
  /** In a folder's report, the tasks in no folder at all: their time may be this client's too. */
  readonly unfiled: readonly { readonly node: TreeNode; readonly seconds: number }[];
}

export const shownOf = (figures: Figures, { split }: ReportRequest): number =>
  split === 'focus' ? figures.focus : figures.share;

const zero = (): Figures => ({
  total: 0,
  focus: 0,
  held: 0,
  share: 0,
  byAgent: 0,
  observed: 0,
  tail: 0,
  credited: 0,
  manual: 0,
  imported: 0,
});

function add(sum: Figures, part: Figures): void {
  sum.total += part.total;
  sum.focus += part.focus;
  sum.share += part.share;
  sum.byAgent += part.byAgent;
  // Spelled out, because a report of ten years does this a million times.
  sum.observed += part.observed;
  sum.tail += part.tail;
  sum.credited += part.credited;
  sum.held += part.held;
  sum.manual += part.manual;
  sum.imported += part.imported;
}

function addTo<K>(sums: Map<K, Figures>, key: K, part: Figures): void {
  let sum = sums.get(key);
  if (!sum) {
    sum = zero();
    sums.set(key, sum);
  }
  add(sum, part);
}

/** One task's time on one day. */
interface TaskDay extends TaskTime {
  readonly node: TreeNode;
  readonly figures: Figures;
  readonly parts: PeriodPart[];
}

type Day = Range & { readonly taskDays: TaskDay[] };

function addToDay(day: Day, node: TreeNode, period: Period, withoutTail: boolean): void {
  const start = Math.max(period.start, day.start);
  const tailStart = Math.max(start, Math.min(tailStartOf(period), day.end));
  const end = withoutTail ? tailStart : Math.min(period.end, day.end);
  if (end === start) return;
  let last = day.taskDays[day.taskDays.length - 1];
  if (last?.node !== node) {
    last = { node, task: node.task, figures: zero(), parts: [] };
    day.taskDays.push(last);
  }
  last.parts.push(
    start === period.start && end === period.end ? period : { start, end, kind: period.kind, by: period.by },
  );
  last.figures.total += end - start;
  last.figures.tail += end - tailStart;
  last.figures[sourceOf(period)] += tailStart - start;
  if (period.by !== undefined) last.figures.byAgent += end - start;
}

function addToDays(days: readonly Day[], node: TreeNode, periods: readonly Period[], withoutTail: boolean): void {
  let first = firstEndingAfter(days, periods[0]?.start ?? 0);
  for (const period of periods) {
    while (first < days.length && (days[first] as Day).end <= period.start) first++;
    for (let index = first; index < days.length && (days[index] as Day).start < period.end; index++)
      addToDay(days[index] as Day, node, period, withoutTail);
  }
}

/** Every task's time, whatever the filter: shares are worked out before it applies. */
function timeByDay(tree: Tree, { range, withoutTail = false }: ReportRequest, now: number): Day[] {
  const days = daysIn(range).map((day): Day => ({ start: day.start, end: day.end, taskDays: [] }));
  for (const node of tree.byId.values()) {
    if (!hasClock(node.task) && (node.end <= range.start || node.start >= range.end)) continue;
    addToDays(
      days,
      node,
      periodsAt(node.task, now, node.start >= range.start && node.end <= range.end ? undefined : range),
      withoutTail,
    );
  }
  return days;
}

function rollUp(order: readonly TreeNode[], own: Map<TreeNode, Figures>): Report['nodes'] {
  for (const node of order.toReversed()) {
    const figures = own.get(node);
    if (figures && node.parent) addTo(own, node.parent, figures);
  }
  return order.filter((node) => own.has(node)).map((node) => ({ node, figures: own.get(node) as Figures }));
}

/** A tree of all the tasks that a report of these days can involve: also those that ran in a gap that reaches beyond them. */
export function reportTree(state: State, range: Range, now: number, within?: Task): Tree {
  const during = state.tasksDuring(range);
  const unassigned = unassignedAt(state, now).map((each) => rangeOfUnassigned(each, now));
  const spans = [...uncountedSpansOf(during, now).filter((span) => !isNight(span)), ...unassigned];
  const reach = hull([range, ...spans.filter((span) => overlaps(span, range))]) as Range;
  const tasks = lengthOf(reach) > lengthOf(range) ? state.tasksDuring(reach) : during;
  const named = within && !tasks.some(({ id }) => id === within.id) ? [within] : [];
  return buildTree(
    withAncestors(
      state,
      [...tasks, ...named].sort((a, b) => a.id - b.id),
    ),
  );
}

export function buildReport(state: State, tree: Tree, request: ReportRequest, now: number): Report {
  const order = request.within ? flatten([request.within]) : tree.order;
  const inside = (request.within || request.filter) && new Set(request.filter ? order.filter(request.filter) : order);
  const figures = zero();
  const rows: Report['rows'][number][] = [];
  const [own, outside, types] = [
    new Map<TreeNode, Figures>(),
    new Map<TreeNode, Figures>(),
    new Map<string, Figures>(),
  ];
  let unrounded = 0;
  const round = (seconds = 0) => rounded(seconds, request.rounding);
  const isWanted = (split: Split) => request.withBothSplits || request.split === split;

  const days = timeByDay(tree, request, now).map(({ start, end, taskDays }) => {
    const day = { start, end };
    const focus = isWanted('focus') ? focusOf(taskDays) : [];
    const shares = isWanted('equal') ? sharesOf(taskDays.map(({ parts }) => parts)) : [];
    const sum = zero();
    let elapsed = 0;
    taskDays.forEach(({ node, figures: part }, index) => {
      if (inside && !inside.has(node)) {
        addTo(outside, node, part);
        return;
      }
      elapsed += (request.split === 'focus' ? focus : shares)[index] as number;
      part.focus = round(focus[index]);
      part.share = round(shares[index]);
      rows.push({ day, node, figures: part });
      add(sum, part);
      addTo(own, node, part);
    });
    add(figures, sum);
    unrounded += elapsed;
    if (inside) elapsed = sumOf(union(taskDays.flatMap(({ node, parts }) => (inside.has(node) ? parts : []))));
    return { day, figures: sum, elapsed };
  });
  own.forEach((part, node) => {
    addTo(types, node.task.type, part);
  });

  const concerns = ({ task }: Question['spans'][number]) =>
    !inside || !task || inside.has(tree.byId.get(task.id) as TreeNode);
  const { questions, asked } = inboxOf(
    state,
    tree.order.map(({ task }) => task),
    now,
    request.range,
  );
  const spans = asked.filter((span) => overlaps(span, request.range) && concerns(span));
  const concerned = union(spans);
  const isReported = (part: Range) => overlaps(part, request.range) && touching(concerned, part).length > 0;
  return {
    request,
    spans,
    figures,
    elapsed: days.reduce((sum, day) => sum + day.elapsed, 0),
    unrounded,
    days,
    rows,
    nodes: rollUp(order, own),
    types: [...types]
      .map(([type, part]) => ({ type, figures: part }))
      .sort((a, b) => b.figures.total - a.figures.total),
    questions: questions.filter(({ absent }) => absent.some(isReported)),
    unfiled:
      request.within && state.hasChildren(request.within.task.id)
        ? [...outside].flatMap(([node, part]) =>
            node.parent || request.filter?.(node) === false ? [] : [{ node, seconds: part.total }],
          )
        : [],
  };
}

/** The days from the first time tracked to the last; today, if there is none. */
export function allDays(tree: Tree, now: number): Range {
  const totalsOf = totalsAt(tree, now);
  const range = hull(tree.roots.flatMap((root) => totalsOf(root).range ?? []));
  return range ? { start: dayOf(range.start).start, end: dayOf(range.end - 1).end } : dayOf(now);
}

/** The person's own time on these tasks, day by day. */
export function elapsedByDay(tasks: readonly Task[], range: Range, now: number): { day: Range; seconds: number }[] {
  const cover = coverOf(tasks, range, now);
  return daysIn(range).map((day) => ({ day, seconds: sumOf(clip(cover, day)) }));
}

export const elapsedIn = (tasks: readonly Task[], range: Range, now: number): number =>
  sumOf(clip(coverOf(tasks, range, now), range));
