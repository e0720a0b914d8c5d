import { hasClock, type Task } from '../model.ts';
import { NeedsAnswer, Refusal } from '../refusal.ts';
import { heldTask, returnFromHold } from '../sessions/hold.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { nameOf, requireOpen, subtree } from '../tasks/folder.ts';
import { closeClock, silenceOf, stopClock } from './clock.ts';
import { type Answer, creditedPart } from './credit.ts';
import { creditRanges } from './gap.ts';

/** Ends the clocks of these tasks. A silence among them needs an answer. */
export function endClocks(draft: Draft, tasks: readonly Task[], answer?: Answer, at = draft.now): void {
  const held = heldTask(draft)?.id;
  if (answer && !['all', 'none', 'later'].includes(answer.kind) && !tasks.some((task) => silenceOf(task, at))) {
    throw new Refusal('more-than-gap', 'There is no silence to credit.', { step: 'settle-as-gap' });
  }
  for (const task of tasks) {
    const silence = silenceOf(task, at);
    if (silence && !answer) {
      const others = tasks.filter((each) => each !== task && silenceOf(each, at));
      throw new NeedsAnswer(
        task.id,
        silence,
        others.map(({ id }) => id),
      );
    }
    const credit = silence && answer && answer.kind !== 'later' ? answer : undefined;
    draft.put((credit && !credit.keepsRest ? closeClock : stopClock)(task, at, draft));
    if (silence && credit) creditRanges(draft, task.id, creditedPart(silence, credit));
    if (task.id === held) returnFromHold(draft, held);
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

/** Pausing a folder pauses every clock in it. */
export function tasksToPause(state: State, id: number): Task[] {
  const branch = subtree(state, requireOpen(state.task(id)));
  return branch.length > 1 ? branch.filter((task) => hasClock(task) && task.closedAt === undefined) : branch;
}

/** Returns the tasks that were paused. */
export const pauseTask = (draft: Draft, id: number, answer?: Answer): Task[] =>
  pauseTasks(draft, tasksToPause(draft, id), answer);
