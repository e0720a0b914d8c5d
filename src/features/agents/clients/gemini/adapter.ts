import type { Presence } from '../../../../model/records/session.ts';
import type { Adapter, HookEvent, Payload, Sender } from '../../adapter/adapter.ts';
import { hasPromptFlag, startEvent, textIn } from '../../adapter/events.ts';
import { senderByTiming, timedStop } from '../../adapter/retry.ts';
import { withSessionFlag } from './session-flag.ts';

/** Only in a headless run is the start hook's text put in front of the prompt. */
const senderOf = (payload: Payload, presence: Presence | undefined): Sender =>
  textIn(payload, 'prompt').startsWith('<hook_context>') ? 'machine' : senderByTiming(payload, presence);

/** The agent's shell has no variable with the session id, so add `--session` to its calls of `todo`. */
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

export const geminiAdapter: Adapter = {
  sessionVar: 'GEMINI_SESSION_ID',
  markerVar: 'GEMINI_CLI',
  // It sets this one too, for hooks that were written for Claude Code.
  projectVar: 'CLAUDE_PROJECT_DIR',
  isHeadless: hasPromptFlag,
  newsSafeAt: 'stop',
  events: {
    // After /clear or a resume, Gemini drops both this hook's output and that of earlier start hooks.
    SessionStart: (payload) => ({
      ...startEvent(payload),
      forgets: true,
      dropsContext: payload.source === 'clear' || payload.source === 'resume',
    }),
    BeforeAgent: (payload) => ({ kind: 'prompt', senderOf: (presence) => senderOf(payload, presence) }),
    BeforeTool: supplySession,
    // A sub-agent's tool events look like the main agent's, so news sent here could reach the wrong one.
    AfterTool: (payload) => ({ kind: 'tool', dropsContext: true, isQuestion: payload.tool_name === 'ask_user' }),
    AfterAgent: timedStop,
    Notification: ({ notification_type: type, details }) =>
      type === 'ToolPermission'
        ? { kind: 'permission', isQuestion: Object(details).type === 'ask_user' }
        : { kind: 'nothing' },
    // With "auto" it fires before every request, whether or not anything is compressed.
    PreCompress: (payload) => ({ kind: payload.trigger === 'manual' ? 'compact' : 'nothing' }),
    SessionEnd: (payload) => ({ kind: 'end', handsOver: payload.reason === 'clear' }),
  },
};
