import { hashOf } from '../hash.ts';
import type { Allocation, Task } from '../model.ts';
import { BadInput } from '../refusal.ts';
import type { Draft } from '../state/draft.ts';
import { nameOf, requireLeaf, requireOpen } from '../tasks/folder.ts';
import { type OwnedItem, openItems } from '../tasks/item.ts';
import { DAY } from '../time/range.ts';
import { runnableItems } from './runnable.ts';

const MOST_TURNS = 1000;
const MOST_STALLS = 2;

/** Adds to what the task may use. What has been used stays used, and a limit that is not named stays as it is. */
export function allowTask(draft: Draft, id: number, { turns, seconds }: Pick<Allocation, 'turns' | 'seconds'>): Task {
  const task = requireOpen(requireLeaf(draft, draft.task(id)));
  const isWithin = (value: number | undefined, most: number) =>
    value === undefined || (Number.isInteger(value) && value >= 1 && value <= most);
  if ((turns === undefined && seconds === undefined) || !isWithin(turns, MOST_TURNS) || !isWithin(seconds, DAY)) {
    throw new BadInput('bad-allocation', `An allocation is 1 to ${MOST_TURNS} turns, up to 24 hours, or both.`, {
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
  };
  return draft.put({ ...task, allocation });
}

/** Adding an item or failing a run again is no progress. */
function progressOf({ items }: Task): number {
  const marks = items.map(({ id, status, result, citations, receipts }) =>
    status === 'pending' && !result && !citations && receipts?.at(-1)?.status !== 0
      ? ''
      : `${id} ${status} ${result} ${citations?.length} ${receipts?.at(-1)?.status === 0};`,
  );
  return hashOf(marks.join(''));
}

export type StopReason = 'finished' | 'blocked' | 'paused' | 'spent' | 'stalled' | 'restarted';

/** Why an agent would not be sent on. With no allocation it never is, whatever this says. */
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
  if (stalls >= MOST_STALLS && progress === progressOf(task)) return 'stalled';
  return wasRestarted ? 'restarted' : undefined;
}

/** Work is left, and none of it will move until the person acts. A pause is the person's own doing. */
export function waitsForPerson(task: Task): StopReason | undefined {
  const halt = stopReasonOf(task);
  return halt === 'finished' || halt === 'paused' ? undefined : halt;
}

/** Accounts for a turn that has ended. Returns the item to go on with, if the agent may have another turn. */
export function continueAfterTurn(draft: Draft, sessionId: string): OwnedItem | undefined {
  const task = draft.boundTask(sessionId);
  const old = task?.allocation;
  if (!task || !old || old.wasRestarted || (old.session ?? sessionId) !== sessionId) return undefined;
  const { turnStart = old.grantedAt, wasSentOn } = draft.session(sessionId)?.presence ?? {};
  // The person's own turns use none of it unless they lead to a continuation.
  if (stopReasonOf(task) && !wasSentOn) return undefined;
  const progress = progressOf(task);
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

/** A restart never resumes a run. Only a grant made while the conversation was away is still waiting for it. */
export function noteRestart(draft: Draft, sessionId: string): void {
  const session = draft.session(sessionId);
  const task = draft.boundTask(sessionId);
  const allocation = task?.allocation;
  if (!task || !allocation || allocation.wasRestarted || (allocation.session ?? sessionId) !== sessionId) return;
  const wasAway = !session?.presence || (session.ended && (session.heard ?? 0) < allocation.grantedRev);
  if (allocation.session !== undefined || !wasAway)
    draft.put({ ...task, allocation: { ...allocation, wasRestarted: true } });
}

/** A run ends with the conversation that was using it. No other may take it up, so the person must be told. */
export function noteEnd(draft: Draft, sessionId: string): void {
  if (draft.boundTask(sessionId)?.allocation?.session === sessionId) noteRestart(draft, sessionId);
}
