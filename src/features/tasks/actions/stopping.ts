import { listSome, NeedsAnswer } from '../../../base/errors/refusal.ts';
import { joined, plural } from '../../../base/text/text.ts';
import { write } from '../../../dashboard/actions/write.ts';
import { byDigit, question, questionAbout, yes } from '../../../dashboard/dialogs/open.ts';
import { focusedNode } from '../../../dashboard/state/cursor.ts';
import type { Model } from '../../../dashboard/state/model.ts';
import { nameFor, quoted } from '../../../dashboard/state/model.ts';
import { selector } from '../../../dashboard/state/selector.ts';
import type { Dash, Outcome, Question, UiState, Write } from '../../../dashboard/state/types.ts';
import { timeOn } from '../../../format/task.ts';
import {
  pausedTogether,
  pauseTask,
  pauseTasks,
  recordPausedAll,
  resumeAll,
  tasksAtWork,
} from '../../../model/binding/pause.ts';
import { runningElsewhere } from '../../../model/clock/clock.ts';
import type { Answer } from '../../../model/clock/credit.ts';
import { LATER } from '../../../model/clock/credit.ts';
import type { Task } from '../../../model/records/task.ts';
import { liveAgents } from '../../../model/sessions/acting.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { openItems } from '../../../model/tasks/item.ts';
import { flatten, isFolder, isOpen, type TreeNode } from '../../../model/tasks/tree.ts';
import { unprovenItems } from '../../proof/model/proof.ts';
import type { Goal } from '../../time/gaps/answer.ts';
import { silenceQuestion } from '../../time/gaps/question.ts';
import { closeTask, reopenTask } from '../close.ts';
import { bindSession, sessionFor, startTask } from './switching.ts';

export const KEPT_AS_GAP = 'Time with no messages is not counted yet; g asks about it.';

const pausedByAll = selector((ui) => [ui.data.state], pausedTogether);

/** Whether `p` resumes all that `P` paused. It does on one of those tasks, and on any task that it could not pause or resume. */
export function resumesAll(ui: UiState): boolean {
  const [paused, task] = [pausedByAll(ui), focusedNode(ui)?.task];
  if (paused.some(({ id }) => id === task?.id)) return true;
  return paused.length > 0 && task?.pausedAt === undefined && ui.data.state.clocked().length === 0;
}

/** The store decides whether the task is silent, because the screen may be a few seconds behind. */
const orAskAboutSilence = (dash: Dash, stop: Write, goalFor: (task: Task) => Omit<Goal, 'task'>): Write => ({
  ...stop,
  ifRefused: (refusal) =>
    refusal instanceof NeedsAnswer
      ? silenceQuestion(dash, { ...goalFor(dash.model.state.task(refusal.task)), task: refusal.task })
      : undefined,
});

/** An absence is kept as a gap, and not asked about first. */
function pauseMany({ model }: Dash, change: (draft: Draft) => Task[]): Write {
  const absence = model.gaps.find(({ isOngoing }) => isOngoing);
  return write(change, (paused) => {
    const kept = paused.some(({ id }) => id === absence?.task) && KEPT_AS_GAP;
    return paused.length > 0 ? joined(' ', `Paused ${plural(paused.length, 'task')}.`, kept) : 'No clock is running.';
  });
}

export const pauseAll = (dash: Dash): Write =>
  pauseMany(dash, (draft) =>
    recordPausedAll(draft, pauseTasks(draft, tasksAtWork(draft, draft.now, draft.now), LATER)),
  );

export function pauseOrResume(dash: Dash): Outcome {
  if (resumesAll(dash.ui)) return write(resumeAll, (tasks) => `Resumed ${listSome(tasks.map(quoted), 3)}.`);
  const node = focusedNode(dash.ui);
  return node && togglePause(dash, node);
}

const pause = (dash: Dash, task: Task): Write =>
  orAskAboutSilence(
    dash,
    write(
      (draft) => pauseTask(draft, task.id),
      ([paused = task]) => `Paused ${quoted(paused)} at ${timeOn(dash.model.state, paused, dash.model.now)}.`,
    ),
    (silent) => ({
      title: `Pause ${quoted(silent)}?`,
      finish: (draft) => pauseTask(draft, silent.id, LATER),
      done: 'Paused.',
    }),
  );

/** The tasks whose clocks run. If there are none, those whose clocks ran out with no message. */
function tasksOnTheClock({ tree, live }: Model): Task[] {
  const running = tree.clocked.filter((node) => live.has(node));
  return (running.length > 0 ? running : tree.clocked.filter(({ task }) => task.clock)).map(({ task }) => task);
}

/** For `p` on a task with no clock. */
const whichToPause = (dash: Dash, selected: Task): Question =>
  question((model) => {
    const [first, ...others] = tasksOnTheClock(model);
    if (!first) return undefined;
    const notes = [`No clock is running on ${quoted(selected)}.`];
    if (others.length === 0)
      return { title: `Pause ${quoted(first)}?`, notes, choices: yes('pause it', pause(dash, first)) };
    const each = byDigit([first, ...others], (task) => ({ label: task.title, answer: pause(dash, task) }));
    return {
      title: 'Pause which?',
      notes,
      choices: [...each, { key: 'P', label: 'pause all', answer: pauseAll(dash) }],
    };
  });

export function togglePause(dash: Dash, node: TreeNode): Outcome {
  const { model } = dash;
  if (!isFolder(node) && node.task.pausedAt !== undefined) {
    const session = sessionFor(dash, node.task.id);
    return session ? bindSession(dash, session, () => node.task.id) : startTask(dash, node);
  }
  const isOn = (task: Task) => task.clock ?? runningElsewhere(task, model.now);
  const clocked = flatten([node]).filter(({ task }) => isOn(task));
  if (clocked.length > 1) return pauseMany(dash, (draft) => pauseTask(draft, node.task.id, LATER));
  const { task } = clocked[0] ?? node;
  if (isOn(task) || model.state.sessionsOn(task.id).length > 0) return pause(dash, task);
  return tasksOnTheClock(model).length > 0 ? whichToPause(dash, task) : 'No clock is running.';
}

function close(dash: Dash, node: TreeNode): Write {
  const { task } = node;
  const isAway = isFolder(node) && dash.model.gapsIn.get(node)?.some(({ isOngoing }) => isOngoing);
  const closing = (answer?: Answer) => (draft: Draft) => closeTask(draft, task.id, { force: true, answer });
  const closed = () => joined(' ', `Closed ${quoted(task)}; u undoes it.`, isAway && KEPT_AS_GAP);
  return orAskAboutSilence(dash, write(closing(isFolder(node) ? LATER : undefined), closed), () => ({
    title: `Close ${quoted(task)}?`,
    finish: closing(LATER),
    done: 'Closed.',
  }));
}

/** What the person should know before closing these open tasks, with all that is in them. */
export function whatClosingEnds(model: Model, nodes: readonly TreeNode[]): string[] {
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

export function toggleClose(dash: Dash, node: TreeNode): Outcome {
  if (!isOpen(node))
    return write(
      (draft) => reopenTask(draft, node.task.id),
      (task) => `Reopened ${quoted(task)}.`,
    );
  if (whatClosingEnds(dash.model, [node]).length === 0) return close(dash, node);
  return questionAbout(node.task, (fresh, model) =>
    isOpen(fresh)
      ? {
          title: `Close ${quoted(fresh.task)}?`,
          notes: whatClosingEnds(model, [fresh]),
          choices: yes('close it', close(dash, fresh)),
        }
      : undefined,
  );
}
