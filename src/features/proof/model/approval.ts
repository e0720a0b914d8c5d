import { join } from 'shlex';
import type { Allocation, Item } from '../../../model/records/item.ts';
import { LOCAL } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import type { State } from '../../../model/state/state.ts';
import { openItems } from '../../../model/tasks/item.ts';

// An agent can add an item with any command, without asking. So a command may run without permission only if it existed
// when the person gave the allocation, or the person added it later.

const commandOf = ({ id, expect = [] }: Item): string => `i${id} ${join(expect)}`;

export const actionsOf = (task: Task): Item[] => openItems(task).filter(({ expect }) => expect);

export const commandsOf = (task: Task): string[] => actionsOf(task).map(commandOf);

export const approvedActions = (task: Task): Item[] =>
  actionsOf(task).filter((item) => task.allocation?.approved?.includes(commandOf(item)));

/** Approves the commands that the person wrote in this change. */
export function approveOwnCommands(draft: Draft): void {
  if (draft.author !== LOCAL) return;
  for (const task of draft.changes()) {
    const before = draft.base.find(task.id);
    if (!task.allocation || !before || before.items === task.items) continue;
    const known = new Set([...before.items.map(commandOf), ...(task.allocation.approved ?? [])]);
    const fresh = commandsOf(task).filter((command) => !known.has(command));
    const approved = [...(task.allocation.approved ?? []), ...fresh];
    if (fresh.length > 0) draft.put({ ...task, allocation: { ...task.allocation, approved } });
  }
}

export function isSpent(allocation: Allocation): boolean {
  const {
    turns = Infinity,
    seconds = Infinity,
    tokens = Infinity,
    usedTurns,
    usedSeconds,
    usedTokens = 0,
  } = allocation;
  return usedTurns >= turns || usedSeconds >= seconds || usedTokens >= tokens;
}

/** The actions that a conversation may run now without asking. */
export function actionsAllowedTo(state: State, sessionId: string): Item[] {
  const task = state.boundTask(sessionId);
  if (!task?.allocation || task.pausedAt !== undefined) return [];
  const { session = sessionId, wasRestarted } = task.allocation;
  // A turn is charged when it begins, so the allocation already looks spent during its last turn.
  const isInForce = state.session(sessionId)?.presence?.wasSentOn || !isSpent(task.allocation);
  return isInForce && session === sessionId && !wasRestarted ? approvedActions(task) : [];
}
