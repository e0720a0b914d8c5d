import type { Span } from '../../../../components/ui/Line.tsx';
import { dim, span } from '../../../../components/ui/Line.tsx';
import { MARKS } from '../../../../components/ui/marks.tsx';
import type { ThingRow } from '../../../../components/ui/rows.tsx';
import { textWidth } from '../../../../components/ui/text-width.ts';
import { dateAt, daysBetween } from '../../../base/dates/calendar-date.ts';
import { formatAmount, formatDuration } from '../../../base/dates/duration.ts';
import { formatDates, formatNearDate } from '../../../base/dates/format.ts';
import { MINUTE } from '../../../base/range.ts';
import type { Model } from '../../../dashboard/state/model.ts';
import { cached, costsDuring, modelOf, selector } from '../../../dashboard/state/selector.ts';
import type { UiState } from '../../../dashboard/state/types.ts';
import { type Estimate, estimatesAt, overrunOf } from '../../../model/reports/estimate.ts';
import { progressOf } from '../../../model/tasks/item.ts';
import { isFolder, isOpen, type TreeNode, withFolders } from '../../../model/tasks/tree.ts';
import { urgencyOf } from '../../planning/model/next.ts';
import { markOf } from './activity.ts';
import { markedNodes } from './marked.ts';
import { foldedIds, periodRangeOf, shownSecondsOf, visibleNodes } from './tree.ts';

const estimatedNodes = selector(
  (ui) => [ui.data.tree],
  (tree) => withFolders(tree, ({ task }) => task.estimateSeconds !== undefined),
);

/** Looks up estimates. A folder adds up its closed tasks only while those are on show. */
export const estimatesOf = selector(
  (ui) => [ui.data.state, ui.now, estimatedNodes(ui), ui.showClosed],
  (state, now, estimated, showClosed) => {
    const estimateOf = estimatesAt(state, now, (node) => estimated.has(node) && (showClosed || isOpen(node)));
    return (node: TreeNode): Estimate | undefined => (estimated.has(node) ? estimateOf(node) : undefined);
  },
);

export const isLate = ({ task }: TreeNode, now: number): boolean =>
  task.closedAt === undefined && urgencyOf(task, now) === 'overdue';

/** A task's mark, name and badges, as in every list. */
export function namePart(ui: UiState, node: TreeNode, isFolded = false): ThingRow {
  const { task } = node;
  const hasGap = modelOf(ui).gapsIn.has(node) && (isFolded || !isFolder(node));
  const badges = [
    hasGap && MARKS.gap,
    isOpen(node) && task.priority === 'high' && MARKS.high,
    isOpen(node) && task.every !== undefined && MARKS.repeats,
    markedNodes(ui).has(node) && MARKS.marked,
  ];
  return {
    mark: markOf(ui, node, isFolded),
    name: span(task.title, hasGap ? 'warn' : !isOpen(node) ? 'dim' : isFolder(node) ? 'strong' : 'plain'),
    badges: badges.filter((badge) => badge !== false),
  };
}

export function dueSpan(node: TreeNode, now: number): Span {
  const { due } = node.task;
  if (!due || !isOpen(node)) return span('');
  const late = daysBetween(due, dateAt(now));
  return late > 0
    ? span(`${late}d late`, 'error')
    : span(`due ${formatNearDate(due, now)}`, late === 0 ? 'warn' : 'dim');
}

/** A folder's sum of estimates covers only some of its time, so it would mislead beside the total. */
function estimateSpan(estimate: Estimate | undefined): Span {
  if (!estimate || estimate.tasks) return span('');
  return span(`~${formatAmount(estimate.seconds)}`, overrunOf(estimate) >= MINUTE ? 'warn' : 'dim');
}

export function rangeText({ totalsOf, now }: Model, node: TreeNode): string {
  const { range } = totalsOf(node);
  return range ? formatDates(range, now) : '';
}

const shownCosts = (ui: UiState) => costsDuring(ui, periodRangeOf(ui));

/** A column that a wide list has for every row. */
export interface ListColumn {
  readonly width: number;
  cellOf(ui: UiState, node: TreeNode): Span;
}

export const COLUMNS = {
  range: { width: 13, cellOf: (ui, node) => dim(rangeText(modelOf(ui), node)) },
  due: { width: 12, cellOf: (ui, node) => dueSpan(node, ui.now) },
  estimate: { width: 7, cellOf: (ui, node) => estimateSpan(estimatesOf(ui)(node)) },
  cost: { width: 8, cellOf: (ui, node) => dim(shownCosts(ui)?.get(node.task.id)?.figure ?? '') },
  items: { width: 5, cellOf: (_, node) => dim(progressOf(node.task)) },
} satisfies Record<string, ListColumn>;

