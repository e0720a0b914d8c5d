import { formatDuration } from '../base/dates/duration.ts';
import { MINUTE } from '../base/range.ts';
import { fitText, joined } from '../base/text/text.ts';
import type { Activity, Presence, Session } from '../model/records/session.ts';
import type { Unassigned } from '../model/records/time.ts';
import { sessionOrNew } from '../model/sessions/acting.ts';
import { presentSessions, secondsLeft } from '../model/sessions/presence.ts';
import type { State } from '../model/state/state.ts';
import { mainProjectOf } from '../model/time/unassigned.ts';
import { formatSession } from './id.ts';

const WORDS: Record<Activity, string> = {
  working: 'working',
  waiting: 'waiting for you',
  permission: 'asking permission',
};

/** Esc and long commands often raise no event, so after this long a state is shown as past, with its age. */
const TRUSTED_SECONDS: Record<Activity, number> = { working: 3 * MINUTE, waiting: Infinity, permission: MINUTE };

/** Such as "12m ago"; empty while the state can be trusted. */
export const ageOf = ({ activity, at }: Presence, now: number): string =>
  now - at >= TRUSTED_SECONDS[activity] ? `${formatDuration(now - at)} ago` : '';

export function activityOf({ ended, presence }: Session, now: number): string {
  if (ended || !presence) return ended ? 'ended' : '';
  const age = ageOf(presence, now);
  if (presence.activity === 'permission' && presence.isQuestion) return age ? `asked you ${age}` : 'asking you';
  if (age) return `${presence.activity === 'working' ? 'was working' : 'asked permission'} ${age}`;
  return presence.failed && presence.activity === 'waiting' ? 'stopped by an error' : WORDS[presence.activity];
}

/** Time left is rounded up, so that "0m" never stands beside a clock that is still running. */
const roundedUp = (seconds: number) => formatDuration(seconds + 59);

/** The time left on a clock, in the dashboard's words. */
export const formatLeft = (seconds: number): string => `stops in ${roundedUp(seconds)}`;

export function timeLeft(state: State, session: Session, now: number): string {
  const seconds = secondsLeft(state, session, now);
  return seconds > 0 ? `${roundedUp(seconds)} left` : session.lastBeat === undefined ? 'no beat yet' : 'window lapsed';
}

const lastPart = (directory: string | undefined) => directory?.split('/').findLast(Boolean);

/** The directory's name. Some clients name every work tree after its repository, so those go by branch or task. */
function placeName(state: State, { id, presence }: Session): string | undefined {
  const name = lastPart(presence?.directory);
  if (!presence?.repository || name !== lastPart(presence.repository)) return name;
  return fitText(presence.branch ?? state.boundTask(id)?.title ?? name ?? '', 30);
}

/** Such as "claude shop": the client and the place, with the end of the id only to tell two conversations apart. */
export function sessionName(state: State, id: string, now: number): string {
  const plain = (each: Session) => joined(' ', each.client, placeName(state, each));
  const session = sessionOrNew(state, id);
  if (!session.client) return formatSession(session);
  const hasTwin = presentSessions(state, now).some((other) => other.id !== id && plain(other) === plain(session));
  return joined(' ', plain(session), hasTwin && formatSession({ id }));
}

/** Who sent messages with no task, and where. */
export function senderName(state: State, messages: Unassigned, now: number): string {
  const project = mainProjectOf(messages)?.split('/').at(-1);
  const name = messages.machine ?? sessionName(state, messages.session, now);
  return project && !name.includes(project) ? `${name} in ${project}` : name;
}
