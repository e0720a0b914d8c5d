import { listSome } from '../../../base/errors/refusal.ts';
import { move, reveal } from '../../../dashboard/actions/navigate.ts';
import { write } from '../../../dashboard/actions/write.ts';
import { canHoldTasks } from '../../../dashboard/dialogs/completion.ts';
import { pickTask, question, yes } from '../../../dashboard/dialogs/open.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash, Outcome, Question } from '../../../dashboard/state/types.ts';
import { silenceOf } from '../../../model/clock/clock.ts';
import { LATER } from '../../../model/clock/credit.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { Paths, splitPath } from '../../../model/tasks/path.ts';
import { moveTask } from '../../../model/tasks/task.ts';
import { flatten, isOpen, lineage, type TreeNode } from '../../../model/tasks/tree.ts';
import { named } from '../../planning/view/dialogs.ts';
import { closeTask, reopenTask } from '../close.ts';
import { markedNodes, marking } from '../selectors/marked.ts';
import { askMoveTask } from './edit.ts';
import { KEPT_AS_GAP, toggleClose, whatClosingEnds } from './stopping.ts';

// Marking tasks, and moving or closing the marked ones in one step.

/** Unmarks every task. Returns whether any was marked. */
export function clearMarks(dash: Dash): boolean {
  const hadAny = markedNodes(dash.ui).size > 0;
  marking.set(dash, { ids: [] });
  return hadAny;
}

export function toggleMark(dash: Dash, { task }: TreeNode): Outcome {
  const { ids } = marking.get(dash.ui);
  marking.set(dash, { ids: ids.includes(task.id) ? ids.filter((id) => id !== task.id) : [...ids, task.id] });
  move(dash, 1);
  return ids.length === 0 ? 't ! + w m x now act on all that is marked. Esc clears the marks.' : undefined;
}

/** What is inside a marked folder goes with it. */
const outermost = (nodes: readonly TreeNode[]) =>
  nodes.filter((node) => !lineage(node).some((each) => each !== node && nodes.includes(each)));

/** One write for them all, and so one step to undo. */
const changeAll = (
  dash: Dash,
  verb: string,
  nodes: readonly TreeNode[],
  change: (draft: Draft) => void,
  after: () => string,
) =>
  write(
    (draft) => {
      change(draft);
      draft.label = `${verb} ${named(nodes)}`;
    },
    () => {
      clearMarks(dash);
      return after();
    },
  );

export function askMoveChosen(dash: Dash, nodes: readonly TreeNode[]): Outcome {
  const [first] = nodes;
  if (!first) return;
  if (markedNodes(dash.ui).size === 0) return askMoveTask(dash, first);
  const moveTo = (where: string, folderIn: (draft: Draft) => number | null) => {
    const moveAll = (draft: Draft) => outermost(nodes).map(({ task }) => moveTask(draft, task.id, folderIn(draft)));
    return changeAll(dash, 'moving', nodes, moveAll, () => {
      reveal(dash, first.task.id);
      return `Moved ${named(nodes)} to ${where}.`;
    });
  };
  return pickTask(dash, {
    title: `Move ${named(nodes)} to`,
    accepts: (each) => canHoldTasks(each) && !lineage(each).some((above) => nodes.includes(above)),
    extra: (path) => ({
      label: path ? `new folder "${path}"` : 'the top level',
      run: () => moveTo(path ? `"${path}"` : 'the top level', (draft) => new Paths(draft).ensure(splitPath(path))),
    }),
    run: ({ task }) => moveTo(quoted(task), () => task.id),
  });
}

const closeAllQuestion = (dash: Dash, nodes: readonly TreeNode[]): Question =>
  question((model) => {
    const open = nodes.flatMap(({ task }) => model.tree.byId.get(task.id) ?? []).filter(isOpen);
    if (open.length === 0) return undefined;
    const closeAll = (draft: Draft) =>
      outermost(open).map(({ task }) => closeTask(draft, task.id, { force: true, answer: LATER }));
    return {
      title: `Close ${named(open)}?`,
      notes: [
        `${listSome(
          open.map(({ task }) => quoted(task)),
          5,
        )}.`,
        ...whatClosingEnds(model, open),
        ...(flatten(open).some(({ task }) => silenceOf(task, model.now)) ? [KEPT_AS_GAP] : []),
      ],
      choices: yes(
        'close',
        changeAll(dash, 'closing', open, closeAll, () => `Closed ${named(open)}; u undoes it.`),
      ),
    };
  });

/** Closes the open ones among the marked tasks. If none is open, it reopens them all. */
export function closeChosen(dash: Dash, nodes: readonly TreeNode[]): Outcome {
  if (markedNodes(dash.ui).size === 0 && nodes[0]) return toggleClose(dash, nodes[0]);
  if (nodes.some(isOpen)) return closeAllQuestion(dash, nodes);
  const reopenAll = (draft: Draft) => nodes.map(({ task }) => reopenTask(draft, task.id));
  return changeAll(dash, 'reopening', nodes, reopenAll, () => `Reopened ${named(nodes)}.`);
}
