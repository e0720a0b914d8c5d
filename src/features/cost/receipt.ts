import type { CalendarDate } from '../../base/dates/calendar-date.ts';
import { dateAt } from '../../base/dates/calendar-date.ts';
import type { Range } from '../../base/range.ts';
import type { Task } from '../../model/records/task.ts';
import { buildReport } from '../../model/reports/report.ts';
import type { State } from '../../model/state/state.ts';
import { withAncestors } from '../../model/tasks/outline.ts';
import type { TreeNode } from '../../model/tasks/tree.ts';
import { buildTree, flatten } from '../../model/tasks/tree.ts';
import type { PriceList } from './prices/price-list.ts';
import { Spent, spentByTask, spentDays } from './totals.ts';

// The person's time beside what the agents spent.

export interface ReceiptLine {
  readonly node: TreeNode;
  readonly isFolder: boolean;
  readonly focusSeconds: number;
  readonly spent: Spent;
}

/** One task's day. With no `node`, it is unassigned. */
export interface ReceiptDay {
  readonly date: CalendarDate;
  readonly node?: TreeNode;
  readonly focusSeconds: number;
  readonly spent: Spent;
}

export interface CostReceipt {
  readonly range: Range;
  /** The task or folder that it is limited to. Nothing is unassigned then. */
  readonly within?: TreeNode;
  /** In tree order. A folder has all that is in it. */
  readonly lines: readonly ReceiptLine[];
  readonly days: readonly ReceiptDay[];
  readonly focusSeconds: number;
  readonly unassigned: Spent;
  readonly total: Spent;
}

export function buildReceipt(
  state: State,
  prices: PriceList,
  range: Range,
  only: Task | undefined,
  now: number,
): CostReceipt {
  const report = buildReport(state, { range, within: only, split: 'focus' }, now);
  const all = spentDays(state, prices, range);
  const tasks = [
    ...report.nodes.map(({ node }) => node.task),
    ...all.flatMap(({ task }) => task ?? []),
    ...(only ? [only] : []),
  ];
  const tree = buildTree(withAncestors(state, [...new Map(tasks.map((task) => [task.id, task])).values()]));
  const within = only && tree.byId.get(only.id);
  const nodes = within ? flatten([within]) : tree.order;
  const inside = new Set(nodes.map(({ task }) => task.id));
  const spent = all.filter(({ task }) => !within || inside.has(task?.id ?? 0));

  const days = new Map<string, ReceiptDay>();
  for (const { date, task, spent: own } of spent)
    days.set(`${date} ${task?.id}`, { date, node: task && tree.byId.get(task.id), focusSeconds: 0, spent: own });
  for (const { day, node, figures } of report.rows) {
    const [date, id] = [dateAt(day.start), node.task.id];
    const row = days.get(`${date} ${id}`) ?? { date, node: tree.byId.get(id), spent: new Spent() };
    days.set(`${date} ${id}`, { ...row, focusSeconds: figures.focus });
  }

  const focus = new Map(report.nodes.map(({ node, figures }) => [node.task.id, figures.focus]));
  const byTask = spentByTask(state, spent);
  const sumOf = (list: typeof spent) => list.reduce((sum, each) => sum.add(each.spent), new Spent());
  const place = new Map(nodes.map((node, index) => [node as TreeNode | undefined, index]));
  const placeOf = ({ node }: ReceiptDay) => place.get(node) ?? nodes.length;
  return {
    range,
    within,
    lines: nodes
      .filter(({ task }) => focus.has(task.id) || byTask.has(task.id))
      .map((node) => ({
        node,
        isFolder: node.children.length > 0 || (!focus.has(node.task.id) && state.hasChildren(node.task.id)),
        focusSeconds: focus.get(node.task.id) ?? 0,
        spent: byTask.get(node.task.id) ?? new Spent(),
      })),
    days: [...days.values()].sort(
      (a, b) => Number(a.date > b.date) - Number(a.date < b.date) || placeOf(a) - placeOf(b),
    ),
    focusSeconds: report.figures.focus,
    unassigned: sumOf(spent.filter(({ task }) => !task)),
    total: sumOf(spent),
  };
}
