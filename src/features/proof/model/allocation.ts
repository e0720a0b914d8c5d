import { parseDuration } from '../../../base/dates/duration.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { hashOf } from '../../../base/hash.ts';
import { DAY } from '../../../base/range.ts';
import { parseTokens } from '../../../base/text/tokens.ts';
import type { Allocation } from '../../../model/records/item.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { requirePerson } from '../../../model/state/person.ts';
import { nameOf, requireLeaf, requireOpen } from '../../../model/tasks/folder.ts';
import { type OwnedItem, openItems } from '../../../model/tasks/item.ts';
import { runnableItems } from '../../../model/tasks/runnable.ts';
import { commandsOf, isSpent } from './approval.ts';

const MAX_TURNS = 1000;
const MAX_TOKENS = 1e10;
const MAX_STALLS = 2;

export type Limits = Pick<Allocation, 'turns' | 'seconds' | 'tokens'>;

/** The tokens of a conversation's requests after a time, and the time of the last. Undefined if they cannot be read. */
export type TokenMeter = (afterMs: number) => { readonly tokens: number; readonly untilMs: number } | undefined;

export interface TypedLimits {
  readonly turns?: string;
  readonly for?: string;
  readonly tokens?: string;
}

export const parseLimits = ({ turns, for: time, tokens }: TypedLimits): Limits =>
  requireLimits({
    turns: turns === undefined ? undefined : Number(turns),
    seconds: time === undefined ? undefined : parseDuration(time),
    tokens: tokens === undefined ? undefined : parseTokens(tokens),
  });

function requireLimits(limits: Limits): Limits {
  const { turns, seconds, tokens } = limits;
  const isWithin = (value: number | undefined, most: number) =>
    value === undefined || (Number.isInteger(value) && value >= 1 && value <= most);
  const areWithin = isWithin(turns, MAX_TURNS) && isWithin(seconds, DAY) && isWithin(tokens, MAX_TOKENS);
  if ((turns ?? seconds ?? tokens) === undefined || !areWithin) {
    throw new BadInput(
      'bad-allocation',
      `An allocation is 1 to ${MAX_TURNS} turns, up to 24 hours, up to 10B tokens, or several of these.`,
      {
        step: 'give-allocation',
      },
    );
  }
  return limits;
}

/** Raises the task's allocation. Usage is not reset, and a limit that is not given is left unchanged. */
export function allowTask(draft: Draft, id: number, limits: Limits): Task {
  requirePerson(draft, 'allow more work');
  const task = requireOpen(requireLeaf(draft, draft.task(id)));
  const { turns, seconds, tokens } = requireLimits(limits);
  draft.label = `an allocation for ${nameOf(task)}`;
  const old: Omit<Allocation, 'grantedAt' | 'grantedRev'> = task.allocation ?? { usedTurns: 0, usedSeconds: 0 };
  const raised = (limit: number | undefined, used: number, more: number | undefined) =>
    more === undefined ? limit : Math.max(limit ?? 0, used) + more;
  const allocation: Allocation = {
    ...old,
    turns: raised(old.turns, old.usedTurns, turns),
    seconds: raised(old.seconds, old.usedSeconds, seconds),
    tokens: raised(old.tokens, old.usedTokens ?? 0, tokens),
    usedTokens: old.usedTokens ?? (tokens === undefined ? undefined : 0),
    isUnmetered: undefined,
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

export type StopReason = 'finished' | 'blocked' | 'paused' | 'spent' | 'stalled' | 'restarted' | 'unmetered';

/** Why continuation would stop. This does not check that the task has an allocation, which continuing also needs. */
export function stopReasonOf(task: Task): StopReason | undefined {
  const { turns, seconds, isUnmetered, stalls = 0, progress, wasRestarted } = task.allocation ?? {};
  if (task.closedAt !== undefined || openItems(task).length === 0) return 'finished';
  if (runnableItems(task).length === 0) return 'blocked';
  if (task.pausedAt !== undefined) return 'paused';
  if (task.allocation && isSpent(task.allocation)) return 'spent';
  // Nothing else would bound it.
  if (isUnmetered && turns === undefined && seconds === undefined) return 'unmetered';
  if (stalls >= MAX_STALLS && progress === progressHash(task)) return 'stalled';
  return wasRestarted ? 'restarted' : undefined;
}

/** Why open work is stuck until the person acts, if it is. A pause does not count, since the person chose it. */
export function waitsForPerson(task: Task): StopReason | undefined {
  const reason = stopReasonOf(task);
  return reason === 'finished' || reason === 'paused' ? undefined : reason;
}

function tokensCharged(old: Allocation, startMs: number, wasSentOn: boolean, meter?: TokenMeter): Partial<Allocation> {
  const { tokens, usedTokens = 0, countedMs = 0, grantedAt } = old;
  if (tokens === undefined) return {};
  // A client may write a turn's last request after its stop hook, so a continued turn counts from the last one seen.
  const used = meter?.(Math.max(countedMs, (wasSentOn && countedMs ? grantedAt * 1000 : startMs) - 1));
  return used
    ? { usedTokens: usedTokens + used.tokens, countedMs: used.untilMs, isUnmetered: undefined }
    : { isUnmetered: true };
}

/** Charges a finished turn to the allocation. Returns the next item, if the agent may have another turn. */
export function continueAfterTurn(draft: Draft, sessionId: string, meter?: TokenMeter): OwnedItem | undefined {
  const task = draft.boundTask(sessionId);
  const old = task?.allocation;
  if (!task || !old || old.wasRestarted || (old.session ?? sessionId) !== sessionId) return undefined;
  const { turnStart = old.grantedAt, wasSentOn } = draft.session(sessionId)?.presence ?? {};
  // A turn that the person started is charged to the allocation only if a continuation follows it.
  if (stopReasonOf(task) && !wasSentOn) return undefined;
  const progress = progressHash(task);
  const start = Math.max(turnStart, old.grantedAt);
  const allocation = {
    ...old,
    usedSeconds: old.usedSeconds + Math.max(0, draft.now - start),
    ...tokensCharged(old, start * 1000, wasSentOn ?? false, meter),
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
