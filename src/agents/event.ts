import type { Env } from '../app/context.ts';
import type { Session } from '../core/model.ts';

export type Payload = Readonly<Record<string, unknown>>;

/** What a hook's payload means, whichever client sent it. */
export type HookEvent =
  | {
      readonly kind: 'start';
      /** What the conversation knew is gone. */
      readonly forgets: boolean;
      /** It goes on from another session id. */
      readonly continues: boolean;
      /** The client was started, and is not merely compacting or clearing. */
      readonly restarts: boolean;
      /** Text sent now would not reach the model. */
      readonly isDeaf?: boolean;
    }
  | { readonly kind: 'prompt'; isTyped(session: Session | undefined, now: number): boolean }
  | { readonly kind: 'tool'; readonly isDeaf: boolean }
  | { readonly kind: 'stop'; readonly clientMs?: number }
  | { readonly kind: 'end'; readonly handsOver: boolean }
  | { readonly kind: 'permission' | 'interrupt' | 'idle' | 'compact' | 'nothing' }
  /** Answered at once, without the store. */
  | { readonly kind: 'reply'; readonly output: object };

export interface Adapter {
  /** By `hook_event_name`. */
  readonly events: Readonly<Record<string, (payload: Payload) => HookEvent>>;
  /** What identifies the client's process, where hooks are told. */
  pid?(env: Env): string | undefined;
}

export const nothing = (): HookEvent => ({ kind: 'nothing' });

export const textIn = (payload: Payload, field: string): string =>
  typeof payload[field] === 'string' ? payload[field] : '';

export const isSubAgent = (payload: Payload): boolean => textIn(payload, 'agent_id') !== '';

export function started(payload: Payload): HookEvent & { kind: 'start' } {
  const source = textIn(payload, 'source');
  return {
    kind: 'start',
    forgets: source !== 'resume',
    restarts: source === 'resume' || source === 'startup',
    continues: source === 'clear' || source === 'fork',
  };
}

/** The events that Claude Code and Codex have in common. */
export const SHARED_EVENTS: Adapter['events'] = {
  SessionStart: started,
  PermissionRequest: () => ({ kind: 'permission' }),
  // A sub-agent's tool result goes to the sub-agent, which the news is not for.
  PostToolUse: (payload) => ({ kind: 'tool', isDeaf: isSubAgent(payload) }),
  Stop: (payload) => ({ kind: isSubAgent(payload) ? 'nothing' : 'stop' }),
  SessionEnd: (payload) => ({ kind: 'end', handsOver: ['clear', 'resume'].includes(textIn(payload, 'reason')) }),
  // Both follow a compaction with a SessionStart, which is where the brief is sent again.
  PreCompact: nothing,
  PostCompact: nothing,
  PreToolUse: nothing,
  SubagentStart: nothing,
  SubagentStop: nothing,
};
