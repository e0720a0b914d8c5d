import path from 'node:path';
import { millisecondsToSeconds } from 'date-fns';
import * as v from 'valibot';
import { readStart } from '../../../../base/system/files.ts';
import type { Presence } from '../../../../model/records/session.ts';
import type { Payload } from '../../adapter/adapter.ts';
import { textIn } from '../../adapter/events.ts';
import type { HistoryLog, TimedStatus, TranscriptReader, TurnStatus } from '../../profile/logs.ts';
import { type LiveStatus, objectIn, parseRow } from '../../profile/logs.ts';

function statusOf(row: Payload): TurnStatus | undefined {
  if (row.isSidechain) return undefined;
  if (row.type === 'call-started') return 'working';
  if (row.type === 'assistant') return row.isApiErrorMessage ? 'failed' : 'other';
  if (row.type !== 'user') return undefined;
  const texts = [objectIn(row, 'message').content]
    .flat()
    .map((each) => (typeof each === 'string' ? each : textIn(Object(each), 'text')));
  if (texts.some((text) => text.startsWith('[Request interrupted by user'))) return 'interrupted';
  return row.toolUseResult === undefined ? 'other' : 'working';
}

const STATUSES: Readonly<Record<string, TurnStatus>> = { idle: 'interrupted', busy: 'working' };

/** Claude Code writes its transcript late, and after an early Esc not at all. Its small status file is up to date. */
function liveStatus(session: string, { transcript, pid }: Presence): TimedStatus | LiveStatus | undefined {
  if (!transcript || !pid || !/^\d+$/.test(pid)) return undefined;
  const status = parseRow(readStart(path.join(transcript, `../../../sessions/${pid}.json`), 8192));
  if (status.sessionId !== session) return undefined;
  if (status.spare === true) return 'spare';
  if (status.status === 'waiting') return status.waitingFor === 'permission prompt' ? 'permission' : 'question';
  return { status: STATUSES[textIn(status, 'status')] ?? 'other', ms: Number(status.statusUpdatedAt) };
}

export const claudeTranscript: TranscriptReader = { statusOf, liveStatus };

const historyEntry = v.looseObject({ timestamp: v.number(), project: v.string() });

export const claudeHistory: HistoryLog = {
  files: (directory) => [path.join(directory, 'history.jsonl')],
  parser: () => (entry) =>
    v.is(historyEntry, entry)
      ? { at: millisecondsToSeconds(entry.timestamp), directory: entry.project, text: entry.display }
      : undefined,
};
