import { formatAmount, formatDuration } from '../../../base/dates/duration.ts';
import { formatDates, formatStretch } from '../../../base/dates/format.ts';
import { joined } from '../../../base/text/text.ts';
import type { Cli, Reply } from '../../../cli/command.ts';
import type { Declaration } from '../../../cli/declare.ts';
import { summaryJson, taskJson } from '../../../cli/json.ts';
import { type StoreView, taskNamed } from '../../../cli/view.ts';
import { withHint } from '../../../format/remedy.ts';
import {
  atMost,
  folderPath,
  formatPath,
  gapLine,
  periodLine,
  taskLine,
  timeOn,
  typeLabel,
} from '../../../format/task.ts';
import { livePeriods, totalSecondsOf } from '../../../model/clock/clock.ts';
import { allPeriods } from '../../../model/clock/periods.ts';
import type { Task } from '../../../model/records/task.ts';
import { type Estimate, estimatesAt } from '../../../model/reports/estimate.ts';
import { liveAgents } from '../../../model/sessions/acting.ts';
import type { State } from '../../../model/state/state.ts';
import { plainFieldsOf } from '../../../model/tasks/edit.ts';
import { nameOf, subtree } from '../../../model/tasks/folder.ts';
import { progressOf } from '../../../model/tasks/item.ts';
import { neededBy } from '../../../model/tasks/needs.ts';
import { outlineOf } from '../../../model/tasks/outline.ts';
import { searchTasks } from '../../../model/tasks/search.ts';
import {
  buildTree,
  isFolder,
  isOpen,
  nodeOf,
  pathOf,
  stateOf,
  type Tree,
  type TreeNode,
  totalsAt,
  withFolders,
} from '../../../model/tasks/tree.ts';
import { gapsOn } from '../../../model/timeline/gaps.ts';
import { timelineOf } from '../../../model/timeline/timeline.ts';
import { filterOf, withFilterOption } from '../../planning/commands/options.ts';
import { passesAlone } from '../../planning/model/filter.ts';
import { nextTasks } from '../../planning/model/next.ts';
import { formatEstimate, formatTags, planWords, whyNext } from '../../planning/words.ts';
import { checkedItemLine } from '../../proof/words.ts';
import { current } from './current.ts';

type Estimates = ReturnType<typeof estimatesAt>;

function nodesJson(
  { state, now }: StoreView,
  tree: Tree,
  nodes: readonly TreeNode[],
  estimateOf = estimatesAt(state, now),
) {
  const totalsOf = totalsAt(tree, now);
  return nodes.map((node) => summaryJson(timelineOf(state, now), node, totalsOf(node), estimateOf(node)));
}

const estimateAlone = ({ estimateSeconds }: Task) =>
  estimateSeconds !== undefined && `estimate ${formatAmount(estimateSeconds)}`;

/** Such as "needs 3 and 5", for those that are still open. */
function needsText(state: State, task: Task): string {
  const open =
    task.closedAt === undefined ? neededBy(state, task).filter(({ closedAt }) => closedAt === undefined) : [];
  return open.length > 0 ? `needs ${open.map(({ id }) => id).join(' and ')}` : '';
}

/** The notes after a task's title. An idle task with no type, items or plan has none. */
function remarks({ state: store, now }: StoreView, node: TreeNode, estimate?: Estimate): string {
  const { task } = node;
  const state = stateOf(task, isFolder(node), now);
  const words = joined(
    ', ',
    typeLabel(task),
    progressOf(task),
    state !== 'idle' && state !== 'folder' && state,
    gapsOn(store, task, now).some((gap) => !gap.isNight && !gap.isOngoing) && 'open gap',
    ...planWords(task, now),
    estimate ? formatEstimate(estimate) : estimateAlone(task),
    needsText(store, task),
    formatTags(task),
  );
  return words && ` (${words})`;
}

