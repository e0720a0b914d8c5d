import fs from 'node:fs';
import { hashOf } from '../../../base/hash.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { totalOf } from '../../../model/records/cost.ts';
import type { StoreDirectory } from '../../../store/directory.ts';
import { isSealed, sealedJson } from '../../../store/seal.ts';
import { TRAIL } from '../../../store/trail.ts';
import type { TokenMeter } from '../../proof/model/allocation.ts';
import type { Cursor, Request, UsageReader } from '../profile/usage.ts';
import { addRequest, readUsage } from '../profile/usage.ts';

interface Saved {
  readonly cursors: Readonly<Record<string, Cursor>>;
  /** Those of the last reading, which is repeated if its write fails. */
  readonly requests: readonly Request[];
}

/** Counts a conversation's tokens at the end of a turn. It reads only what the transcripts have gained since. */
export const meterOf =
  (store: StoreDirectory, reader: UsageReader, session: string, transcript = ''): TokenMeter =>
  (afterMs) =>
    bestEffort(() => {
      const path = store.path(TRAIL, `meter-${hashOf(session)}.json`);
      const bytes = bestEffort(() => fs.readFileSync(path));
      const saved: Saved = bytes && isSealed(bytes) ? JSON.parse(bytes.toString()) : { cursors: {}, requests: [] };
      const cursors = { ...saved.cursors };
      const byKey = new Map(saved.requests.map((request) => [request.key, request]));
      for (const file of reader.filesOf(transcript, session, store)) {
        const found = readUsage(reader, file, fs.statSync(file).size, cursors[file]);
        cursors[file] = found.cursor;
        for (const request of found.requests) if (request.session === session) addRequest(byKey, request);
      }
      const requests = [...byKey.values()].filter(({ ms }) => ms > afterMs);
      bestEffort(() => fs.writeFileSync(path, sealedJson({ cursors, requests } satisfies Saved), { mode: store.mode }));
      return {
        tokens: requests.reduce((sum, request) => sum + totalOf(request), 0),
        untilMs: requests.reduce((last, { ms }) => Math.max(last, ms), afterMs),
      };
    });
