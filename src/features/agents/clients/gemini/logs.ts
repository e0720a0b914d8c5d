import path from 'node:path';
import { getUnixTime } from 'date-fns';
import * as v from 'valibot';
import { listDirectory } from '../../../../base/system/files.ts';
import { readOptionalJson } from '../../../../base/system/optional-json.ts';
import type { Payload } from '../../adapter/adapter.ts';
import { textIn } from '../../adapter/events.ts';
import type { HistoryLog, TranscriptReader, TurnStatus } from '../../profile/logs.ts';

function statusOf(row: Payload): TurnStatus | undefined {
  if (row.type === 'error') return 'failed';
  if (row.type === 'info') return textIn(row, 'content').startsWith('Request cancelled') ? 'interrupted' : undefined;
  // Skip tool rows: a cancelled tool's row comes after the cancellation, and would hide it.
  const isToolRow = row.toolCalls !== undefined || [row.content].flat().some((each) => Object(each).functionResponse);
  return (row.type === 'user' || row.type === 'gemini') && !isToolRow ? 'other' : undefined;
}

export const geminiTranscript: TranscriptReader = { statusOf };

/** A log's directory is named with the project's slug, and projects.json maps paths to slugs. */
function projectOfLog(file: string): string {
  const slug = path.basename(path.dirname(file));
  const list = readOptionalJson(
    path.join(file, '../../../projects.json'),
    v.object({ projects: v.record(v.string(), v.string()) }),
  );
  return (
    Object.entries(list?.projects ?? {}).find(([, name]) => name === slug)?.[0] ??
    (path.basename(file) === 'logs.json' ? slug : 'Gemini CLI')
  );
}

const historyEntry = v.looseObject({
  timestamp: v.string(),
  sessionId: v.string(),
  type: v.optional(v.literal('user')),
});

export const geminiHistory: HistoryLog = {
  files(directory) {
    const projects = path.join(directory, 'tmp');
    return listDirectory(projects).map((project) => path.join(projects, project, 'logs.json'));
  },
  parser(file) {
    let directory: string | undefined;
    return (entry) => {
      if (!v.is(historyEntry, entry)) return undefined;
      directory ??= projectOfLog(file);
      return { at: getUnixTime(entry.timestamp), directory, text: entry.message };
    };
  },
};
