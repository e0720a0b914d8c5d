import type { Activity, Session } from '../core/model.ts';
import { sessionOrNew } from '../core/sessions/acting.ts';
import { presentSessions, secondsLeft } from '../core/sessions/presence.ts';
import type { State } from '../core/state/state.ts';
import { formatDuration } from './duration.ts';
import { formatSession } from './id.ts';
import { joined } from './text.ts';

const WORDS: Record<Activity, string> = {
  working: 'working',
  waiting: 'waiting for you',
  permission: 'asking permission',
};

export const activityOf = ({ ended, presence }: Session): string =>
  ended ? 'ended' : presence ? WORDS[presence.activity] : '';

/** Time left is rounded up, so that "0m" never stands beside a clock that is still running. */
const roundedUp = (seconds: number) => formatDuration(seconds + 59);

/** As the dashboard says it. */
export const formatLeft = (seconds: number): string => `stops in ${roundedUp(seconds)}`;

export function timeLeft(state: State, session: Session, now: number): string {
  const seconds = secondsLeft(state, session, now);
  return seconds > 0 ? `${roundedUp(seconds)} left` : session.lastBeat === undefined ? 'no beat yet' : 'window lapsed';
}

/** Such as "claude shop": the client and the project, with the end of the id only to tell two conversations apart. */
export function sessionName(state: State, id: string, now: number): string {
  const plain = ({ client, presence }: Session) =>
    joined(' ', client, presence?.directory?.split('/').findLast(Boolean));
  const session = sessionOrNew(state, id);
  if (!session.client) return formatSession(session);
  const hasTwin = presentSessions(state, now).some((other) => other.id !== id && plain(other) === plain(session));
  return joined(' ', plain(session), hasTwin && formatSession({ id }));
}
