import { Refusal } from '../core/refusal.ts';

export const describeFailure = (error: unknown): string =>
  error instanceof Refusal
    ? `${error.message} ${error.hint}`
    : `Unexpected failure: ${error}. This is a bug in todo-tui; please report it.`;
