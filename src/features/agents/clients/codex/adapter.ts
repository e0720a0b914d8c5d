import { readStart } from '../../../../base/system/files.ts';
import type { Adapter, Payload } from '../../adapter/adapter.ts';
import {
  COMMON_EVENTS,
  callHash,
  isSubAgent,
  nothing,
  startEvent,
  subAgentEvent,
  textIn,
  turnOf,
} from '../../adapter/events.ts';
import { isMachinePrompt } from '../../model/prompts.ts';

/** Reads whether the conversation is headless or a fork from the transcript's first line. No payload says so. */
function originOf(payload: Payload): { isHeadless: boolean; parent?: string } {
  const [header = ''] = readStart(textIn(payload, 'transcript_path'), 8192).split('\n', 1);
  return {
    isHeadless: /"originator":\s*"codex_(exec|sdk\w*)"/.test(header),
    parent: /"forked_from_id":\s*"([^"\\]+)"/.exec(header)?.[1],
  };
}

const isTyped = (payload: Payload) => !isMachinePrompt(textIn(payload, 'prompt')) && !originOf(payload).isHeadless;

export const codexAdapter: Adapter = {
  sessionVar: 'CODEX_SESSION_ID',
  markerVar: 'CODEX_THREAD_ID',
  newsSafeAt: 'reported',
  events: {
    ...COMMON_EVENTS,
    SessionStart: (payload) => ({ ...startEvent(payload), ...originOf(payload) }),
    // This also fires for the prompt that an agent gives a sub-agent.
    UserPromptSubmit: (payload) =>
      isSubAgent(payload)
        ? subAgentEvent(payload, true)
        : { kind: 'prompt', senderOf: () => (isTyped(payload) ? 'person' : 'machine') },
    // Codex asks only before leaving its sandbox. We never approve that, so the event has no `command`.
    PermissionRequest: (payload) => ({ kind: 'permission', call: callHash(payload), ...turnOf(payload) }),
    // The output for a sub-agent's tool goes to the sub-agent, and news is meant for the main agent.
    PostToolUse: (payload) => ({ kind: 'tool', dropsContext: isSubAgent(payload), ...turnOf(payload) }),
    Stop: (payload) => (isSubAgent(payload) ? nothing() : { kind: 'stop', ...turnOf(payload) }),
    Interrupt: (payload) =>
      isSubAgent(payload) ? subAgentEvent(payload, false) : { kind: 'interrupt', ...turnOf(payload) },
  },
};
