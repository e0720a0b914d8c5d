import { readOpening } from '../../../../base/system/files.ts';
import type { Adapter, Payload } from '../../adapter/adapter.ts';
import {
  callPrint,
  isSubAgent,
  nothing,
  SHARED_EVENTS,
  started,
  subAgentEvent,
  textIn,
  turnOf,
} from '../../adapter/events.ts';
import { isContinuation } from '../../model/continuation.ts';

/** No payload says who started the conversation, or from which other. The first line of its transcript does. */
function originOf(payload: Payload): { isHeadless: boolean; parent?: string } {
  const [header = ''] = readOpening(textIn(payload, 'transcript_path'), 8192).split('\n', 1);
  return {
    isHeadless: /"originator":\s*"codex_(exec|sdk\w*)"/.test(header),
    parent: /"forked_from_id":\s*"([^"\\]+)"/.exec(header)?.[1],
  };
}

const isTyped = (payload: Payload) => !isContinuation(textIn(payload, 'prompt')) && !originOf(payload).isHeadless;

export const codexAdapter: Adapter = {
  sessionVar: 'CODEX_SESSION_ID',
  markerVar: 'CODEX_THREAD_ID',
  newsSafeAt: 'reported',
  events: {
    ...SHARED_EVENTS,
    SessionStart: (payload) => ({ ...started(payload), ...originOf(payload) }),
    // This also fires for the prompt that an agent gives a sub-agent.
    UserPromptSubmit: (payload) =>
      isSubAgent(payload)
        ? subAgentEvent(payload, true)
        : { kind: 'prompt', senderOf: () => (isTyped(payload) ? 'person' : 'machine') },
    // It asks only to leave its sandbox, which is never ours to allow.
    PermissionRequest: (payload) => ({ kind: 'permission', call: callPrint(payload), ...turnOf(payload) }),
    // A sub-agent's tool result goes to the sub-agent, which the news is not for.
    PostToolUse: (payload) => ({ kind: 'tool', dropsContext: isSubAgent(payload), ...turnOf(payload) }),
    Stop: (payload) => (isSubAgent(payload) ? nothing() : { kind: 'stop', ...turnOf(payload) }),
    Interrupt: (payload) =>
      isSubAgent(payload) ? subAgentEvent(payload, false) : { kind: 'interrupt', ...turnOf(payload) },
  },
};
