// What a client writes to disk, and we read.
import { bestEffort } from '../../../base/system/errors.ts';
import type { Presence } from '../../../model/records/session.ts';
import type { Payload } from '../adapter/adapter.ts';

/** `other` means that the turn went on in some other way, so earlier rows no longer apply. */
export type TurnStatus = 'interrupted' | 'failed' | 'working' | 'other';

/** What holds for as long as the client reports it: an open dialog, or a process that is only kept warm for later. */
export type LiveStatus = 'permission' | 'question' | 'spare';

export interface TimedStatus {
  readonly status: TurnStatus;
  readonly ms: number;
}

/** Tells what became of a turn, for the cases in which the client raises no event. */
export interface TranscriptReader {
  /** Undefined for a row that says nothing about the turn. */
  statusOf(row: Payload): TurnStatus | undefined;
  /** For a client that also keeps its current status in another file. */
  liveStatus?(session: string, presence: Presence): TimedStatus | LiveStatus | undefined;
}

export interface TypedMessage {
  /** In seconds. */
  readonly at: number;
  readonly directory: string;
  /** Only used to leave out commands such as /exit. It is never stored. */
  readonly text: unknown;
}

/** A client's log of typed messages, for `todo import history`. */
export interface HistoryLog {
  /** Where the logs may be, given the client's user-level directory. They need not exist. */
  files(directory: string): string[];
  /** Returns a parser for the entries of one file. It gives undefined for an entry in another format. */
  parser(file: string): (entry: unknown) => TypedMessage | undefined;
}

/** Text that is not JSON gives an empty object. */
export const parseRow = (text: string): Payload => Object(bestEffort(() => JSON.parse(text)));

export const objectIn = (row: Payload, field: string): Payload => Object(row[field]);
