import type { Env } from '../app/context.ts';
import { hashOf } from '../core/hash.ts';
import type { Presence } from '../core/model.ts';
import { isContinuation } from './continuation.ts';
import type { Adapter, HookEvent, Payload } from './event.ts';
import { isSubAgent, nothing, SHARED_EVENTS, started, textIn } from './event.ts';

const NOTIFICATIONS: Record<string, 'permission' | 'idle'> = { permission_prompt: 'permission', idle_prompt: 'idle' };

const isHeadless = (env: Env) => env.CLAUDE_CODE_ENTRYPOINT?.startsWith('sdk') ?? false;

/** Only the opening counts, because a list of scheduled prompts may shorten them. */
const promptPrint = (payload: Payload) => hashOf(textIn(payload, 'prompt').trim().slice(0, 200));

const callPrint = ({ tool_name, tool_input }: Payload) =>
  hashOf(JSON.stringify([tool_name, tool_input]).slice(0, 2000));

function isTyped(payload: Payload, env: Env, presence: Presence | undefined): boolean {
  const [prompt, source] = [textIn(payload, 'prompt'), textIn(payload, 'source')];
  // A finished background agent arrives as a prompt, and only its text tells it apart.
  if (isSubAgent(payload) || isContinuation(prompt) || prompt.trimStart().startsWith('<task-notification>'))
    return false;
  // Where the client names no source, a scheduled prompt is known by having been listed at the last stop.
  return source ? source === 'user' : !isHeadless(env) && !presence?.scheduled?.includes(promptPrint(payload));
}

function finished(payload: Payload, env: Env, hasFailed: boolean): HookEvent {
  const { duration_ms: milliseconds } = payload;
  const answer = {
    call: callPrint(payload),
    seconds: typeof milliseconds === 'number' && milliseconds >= 0 ? milliseconds / 1000 : undefined,
    isQuestion: payload.tool_name === 'AskUserQuestion' && !hasFailed,
  };
  // A sub-agent's tool result goes to the sub-agent, which the news is not for.
  return { kind: 'tool', dropsContext: hasFailed || isSubAgent(payload), ...(isHeadless(env) ? {} : answer) };
}

function stopped(payload: Payload): HookEvent {
  const crons: unknown[] = Array.isArray(payload.session_crons) ? payload.session_crons.slice(0, 100) : [];
  const scheduled = crons.map((cron) => promptPrint(Object(cron)));
  return isSubAgent(payload) ? nothing() : { kind: 'stop', scheduled: scheduled.length > 0 ? scheduled : undefined };
}

export const claude: Adapter = {
  pid: (env) => env.CLAUDE_PID || undefined,
  events: {
    ...SHARED_EVENTS,
    SessionStart: (payload, env) => ({ ...started(payload), isHeadless: isHeadless(env) }),
    UserPromptSubmit: (payload, env) => ({
      kind: 'prompt',
      senderOf: (presence) => (isTyped(payload, env, presence) ? 'person' : 'machine'),
    }),
    PermissionRequest: (payload) => ({ kind: 'permission', call: callPrint(payload) }),
    PostToolUse: (payload, env) => finished(payload, env, false),
    PostToolUseFailure: (payload, env) => finished(payload, env, true),
    Stop: stopped,
    Notification: (payload) => ({ kind: NOTIFICATIONS[textIn(payload, 'notification_type')] ?? 'nothing' }),
  },
};
