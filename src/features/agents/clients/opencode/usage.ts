import { hashOf } from '../../../../base/hash.ts';
import type { StoreDirectory } from '../../../../store/directory.ts';
import { appendToTrail, TRAIL } from '../../../../store/trail.ts';
import type { Payload } from '../../adapter/adapter.ts';
import { textIn } from '../../adapter/events.ts';
import { objectIn } from '../../profile/logs.ts';
import type { Request, UsageReader } from '../../profile/usage.ts';
import { countIn, stemOf, transcriptsUnder } from '../../profile/usage.ts';

// opencode keeps its messages in SQLite, which Node 20 cannot read. So the plugin passes on the figures of each reply,
// and the hook keeps them in a file for each conversation.

const PREFIX = 'opencode-';

const nameFor = (session: string) => `${PREFIX}${hashOf(session)}.jsonl`;

function keep(store: StoreDirectory, session: string, payload: Payload): void {
  const { id, modelID, cost, tokens, time } = objectIn(payload, 'message');
  appendToTrail(store, nameFor(session), { session, cwd: payload.cwd, id, modelID, cost, tokens, time });
}

function read(row: Payload): Request[] {
  const tokens = objectIn(row, 'tokens');
  return [
    {
      session: textIn(row, 'session'),
      key: textIn(row, 'id'),
      ms: countIn(objectIn(row, 'time'), 'created'),
      model: textIn(row, 'modelID'),
      directory: textIn(row, 'cwd'),
      input: countIn(tokens, 'input'),
      output: countIn(tokens, 'output') + countIn(tokens, 'reasoning'),
      cacheRead: countIn(objectIn(tokens, 'cache'), 'read'),
      cacheWrite: countIn(objectIn(tokens, 'cache'), 'write'),
      // It gives 0 for a model whose price it does not know.
      usd: countIn(row, 'cost') > 0 ? countIn(row, 'cost') : undefined,
    },
  ];
}

export const opencodeUsage: UsageReader = {
  files: (_, store) => transcriptsUnder(store.path(TRAIL)).filter((file) => stemOf(file).startsWith(PREFIX)),
  filesOf: (_, session, store) => [store.path(TRAIL, nameFor(session))],
  marks: ['"tokens"'],
  read,
  keep,
};
