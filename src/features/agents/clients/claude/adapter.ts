import type { Env } from '../../../../app/context.ts';
import { hashOf } from '../../../../base/hash.ts';
import type { Presence } from '../../../../model/records/session.ts';
import type { Adapter, HookEvent, Payload, Sender } from '../../adapter/adapter.ts';
import {
  callPrint,
  contextFor,
  isSubAgent,
  nothing,
  SHARED_EVENTS,
  started,
  textIn,
  turnOf,
} from '../../adapter/events.ts';
import { isContinuation } from '../../model/continuation.ts';

const NOTIFICATIONS: Record<string, 'permission' | 'idle'> = { permission_prompt: 'permission', idle_prompt: 'idle' };

const isHeadless = (env: Env) => env.CLAUDE_CODE_ENTRYPOINT?.startsWith('sdk') ?? false;

/** Only the opening counts, because a list of scheduled prompts may shorten them. */
const promptPrint = (payload: Payload) => hashOf(textIn(payload, 'prompt').trim().slice(0, 200));

function senderOf(payload: Payload, env: Env, presence: Presence | undefined): Sender {
  const [prompt, source] = [textIn(payload, 'prompt'), textIn(payload, 'source')];
  // A finished background agent arrives as a prompt, and only its text tells it apart.
  if (isSubAgent(payload) || isContinuation(prompt) || prompt.trimStart().startsWith('<task-notification>'))
    return 'machine';
  if (source) return source === 'user' ? 'person' : source === 'sdk' ? 'program' : 'machine';
  // Where the client names no source, a scheduled prompt is known by having been listed at the last stop.
  if (presence?.scheduled?.includes(promptPrint(payload))) return 'machine';
  return isHeadless(env) ? 'program' : 'person';
}

function finished(payload: Payload, env: Env, hasFailed: boolean): HookEvent {
  const { duration_ms: milliseconds } = payload;
  const answer = {
    call: callPrint(payload),
    seconds: typeof milliseconds === 'number' && milliseconds >= 0 ? milliseconds / 1000 : undefined,
    isQuestion: payload.tool_name === 'AskUserQuestion' && !hasFailed,
  };
  // A sub-agent's tool result goes to the sub-agent, which the news is not for.
  return {
    kind: 'tool',
    dropsContext: hasFailed || isSubAgent(payload),
    ...turnOf(payload),
    ...(isHeadless(env) ? {} : answer),
  };
}

function stopped(payload: Payload): HookEvent {
  const crons: unknown[] = Array.isArray(payload.session_crons) ? payload.session_crons.slice(0, 100) : [];
  const scheduled = crons.map((cron) => promptPrint(Object(cron)));
  // A background shell, such as a server, may run for good, and the agent waits all the same.
  const subAgents = (Array.isArray(payload.background_tasks) ? payload.background_tasks.slice(0, 32) : [])
    .map((task): Payload => Object(task))
    .filter(({ type, status }) => type === 'subagent' && status === 'running')
    .map((task) => hashOf(textIn(task, 'id')));
  if (isSubAgent(payload)) return nothing();
  return { kind: 'stop', ...turnOf(payload), subAgents, scheduled: scheduled.length > 0 ? scheduled : undefined };
}

function asked(payload: Payload): HookEvent {
  const input: Payload = Object(payload.tool_input);
  const isPlainShell = payload.tool_name === 'Bash' && !input.dangerouslyDisableSandbox;
  return {
    kind: 'permission',
    call: callPrint(payload),
    ...turnOf(payload),
    command: isPlainShell ? textIn(input, 'command') : undefined,
  };
}

export const claudeAdapter: Adapter = {
  sessionVar: 'CLAUDE_CODE_SESSION_ID',
  markerVar: 'CLAUDECODE',
  projectVar: 'CLAUDE_PROJECT_DIR',
  pidVar: 'CLAUDE_PID',
  // To block the stop would show as a problem, and send the text twice.
  resumeWith: (text) => contextFor('Stop', text),
  approval: { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } } },
  newsSafeAt: 'tool',
  events: {
    ...SHARED_EVENTS,
    SessionStart: (payload, env) => ({ ...started(payload), isHeadless: isHeadless(env) }),
    UserPromptSubmit: (payload, env) => ({
      kind: 'prompt',
      senderOf: (presence) => senderOf(payload, env, presence),
    }),
    PermissionRequest: asked,
    StopFailure: (payload) => (isSubAgent(payload) ? nothing() : { kind: 'failure', ...turnOf(payload) }),
    PostToolUse: (payload, env) => finished(payload, env, false),
    PostToolUseFailure: (payload, env) => finished(payload, env, true),
    Stop: stopped,
    Notification: (payload) => ({ kind: NOTIFICATIONS[textIn(payload, 'notification_type')] ?? 'nothing' }),
  },
};
