import type { Delivery, Presence } from '../../../model/records/session.ts';
import { updatePresence } from '../../../model/sessions/presence.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { noteEnd } from '../../proof/model/allocation.ts';

// Hooks run side by side, and some in the background, so their events can come twice or out of order.

/** No hook takes longer. A larger difference means that the system's clock was set back, or that the turn went on. */
const MOST_LATE_MS = 10_000;

/** The same event from a second copy of the hook. A real repeat is sent only once the first has been answered. */
export function isDuplicate({ delivery: last }: Presence, { print, sentMs }: Delivery): boolean {
  return last?.print === print && sentMs < last.doneMs && last.doneMs - sentMs < MOST_LATE_MS;
}

/** It was sent before an event that has been handled, or belongs to a turn that has just ended. */
export function isLate({ delivery: last, endedTurns }: Presence, { sentMs }: Delivery, turn?: number): boolean {
  if (!last || Math.abs(sentMs - last.sentMs) > MOST_LATE_MS) return false;
  return sentMs < last.sentMs || (turn !== undefined && endedTurns?.includes(turn) === true);
}

export const withEndedTurn = (presence: Presence | undefined, turn: number | undefined): Presence['endedTurns'] =>
  turn === undefined ? presence?.endedTurns : [...(presence?.endedTurns ?? []).slice(-2), turn];

const MOST_SUB_AGENTS = 32;

export function subAgentsAfter(presence: Presence | undefined, one: number, isRunning: boolean): number[] | undefined {
  const all = [...(presence?.subAgents ?? []).filter((each) => each !== one), ...(isRunning ? [one] : [])];
  return all.length > 0 ? all.slice(-MOST_SUB_AGENTS) : undefined;
}

/** What a turn leaves behind when it is cut short. */
export const CUT_SHORT = { activity: 'waiting', wasSentOn: undefined, dialogs: undefined, turnEnded: true } as const;

export function endSession(draft: Draft, id: string): void {
  noteEnd(draft, id);
  const cleared = { clientProcess: undefined, transcript: undefined, subAgents: undefined, endedTurns: undefined };
  updatePresence(draft, id, { ...cleared, activity: 'waiting', dialogs: undefined, delivery: undefined });
  draft.updateSession(id, { ended: true });
}

/** What a client's process or its transcript shows, where it raises no event. */
export interface StatusChange {
  readonly session: string;
  /** The session's `heard` at the time. A hook that has run since knows better. */
  readonly heard?: number;
  readonly status: 'gone' | 'interrupted' | 'failed' | 'working';
}

export function applyStatusChange(draft: Draft, { session: id, heard, status }: StatusChange): void {
  const session = draft.session(id);
  if (!session || session.ended || session.heard !== heard) return;
  if (status === 'gone') endSession(draft, id);
  // The dialog stays on record, because the person's answer to it becomes a beat when the tool ends.
  else if (status === 'working') updatePresence(draft, id, { activity: 'working', at: draft.now });
  else updatePresence(draft, id, { ...CUT_SHORT, failed: status === 'failed' || undefined });
}
