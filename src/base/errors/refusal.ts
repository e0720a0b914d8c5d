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

/** The request itself is malformed, whatever the store holds. */
export class BadInput extends Refusal {}

/** Pause and close refuse to guess what a silence was. */
export class NeedsAnswer extends Refusal {
  constructor(
    readonly task: number,
    readonly gap: Range,
    /** An agent was refused, and has to ask the person. */
    isToAgent: boolean,
  ) {
    super('needs-answer', `Task ${task} has been silent for longer than the window.`, {
      step: isToAgent ? 'ask-about-silence' : 'answer-silence',
    });
  }
}

/** Lists a few things in a message, which must stay short however many there are. */
export function listSome(names: readonly string[], most = 8): string {
  const more = names.length > most ? ` and ${names.length - most} more` : '';
  return names.slice(0, most).join(', ') + more;
}
