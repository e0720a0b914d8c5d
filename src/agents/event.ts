import type { Env } from '../app/context.ts';
import type { Presence } from '../core/model.ts';
import type { FinishedCall } from '../core/sessions/attendance.ts';

export type Payload = Readonly<Record<string, unknown>>;

/** Who sent a prompt. `unsure` is taken for the person until the turn's end says otherwise. */
export type Sender = 'person' | 'machine' | 'unsure';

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
      readonly dropsContext?: boolean;
      /** The conversation that it is a fork of, where the client says. */
      readonly parent?: string;
      /** A program runs it, and no person. */
      readonly isHeadless?: boolean;
    }
  | { readonly kind: 'prompt'; senderOf(presence: Presence | undefined): Sender }
  | ({ readonly kind: 'tool'; readonly dropsContext: boolean } & FinishedCall)
  | {
      readonly kind: 'stop';
      readonly clientMs?: number;
      /** A stop hook began the turn that has ended. */
      readonly wasRetry?: boolean;
      /** Fingerprints of the prompts that the agent has scheduled. */
      readonly scheduled?: readonly number[];
    }
  | { readonly kind: 'end'; readonly handsOver: boolean }
  | { readonly kind: 'permission'; readonly call?: number }
  | { readonly kind: 'interrupt' | 'idle' | 'compact' | 'nothing' }
  /** Answered at once, without the store. */
  | { readonly kind: 'reply'; readonly output: object };

export interface Adapter {
  /** By `hook_event_name`. */
  readonly events: Readonly<Record<string, (payload: Payload, env: Env) => HookEvent>>;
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
  SessionEnd: (payload) => ({ kind: 'end', handsOver: ['clear', 'resume'].includes(textIn(payload, 'reason')) }),
  // Both follow a compaction with a SessionStart, which is where the brief is sent again.
  PreCompact: nothing,
  PostCompact: nothing,
  PreToolUse: nothing,
  SubagentStart: nothing,
  SubagentStop: nothing,
};
