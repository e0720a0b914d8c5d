import path from 'node:path';
import { bestEffort } from '../../base/system/errors.ts';
import { readOpening } from '../../base/system/files.ts';
import type { Presence } from '../../model/records/session.ts';
import { type Payload, textIn } from './adapter/events.ts';
import type { Client } from './clients/index.ts';
import type { Sighting } from './model/turns.ts';

// What the end of a conversation's transcript says of its turn. Hooks never read it.

/** `other` is a row that shows the turn to have gone on. A row that says nothing has no meaning at all. */
type Meaning = Exclude<Sighting['state'], 'gone'> | 'other';

export interface Sign {
  readonly meaning: Meaning;
  readonly ms: number;
}

const part = (row: Payload, field: string): Payload => Object(row[field]);

function claudeRow(row: Payload): Meaning | undefined {
  if (row.isSidechain) return undefined;
  if (row.type === 'call-started') return 'working';
  if (row.type === 'assistant') return row.isApiErrorMessage ? 'failed' : 'other';
  if (row.type !== 'user') return undefined;
  const texts = [part(row, 'message').content]
    .flat()
    .map((each) => (typeof each === 'string' ? each : textIn(Object(each), 'text')));
  if (texts.some((text) => text.startsWith('[Request interrupted by user'))) return 'interrupted';
  return row.toolUseResult === undefined ? 'other' : 'working';
}

const CODEX: Readonly<Record<string, Meaning>> = {
  turn_aborted: 'interrupted',
  error: 'failed',
  task_started: 'other',
};

function codexRow(row: Payload): Meaning | undefined {
  const payload = part(row, 'payload');
  if (row.type === 'response_item') return textIn(payload, 'type').endsWith('_call_output') ? 'working' : undefined;
  return payload.type === 'task_complete' && payload.error ? 'failed' : CODEX[textIn(payload, 'type')];
}

function geminiRow(row: Payload): Meaning | undefined {
  if (row.type === 'error') return 'failed';
  if (row.type === 'info') return textIn(row, 'content').startsWith('Request cancelled') ? 'interrupted' : undefined;
  // A cancelled tool is written up after the cancellation itself.
  const isToolRow = row.toolCalls !== undefined || [row.content].flat().some((each) => Object(each).functionResponse);
  return (row.type === 'user' || row.type === 'gemini') && !isToolRow ? 'other' : undefined;
}

const COPILOT: Readonly<Record<string, Meaning>> = {
  abort: 'interrupted',
  'session.error': 'failed',
  'user.message': 'other',
  'permission.requested': 'other',
};

function copilotRow(row: Payload): Meaning | undefined {
  if (row.type !== 'permission.completed') return COPILOT[textIn(row, 'type')];
  return part(part(row, 'data'), 'result').kind === 'cancelled' ? 'interrupted' : 'working';
}

const READERS: Partial<Record<Client, (row: Payload) => Meaning | undefined>> = {
  claude: claudeRow,
  codex: codexRow,
  gemini: geminiRow,
  copilot: copilotRow,
};

const TAIL_BYTES = 256 * 1024;

const rowIn = (text: string): Payload => Object(bestEffort(() => JSON.parse(text)));

export function lastSign(client: Client, file: string, size: number): Sign | undefined {
  const lines = readOpening(file, Math.min(size, TAIL_BYTES), Math.max(0, size - TAIL_BYTES)).split('\n');
  for (const line of lines.reverse()) {
    const row = rowIn(line);
    const meaning = READERS[client]?.(row);
    if (typeof meaning === 'string') return { meaning, ms: Date.parse(textIn(row, 'timestamp')) };
  }
  return undefined;
}

const STATUSES: Readonly<Record<string, Meaning>> = { idle: 'interrupted', busy: 'working' };

/** Claude Code writes its transcript late, and after an early Esc not at all. It also keeps a small file of its state. */
export function claudeStatus(session: string, { transcript, pid }: Presence): Sign | undefined {
  if (!transcript || !pid || !/^\d+$/.test(pid)) return undefined;
  const status = rowIn(readOpening(path.join(transcript, `../../../sessions/${pid}.json`), 8192));
  if (status.sessionId !== session) return undefined;
  return { meaning: STATUSES[textIn(status, 'status')] ?? 'other', ms: Number(status.statusUpdatedAt) };
}
