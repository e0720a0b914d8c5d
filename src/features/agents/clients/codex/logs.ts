import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { bestEffort } from '../../../../base/system/errors.ts';
import { readStart } from '../../../../base/system/files.ts';
import type { Payload } from '../../adapter/adapter.ts';
import { textIn } from '../../adapter/events.ts';
import type { HistoryLog, TranscriptReader, TurnStatus } from '../../profile/logs.ts';
import { objectIn } from '../../profile/logs.ts';

const EVENT_STATUSES: Readonly<Record<string, TurnStatus>> = {
  turn_aborted: 'interrupted',
  error: 'failed',
  task_started: 'other',
};

function statusOf(row: Payload): TurnStatus | undefined {
  const payload = objectIn(row, 'payload');
  if (row.type === 'response_item') return textIn(payload, 'type').endsWith('_call_output') ? 'working' : undefined;
  return payload.type === 'task_complete' && payload.error ? 'failed' : EVENT_STATUSES[textIn(payload, 'type')];
}

export const codexTranscript: TranscriptReader = { statusOf };

/** Each session's working directory. The log has only the session id, so this is read from the transcripts. */
function sessionDirectories(file: string): Map<string, string> {
  const directories = new Map<string, string>();
  const transcripts = ['sessions', 'archived_sessions']
    .map((name) => path.join(path.dirname(file), name))
    .filter((root) => fs.existsSync(root))
    .flatMap((root) =>
      fs.readdirSync(root, { recursive: true, encoding: 'utf8' }).map((name) => path.join(root, name)),
    );
  for (const name of transcripts) {
    const id = /rollout-[\d-]{10}T[\d-]{8}-(.+)\.jsonl$/.exec(name)?.[1];
    if (!id) continue;
    bestEffort(() => {
      const opening = readStart(name, 8192);
      directories.set(id, JSON.parse(/"cwd":\s*("(?:[^"\\]|\\.)*")/.exec(opening)?.[1] ?? ''));
    });
  }
  return directories;
}

const historyEntry = v.looseObject({ ts: v.number(), session_id: v.string() });

export const codexHistory: HistoryLog = {
  files: (directory) => [path.join(directory, 'history.jsonl')],
  parser(file) {
    let directories: Map<string, string> | undefined;
    return (entry) => {
      if (!v.is(historyEntry, entry)) return undefined;
      directories ??= sessionDirectories(file);
      return { at: entry.ts, directory: directories.get(entry.session_id) ?? 'Codex', text: entry.text };
    };
  },
};
