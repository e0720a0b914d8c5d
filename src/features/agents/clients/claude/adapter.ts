import type { Env } from '../../../../app/context.ts';
import { hashOf } from '../../../../base/hash.ts';
import type { Presence } from '../../../../model/records/session.ts';
import type { Adapter, HookEvent, Payload, Sender } from '../../adapter/adapter.ts';
import {
  COMMON_EVENTS,
  callHash,
  contextFor,
  isSubAgent,
  nothing,
  startEvent,
  textIn,
  turnOf,
} from '../../adapter/events.ts';
import { isMachinePrompt } from '../../model/prompts.ts';

const NOTIFICATIONS: Record<string, 'permission' | 'idle'> = { permission_prompt: 'permission', idle_prompt: 'idle' };

const isHeadless = (env: Env) => env.CLAUDE_CODE_ENTRYPOINT?.startsWith('sdk') ?? false;

/** Hashes only the start of a prompt, because the list of scheduled prompts may truncate them. */
const promptHash = (payload: Payload) => hashOf(textIn(payload, 'prompt').trim().slice(0, 200));

function senderOf(payload: Payload, env: Env, presence: Presence | undefined): Sender {
  const [prompt, source] = [textIn(payload, 'prompt'), textIn(payload, 'source')];
  // A background agent's result arrives as a prompt, and can be recognised only by its text.
  if (isSubAgent(payload) || isMachinePrompt(prompt) || prompt.trimStart().startsWith('<task-notification>'))
    return 'machine';
  if (source) return source === 'user' ? 'person' : source === 'sdk' ? 'program' : 'machine';
  // With no `source`, recognise a scheduled prompt from the list that came with the last stop.
  if (presence?.scheduled?.includes(promptHash(payload))) return 'machine';
  return isHeadless(env) ? 'program' : 'person';
}

function toolEvent(payload: Payload, env: Env, hasFailed: boolean): HookEvent {
  const { duration_ms: milliseconds } = payload;
  const answer = {
    call: callHash(payload),
    seconds: typeof milliseconds === 'number' && milliseconds >= 0 ? milliseconds / 1000 : undefined,
    isQuestion: payload.tool_name === 'AskUserQuestion' && !hasFailed,
  };
  // The output for a sub-agent's tool goes to the sub-agent, and news is meant for the main agent.
  return {
    kind: 'tool',
    dropsContext: hasFailed || isSubAgent(payload),
    ...turnOf(payload),
    ...(isHeadless(env) ? {} : answer),
  };
}

const objectsIn = (list: unknown, max: number): Payload[] =>
  Array.isArray(list) ? list.slice(0, max).map(Object) : [];

function stopEvent(payload: Payload): HookEvent {
  const scheduled = objectsIn(payload.session_crons, 100).map(promptHash);
  // Count only sub-agents. A background shell, such as a server, may run forever while the agent waits for the person.
  const subAgents = objectsIn(payload.background_tasks, 32)
    .filter(({ type, status }) => type === 'subagent' && status === 'running')
    .map((task) => hashOf(textIn(task, 'id')));
  if (isSubAgent(payload)) return nothing();
  return { kind: 'stop', ...turnOf(payload), subAgents, scheduled: scheduled.length > 0 ? scheduled : undefined };
}

function permissionEvent(payload: Payload): HookEvent {
  const input: Payload = Object(payload.tool_input);
  const isPlainShell = payload.tool_name === 'Bash' && !input.dangerouslyDisableSandbox;
  return {
    kind: 'permission',
    call: callHash(payload),
    ...turnOf(payload),
    isQuestion: payload.tool_name === 'AskUserQuestion',
    command: isPlainShell ? textIn(input, 'command') : undefined,
  };
}

function parentIn(args: readonly string[]): string | undefined {
  const words = args.flatMap((arg) => (arg.startsWith('--resume=') ? arg.split('=') : arg));
  const at = words.findIndex((word) => word === '--resume' || word === '-r');
  return at >= 0 && words.includes('--fork-session') ? words[at + 1] : undefined;
}

export const claudeAdapter: Adapter = {
  sessionVar: 'CLAUDE_CODE_SESSION_ID',
  markerVar: 'CLAUDECODE',
  projectVar: 'CLAUDE_PROJECT_DIR',
  pidVar: 'CLAUDE_PID',
  parentIn,
  // Blocking the stop would be shown as an error, and would send the text twice.
  resumeWith: (text) => contextFor('Stop', text),
  approval: { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } } },
  newsSafeAt: 'tool',
  events: {
    ...COMMON_EVENTS,
    SessionStart: (payload, env) => ({ ...startEvent(payload), isHeadless: isHeadless(env) }),
    UserPromptSubmit: (payload, env) => ({
      kind: 'prompt',
      senderOf: (presence) => senderOf(payload, env, presence),
    }),
    PermissionRequest: permissionEvent,
    StopFailure: (payload) => (isSubAgent(payload) ? nothing() : { kind: 'failure', ...turnOf(payload) }),
    PostToolUse: (payload, env) => toolEvent(payload, env, false),
    PostToolUseFailure: (payload, env) => toolEvent(payload, env, true),
    Stop: stopEvent,
    Notification: (payload) => ({ kind: NOTIFICATIONS[textIn(payload, 'notification_type')] ?? 'nothing' }),
  },
};
