import { joined } from '../../../base/text/text.ts';
import { move, reveal } from '../../../dashboard/actions/navigate.ts';
import { canHoldTasks } from '../../../dashboard/dialogs/completion.ts';
import { confirm, pickTask } from '../../../dashboard/dialogs/pick.ts';
import { markedNodes, marks } from '../../../dashboard/state/marks.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash } from '../../../dashboard/state/state.ts';
import { silenceOf } from '../../../model/clock/clock.ts';
import { LATER } from '../../../model/clock/credit.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { Paths, splitPath } from '../../../model/tasks/path.ts';
import { moveTask } from '../../../model/tasks/task.ts';
import { flatten, isOpen, lineage, type TreeNode } from '../../../model/tasks/tree.ts';
import { named } from '../../planning/view/dialogs.ts';
import { closeTask, reopenTask } from '../close.ts';
import { askMoveTask } from './edit.ts';
import { KEPT, toggleClose, whatClosingEnds } from './stopping.ts';

// Marking tasks, and moving or closing the marked ones in one step.

/** Returns whether there were any. */
export function clearMarks(dash: Dash): boolean {
  const hadAny = markedNodes(dash.ui).size > 0;
  marks.set(dash, { ids: [] });
  return hadAny;
}

export function toggleMark(dash: Dash, { task }: TreeNode): void {
  const { ids } = marks.get(dash.ui);
  marks.set(dash, { ids: ids.includes(task.id) ? ids.filter((id) => id !== task.id) : [...ids, task.id] });
  move(dash, 1);
  if (ids.length === 0) dash.say('t ! + w m x now act on all that is marked. Esc clears the marks.');
}

/** What is inside a marked folder goes with it. */
const outermost = (nodes: readonly TreeNode[]) =>
  nodes.filter((node) => !lineage(node).some((each) => each !== node && nodes.includes(each)));

function changeAll(dash: Dash, verb: string, nodes: readonly TreeNode[], change: (draft: Draft, id: number) => void) {
  dash.write((draft) => {
    for (const { task } of outermost(nodes)) change(draft, task.id);
    draft.label = `${verb} ${named(nodes)}`;
  });
  clearMarks(dash);
}

export function askMoveChosen(dash: Dash, nodes: readonly TreeNode[]): void {
  const [first] = nodes;
  if (!first) return;
  if (markedNodes(dash.ui).size === 0) {
    askMoveTask(dash, first);
    return;
  }
  const moveTo = (where: string, folderIn: (draft: Draft) => number | null) => {
    changeAll(dash, 'moving', nodes, (draft, id) => moveTask(draft, id, folderIn(draft)));
    reveal(dash, first.task.id);
    dash.say(`Moved ${named(nodes)} to ${where}.`);
  };
  pickTask(dash, {
    title: `Move ${named(nodes)} to`,
    accepts: (each) => canHoldTasks(each) && !lineage(each).some((above) => nodes.includes(above)),
    extra: (path) => ({
      label: path ? `new folder "${path}"` : 'the top level',
      run: () => moveTo(path ? `"${path}"` : 'the top level', (draft) => new Paths(draft).ensure(splitPath(path))),
    }),
    run: ({ task }) => moveTo(quoted(task), () => task.id),
  });
}

const closingNotes = (dash: Dash, nodes: readonly TreeNode[]): string[] => [
  `${joined(', ', ...nodes.slice(0, 5).map(({ task }) => quoted(task)), nodes.length > 5 && `and ${nodes.length - 5} more`)}.`,
  ...whatClosingEnds(dash, nodes),
  ...(flatten(nodes).some(({ task }) => silenceOf(task, dash.model.now)) ? [KEPT] : []),
];

/** Closes the open ones among the marked tasks. If none is open, it reopens them all. */
export function closeChosen(dash: Dash, nodes: readonly TreeNode[]): void {
  const open = nodes.filter(isOpen);
  if (markedNodes(dash.ui).size === 0 && nodes[0]) toggleClose(dash, nodes[0]);
  else if (open.length === 0) {
    dash.write((draft) => {
      for (const { task } of nodes) reopenTask(draft, task.id);
      draft.label = `reopening ${named(nodes)}`;
    });
    clearMarks(dash);
    dash.say(`Reopened ${named(nodes)}.`);
  } else
    confirm(dash, `Close ${named(open)}?`, closingNotes(dash, open), 'close', () => {
      changeAll(dash, 'closing', open, (draft, id) => closeTask(draft, id, { force: true, answer: LATER }));
      dash.say(`Closed ${named(open)}; u undoes it.`);
    });
}
