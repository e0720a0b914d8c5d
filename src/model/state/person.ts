import { Refusal } from '../../base/errors/refusal.ts';
import type { Presence } from '../records/session.ts';
import type { Draft } from './draft.ts';

/** The presence of the conversation whose shell ran the command, even if the command names another session. */
export const callerPresence = (draft: Draft): Presence | undefined =>
  draft.session(draft.shell ?? draft.actor)?.presence ?? draft.session(draft.actor)?.presence;

export const unattended = (action: string): Refusal =>
  new Refusal(
    'unattended',
    `Only the person can ${action}, and no message of theirs began this turn.`,
    'Do not try again. Tell them what is needed: they can answer here, or run it in their own terminal.',
  );

/** Refuses unless the person began this turn. A command after a turn has ended belongs to a turn that had no prompt. */
export function requirePerson(draft: Draft, action: string): void {
  const presence = callerPresence(draft);
  if (presence?.unattended || presence?.turnEnded || presence?.mayBeRetry) throw unattended(action);
}
