import path from 'node:path';
import type { Env } from '../../../../app/context.ts';
import type { Adapter, HookEvent, Payload } from '../../adapter/adapter.ts';
import { hasPromptFlag, nothing, textIn } from '../../adapter/events.ts';
import { senderByTiming, timedStop } from '../../adapter/retry.ts';
import { ALLOWED_COMMANDS } from '../../permissions.generated.ts';

const APPROVAL = { behavior: 'allow' };

/** Two of Copilot's events use camel-case fields, and only one event names the transcript. */
function normalize(payload: Payload, env: Env): Payload {
  // A sub-agent has a session id of its own, but is part of its parent's conversation.
  const id = textIn(payload, 'parent_agent_id') || textIn(payload, 'session_id') || textIn(payload, 'sessionId');
  const home = env.COPILOT_HOME || path.join(env.HOME ?? '', '.copilot');
  return {
    hook_event_name: payload.hookName === 'permissionRequest' ? 'PermissionRequest' : undefined,
    transcript_path: path.join(home, 'session-state', path.basename(id), 'events.jsonl'),
    ...payload,
    session_id: id,
  };
}

/** Arguments that are only bare words or quoted text, with nothing that a shell would expand or run. */
const PLAIN_WORDS = /^(?: +(?:[\w.,:=@%+/-]+|'[^']*'|"[^"$`\\!]*"))* *$/;

const isPlainAllowedCall = (line: string): boolean =>
  line === 'todo handoff' ||
  (line.length < 20_000 &&
    ALLOWED_COMMANDS.some((command) => line.startsWith(command) && PLAIN_WORDS.test(line.slice(command.length))));

/**
 * Copilot has no file of allow rules, so we apply ours in this event. It fires before every tool, ahead of Copilot's
 * own checks.
 */
function beforePermission(payload: Payload): HookEvent {
  const command = payload.toolName === 'bash' ? textIn(Object(payload.toolInput), 'command') : '';
  if (isPlainAllowedCall(command)) return { kind: 'reply', output: APPROVAL };
  return command.startsWith('todo-run ') ? { kind: 'permission', command, isEarly: true } : nothing();
}

const isInSubAgent = (payload: Payload) => textIn(payload, 'parent_agent_id') !== '';

export const copilotAdapter: Adapter = {
  sessionVar: 'COPILOT_AGENT_SESSION_ID',
  projectVar: 'CLAUDE_PROJECT_DIR',
  normalize,
  isHeadless: hasPromptFlag,
  withContext: (additionalContext) => ({ additionalContext }),
  approval: APPROVAL,
  newsSafeAt: 'tool',
  events: {
    SessionStart: (payload) =>
      isInSubAgent(payload)
        ? nothing()
        : { kind: 'start', forgets: payload.source !== 'resume', restarts: true, continues: false },
    UserPromptSubmit: (payload) =>
      isInSubAgent(payload) ? nothing() : { kind: 'prompt', senderOf: (presence) => senderByTiming(payload, presence) },
    PreToolUse: nothing,
    PermissionRequest: beforePermission,
    Notification: ({ notification_type: type }) =>
      type === 'permission_prompt' || type === 'elicitation_dialog'
        ? { kind: 'permission', isQuestion: type === 'elicitation_dialog' }
        : nothing(),
    PostToolUse: () => ({ kind: 'tool', dropsContext: true }),
    Stop: (payload) => (isInSubAgent(payload) ? nothing() : timedStop(payload)),
    SessionEnd: (payload) => (isInSubAgent(payload) ? nothing() : { kind: 'end', handsOver: false }),
  },
};
