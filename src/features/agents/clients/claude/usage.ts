import path from 'node:path';
import type { Payload } from '../../adapter/adapter.ts';
import { textIn } from '../../adapter/events.ts';
import { objectIn } from '../../profile/logs.ts';
import type { Dollars, FileNotes, Request, UsageReader } from '../../profile/usage.ts';
import { countIn, msIn, stemOf, transcriptsUnder } from '../../profile/usage.ts';

const countsIn = (usage: Payload) => ({
  input: countIn(usage, 'input_tokens'),
  output: countIn(usage, 'output_tokens'),
  cacheRead: countIn(usage, 'cache_read_input_tokens'),
  cacheWrite: countIn(usage, 'cache_creation_input_tokens'),
  cacheWriteHour: countIn(objectIn(usage, 'cache_creation'), 'ephemeral_1h_input_tokens'),
  searches: countIn(objectIn(usage, 'server_tool_use'), 'web_search_requests'),
});

function dollarsIn(row: Payload, session: string, { ms = 0, forkedMs }: FileNotes): Dollars | undefined {
  // It has then guessed a price.
  if (row.hasUnknownModelCost) return undefined;
  const models = Object.entries(objectIn(row, 'modelUsage')).map(([name, value]) => ({
    // Such as "[1m]", for the size of the context. Requests name the model without it.
    model: name.replace(/\[.*\]$/, ''),
    input: countIn(Object(value), 'inputTokens'),
    output: countIn(Object(value), 'outputTokens'),
    cacheRead: countIn(Object(value), 'cacheReadInputTokens'),
    cacheWrite: countIn(Object(value), 'cacheCreationInputTokens'),
    usd: countIn(Object(value), 'costUSD'),
  }));
  return { session, ms, isInherited: forkedMs !== undefined, models };
}

function read(row: Payload, notes: FileNotes, file: string): Request[] | Dollars | undefined {
  const session = textIn(row, 'sessionId') || /([^/]+)\/subagents\//.exec(file)?.[1] || stemOf(file);
  if (row.type === 'cost-state') return dollarsIn(row, session, notes);
  const message = objectIn(row, 'message');
  if (row.type !== 'assistant' || !message.usage) return undefined;
  const usage = objectIn(message, 'usage');
  // A fork's copy of a request names the conversation that made it.
  const original = textIn(row, 'requestSessionId') || textIn(objectIn(row, 'forkedFrom'), 'sessionId') || session;
  const model = textIn(message, 'model');
  const request = {
    session: original,
    key: textIn(message, 'id'),
    ms: msIn(row),
    model: usage.speed === 'fast' ? `${model}-fast` : model,
    directory: textIn(row, 'cwd'),
    branch: textIn(row, 'gitBranch'),
    ...countsIn(usage),
  };
  if (original !== session) notes.forkedMs = request.ms;
  notes.ms = Math.max(notes.ms ?? 0, request.ms || 0);
  if (!Array.isArray(usage.iterations)) return [request];
  // The request's own figures leave out the calls that it made to another model.
  const advisors = usage.iterations.map(Object).filter(({ type }) => type === 'advisor_message');
  return [
    request,
    ...advisors.map((call, index) => ({
      ...request,
      ...countsIn(call),
      key: `${request.key} ${index}`,
      model: textIn(call, 'model'),
    })),
  ];
}

export const claudeUsage: UsageReader = {
  files: (directory) => transcriptsUnder(path.join(directory, 'projects')),
  filesOf: (transcript) => [transcript, ...transcriptsUnder(transcript.replace(/\.jsonl$/, ''))],
  marks: ['_tokens', 'Usage"'],
  read,
};
