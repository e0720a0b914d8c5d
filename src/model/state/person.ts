import { Refusal } from '../../base/errors/refusal.ts';
import type { Presence } from '../records/session.ts';
import type { Draft } from './draft.ts';

/** That of the conversation whose shell a command came from, whichever session it names. */
export const callerPresence = (draft: Draft): Presence | undefined =>
  draft.session(draft.shell ?? draft.actor)?.presence ?? draft.session(draft.actor)?.presence;

export const unattended = (deed: string): Refusal =>
  new Refusal(
    'unattended',
    `Only the person can ${deed}, and no message of theirs began this turn.`,
    'Do not try again. Tell them what is needed: they can answer here, or run it in their own terminal.',
  );

/** Only a person extends the work. A command after a turn's end belongs to one that began with no prompt at all. */
export function requirePerson(draft: Draft, deed: string): void {
  const presence = callerPresence(draft);
  if (presence?.unattended || presence?.turnEnded || presence?.mayBeRetry) throw unattended(deed);
}
