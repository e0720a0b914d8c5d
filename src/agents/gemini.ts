import { isContinuation } from './continuation.ts';
import { type Adapter, type HookEvent, type Payload, started, textIn } from './event.ts';
import { withSessionFlag } from './session-flag.ts';

/** Nobody reads an answer and types a message this fast. */
const RETRY_MS = 1000;

const clientMs = (payload: Payload) => Date.parse(textIn(payload, 'timestamp')) || undefined;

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
    SessionStart: (payload) => ({ ...started(payload), forgets: true, isDeaf: payload.source === 'clear' }),
    // When any stop hook sends the agent on, its reason comes back as a prompt, straight after the stop.
    BeforeAgent: (payload) => ({
      kind: 'prompt',
      isTyped(session, now) {
        const sinceStop = (clientMs(payload) ?? Number.NaN) - (session?.presence?.stoppedMs ?? Number.NaN);
        const isRetry = sinceStop > 0 && sinceStop < RETRY_MS && now - (session?.presence?.at ?? 0) <= 2;
        return !isRetry && !isContinuation(textIn(payload, 'prompt'));
      },
    }),
    BeforeTool: supplySession,
    // A sub-agent's tool events look like the agent's own, so news sent here could go astray.
    AfterTool: () => ({ kind: 'tool', isDeaf: true }),
    AfterAgent: (payload) => ({ kind: 'stop', clientMs: clientMs(payload) }),
    Notification: (payload) => ({ kind: payload.notification_type === 'ToolPermission' ? 'permission' : 'nothing' }),
    // With "auto" it fires before every request, whether or not anything is compressed.
    PreCompress: (payload) => ({ kind: payload.trigger === 'manual' ? 'compact' : 'nothing' }),
    SessionEnd: (payload) => ({ kind: 'end', handsOver: payload.reason === 'clear' }),
  },
};
