import type { Presence } from '../../../model/records/session.ts';
import { isMachinePrompt } from '../model/prompts.ts';
import type { HookEvent, Payload, Sender } from './adapter.ts';
import { textIn } from './events.ts';

// For clients that resubmit a stop hook's output as a prompt that looks like any other.

/** A retry arrives this soon after the stop. So does a message that was typed while the agent worked. */
const RETRY_MS = 1000;

const clientMs = (payload: Payload) => Date.parse(textIn(payload, 'timestamp')) || undefined;

export function senderByTiming(payload: Payload, presence: Presence | undefined): Sender {
  if (isMachinePrompt(textIn(payload, 'prompt'))) return 'machine';
  const sinceStop = (clientMs(payload) ?? Number.NaN) - (presence?.stoppedMs ?? Number.NaN);
  return sinceStop > 0 && sinceStop < RETRY_MS ? 'unsure' : 'person';
}

export const timedStop = (payload: Payload): HookEvent => ({
  kind: 'stop',
  clientMs: clientMs(payload),
  wasRetry: payload.stop_hook_active === true,
});
