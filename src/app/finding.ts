import { Refusal } from '../base/errors/refusal.ts';
import { hintOf } from '../format/remedy.ts';

export interface Finding {
  /** A note is worth knowing, but nothing is broken. */
  readonly status: 'ok' | 'note' | 'fault';
  readonly subject: string;
  readonly message: string;
  readonly remedy?: string;
}

export const ok = (subject: string, message: string): Finding => ({ status: 'ok', subject, message });

export const note = (subject: string, message: string, remedy?: string): Finding => ({
  status: 'note',
  subject,
  message,
  remedy,
});

export const fault = (subject: string, message: string, remedy: string): Finding => ({
  status: 'fault',
  subject,
  message,
  remedy,
});

/** Runs a check, and turns a refusal into a finding, so that one failure does not hide the other checks. */
export function checking(subject: string, check: () => Finding[]): Finding[] {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [fault(subject, error.message, hintOf(error).replace('Nothing was changed. ', ''))];
  }
}
