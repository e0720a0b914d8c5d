import type { Command } from 'commander';
import type { Task } from '../../core/model.ts';
import { type Estimate, estimateOfBranch, estimatesAt } from '../../core/planning/estimate.ts';
import { passesAlone } from '../../core/planning/filter.ts';
import { nextTasks } from '../../core/planning/next.ts';
import { editableFields } from '../../core/records.ts';
import { yourTimeIn } from '../../core/reports/your-time.ts';
import { nameOf, subtree } from '../../core/tasks/folder.ts';
import { progressOf } from '../../core/tasks/item.ts';
import { outlineOf } from '../../core/tasks/outline.ts';
import { searchTasks } from '../../core/tasks/search.ts';
import {
  buildTree,
  flatten,
  isFolder,
  isOpen,
  pathOf,
  stateOf,
  type TreeNode,
  totalsAt,
  withFolders,
} from '../../core/tasks/tree.ts';
import { livePeriods } from '../../core/time/clock.ts';
import { freshGaps } from '../../core/time/gap.ts';
import { allPeriods } from '../../core/time/older.ts';
import { formatDates, formatStretch } from '../../format/date.ts';
import { formatDuration } from '../../format/duration.ts';
import { checkedItemLine } from '../../format/ledger.ts';
import { formatAmount, formatEstimate, formatTags, planWords, whyNext } from '../../format/plan.ts';
import { withHint } from '../../format/remedy.ts';
import { atMost, folderPath, formatPath, gapLine, periodLine, taskLine, typeLabel } from '../../format/task.ts';
import { joined } from '../../format/text.ts';
import { type Cli, type Reply, taskNamed, type View } from '../command.ts';
import { summaryJson, taskJson } from '../json.ts';
import { current } from './current.ts';
import { filterOf, withFilterOption } from './task-plan.ts';

type Estimates = ReturnType<typeof estimatesAt>;

function nodesJson({ state, now }: View, nodes: readonly TreeNode[]) {
  const estimateOf = estimatesAt(state, now);
  const branchOf = (node: TreeNode) => flatten([node]).map(({ task }) => task);
  return nodes.map((node) => summaryJson(node.task, branchOf(node), now, estimateOf(node)));
}

const estimateAlone = ({ estimateSeconds }: Task) =>
  estimateSeconds !== undefined && `estimate ${formatAmount(estimateSeconds)}`;

/** What sets a task apart from an idle, untyped one with no items and no plan. */
function remarks(node: TreeNode, now: number, estimate?: Estimate): string {
  const { task } = node;
  const state = stateOf(task, isFolder(node), now);
  const words = joined(
    ', ',
    typeLabel(task),
    progressOf(task),
    state !== 'idle' && state !== 'folder' && state,
    freshGaps(task, now).length > 0 && 'open gap',
    ...planWords(task, now),
    estimate ? formatEstimate(estimate) : estimateAlone(task),
    formatTags(task),
  );
  return words && ` (${words})`;
}

/** Titles come last, so the columns line up without anyone measuring how wide a title is. */
function treeLines(
  nodes: readonly TreeNode[],
  totalsOf: ReturnType<typeof totalsAt>,
  estimateOf: Estimates,
  now: number,
): string[] {
  const lastChild = new Map(nodes.map((node) => [node.parent, node]));
  const rails: string[] = [];
  const rows = nodes.map((node) => {
    const isLast = lastChild.get(node.parent) === node;
    const above = rails[node.depth - 1] ?? '';
    rails[node.depth] = node.depth === 0 ? '' : above + (isLast ? '  ' : '│ ');
    const branch = node.depth === 0 ? '' : above + (isLast ? '└ ' : '├ ');
    const { seconds, range } = totalsOf(node);
    const label = `${branch}${node.task.title}${isFolder(node) ? '/' : ''}${remarks(node, now, estimateOf(node))}`;
    return {
      id: String(node.task.id),
      total: formatDuration(seconds),
      dates: range ? formatDates(range, now) : '',
      label,
    };
  });
  const widest = (column: 'id' | 'total' | 'dates') =>
    rows.reduce((width, row) => Math.max(width, row[column].length), 0);
  const [ids, totals, dates] = [widest('id'), widest('total'), widest('dates')];
  return rows.map((row) =>
    joined('  ', row.id.padStart(ids), row.total.padStart(totals), row.dates.padEnd(dates), row.label),
  );
}

interface Listing {
  readonly all?: true;
  readonly filter?: string;
}

const NO_MATCH = 'No task matches the filter.';
const NEXT_LINES = 10;

