import { listSome, NeedsAnswer } from '../../../base/errors/refusal.ts';
import { joined, plural } from '../../../base/text/text.ts';
import { byDigit, confirm } from '../../../dashboard/dialogs/pick.ts';
import { isSilenceHighlighted, nameFor, quoted } from '../../../dashboard/state/model.ts';
import { selector } from '../../../dashboard/state/selector.ts';
import type { Dash, UiState } from '../../../dashboard/state/state.ts';
import { timeOn } from '../../../format/task.ts';
import {
  notePausedAll,
  pausedTogether,
  pauseTask,
  pauseTasks,
  resumeAll,
  tasksAtWork,
} from '../../../model/binding/pause.ts';
import { runningElsewhere } from '../../../model/clock/clock.ts';
import { LATER } from '../../../model/clock/credit.ts';
import type { Task } from '../../../model/records/task.ts';
import { liveAgents } from '../../../model/sessions/acting.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { openItems } from '../../../model/tasks/item.ts';
import { flatten, isFolder, isOpen, type TreeNode } from '../../../model/tasks/tree.ts';
import { unprovenItems } from '../../proof/model/proof.ts';
import { askAboutSilence } from '../../time/gaps/actions.ts';
import { closeTask, reopenTask } from '../close.ts';
import { focusedNode } from '../selectors/tree.ts';
import { bindSession, sessionFor, start } from './switching.ts';

/** The store decides whether the task is silent: the screen may be a few seconds behind. */
function stopOrAsk(dash: Dash, intent: 'pause' | 'close', stop: () => void): void {
  try {
    stop();
  } catch (error) {
    if (!(error instanceof NeedsAnswer)) throw error;
    dash.reload();
    askAboutSilence(dash, dash.model.state.task(error.task), intent);
  }
}

export const KEPT = 'Time with no messages is not counted yet; g asks about it.';

/** An absence is kept as a gap, and not asked about first. */
function pauseMany(dash: Dash, change: (draft: Draft) => Task[]): void {
  const absence = dash.model.gaps.find(({ isOngoing }) => isOngoing);
  const paused = dash.write(change);
  const kept = paused.some(({ id }) => id === absence?.task) && KEPT;
  dash.say(paused.length > 0 ? joined(' ', `Paused ${plural(paused.length, 'task')}.`, kept) : 'No clock is running.');
}

export const pauseAll = (dash: Dash): void =>
  pauseMany(dash, (draft) => notePausedAll(draft, pauseTasks(draft, tasksAtWork(draft, draft.now, draft.now), LATER)));

const pausedByAll = selector((ui) => [ui.data.state], pausedTogether);

/** After `P`, `p` resumes all that it paused: on one of those tasks, or on any other that has nothing to pause or resume. */
export function resumesAll(ui: UiState): boolean {
  const [paused, task] = [pausedByAll(ui), focusedNode(ui)?.task];
  if (paused.some(({ id }) => id === task?.id)) return true;
  return paused.length > 0 && task?.pausedAt === undefined && ui.data.state.clocked().length === 0;
}

export function pauseOrResume(dash: Dash): void {
  const node = focusedNode(dash.ui);
  if (resumesAll(dash.ui)) dash.say(`Resumed ${listSome(dash.write(resumeAll).map(quoted), 3)}.`);
  else if (node) togglePause(dash, node);
}

function resume(dash: Dash, node: TreeNode): void {
  const session = sessionFor(dash, node.task.id);
  if (session) bindSession(dash, session, () => node.task.id);
  else start(dash, node);
}

function pause(dash: Dash, task: Task): void {
  stopOrAsk(dash, 'pause', () => {
    const [paused = task] = dash.write((draft) => pauseTask(draft, task.id));
    dash.say(`Paused ${quoted(paused)} at ${timeOn(dash.model.state, paused, dash.model.now)}.`);
  });
}

/** For `p` on a task with no clock: the clocks that do run, or failing those, the ones that have fallen silent. */
function offerRunning(dash: Dash, selected: Task): void {
  const { tree, live } = dash.model;
  const running = tree.clocked.filter((node) => live.has(node));
  const tasks = (running.length > 0 ? running : tree.clocked.filter(({ task }) => task.clock)).map(({ task }) => task);
  const [first] = tasks;
  if (!first) {
    dash.say('No clock is running.');
    return;
  }
  const notes = [`No clock is running on ${quoted(selected)}.`];
  if (tasks.length === 1) {
    confirm(dash, `Pause ${quoted(first)}?`, notes, 'pause it', () => pause(dash, first));
    return;
  }
  const choices = [
    ...byDigit(tasks, (task) => ({ label: task.title, run: () => pause(dash, task) })),
    { key: 'P', label: 'pause all', run: () => pauseAll(dash) },
  ];
  dash.open({ kind: 'menu', title: 'Pause which?', notes, choices });
}

export function togglePause(dash: Dash, node: TreeNode): void {
  if (!isFolder(node) && node.task.pausedAt !== undefined) {
    resume(dash, node);
    return;
  }
  const isOn = (task: Task) => task.clock ?? runningElsewhere(task, dash.model.now);
  const clocked = flatten([node]).filter(({ task }) => isOn(task));
  if (clocked.length > 1) {
    pauseMany(dash, (draft) => pauseTask(draft, node.task.id, LATER));
    return;
  }
  const { task } = clocked[0] ?? node;
  if (!isOn(task) && dash.model.state.sessionsOn(task.id).length === 0) {
    offerRunning(dash, task);
    return;
  }
  pause(dash, task);
}

function close(dash: Dash, node: TreeNode): void {
  const { task } = node;
  const isSilent = isSilenceHighlighted(dash.model, node);
  stopOrAsk(dash, 'close', () => {
    dash.write((draft) => closeTask(draft, task.id, { force: true, answer: isFolder(node) ? LATER : undefined }));
    dash.say(joined(' ', `Closed ${quoted(task)}; u undoes it.`, isFolder(node) && isSilent && KEPT));
  });
}

/** What the person should know before closing these open tasks, with all that is in them. */
export function whatClosingEnds({ model }: Dash, nodes: readonly TreeNode[]): string[] {
  const tasks = [...new Set(flatten(nodes))].filter(isOpen).map(({ task }) => task);
  const agents = liveAgents(model.state, model.now).filter((session) => tasks.some(({ id }) => id === session.task));
  const items = tasks.flatMap(openItems).length;
  const unproven = tasks.flatMap((task) => unprovenItems(model.state, task)).length;
  const [them, theyHave] = nodes.length > 1 ? ['them', 'They have'] : ['it', 'It has'];
  return [
    agents.length > 0 && `Still at work: ${agents.map((session) => nameFor(model, session)).join(', ')}.`,
    tasks.length > nodes.length && `This also closes ${plural(tasks.length - nodes.length, 'task')} in ${them}.`,
    items > 0 && `${theyHave} ${plural(items, 'open item')}.`,
    unproven > 0 && `The ledger will say that ${plural(unproven, 'item')} lacked proof.`,
  ].filter((note) => note !== false);
}

export function toggleClose(dash: Dash, node: TreeNode): void {
  if (!isOpen(node)) {
    dash.say(`Reopened ${quoted(dash.write((draft) => reopenTask(draft, node.task.id)))}.`);
    return;
  }
  const reasons = whatClosingEnds(dash, [node]);
  if (reasons.length > 0) confirm(dash, `Close ${quoted(node.task)}?`, reasons, 'close it', () => close(dash, node));
  else close(dash, node);
}