const TOTAL_WIDTH = 8;
/** A narrower list has no columns. */
const ROOMY = 66;
/** The cells that the pointer, the mark, a badge and the margins add to a title. */
const BESIDE_TITLE = 7;
const NAME_WIDTH = { least: 26, most: 42 };

/** The width that columns must leave for the titles of these tasks. */
export const nameWidthOf = (nodes: readonly TreeNode[]): number =>
  nodes.reduce(
    (width, { depth, task }) =>
      Math.min(NAME_WIDTH.most, Math.max(width, 2 * depth + task.title.length + BESIDE_TITLE)),
    NAME_WIDTH.least,
  );

/** As many of the `wanted` columns as fit, from the first on. */
export function columnsThatFit(wanted: readonly ListColumn[], width: number, nameWidth: number): ListColumn[] {
  if (width < ROOMY) return [];
  let room = width - nameWidth - TOTAL_WIDTH;
  return wanted.filter((column) => {
    room -= column.width + 1;
    return room >= 0;
  });
}

const padded = ({ text, tone }: Span, width: number) =>
  span(' '.repeat(Math.max(0, width - textWidth(text))) + text, tone);

export const columnCells = (ui: UiState, node: TreeNode, columns: readonly ListColumn[]): Span[] =>
  columns.map(({ cellOf, width }) => padded(cellOf(ui, node), width));

export function totalSpan(ui: UiState, node: TreeNode, seconds: number, width = TOTAL_WIDTH): Span {
  const isLive = modelOf(ui).live.has(node);
  const text = seconds >= MINUTE || isLive || isFolder(node) ? formatDuration(seconds) : '';
  return padded(span(text, !isOpen(node) ? 'dim' : isFolder(node) ? 'strong' : 'plain'), width);
}

/** The columns that some task in the tree has a value for, most important first. */
const usedColumns = selector(
  (ui) => [visibleNodes(ui), shownCosts(ui)],
  (nodes, costs) => [
    COLUMNS.range,
    ...(nodes.some(({ task }) => costs?.has(task.id)) ? [COLUMNS.cost] : []),
    ...(nodes.some(({ task }) => task.due) ? [COLUMNS.due] : []),
    ...(nodes.some(({ task }) => task.estimateSeconds) ? [COLUMNS.estimate] : []),
    ...(nodes.some(({ task }) => task.items.length > 0) ? [COLUMNS.items] : []),
  ],
);

const treeNameWidth = selector((ui) => [visibleNodes(ui)], nameWidthOf);

const SHOWN_ORDER: readonly ListColumn[] = [COLUMNS.items, COLUMNS.due, COLUMNS.estimate, COLUMNS.cost, COLUMNS.range];

/** With no room for columns, a folder still has its range, and a task says if it is late. */
function buildRow(ui: UiState, node: TreeNode, width: number): ThingRow {
  const fitting = columnsThatFit(usedColumns(ui), width, treeNameWidth(ui));
  const columns = SHOWN_ORDER.filter((column) => fitting.includes(column));
  const late = span(isLate(node, ui.now) && !columns.includes(COLUMNS.due) ? 'late' : '', 'error');
  const range = dim(isFolder(node) && columns.length === 0 ? rangeText(modelOf(ui), node) : '');
  const seconds = shownSecondsOf(ui)(node);
  const isAligned = columns.length > 0 || range.text !== '' || (late.text !== '' && seconds >= MINUTE);
  return {
    ...namePart(ui, node, foldedIds(ui).has(node.task.id)),
    depth: node.depth,
    figures: [
      late,
      range,
      ...columnCells(ui, node, columns),
      totalSpan(ui, node, seconds, !isAligned ? 0 : columns.length > 0 ? TOTAL_WIDTH : 7),
    ],
  };
}

const builtRows = cached(
  (ui) => [modelOf(ui), visibleNodes(ui), markedNodes(ui), ui.period, shownCosts(ui)],
  () => new Map<string, ThingRow>(),
);

/** Moving the cursor draws every row again, so rows are kept until what they show changes. */
export function treeRow(ui: UiState, node: TreeNode, width: number): ThingRow {
  const key = `${node.task.id} ${width}`;
  const row = builtRows(ui).get(key) ?? buildRow(ui, node, width);
  builtRows(ui).set(key, row);
  return row;
}
