import type { Env } from '../../../app/context.ts';
import type { Presence } from '../../../model/records/session.ts';
import type { FinishedCall } from '../model/attendance.ts';

/** The JSON object that a client writes to a hook's stdin. */
export type Payload = Readonly<Record<string, unknown>>;

/**
 * Who sent a prompt. `unsure` counts as the person, unless the end of the turn shows that it was a stop hook's retry.
 * `program` is software that drives the client, which may be the person's editor.
 */
export type Sender = 'person' | 'machine' | 'unsure' | 'program';

/** Hashes of the ids of an event's turn, and of the sub-agent that the turn belongs to, if any. */
export interface InTurn {
  readonly turn?: number;
  readonly subAgent?: number;
}

/** What a hook's payload means, whichever client sent it. With `dropsContext`, text that we answer would not reach the agent. */
export type HookEvent =
  | {
      readonly kind: 'start';
      /** The agent no longer has what we told it earlier. */
      readonly forgets: boolean;
      /** It continues a conversation that had another session id. */
      readonly continues: boolean;
      /** The client was just launched, as opposed to compacting or clearing its context. */
      readonly restarts: boolean;
      readonly dropsContext?: boolean;
      /** The session that this one was forked from, if the client says. */
      readonly parent?: string;
      /** A program runs the conversation, not a person. */
      readonly isHeadless?: boolean;
    }
  | { readonly kind: 'prompt'; senderOf(presence: Presence | undefined): Sender }
  | ({ readonly kind: 'tool'; readonly dropsContext: boolean } & FinishedCall & InTurn)
  | ({ readonly kind: 'sub-agent'; readonly subAgent: number; readonly isRunning: boolean } & InTurn)
  | {
      readonly kind: 'stop';
      readonly turn?: number;
      /** The sub-agents that are still running, if the client lists them. */
      readonly subAgents?: readonly number[];
      /** When the turn ended, by the client's clock. */
      readonly clientMs?: number;
      /** The turn that ended was started by a stop hook. */
      readonly wasRetry?: boolean;
      /** The client cannot give the agent another turn. */
      readonly isFinal?: boolean;
      /** Hashes of the prompts that the agent has scheduled. */
      readonly scheduled?: readonly number[];
    }
  /** With `handsOver`, the conversation is about to continue under a new session id. */
  | { readonly kind: 'end'; readonly handsOver: boolean }
  /** `command` is a shell line that the hook may allow. With `isEarly`, the client has not yet decided to show a dialog. */
  | ({
      readonly kind: 'permission';
      readonly call?: number;
      readonly command?: string;
      readonly isEarly?: true;
      /** Whether the dialog is a question to the person. Undefined if the event does not say. */
      readonly isQuestion?: boolean;
    } & InTurn)
  | ({ readonly kind: 'interrupt' | 'failure' | 'idle' | 'compact' | 'nothing' } & InTurn)
  /** Printed as it is, without opening the store. */
  | { readonly kind: 'reply'; readonly output: object };

/** The part of a client that runs in every hook. Keep it small: all else belongs in the client's `Profile`. */
export interface Adapter {
  /** Translates each event, by its `hook_event_name`. */
  readonly events: Readonly<Record<string, (payload: Payload, env: Env) => HookEvent>>;
  /** The environment variable that holds the session id in the agent's shell. */
  readonly sessionVar: string;
  /** A variable that is set in the agent's shell even when the session id is not. */
  readonly markerVar?: string;
  /** The variables that give a hook the client's process id, and the directory that the client was started in. */
  readonly pidVar?: string;
  readonly projectVar?: string;
  /** Gives a payload the standard fields: `hook_event_name`, `session_id`, `cwd` and `transcript_path`. */
  normalize?(payload: Payload, env: Env): Payload;
  /** Whether these command-line arguments start the client without a person. */
  isHeadless?(args: readonly string[]): boolean;
  /** The session that these command-line arguments fork, for a client whose payload does not name it. */
  parentIn?(args: readonly string[]): string | undefined;
  /** The output that passes text to the model. The default is `hookSpecificOutput`. */
  withContext?(text: string): object;
  /** The stop hook's output that gives the agent another turn. The default blocks the stop. */
  resumeWith?(text: string): object;
  /** The output that allows a tool call. */
  readonly approval?: object;
  /**
   * Esc can remove a prompt, and the news that we added to it. This is the event after which it no longer does: the
   * first `tool`, or the `stop`. Use `reported` if the client raises an event for Esc, or never removes the prompt.
   */
  readonly newsSafeAt?: 'tool' | 'stop' | 'reported';
}
