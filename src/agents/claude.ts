import { isContinuation } from './continuation.ts';
import { type Adapter, isSubAgent, SHARED_EVENTS, textIn } from './event.ts';

const NOTIFICATIONS: Record<string, 'permission' | 'idle'> = { permission_prompt: 'permission', idle_prompt: 'idle' };

export const claude: Adapter = {
  pid: (env) => env.CLAUDE_PID || undefined,
  events: {
    ...SHARED_EVENTS,
    UserPromptSubmit: (payload) => ({
      kind: 'prompt',
      // A finished background agent arrives as a prompt, and only its text tells it apart.
      isTyped: () =>
        !isSubAgent(payload) &&
        !isContinuation(textIn(payload, 'prompt')) &&
        !textIn(payload, 'prompt').trimStart().startsWith('<task-notification>'),
    }),
    PostToolUseFailure: () => ({ kind: 'tool', isDeaf: true }),
    Notification: (payload) => ({ kind: NOTIFICATIONS[textIn(payload, 'notification_type')] ?? 'nothing' }),
  },
};