/** A folder's JSON has figures that only all the tasks in it can give. */
function list(view: View, { all, filter }: Listing, isJson: boolean): Reply {
  const { state, now } = view;
  const matches = filterOf(view, filter);
  const tree = all || isJson ? buildTree(state.tasks()) : outlineOf(state);

  const isWanted = (node: TreeNode) => (all || isOpen(node)) && (!matches || passesAlone(node, matches));
  const shown = all && !matches ? undefined : withFolders(tree, isWanted);
  const nodes = shown ? tree.order.filter((node) => shown.has(node)) : tree.order;
  const empty = state.isEmpty()
    ? 'No tasks yet. Add one: todo task add "TITLE"'
    : matches
      ? NO_MATCH
      : 'No open tasks. Closed ones: todo task ls --all';
  const estimateOf = estimatesAt(state, now, shown && ((node) => shown.has(node)));
  return {
    warnings: tree.warnings.map(withHint),
    json: () => nodesJson(view, nodes),
    lines: () => (nodes.length > 0 ? treeLines(nodes, totalsAt(tree, now), estimateOf, now) : [empty]),
  };
}

function next(view: View, { all, filter }: Listing): Reply {
  const { state, now } = view;
  const matches = filterOf(view, filter);
  const nodes = nextTasks(outlineOf(state), now).filter(matches ?? (() => true));
  const estimateOf = estimatesAt(state, now);
  const line = (node: TreeNode) => {
    const estimate = estimateOf(node);
    return `${node.task.id} ${formatPath(pathOf(node))}: ${joined(', ', whyNext(node.task, now), estimate && formatEstimate(estimate))}`;
  };
  const shown = all ? nodes : nodes.slice(0, NEXT_LINES);
  const more = nodes.length > shown.length ? [`+${nodes.length - shown.length} more: add --all`] : [];
  return {
    json: () =>
      nodesJson(view, nodes).map((json, index) => ({ ...json, why: whyNext((nodes[index] as TreeNode).task, now) })),
    lines: () =>
      nodes.length > 0
        ? [...shown.map(line), ...more]
        : [matches ? NO_MATCH : 'Nothing is next: no task is open and free to be worked on.'],
  };
}

function find(view: View, text: string): Reply {
  const { state, now } = view;
  const tree = buildTree(state.tasks());
  const found = searchTasks(tree.order, text);
  const line = (node: TreeNode) =>
    `${node.task.id} ${formatPath(pathOf(node))}${node.children.length > 0 ? '/' : ''}${remarks(node, now)}`;
  return {
    json: () => nodesJson(view, found),
    lines: () =>
      found.length > 0 ? atMost(found.map(line), 10, 'add a word to narrow it') : [`No task matches "${text}".`],
  };
}

function folderLines({ state, now }: View, task: Task, branch: readonly Task[]): string[] {
  const tree = buildTree(branch);
  const path = folderPath(state, task);
  const yours = yourTimeIn(state, now)(branch);
  return [
    `${joined(' ', nameOf(task), path && `in ${path}`)}: ${stateOf(task, true, now)}, your time ${formatDuration(yours)}`,
    ...atMost(treeLines(tree.order, totalsAt(tree, now), estimatesAt(state, now), now), 20, 'todo task ls --all'),
  ];
}

function showLines(view: View, task: Task): string[] {
  const { state, now } = view;
  const branch = subtree(state, task);
  const estimate = branch.length > 1 ? undefined : estimateOfBranch(state, branch, now);
  const plan = joined(
    ', ',
    ...planWords(task, now),
    estimate ? `your time ${formatEstimate(estimate)}` : estimateAlone(task),
    formatTags(task),
  );
  return [
    ...(branch.length > 1 ? folderLines(view, task, branch) : [taskLine(state, task, now), ...(plan ? [plan] : [])]),
    ...editableFields().flatMap(({ name, isOptional }) =>
      isOptional ? (task[name]?.split(/\r?\n/) ?? []).map((line) => `${name}: ${line}`) : [],
    ),
    ...task.items.map((item) => checkedItemLine(state, task, item)),
    ...livePeriods(task, now).map((period) => `clock ${formatStretch(period, now)}`),
    ...atMost(
      allPeriods(task)
        .toReversed()
        .map((period) => periodLine(period, now)),
      5,
      `todo time ls ${task.id}`,
    ),
    ...atMost(
      task.gaps.toReversed().map((gap) => `${gapLine(gap, now)} gap`),
      5,
      'todo gap ls --all',
    ),
  ];
}

export function addTaskReads(task: Command, cli: Cli): void {
  task
    .command('current')
    .description("this session's task and its open items")
    .action(() => cli.read(current));
  withFilterOption(task.command('ls'))
    .alias('list')
    .description('the tree of open tasks, with totals and dates')
    .option('--all', 'closed tasks too')
    .action((options: Listing) => cli.read((view) => list(view, options, task.optsWithGlobals().json === true)));
  withFilterOption(task.command('next'))
    .description('what to work on: overdue tasks, then those for today, then the rest')
    .option('--all', `more than the first ${NEXT_LINES}`)
    .action((options: Listing) => cli.read((view) => next(view, options)));
  task
    .command('show [id]')
    .description('one task with its items, periods and gaps')
    .action((id?: string) =>
      cli.read((view) => {
        const named = taskNamed(view, id);
        return { json: () => taskJson(view, named.id), lines: () => showLines(view, named) };
      }),
    );
  task
    .command('find <text...>')
    .description('search titles and folders, best match first')
    .action((words: string[]) => cli.read((view) => find(view, words.join(' '))));
}
