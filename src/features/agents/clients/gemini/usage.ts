import path from 'node:path';
import { listDirectory, readStart } from '../../../../base/system/files.ts';
import type { Payload } from '../../adapter/adapter.ts';
import { textIn } from '../../adapter/events.ts';
import { objectIn } from '../../profile/logs.ts';
import type { FileNotes, Request, UsageReader } from '../../profile/usage.ts';
import { countIn, msIn, stemOf, transcriptsUnder } from '../../profile/usage.ts';

function read(row: Payload, notes: FileNotes, file: string): Request[] | undefined {
  const [, project = '', parent] = /^(.*)\/chats\/(?:([^/]+)\/)?/.exec(file) ?? [];
  notes.session ||= parent ?? textIn(row, 'sessionId');
  if (row.type !== 'gemini' || !row.tokens) return undefined;
  notes.directory ??= readStart(`${project}/.project_root`, 4096).trim();
  const tokens = objectIn(row, 'tokens');
  const cacheRead = countIn(tokens, 'cached');
  return [
    {
      session: notes.session || stemOf(file),
      key: textIn(row, 'id'),
      ms: msIn(row),
      model: textIn(row, 'model'),
      directory: notes.directory,
      input: countIn(tokens, 'input') - cacheRead + countIn(tokens, 'tool'),
      output: countIn(tokens, 'output') + countIn(tokens, 'thoughts'),
      cacheRead,
      cacheWrite: 0,
    },
  ];
}

export const geminiUsage: UsageReader = {
  files(directory) {
    const projects = path.join(directory, 'tmp');
    return listDirectory(projects).flatMap((project) => transcriptsUnder(path.join(projects, project, 'chats')));
  },
  filesOf: (transcript, session) => [
    transcript,
    ...transcriptsUnder(path.join(transcript, '..', path.basename(session))),
  ],
  marks: ['"tokens"', '"sessionId"'],
  read,
};
