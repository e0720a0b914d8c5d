import { closeClock, silenceOf, stopClock } from './clock.ts';
import { type Answer, creditedPart } from './credit.ts';
import type { Draft } from './draft.ts';
import { nameOf, requireOpen, subtree } from './folder.ts';
import { creditRanges } from './gap.ts';
import { heldTask, returnFromHold } from './hold.ts';
import type { Task } from './model.ts';
import { unprovenItems } from './proof.ts';
import { NeedsAnswer, Refusal, some } from './refusal.ts';
import type { State } from './state.ts';

/** Ends the clocks of these tasks. A silence among them needs an answer. */
function endClocks(draft: Draft, tasks: readonly Task[], answer?: Answer, at = draft.now): void {
  const held = heldTask(draft)?.id;
  if (answer && !['all', 'none', 'later'].includes(answer.kind) && !tasks.some((task) => silenceOf(task, at))) {
    throw new Refusal(
      'more-than-gap',
      'There is no silence to credit.',
      'Leave out --credit. A silence that a beat has ended is now a gap: todo gap ls',
    );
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
  return tasks.map(({ id }) => {
    const task = draft.task(id);
    return task.pausedAt === undefined ? draft.put({ ...task, pausedAt: at }) : task;
  });
}

/** Pausing a folder pauses every clock in it. */
export function tasksToPause(state: State, id: number): Task[] {
  const branch = subtree(state, requireOpen(state.task(id)));
  return branch.length > 1 ? branch.filter((task) => task.clock) : branch;
}

/** Returns the tasks that were paused. */
export const pauseTask = (draft: Draft, id: number, answer?: Answer): Task[] =>
  pauseTasks(draft, tasksToPause(draft, id), answer);

export interface Closing {
  readonly answer?: Answer;
  /** Close it though items are unproven, and a folder with its open tasks. */
  readonly force?: boolean;
}

export function closeTask(draft: Draft, id: number, { answer, force }: Closing = {}): Task {
  const open = subtree(draft, draft.task(id)).filter((task) => task.closedAt === undefined);
  const inside = open.filter((task) => task.id !== id);
  if (inside.length > 0 && !force) {
    throw new Refusal(
      'open-tasks',
      `${nameOf(draft.task(id))} still holds open tasks: ${some(inside.map(nameOf))}.`,
      'Close them first, or close them with it: --force',
    );
  }
  const unproven = open.flatMap((task) => unprovenItems(draft, task));
  if (unproven.length > 0 && !force) {
    throw new Refusal(
      'unproven',
      `Not proven yet: ${some(unproven.map(({ id: item }) => `i${item}`))}.`,
      `See what is missing with todo task ledger ${id}, or close it as unproven: --force`,
    );
  }
  endClocks(draft, open, answer);
  for (const task of open) {
    for (const session of draft.sessionsOn(task.id)) draft.updateSession(session.id, { task: null, previous: task.id });
    const forced = task.items.some((item) => unproven.includes(item)) || undefined;
    draft.put({ ...draft.task(task.id), pausedAt: undefined, closedAt: draft.now, forced });
  }
  return draft.task(id);
}

/** Its folders open with it, so that it can be seen. */
export function reopenTask(draft: Draft, id: number): Task {
  const task = draft.task(id);
  for (const each of [...draft.ancestors(task), task]) {
    if (each.closedAt !== undefined) draft.put({ ...each, closedAt: undefined, forced: undefined });
  }
  return draft.task(id);
}
