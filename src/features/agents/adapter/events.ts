import type { Env } from '../../../app/context.ts';
import { hashOf } from '../../../base/hash.ts';
import type { Presence } from '../../../model/records/session.ts';
import type { FinishedCall } from '../model/attendance.ts';

export type Payload = Readonly<Record<string, unknown>>;

/**
 * Who sent a prompt. `unsure` is taken for the person until the turn's end says otherwise. A `program` drives the client,
 * and may be the person's editor.
 */
export type Sender = 'person' | 'machine' | 'unsure' | 'program';

export const isPerson = (sender: Sender): boolean => sender === 'person' || sender === 'unsure';

/** Fingerprints of the turn that an event belongs to, and of the sub-agent whose turn it is. */
interface InTurn {
  readonly turn?: number;
  readonly subAgent?: number;
}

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
  | ({ readonly kind: 'tool'; readonly dropsContext: boolean } & FinishedCall & InTurn)
  | ({ readonly kind: 'sub-agent'; readonly subAgent: number; readonly isRunning: boolean } & InTurn)
  | {
      readonly kind: 'stop';
      readonly turn?: number;
      /** Those that work on, where the client lists them. */
      readonly subAgents?: readonly number[];
      readonly clientMs?: number;
      /** A stop hook began the turn that has ended. */
      readonly wasRetry?: boolean;
      /** Fingerprints of the prompts that the agent has scheduled. */
      readonly scheduled?: readonly number[];
    }
  | { readonly kind: 'end'; readonly handsOver: boolean }
  /** `command` is a shell line that the hook may allow. With `isEarly`, no dialog need follow. */
  | ({
      readonly kind: 'permission';
      readonly call?: number;
      readonly command?: string;
      readonly isEarly?: true;
    } & InTurn)
  | ({ readonly kind: 'interrupt' | 'failure' | 'idle' | 'compact' | 'nothing' } & InTurn)
  /** Answered at once, without the store. */
  | { readonly kind: 'reply'; readonly output: object };

export interface Adapter {
  /** By `hook_event_name`. */
  readonly events: Readonly<Record<string, (payload: Payload, env: Env) => HookEvent>>;
  /** What identifies the client's process, where hooks are told. */
  pid?(env: Env): string | undefined;
  /** Gives a payload the usual names: `hook_event_name`, `session_id`, `cwd` and `transcript_path`. */
  renamed?(payload: Payload, env: Env): Payload;
  /** Whether the arguments of the client's process start it with no person. */
  isHeadless?(args: readonly string[]): boolean;
  /** How it is given text for the model. The usual is `hookSpecificOutput`. */
  withContext?(text: string): object;
  /** How a stop hook sends the agent on. The usual is to block the stop; null means that there is no way. */
  readonly sendingOn?: ((text: string) => object) | null;
  /** The answer that allows a tool. */
  readonly approval?: object;
  /**
   * The event after which a prompt's news is safe from Esc: the first `tool`, or only the `stop`. With `reported`, the
   * client has an event for Esc, or loses nothing by it.
   */
  readonly keepsNewsAfter?: 'tool' | 'stop' | 'reported';
}

export const contextFor = (hookEventName: string, additionalContext: string): object => ({
  hookSpecificOutput: { hookEventName, additionalContext },
});

export const nothing = (): HookEvent => ({ kind: 'nothing' });

export const textIn = (payload: Payload, field: string): string =>
  typeof payload[field] === 'string' ? payload[field] : '';

export const isSubAgent = (payload: Payload): boolean => textIn(payload, 'agent_id') !== '';

export const callPrint = ({ tool_name, tool_input }: Payload): number =>
  hashOf(JSON.stringify([tool_name, tool_input]).slice(0, 2000));

export function turnOf(payload: Payload): InTurn {
  const [agent, turn] = [textIn(payload, 'agent_id'), textIn(payload, 'turn_id') || textIn(payload, 'prompt_id')];
  return { turn: turn ? hashOf(`${agent} ${turn}`) : undefined, subAgent: agent ? hashOf(agent) : undefined };
}

/** The clients' own helpers have no type. */
export function subAgentEvent(payload: Payload, isRunning: boolean): HookEvent {
  const { turn, subAgent } = turnOf(payload);
  return subAgent === undefined || payload.agent_type === ''
    ? nothing()
    : { kind: 'sub-agent', subAgent, turn, isRunning };
}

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
  SubagentStart: (payload) => subAgentEvent(payload, true),
  SubagentStop: (payload) => subAgentEvent(payload, false),
};

export const hasPromptFlag = (args: readonly string[]): boolean =>
  args.some((arg) => /^(-p|--prompt(=.*)?)$/s.test(arg));
