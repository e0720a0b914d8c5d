import type { Range } from '../range.ts';
import type { ErrorCode } from './codes.ts';
import type { Remedy } from './remedy.ts';

/** A failure that the person can act on. Its `message` is the cause. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly remedy: Remedy,
  ) {
    super(message);
  }
}

/** A malformed request, which would fail whatever the store holds. */
export class BadInput extends Refusal {}

/** Pausing or closing a silent task needs to know how much of the silence was work. */
export class NeedsAnswer extends Refusal {
  constructor(
    readonly task: number,
    readonly gap: Range,
    /** True if an agent was refused, which then has to ask the person. */
    isToAgent: boolean,
  ) {
    super('needs-answer', `Task ${task} has been silent for longer than the window.`, {
      step: isToAgent ? 'ask-about-silence' : 'answer-silence',
    });
  }
}

/** Lists the first few names and counts the rest, so that a message stays short. */
export function listSome(names: readonly string[], most = 8): string {
  const more = names.length > most ? ` and ${names.length - most} more` : '';
  return names.slice(0, most).join(', ') + more;
}
