import { clip, HOUR, type Range, sumOf, union } from '../../base/range.ts';
import type { AgentWork, Presence, Session } from '../records/session.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { openWorkingTask } from '../tasks/folder.ts';
import { withinLatestDays } from '../time/unassigned.ts';
import { isAgent } from './session.ts';

/** Records an agent's work. The head gets only the part after the window ran out, since only that can fall in a gap. */
function recordWork(draft: Draft, session: Session, since: number): void {
  if (since < draft.now) draft.worked.set(session.id, { start: since, end: draft.now });
  const start = Math.max(since, (session.lastBeat ?? 0) + draft.settings.window);
  if (session.task === null || start >= draft.now) return;
  const kept = withinLatestDays(draft.notes.work, ({ end }) => end);
  const joins = (each: AgentWork) => each.task === session.task && each.end >= start && each.start <= draft.now;
  const stretch = {
    task: session.task,
    start: Math.min(start, ...kept.filter(joins).map((each) => each.start)),
    end: draft.now,
  };
  draft.set({ work: [...kept.filter((each) => !joins(each)), stretch] });
}

/**
 * Records what a hook reports about its agent. Pass `wasAtWork` for events that only a working agent raises. The time
 * before any other event proves nothing, because an interrupted turn may end with no event at all.
 */
export function setPresence(
  draft: Draft,
  id: string,
  client: string,
  change: Partial<Presence>,
  wasAtWork: boolean,
): void {
  const session = draft.session(id);
  if (wasAtWork && session?.presence?.activity === 'working') recordWork(draft, session, session.presence.at);
  const presence: Presence = { activity: 'waiting', ...session?.presence, ...change, at: draft.now };
  const latest = draft.sessions().reduce((most, { heard = 0 }) => Math.max(most, heard), draft.base.head.rev);
  draft.updateSession(id, { client, heard: latest + 2 ** -16, presence });
}

export function updatePresence(draft: Draft, id: string, change: Partial<Presence>): void {
  const presence = draft.session(id)?.presence;
  if (presence) draft.updateSession(id, { presence: { ...presence, ...change } });
}

/** How many seconds agents worked on these tasks inside a range. */
export const agentWorkIn = (state: State, tasks: readonly number[], range: Range): number =>
  sumOf(clip(union(state.notes.work.filter(({ task }) => tasks.includes(task))), range));

const HAND_OVER_SECONDS = 10;

/**
 * The session that a new one continues. No payload names it, so it is found by its process id, or as the only one that
 * has just ended with a hand-over.
 */
function predecessorOf(
  state: State,
  id: string,
  client: string,
  { pid, directory }: Partial<Presence>,
  now: number,
): Session | undefined {
  const others = state.sessions().filter((each) => each.id !== id && each.client === client);
  const justHandedOver = ({ presence }: Session) =>
    presence?.handsOver === true && now - presence.at <= HAND_OVER_SECONDS;
  if (pid !== undefined) {
    // Containers reuse process ids, so the project must match too, unless the old session has just handed over.
    const same = others.filter(
      (each) => each.presence?.pid === pid && (justHandedOver(each) || each.presence.directory === directory),
    );
    return same.sort((a, b) => (b.heard ?? 0) - (a.heard ?? 0))[0];
  }
  const candidates = others.filter((each) => justHandedOver(each) && each.presence?.directory === directory);
  return candidates.length === 1 ? candidates[0] : undefined;
}

/** Moves a binding from the previous conversation to the one that continues it. Returns whether there was one. */
export function inheritBinding(draft: Draft, id: string, client: string, place: Partial<Presence>): boolean {
  const old = predecessorOf(draft, id, client, place, draft.now);
  if (!old?.presence || draft.session(id)?.task != null) return false;
  draft.updateSession(old.id, {
    task: null,
    afterResume: old.task ?? undefined,
    ended: true,
    told: undefined,
    presence: { ...old.presence, handsOver: undefined },
  });
  draft.updateSession(id, { task: old.task, lastBeat: old.lastBeat, previous: old.previous });
  return old.task !== null;
}

/** Binds a forked conversation to its parent's task. Returns whether there was one. */
export function copyBinding(draft: Draft, id: string, parent: string): boolean {
  const task = draft.session(parent)?.task ?? null;
  if (task === null || draft.session(id)?.task != null) return false;
  draft.updateSession(id, { task });
  return true;
}

/** Gives a conversation that is resumed after a /clear its own task back. */
export function resumeBinding(draft: Draft, id: string): void {
  const session = draft.session(id);
  if (session?.afterResume === undefined) return;
  draft.updateSession(id, {
    task: session.task ?? openWorkingTask(draft, session.afterResume)?.id ?? null,
    afterResume: undefined,
  });
}

/** Some clients never report that a session has ended, so one that is silent for this long counts as gone. */
const PRESENT_FOR = 12 * HOUR;

export const isRecent = (session: Session, now: number): boolean => now - session.seen <= PRESENT_FOR;

/**
 * Ranks sessions that ask permission, longest wait first. A request older than the window was probably answered without
 * an event, so it ranks below the others.
 */
function urgencyOf({ presence }: Session, window: number, now: number): number {
  if (presence?.activity !== 'permission') return 0;
  return now - presence.at <= window ? 2 + Math.max(0, now - presence.at) : 1;
}

/**
 * The sessions that are still there: agents that ask permission, the other agents in order of arrival, and then the
 * person's own if it has a task.
 */
export function presentSessions(state: State, now: number): Session[] {
  const present = state.recentSessions().filter((each) => !each.ended && isRecent(each, now));
  const urgency = (session: Session) => urgencyOf(session, state.settings.window, now);
  return [
    ...present.filter(isAgent).sort((a, b) => urgency(b) - urgency(a)),
    ...present.filter((each) => !isAgent(each) && each.task !== null),
  ];
}

/** The seconds left in the window of the session's last beat. */
export const secondsLeft = (state: State, { lastBeat }: Session, now: number): number =>
  lastBeat === undefined ? 0 : Math.max(0, Math.min(state.settings.window, lastBeat + state.settings.window - now));