/** Titles come last, so the columns line up whatever their width. */
function treeLines(view: StoreView, tree: Tree, nodes: readonly TreeNode[], estimateOf: Estimates): string[] {
  const { state, now } = view;
  const totalsOf = totalsAt(tree, now);
  const lastChild = new Map(nodes.map((node) => [node.parent, node]));
  const rails: string[] = [];
  const rows = nodes.map((node) => {
    const isLast = lastChild.get(node.parent) === node;
    const above = rails[node.depth - 1] ?? '';
    rails[node.depth] = node.depth === 0 ? '' : above + (isLast ? '  ' : '│ ');
    const branch = node.depth === 0 ? '' : above + (isLast ? '└ ' : '├ ');
    const { range } = totalsOf(node);
    const label = `${branch}${node.task.title}${isFolder(node) ? '/' : ''}${remarks(view, node, estimateOf(node))}`;
    return {
      id: String(node.task.id),
      total: timeOn(state, node.task, now),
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

function list(view: StoreView, { all, filter }: Listing): Reply {
  const { state, now } = view;
  const matches = filterOf(view, filter);
  const tree = all ? buildTree(state.tasks()) : outlineOf(state);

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
    json: () => nodesJson(view, tree, nodes, estimateOf),
    lines: () => (nodes.length > 0 ? treeLines(view, tree, nodes, estimateOf) : [empty]),
  };
}

function next(view: StoreView, { all, filter }: Listing): Reply {
  const { state, now } = view;
  const matches = filterOf(view, filter);
  const tree = outlineOf(state);
  const others = view.isAgent ? liveAgents(state, now).filter(({ id }) => id !== view.session) : [];
  const nodes = nextTasks(tree, now).filter(
    (node) => !others.some(({ task }) => task === node.task.id) && (matches?.(node) ?? true),
  );
  const estimateOf = estimatesAt(state, now);
  const line = (node: TreeNode) => {
    const estimate = estimateOf(node);
    return `${node.task.id} ${formatPath(pathOf(node))}: ${joined(', ', whyNext(node.task, now), estimate && formatEstimate(estimate))}`;
  };
  const shown = all ? nodes : nodes.slice(0, NEXT_LINES);
  const more = nodes.length > shown.length ? [`+${nodes.length - shown.length} more: add --all`] : [];
  return {
    json: () =>
      nodesJson(view, tree, nodes).map((json, index) => ({
        ...json,
        why: whyNext((nodes[index] as TreeNode).task, now),
      })),
    lines: () =>
      nodes.length > 0
        ? [...shown.map(line), ...more]
        : [matches ? NO_MATCH : 'Nothing is next: no task is open and free to be worked on.'],
  };
}

function find(view: StoreView, text: string): Reply {
  const { state } = view;
  const tree = buildTree(state.tasks());
  const found = searchTasks(tree.order, text);
  const line = (node: TreeNode) =>
    `${node.task.id} ${formatPath(pathOf(node))}${node.children.length > 0 ? '/' : ''}${remarks(view, node)}`;
  return {
    json: () => nodesJson(view, tree, found),
    lines: () =>
      found.length > 0 ? atMost(found.map(line), 10, 'add a word to narrow it') : [`No task matches "${text}".`],
  };
}

function folderLines(view: StoreView, task: Task, branch: readonly Task[]): string[] {
  const { state, now } = view;
  const tree = buildTree(branch);
  const path = folderPath(state, task);
  return [
    `${joined(' ', nameOf(task), path && `in ${path}`)}: ${stateOf(task, true, now)}, ${timeOn(state, task, now)}`,
    ...atMost(treeLines(view, tree, tree.order, estimatesAt(state, now)), 20, 'todo task ls --all'),
  ];
}

function showLines(view: StoreView, task: Task): string[] {
  const { state, now } = view;
  const branch = subtree(state, task);
  const estimate = branch.length > 1 ? undefined : estimatesAt(state, now)(nodeOf(task));
  const total = totalSecondsOf(task, now);
  const plan = joined(
    ', ',
    ...planWords(task, now),
    estimate ? formatEstimate(estimate) : estimateAlone(task),
    needsText(state, task),
    formatTags(task),
  );
  return [
    ...(branch.length > 1 ? folderLines(view, task, branch) : [taskLine(state, task, now), ...(plan ? [plan] : [])]),
    ...(total - timelineOf(state, now).secondsOn(task.id) >= 60
      ? [`total ${formatDuration(total)}, with the time when you were on other work`]
      : []),
    ...plainFieldsOf(task).flatMap(({ field, text }) => text.split(/\r?\n/).map((line) => `${field.option}: ${line}`)),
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
      gapsOn(state, task, now)
        .filter(({ isNight }) => !isNight)
        .reverse()
        .map((gap) => `${gapLine(gap, now)} gap`),
      5,
      'todo gap ls',
    ),
  ];
}

export function addTaskReads(task: Declaration, cli: Cli): void {
  task
    .command('current')
    .forAgents('allow')
    .description("this session's task and its open items")
    .action(() => cli.read(current));
  withFilterOption(task.command('ls').forAgents('allow'))
    .alias('list')
    .description('the tree of open tasks, with your time and dates')
    .option('--all', 'closed tasks too')
    .action((options: Listing) => cli.read((view) => list(view, options)));
  withFilterOption(task.command('next').forAgents('allow'))
    .description('what is ready: overdue tasks, then those for today, then the rest')
    .option('--all', `more than the first ${NEXT_LINES}`)
    .action((options: Listing) => cli.read((view) => next(view, options)));
  task
    .command('show [id]')
    .forAgents('allow')
    .description('one task with its items, periods and gaps')
    .action((id?: string) =>
      cli.read((view) => {
        const named = taskNamed(view, id);
        return { json: () => taskJson(view, named.id), lines: () => showLines(view, named) };
      }),
    );
  task
    .command('find <text...>')
    .forAgents('allow')
    .description('search titles and folders, best match first')
    .action((words: string[]) => cli.read((view) => find(view, words.join(' '))));
}
