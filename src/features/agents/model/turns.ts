import type { HookRun, Presence } from '../../../model/records/session.ts';
import { updatePresence } from '../../../model/sessions/presence.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { noteEnd } from '../../proof/model/allocation.ts';

// Hooks run in parallel, some in the background, so events can arrive twice or out of order.

/**
 * No hook is later than this. A larger difference means that the system clock was set back, or that the turn continued.
 */
const MAX_LATE_MS = 10_000;

/** Whether a second copy of the hook sent this same event. A real repeat starts only after the first was handled. */
export function isDuplicate({ delivery: last }: Presence, { print, sentMs }: HookRun): boolean {
  return last?.print === print && sentMs < last.doneMs && last.doneMs - sentMs < MAX_LATE_MS;
}

/** Whether an event is older than one already handled, or belongs to a turn that has just ended. */
export function isLate({ delivery: last, endedTurns }: Presence, { sentMs }: HookRun, turn?: number): boolean {
  if (!last || Math.abs(sentMs - last.sentMs) > MAX_LATE_MS) return false;
  return sentMs < last.sentMs || (turn !== undefined && endedTurns?.includes(turn) === true);
}

export const withEndedTurn = (presence: Presence | undefined, turn: number | undefined): Presence['endedTurns'] =>
  turn === undefined ? presence?.endedTurns : [...(presence?.endedTurns ?? []).slice(-2), turn];

const MAX_SUB_AGENTS = 32;

export function subAgentsAfter(presence: Presence | undefined, one: number, isRunning: boolean): number[] | undefined {
  const all = [...(presence?.subAgents ?? []).filter((each) => each !== one), ...(isRunning ? [one] : [])];
  return all.length > 0 ? all.slice(-MAX_SUB_AGENTS) : undefined;
}

/** The change to a session's presence when its turn is interrupted. */
export const INTERRUPTED = { activity: 'waiting', wasSentOn: undefined, dialogs: undefined, turnEnded: true } as const;

export function endSession(draft: Draft, id: string): void {
  noteEnd(draft, id);
  const cleared = { clientProcess: undefined, transcript: undefined, subAgents: undefined, endedTurns: undefined };
  updatePresence(draft, id, { ...cleared, activity: 'waiting', dialogs: undefined, delivery: undefined });
  draft.updateSession(id, { ended: true });
}

/** A change that the client raised no event for, seen in its process or transcript. */
export interface StatusChange {
  readonly session: string;
  /** The session's `heard` when this was seen. If a hook has run since, the change is ignored. */
  readonly heard?: number;
  readonly status: 'gone' | 'spare' | 'interrupted' | 'failed' | 'working' | 'permission' | 'question';
}

export function applyStatusChange(draft: Draft, { session: id, heard, status }: StatusChange): void {
  const session = draft.session(id);
  if (!session || session.ended || session.heard !== heard) return;
  if (status === 'gone') endSession(draft, id);
  // A spare process stays watched, because its first prompt will bring it back.
  else if (status === 'spare') draft.updateSession(id, { ended: true });
  else if (status === 'permission' || status === 'question')
    updatePresence(draft, id, {
      activity: 'permission',
      isQuestion: status === 'question' || undefined,
      at: draft.now,
    });
  // Keep the dialog, because the person's answer to it becomes a beat when the tool ends.
  else if (status === 'working') updatePresence(draft, id, { activity: 'working', at: draft.now });
  else updatePresence(draft, id, { ...INTERRUPTED, failed: status === 'failed' || undefined });
}
