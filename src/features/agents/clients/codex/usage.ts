import path from 'node:path';
import { listDirectory, readStart } from '../../../../base/system/files.ts';
import type { Tokens } from '../../../../model/records/cost.ts';
import { NO_TOKENS, totalOf } from '../../../../model/records/cost.ts';
import type { Payload } from '../../adapter/adapter.ts';
import { textIn } from '../../adapter/events.ts';
import { objectIn } from '../../profile/logs.ts';
import type { FileNotes, Request, UsageReader } from '../../profile/usage.ts';
import { countIn, msIn, stemOf, transcriptsUnder } from '../../profile/usage.ts';

function tokensIn(usage: Payload): Tokens {
  const [cacheRead, cacheWrite] = [countIn(usage, 'cached_input_tokens'), countIn(usage, 'cache_write_input_tokens')];
  const input = countIn(usage, 'input_tokens') - cacheRead - cacheWrite;
  return { input, output: countIn(usage, 'output_tokens'), cacheRead, cacheWrite };
}

/** Older versions wrote only running totals, and repeated them. Newer ones write them beside each request. */
function addedToTotal(info: Payload, notes: FileNotes): Tokens | undefined {
  const before = notes.total ?? NO_TOKENS;
  if (before === true) return undefined;
  const last = info.last_token_usage ? tokensIn(objectIn(info, 'last_token_usage')) : undefined;
  if (!info.total_token_usage) return last;
  const total = tokensIn(objectIn(info, 'total_token_usage'));
  notes.total = total;
  if (totalOf(total) === totalOf(before)) return undefined;
  return (
    last ?? {
      input: total.input - before.input,
      output: total.output - before.output,
      cacheRead: total.cacheRead - before.cacheRead,
      cacheWrite: total.cacheWrite - before.cacheWrite,
    }
  );
}

/** A fork begins by replaying its parent's events under the current time. No model answers that soon. */
const REPLAY_MS = 1000;

function noteStart(row: Payload, meta: Payload, notes: FileNotes): void {
  const spawn = objectIn(objectIn(objectIn(meta, 'source'), 'subagent'), 'thread_spawn');
  notes.session = textIn(meta, 'session_id') || textIn(spawn, 'parent_thread_id') || textIn(meta, 'id');
  notes.directory = textIn(meta, 'cwd');
  notes.branch = textIn(objectIn(meta, 'git'), 'branch');
  if (meta.forked_from_id) notes.forkedMs = msIn(row);
}

function read(row: Payload, notes: FileNotes, file: string): Request[] | undefined {
  const payload = objectIn(row, 'payload');
  const ms = msIn(row);
  if (row.type === 'session_meta') {
    // A second one is the parent's, at the start of a replay.
    if (notes.session) notes.forkedMs ??= ms;
    else noteStart(row, payload, notes);
  }
  if (row.type === 'turn_context') notes.model = textIn(payload, 'model');
  const request = (tokens: Tokens, key: string): Request[] => [
    {
      session: textIn(payload, 'session_id') || notes.session || stemOf(file).slice(-36),
      key,
      ms,
      model: textIn(payload, 'model') || notes.model || 'unknown',
      directory: notes.directory,
      branch: notes.branch,
      ...tokens,
    },
  ];
  if (row.type === 'token_usage_record') {
    notes.total = true;
    return request(tokensIn(objectIn(payload, 'usage')), textIn(payload, 'response_id'));
  }
  const added = payload.type === 'token_count' ? addedToTotal(objectIn(payload, 'info'), notes) : undefined;
  if (!added) return undefined;
  if (!notes.forkedMs || ms > notes.forkedMs + REPLAY_MS)
    return request(added, `${stemOf(file).slice(-12)} ${ms} ${totalOf(added)}`);
  notes.forkedMs = Math.max(notes.forkedMs, ms);
  return undefined;
}

/** A sub-agent's file is in the directory of the day on which it started, and names its parent in its first line. */
function filesOf(transcript: string, session: string): string[] {
  const latestIn = (directory: string) => path.join(directory, listDirectory(directory).sort().at(-1) ?? '');
  const [, root] = /^(.*)\/\d{4}\/\d\d\/\d\d\/[^/]+$/.exec(transcript) ?? [];
  const days = root ? new Set([path.dirname(transcript), latestIn(latestIn(latestIn(root)))]) : [];
  const others = [...days].flatMap(transcriptsUnder).filter((file) => file !== transcript);
  return [transcript, ...others.filter((file) => readStart(file, 2048).includes(session))];
}

export const codexUsage: UsageReader = {
  files: (directory) =>
    ['sessions', 'archived_sessions'].flatMap((name) => transcriptsUnder(path.join(directory, name))),
  filesOf,
  marks: ['_tokens', '_meta"', '_contex'],
  read,
};
