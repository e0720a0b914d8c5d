import fs from 'node:fs';
import path from 'node:path';
import { bestEffort } from '../../../base/system/errors.ts';
import { readWholeLines } from '../../../base/system/lines.ts';
import type { Tokens, Usage } from '../../../model/records/cost.ts';
import { totalOf } from '../../../model/records/cost.ts';
import type { StoreDirectory } from '../../../store/directory.ts';
import type { Payload } from '../adapter/adapter.ts';

// Reads the tokens in a client's transcripts. Unlike the rest of a profile, the stop hook loads this too.

/** One call of a model. */
export interface Request extends Usage {
  /** The conversation that made it. A sub-agent's requests are its parent's. */
  readonly session: string;
  /** The same in every copy of the request. */
  readonly key: string;
  readonly ms: number;
  readonly directory?: string;
  readonly branch?: string;
}

/** The client's own running total for a conversation. */
export interface Dollars {
  readonly session: string;
  /** It covers the requests up to this time. */
  readonly ms: number;
  /** True if it includes the total of the conversation that this one was forked from. */
  readonly isInherited?: boolean;
  readonly models: readonly Usage[];
}

/** What a file's earlier rows have said about the later ones. It is saved with the offset. */
export interface FileNotes {
  session?: string;
  directory?: string;
  branch?: string;
  model?: string;
  /** The time of the latest request. */
  ms?: number;
  /** When the conversation was forked, if it was. */
  forkedMs?: number;
  /** For a client that repeats its figures in running totals: the latest, or true if there is no need for them. */
  total?: Tokens | true;
}

export interface UsageReader {
  /** Every transcript, given the client's user-level directory. */
  files(directory: string, store: StoreDirectory): string[];
  /** The files that may have one conversation's requests, its own first. `transcript` is what its hooks name. */
  filesOf(transcript: string, session: string, store: StoreDirectory): string[];
  /**
   * Only the lines that contain one of these are parsed. Node finds a mark several times faster if it has under eight
   * characters and begins with a rare one.
   */
  readonly marks: readonly string[];
  /** Returns nothing for a row that has no figures. It may also return a request whose fields are not valid. */
  read(row: Payload, notes: FileNotes, file: string): readonly Request[] | Dollars | undefined;
  /** For a client with no transcript: saves the figures of its `usage` event to a file that `files` lists. */
  keep?(store: StoreDirectory, session: string, payload: Payload): void;
}

/** How far a file has been read. */
export interface Cursor {
  readonly offset: number;
  readonly notes: FileNotes;
  /** How many rows could not be understood. */
  readonly skipped: number;
}

export interface Found {
  readonly cursor: Cursor;
  readonly requests: Request[];
  readonly dollars?: Dollars;
}

export const transcriptsUnder = (directory: string): string[] =>
  (bestEffort(() => fs.readdirSync(directory, { withFileTypes: true })) ?? []).flatMap((entry) => {
    const file = `${directory}/${entry.name}`;
    return entry.name.endsWith('.jsonl') ? [file] : entry.isFile() ? [] : transcriptsUnder(file);
  });

export const stemOf = (file: string): string => path.basename(file, '.jsonl');

/** An absent count is 0. Anything that is no number gives NaN, which makes the request invalid. */
export const countIn = (row: Payload, field: string): number =>
  typeof row[field] === 'number' ? row[field] : row[field] == null ? 0 : Number.NaN;

export const msIn = ({ timestamp }: Payload): number =>
  typeof timestamp === 'string' ? Date.parse(timestamp) : Number.NaN;

const MAX_TOKENS = 1e12;
const YEAR_9999_MS = 253_370_764_800_000;

const isCount = (count = 0) => Number.isInteger(count) && count >= 0 && count <= MAX_TOKENS;

const isValid = (each: Request) =>
  [each.input, each.output, each.cacheRead, each.cacheWrite, each.cacheWriteHour, each.searches].every(isCount) &&
  Number.isInteger(each.ms) &&
  each.ms > 86_400_000 &&
  each.ms < YEAR_9999_MS &&
  [each.session, each.model].every((name) => name.length > 0 && name.length <= 200);

const [OPENING_BRACE, CLOSING_BRACE, RETURN] = [0x7b, 0x7d, 0x0d];

/** Reads on from a cursor. A file that has become shorter is read again from its start. */
export function readUsage(reader: UsageReader, file: string, size: number, saved?: Cursor): Found {
  const from = saved && saved.offset <= size ? saved : { offset: 0, notes: {}, skipped: 0 };
  const notes = { ...from.notes };
  const requests: Request[] = [];
  let { skipped } = from;
  let dollars: Dollars | undefined;

  function readRow(line: string): void {
    const row: unknown = bestEffort(() => JSON.parse(line));
    const found = row ? reader.read(Object(row), notes, file) : undefined;
    if (!row) skipped++;
    else if (found && 'models' in found) dollars = found;
    else
      for (const request of found ?? []) {
        if (totalOf(request) === 0) continue;
        if (!isValid(request)) skipped++;
        else requests.push(request.key ? request : { ...request, key: `${request.ms} ${totalOf(request)}` });
      }
  }

  const offset = readWholeLines(file, from.offset, (bytes) => {
    // Most of a transcript is words. Searching the bytes skips them several times faster than parsing would.
    const next = reader.marks.map((mark) => bytes.indexOf(mark) >>> 0);
    for (let start = 0, end = 0; start < bytes.length; start = end + 1) {
      end = bytes.indexOf(10, start);
      const last = bytes[end - 1] === RETURN ? end - 2 : end - 1;
      if (next.some((at) => at < end)) {
        readRow(bytes.toString('utf8', start, end).trim());
        reader.marks.forEach((mark, index) => {
          if ((next[index] as number) < end) next[index] = bytes.indexOf(mark, end) >>> 0;
        });
      } else if (last >= start && (bytes[start] !== OPENING_BRACE || bytes[last] !== CLOSING_BRACE)) skipped++;
    }
  });
  return { cursor: { offset, notes, skipped }, requests, dollars };
}

/** Adds a request to those by key. A streamed reply is written several times, and its largest copy is the whole. */
export function addRequest<T extends Tokens & { readonly key: string }>(requests: Map<string, T>, request: T): void {
  const known = requests.get(request.key);
  if (!known || totalOf(request) > totalOf(known)) requests.set(request.key, request);
}
