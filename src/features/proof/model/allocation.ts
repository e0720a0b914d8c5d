import { BadInput } from '../../../base/errors/refusal.ts';
import { hashOf } from '../../../base/hash.ts';
import { DAY } from '../../../base/range.ts';
import type { Allocation } from '../../../model/records/item.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { requirePerson } from '../../../model/state/person.ts';
import { nameOf, requireLeaf, requireOpen } from '../../../model/tasks/folder.ts';
import { type OwnedItem, openItems } from '../../../model/tasks/item.ts';
import { runnableItems } from '../../../model/tasks/runnable.ts';
import { commandsOf } from './approval.ts';

const MAX_TURNS = 1000;
const MAX_STALLS = 2;

/** Raises the task's allocation. Usage is not reset, and a limit that is not given is left unchanged. */
export function allowTask(draft: Draft, id: number, { turns, seconds }: Pick<Allocation, 'turns' | 'seconds'>): Task {
  requirePerson(draft, 'allow more work');
  const task = requireOpen(requireLeaf(draft, draft.task(id)));
  const isWithin = (value: number | undefined, most: number) =>
    value === undefined || (Number.isInteger(value) && value >= 1 && value <= most);
  if ((turns === undefined && seconds === undefined) || !isWithin(turns, MAX_TURNS) || !isWithin(seconds, DAY)) {
    throw new BadInput('bad-allocation', `An allocation is 1 to ${MAX_TURNS} turns, up to 24 hours, or both.`, {
      step: 'give-allocation',
    });
  }
  draft.label = `an allocation for ${nameOf(task)}`;
  const old = task.allocation ?? { usedTurns: 0, usedSeconds: 0, turns: undefined, seconds: undefined };
  const raised = (limit: number | undefined, used: number, more: number | undefined) =>
    more === undefined ? limit : Math.max(limit ?? 0, used) + more;
  const allocation: Allocation = {
    ...old,
    turns: raised(old.turns, old.usedTurns, turns),
    seconds: raised(old.seconds, old.usedSeconds, seconds),
    grantedAt: draft.now,
    grantedRev: draft.rev,
    session: undefined,
    progress: undefined,
    stalls: undefined,
    wasRestarted: undefined,
    approved: commandsOf(task),
  };
  return draft.put({ ...task, allocation });
}

/** A hash that changes when the items progress. Adding an item, or failing a run again, does not change it. */
function progressHash({ items }: Task): number {
  const marks = items.map(({ id, status, result, citations, receipts }) =>
    status === 'pending' && !result && !citations && receipts?.at(-1)?.status !== 0
      ? ''
      : `${id} ${status} ${result} ${citations?.length} ${receipts?.at(-1)?.status === 0};`,
  );
  return hashOf(marks.join(''));
}

export type StopReason = 'finished' | 'blocked' | 'paused' | 'spent' | 'stalled' | 'restarted';

/** Why continuation would stop. This does not check that the task has an allocation, which continuing also needs. */
export function stopReasonOf(task: Task): StopReason | undefined {
  const {
    turns = Infinity,
    seconds = Infinity,
    usedTurns = 0,
    usedSeconds = 0,
    stalls = 0,
    progress,
    wasRestarted,
  } = task.allocation ?? {};
  if (task.closedAt !== undefined || openItems(task).length === 0) return 'finished';
  if (runnableItems(task).length === 0) return 'blocked';
  if (task.pausedAt !== undefined) return 'paused';
  if (usedTurns >= turns || usedSeconds >= seconds) return 'spent';
  if (stalls >= MAX_STALLS && progress === progressHash(task)) return 'stalled';
  return wasRestarted ? 'restarted' : undefined;
}

/** Why open work is stuck until the person acts, if it is. A pause does not count, since the person chose it. */
export function waitsForPerson(task: Task): StopReason | undefined {
  const reason = stopReasonOf(task);
  return reason === 'finished' || reason === 'paused' ? undefined : reason;
}

/** Charges a finished turn to the allocation. Returns the next item, if the agent may have another turn. */
export function continueAfterTurn(draft: Draft, sessionId: string): OwnedItem | undefined {
  const task = draft.boundTask(sessionId);
  const old = task?.allocation;
  if (!task || !old || old.wasRestarted || (old.session ?? sessionId) !== sessionId) return undefined;
  const { turnStart = old.grantedAt, wasSentOn } = draft.session(sessionId)?.presence ?? {};
  // A turn that the person started is charged to the allocation only if a continuation follows it.
  if (stopReasonOf(task) && !wasSentOn) return undefined;
  const progress = progressHash(task);
  const allocation = {
    ...old,
    usedSeconds: old.usedSeconds + Math.max(0, draft.now - Math.max(turnStart, old.grantedAt)),
    progress,
    stalls: progress === old.progress ? (old.stalls ?? 0) + 1 : 0,
  };
  const item = stopReasonOf({ ...task, allocation }) ? undefined : runnableItems(task)[0];
  const saved = draft.put({
    ...task,
    allocation: item ? { ...allocation, usedTurns: old.usedTurns + 1, session: sessionId } : allocation,
  });
  return item && { task: saved, item };
}

/** Stops continuation after a restart, unless the allocation is unused and was granted while the client was closed. */
export function noteRestart(draft: Draft, sessionId: string): void {
  const session = draft.session(sessionId);
  const task = draft.boundTask(sessionId);
  const allocation = task?.allocation;
  if (!task || !allocation || allocation.wasRestarted || (allocation.session ?? sessionId) !== sessionId) return;
  const wasGrantedWhileClosed = !session?.presence || (session.ended && (session.heard ?? 0) < allocation.grantedRev);
  if (allocation.session !== undefined || !wasGrantedWhileClosed)
    draft.put({ ...task, allocation: { ...allocation, wasRestarted: true } });
}

/** Stops continuation when its conversation ends. No other conversation may take over, so the person must be told. */
export function noteEnd(draft: Draft, sessionId: string): void {
  if (draft.boundTask(sessionId)?.allocation?.session === sessionId) noteRestart(draft, sessionId);
}
