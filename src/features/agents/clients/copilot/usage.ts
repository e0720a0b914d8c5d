import path from 'node:path';
import { listDirectory } from '../../../../base/system/files.ts';
import type { Payload } from '../../adapter/adapter.ts';
import { textIn } from '../../adapter/events.ts';
import { objectIn } from '../../profile/logs.ts';
import type { FileNotes, Request, UsageReader } from '../../profile/usage.ts';
import { countIn, msIn } from '../../profile/usage.ts';

function read(row: Payload, notes: FileNotes, file: string): Request[] | undefined {
  const data = objectIn(row, 'data');
  if (row.type === 'session.start' || row.type === 'session.resume') {
    notes.directory = textIn(objectIn(data, 'context'), 'cwd');
    notes.branch = textIn(objectIn(data, 'context'), 'branch');
  }
  if (row.type !== 'session.usage_record') return undefined;
  // Its `cost` is in premium requests, not dollars.
  const usage = objectIn(data, 'usage');
  const [cacheRead, cacheWrite] = [countIn(usage, 'cacheReadTokens'), countIn(usage, 'cacheWriteTokens')];
  return [
    {
      session: path.basename(path.dirname(file)),
      key: textIn(usage, 'apiCallId'),
      ms: msIn(row),
      model: textIn(usage, 'model'),
      directory: notes.directory,
      branch: notes.branch,
      input: countIn(usage, 'inputTokens') - cacheRead - cacheWrite,
      output: countIn(usage, 'outputTokens'),
      cacheRead,
      cacheWrite,
    },
  ];
}

export const copilotUsage: UsageReader = {
  files(directory) {
    const sessions = path.join(directory, 'session-state');
    return listDirectory(sessions).map((session) => path.join(sessions, session, 'events.jsonl'));
  },
  filesOf: (transcript) => [transcript],
  marks: ['"session.'],
  read,
};
