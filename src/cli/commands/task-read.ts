import type { Command } from 'commander';
import type { Task } from '../../core/model.ts';
import { editableFields } from '../../core/records.ts';
import { focusIn } from '../../core/reports/focus.ts';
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
import { livePeriods, periodsAt } from '../../core/time/clock.ts';
import { freshGaps } from '../../core/time/gap.ts';
import { allPeriods } from '../../core/time/older.ts';
import { hull } from '../../core/time/range.ts';
import { formatDates, formatStretch } from '../../format/date.ts';
import { formatDuration } from '../../format/duration.ts';
import { withHint } from '../../format/remedy.ts';
import {
  atMost,
  folderPath,
  formatPath,
  gapLine,
  itemLine,
  periodLine,
  taskLine,
  typeLabel,
} from '../../format/task.ts';
import { joined } from '../../format/text.ts';
import { type Cli, type Reply, taskNamed, type View } from '../command.ts';
import { summaryJson, taskJson } from '../json.ts';
import { current } from './current.ts';

const nodeJson = (node: TreeNode, now: number) =>
  summaryJson(
    node.task,
    flatten([node]).map(({ task }) => task),
    now,
  );

/** What sets a task apart from an idle, untyped one with no items. */
function remarks(node: TreeNode, now: number): string {
  const { task } = node;
  const state = stateOf(task, isFolder(node), now);
  const words = joined(
    ', ',
    typeLabel(task),
    progressOf(task),
    state !== 'idle' && state !== 'folder' && state,
    freshGaps(task, now).length > 0 && 'open gap',
  );
  return words && ` (${words})`;
}

/** Titles come last, so the columns line up without anyone measuring how wide a title is. */
function treeLines(nodes: readonly TreeNode[], totalsOf: ReturnType<typeof totalsAt>, now: number): string[] {
  const lastChild = new Map(nodes.map((node) => [node.parent, node]));
  const rails: string[] = [];
  const rows = nodes.map((node) => {
    const isLast = lastChild.get(node.parent) === node;
    const above = rails[node.depth - 1] ?? '';
    rails[node.depth] = node.depth === 0 ? '' : above + (isLast ? '  ' : '│ ');
    const branch = node.depth === 0 ? '' : above + (isLast ? '└ ' : '├ ');
    const { seconds, range } = totalsOf(node);
    const label = `${branch}${node.task.title}${isFolder(node) ? '/' : ''}${remarks(node, now)}`;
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

/** A folder's JSON has figures that only all the tasks in it can give. */
function list({ state, now }: View, all: boolean, isJson: boolean): Reply {
  const tree = all || isJson ? buildTree(state.tasks()) : outlineOf(state);
  const shown = all ? undefined : withFolders(tree, isOpen);
  const nodes = shown ? tree.order.filter((node) => shown.has(node)) : tree.order;
  const empty =
    tree.order.length + state.archive.segments().length > 0
      ? 'No open tasks. Closed ones: todo task ls --all'
      : 'No tasks yet. Add one: todo task add "TITLE"';
  return {
    warnings: tree.warnings.map(withHint),
    json: () => nodes.map((node) => nodeJson(node, now)),
    lines: () => (nodes.length > 0 ? treeLines(nodes, totalsAt(tree, now), now) : [empty]),
  };
}

function find({ state, now }: View, text: string): Reply {
  const tree = buildTree(state.tasks());
  const found = searchTasks(tree.order, text);
  const line = (node: TreeNode) =>
    `${node.task.id} ${formatPath(pathOf(node))}${node.children.length > 0 ? '/' : ''}${remarks(node, now)}`;
  return {
    json: () => found.map((node) => nodeJson(node, now)),
    lines: () =>
      found.length > 0 ? atMost(found.map(line), 10, 'add a word to narrow it') : [`No task matches "${text}".`],
  };
}

function folderLines({ state, now }: View, task: Task, branch: readonly Task[]): string[] {
  const tree = buildTree(branch);
  const path = folderPath(state, task);
  const range = hull(branch.flatMap((each) => periodsAt(each, now)));
  const focus = range ? focusIn(state.tasksDuring(range), range, now) : undefined;
  const yours = branch.reduce((sum, { id }) => sum + (focus?.get(id) ?? 0), 0);
  return [
    `${joined(' ', nameOf(task), path && `in ${path}`)}: ${stateOf(task, true, now)}, your time ${formatDuration(yours)}`,
    ...atMost(treeLines(tree.order, totalsAt(tree, now), now), 20, 'todo task ls --all'),
  ];
}

function showLines(view: View, task: Task): string[] {
  const { state, now } = view;
  const branch = subtree(state, task);
  return [
    ...(branch.length > 1 ? folderLines(view, task, branch) : [taskLine(state, task, now)]),
    ...editableFields().flatMap(({ name, isOptional }) =>
      isOptional ? (task[name]?.split(/\r?\n/) ?? []).map((line) => `${name}: ${line}`) : [],
    ),
    ...task.items.map(itemLine),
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
  task
    .command('ls')
    .alias('list')
    .description('the tree of open tasks, with totals and dates')
    .option('--all', 'closed tasks too')
    .action((options: { all?: true }) =>
      cli.read((view) => list(view, options.all ?? false, task.optsWithGlobals().json === true)),
    );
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
