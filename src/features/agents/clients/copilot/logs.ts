import type { Payload } from '../../adapter/adapter.ts';
import { textIn } from '../../adapter/events.ts';
import type { TranscriptReader, TurnStatus } from '../../profile/logs.ts';
import { objectIn } from '../../profile/logs.ts';

const EVENT_STATUSES: Readonly<Record<string, TurnStatus>> = {
  abort: 'interrupted',
  'session.error': 'failed',
  'user.message': 'other',
  'permission.requested': 'other',
};

function statusOf(row: Payload): TurnStatus | undefined {
  if (row.type !== 'permission.completed') return EVENT_STATUSES[textIn(row, 'type')];
  return objectIn(objectIn(row, 'data'), 'result').kind === 'cancelled' ? 'interrupted' : 'working';
}

export const copilotTranscript: TranscriptReader = { statusOf };
