import path from 'node:path';
import { Refusal } from '../../../base/errors/refusal.ts';
import { placeOf } from '../../agents/setup/places.ts';
import type { Reader } from './reader.ts';

/** The agent clients' logs of typed messages. */
export const history: Reader = {
  name: 'history',
  findsFiles: true,
  fileName: /^(history\.jsonl|logs\.json)$/,
  examples: ["todo import history    # every client's log that can be found"],

  async read({ context, file: named, leftOut, open }) {
    const { historyFiles, readMessages } = await import('../history.ts');
    const { applyMessages, withProjects } = await import('../apply/messages.ts');
    const files = named === undefined ? historyFiles((client) => placeOf(context, client).directory) : [named];
    if (files.length === 0)
      throw new Refusal('no-file', "No client's log of messages was found.", 'Name one: todo import history FILE');
    const messages = files.flatMap((file) => {
      try {
        return readMessages(open(file), path.resolve(context.cwd, file));
      } catch (error) {
        // One client's damaged log should not stop the import of the others.
        if (files.length === 1 || !(error instanceof Refusal)) throw error;
        leftOut.add(error.message.replace(/\.$/, ''));
        return [];
      }
    });
    if (messages.length === 0) return [];
    const placed = withProjects(messages);
    return (draft, dropped) => applyMessages(draft, placed, dropped);
  },
};
