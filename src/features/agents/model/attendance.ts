import { addLateBeat, withdrawBeat } from '../../../model/replay/replay.ts';
import { beat } from '../../../model/sessions/beat.ts';
import { updatePresence } from '../../../model/sessions/presence.ts';
import type { Draft } from '../../../model/state/draft.ts';

// Turns the events that show the person to be present into beats.

/** Records a typed message. `mayBeRetry` means that the end of the turn may reveal it as a stop hook's retry. */
export function noteMessage(draft: Draft, id: string, project: string, mayBeRetry: boolean): void {
  updatePresence(draft, id, { unattended: undefined, typedAt: draft.now, mayBeRetry: mayBeRetry || undefined });
  beat(draft, id, { project });
}

/** Records the end of a turn. If it turns out to have been a stop hook's retry, its beat is withdrawn. */
export function noteTurnEnd(draft: Draft, id: string, wasRetry: boolean): void {
  const { mayBeRetry, typedAt } = draft.session(id)?.presence ?? {};
  if (!mayBeRetry || typedAt === undefined) return;
  if (wasRetry) withdrawBeat(draft, id, typedAt);
  updatePresence(draft, id, { mayBeRetry: undefined, unattended: wasRetry || undefined });
}

const MAX_DIALOGS = 8;

export function noteDialog(draft: Draft, id: string, call: number, subAgent?: number): void {
  const others = draft.session(id)?.presence?.dialogs?.filter((each) => each.call !== call) ?? [];
  updatePresence(draft, id, { dialogs: [...others, { call, at: draft.now, subAgent }].slice(-MAX_DIALOGS) });
}

export interface FinishedCall {
  /** A hash of the tool's name and input. */
  readonly call?: number;
  /** How long the tool ran, not counting the wait for permission. */
  readonly seconds?: number;
  /** The tool is a question to the person, and ends with their answer. */
  readonly isQuestion?: boolean;
}

/** A dialog that closes sooner than this was answered by another hook. */
const MIN_ANSWER_SECONDS = 2;

/** Records the person's answer to a question or a permission dialog as a beat, at the time that they answered. */
export function noteAnswer(
  draft: Draft,
  id: string,
  project: string,
  { call, seconds, isQuestion }: FinishedCall,
): void {
  const dialogs = draft.session(id)?.presence?.dialogs ?? [];
  const dialog = dialogs.find((each) => each.call === call);
  if (dialog) updatePresence(draft, id, { dialogs: dialogs.filter((each) => each !== dialog) });
  const at = draft.now - Math.round(seconds ?? 0);
  if (isQuestion) beat(draft, id, { project });
  else if (dialog && seconds !== undefined && at - dialog.at >= MIN_ANSWER_SECONDS) addLateBeat(draft, id, at, project);
}
