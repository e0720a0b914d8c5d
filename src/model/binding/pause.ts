import { NeedsAnswer, Refusal } from '../../base/errors/refusal.ts';
import { closeClock, SHORTEST_GAP } from '../clock/clock.ts';
import type { Answer } from '../clock/credit.ts';
import { periodsIn } from '../clock/periods.ts';
import { LOCAL } from '../records/session.ts';
import { hasClock, type Task } from '../records/task.ts';
import { sessionOnTask } from '../sessions/acting.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { nameOf, requireOpen, subtree } from '../tasks/folder.ts';
import { lapsedTasks } from '../time/lapse.ts';
import { endAllUnassigned } from '../time/unassigned.ts';
import { answerGap, endSilence } from '../timeline/answer.ts';
import { silenceOn } from '../timeline/gaps.ts';
import { bind, liftPause } from './bind.ts';
import { heldTask, returnFromHold } from './hold.ts';

/** Stops the clocks of these tasks. If one of them is silent, `answer` must say how much of the silence was work. */
export function endClocks(draft: Draft, tasks: readonly Task[], answer?: Answer, at = draft.now): void {
  const held = heldTask(draft)?.id;
  const [silence] = tasks.flatMap((task) => silenceOn(draft, task, at) ?? []);
  const silent = draft.find(silence?.task ?? 0);
  if (!silence || !silent) {
    if (answer && !['all', 'none', 'later', 'left'].includes(answer.kind))
      throw new Refusal('more-than-gap', 'There is no silence to credit.', { step: 'settle-as-gap' });
  } else if (answer && answer.kind !== 'later') answerGap(draft, silence, answer);
  else if (answer || silence.seconds < SHORTEST_GAP) endSilence(draft, silent, at, true);
  else throw new NeedsAnswer(silent.id, silence, draft.author !== LOCAL);
  for (const { id } of tasks) {
    draft.put(closeClock(draft.task(id), at, draft));
    if (id === held) returnFromHold(draft, held);
  }
}

export function pauseTasks(draft: Draft, tasks: readonly Task[], answer?: Answer, at = draft.now): Task[] {
  endClocks(draft, tasks, answer, at);
  if (tasks[0]) draft.label = `pausing ${nameOf(tasks[0])}${tasks.length > 1 ? ` and ${tasks.length - 1} more` : ''}`;
  return tasks.map(({ id }) => {
    const task = draft.task(id);
    return task.pausedAt === undefined ? draft.put({ ...task, pausedAt: at }) : task;
  });
}

/** The tasks that pausing this one affects: the task itself, or in a folder, every open task with a clock. */
export function tasksToPause(state: State, id: number): Task[] {
  const branch = subtree(state, requireOpen(state.task(id)));
  return branch.length > 1 ? branch.filter((task) => hasClock(task) && task.closedAt === undefined) : branch;
}

/** Returns the tasks that were paused. */
export const pauseTask = (draft: Draft, id: number, answer?: Answer): Task[] =>
  pauseTasks(draft, tasksToPause(draft, id), answer);

/**
 * The tasks that "pause everything" applies to: those with a clock, and those that are still bound and have run since
 * `at`. During an absence it looks back to the last message.
 */
export function tasksAtWork(state: State, at: number, now: number): Task[] {
  const since = { start: Math.min(at, lapsedTasks(state, now)[0]?.clock.lastBeat ?? at), end: now };
  const ranSince = (task: Task) =>
    periodsIn(task, since).some(({ kind, machine }) => kind === 'tracked' && !machine) &&
    task.pausedAt === undefined &&
    state.sessionsOn(task.id).length > 0;
  return state.tasksDuring(since).filter((task) => task.closedAt === undefined && (task.clock || ranSince(task)));
}

/** Records when everything was paused, so that the same tasks can be resumed together. */
export function recordPausedAll(draft: Draft, paused: readonly Task[]): Task[] {
  if (paused[0]) draft.updateSession(LOCAL, { pausedAll: paused[0].pausedAt });
  endAllUnassigned(draft);
  return [...paused];
}

/** The tasks that "pause everything" paused, and that are still paused. */
export function pausedTogether(state: State): Task[] {
  const at = state.session(LOCAL)?.pausedAll;
  const isAmong = ({ pausedAt }: Task) => at !== undefined && pausedAt === at;
  return at === undefined ? [] : state.selectOpen(isAmong, () => true);
}

/** Resumes the tasks that were paused together, each for the session that is bound to it. Returns them. */
export function resumeAll(draft: Draft): Task[] {
  const tasks = pausedTogether(draft);
  if (tasks[0]) draft.label = `resuming ${nameOf(tasks[0])}${tasks.length > 1 ? ` and ${tasks.length - 1} more` : ''}`;
  return tasks.map(({ id }) => {
    const session = sessionOnTask(draft, id);
    return session ? bind(draft, session.id, id).task : liftPause(draft, id);
  });
}
