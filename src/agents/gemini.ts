import type { Presence } from '../core/model.ts';
import { isContinuation } from './continuation.ts';
import type { Sender } from './event.ts';
import { type Adapter, type HookEvent, type Payload, started, textIn } from './event.ts';
import { withSessionFlag } from './session-flag.ts';

/** A stop hook's retry comes this soon after the stop. So does a message that was typed while the agent worked. */
const RETRY_MS = 1000;

const clientMs = (payload: Payload) => Date.parse(textIn(payload, 'timestamp')) || undefined;

function senderOf(payload: Payload, presence: Presence | undefined): Sender {
  const prompt = textIn(payload, 'prompt');
  // Only a headless run has the start hook's text in front of its prompt.
  if (isContinuation(prompt) || prompt.startsWith('<hook_context>')) return 'machine';
  const sinceStop = (clientMs(payload) ?? Number.NaN) - (presence?.stoppedMs ?? Number.NaN);
  return sinceStop > 0 && sinceStop < RETRY_MS ? 'unsure' : 'person';
}

/** The agent's shell is given no session id, so the command is given it instead. */
function supplySession(payload: Payload): HookEvent {
  const input = (payload.tool_input ?? {}) as Payload;
  const command = textIn(input, 'command');
  const rewritten =
    payload.tool_name === 'run_shell_command' ? withSessionFlag(command, textIn(payload, 'session_id')) : command;
  if (rewritten === command) return { kind: 'nothing' };
  return {
    kind: 'reply',
    output: { hookSpecificOutput: { hookEventName: 'BeforeTool', tool_input: { ...input, command: rewritten } } },
  };
}

export const gemini: Adapter = {
  events: {
    // Unlike the others, it drops what hooks have said when a conversation is resumed.
    SessionStart: (payload) => ({ ...started(payload), forgets: true, dropsContext: payload.source === 'clear' }),
    BeforeAgent: (payload) => ({ kind: 'prompt', senderOf: (presence) => senderOf(payload, presence) }),
    BeforeTool: supplySession,
    // A sub-agent's tool events look like the agent's own, so news sent here could go astray.
    AfterTool: (payload) => ({ kind: 'tool', dropsContext: true, isQuestion: payload.tool_name === 'ask_user' }),
    AfterAgent: (payload) => ({
      kind: 'stop',
      clientMs: clientMs(payload),
      wasRetry: payload.stop_hook_active === true,
    }),
    Notification: (payload) => ({ kind: payload.notification_type === 'ToolPermission' ? 'permission' : 'nothing' }),
    // With "auto" it fires before every request, whether or not anything is compressed.
    PreCompress: (payload) => ({ kind: payload.trigger === 'manual' ? 'compact' : 'nothing' }),
    SessionEnd: (payload) => ({ kind: 'end', handsOver: payload.reason === 'clear' }),
  },
};
