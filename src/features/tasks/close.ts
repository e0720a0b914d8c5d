import { listSome, Refusal } from '../../base/errors/refusal.ts';
import { endClocks } from '../../model/binding/pause.ts';
import type { Answer } from '../../model/clock/credit.ts';
import type { Task } from '../../model/records/task.ts';
import type { Draft } from '../../model/state/draft.ts';
import { requirePerson } from '../../model/state/person.ts';
import { nameOf, subtree } from '../../model/tasks/folder.ts';
import { addSuccessor, withdrawSuccessor } from '../../model/tasks/repeat.ts';
import { unprovenItems } from '../proof/model/proof.ts';

export interface Closing {
  readonly answer?: Answer;
  /** Close it though items are unproven, and a folder with its open tasks. */
  readonly force?: boolean;
}

export function closeTask(draft: Draft, id: number, { answer, force }: Closing = {}): Task {
  if (force) requirePerson(draft, 'force a task closed');
  const open = subtree(draft, draft.task(id)).filter((task) => task.closedAt === undefined);
  const inside = open.filter((task) => task.id !== id);
  if (inside.length > 0 && !force) {
    throw new Refusal(
      'open-tasks',
      `${nameOf(draft.task(id))} still holds open tasks: ${listSome(inside.map(nameOf))}.`,
      { step: 'close-with-contents' },
    );
  }
  const unproven = open.flatMap((task) => unprovenItems(draft, task));
  if (unproven.length > 0 && !force) {
    throw new Refusal('unproven', `Not proven yet: ${listSome(unproven.map(({ id: item }) => `i${item}`))}.`, {
      step: 'close-unproven',
      task: id,
    });
  }
  endClocks(draft, open, answer);
  draft.label = `closing ${nameOf(draft.task(id))}`;
  for (const task of open) {
    for (const session of draft.sessionsOn(task.id)) draft.updateSession(session.id, { task: null, previous: task.id });
    const forced = task.items.some((item) => unproven.includes(item)) || undefined;
    draft.put({ ...draft.task(task.id), pausedAt: undefined, closedAt: draft.now, forced });
  }
  for (const task of open) addSuccessor(draft, draft.task(task.id));
  return draft.task(id);
}

/** Reopens a task, and its folders too so that it shows in the tree. */
export function reopenTask(draft: Draft, id: number): Task {
  const task = draft.task(id);
  withdrawSuccessor(draft, task);
  draft.label = `reopening ${nameOf(task)}`;
  for (const each of [...draft.ancestors(task), task]) {
    if (each.closedAt !== undefined) draft.put({ ...each, closedAt: undefined, forced: undefined });
  }
  return draft.task(id);
}
