import fs from 'node:fs';
import { getUnixTime } from 'date-fns';
import type { Client } from '../agents/clients/index.ts';
import { CLIENTS, PROFILES } from '../agents/clients/index.ts';
import type { TypedMessage } from '../agents/profile/logs.ts';
import { badFile, type Reading } from './reading.ts';
import { jsonLines, requireSmallJson } from './size.ts';

// Reads the clients' logs of typed messages. Only the time and directory of each message are kept.

/** Commands that a client handles itself. They are in its log, but raise no hook, so they are not beats. */
const OWN_COMMANDS = new Set(
  `about add-dir agents approvals auth bashes bug chat clear compact compress config context copy cost diff docs doctor editor
  effort exit export extensions fast feedback fork help hooks ide keybindings login logout mcp memory model new permissions plugin
  privacy privacy-settings ps quit release-notes rename reset restore resume rewind sandbox settings skills stats status tasks
  terminal-setup theme todos tools upgrade usage vim`.split(/\s+/),
);

const isOwnCommand = (text: unknown): boolean =>
  typeof text === 'string' && OWN_COMMANDS.has(/^\s*\/([\w-]+)(?:\s|$)/.exec(text)?.[1] ?? '');

/** No client is older than 2020, so an earlier timestamp must be in another unit. */
const EARLIEST = getUnixTime('2020-01-01T00:00:00Z');

export interface Message {
  readonly at: number;
  readonly directory: string;
}

/** A client's user-level directory. */
export type ClientDirectory = (client: Client) => string;

/** The clients' logs that exist on this machine. */
export const historyFiles = (directoryOf: ClientDirectory): string[] =>
  CLIENTS.flatMap((client) => PROFILES[client].history?.files(directoryOf(client)) ?? []).filter((file) =>
    fs.existsSync(file),
  );

function entriesIn(reading: Reading): unknown[] {
  const parse = (text: string) => {
    try {
      // A failed parse is slow, and a file that is no log has one on every line.
      return /^\s*[[{]/.test(text) ? JSON.parse(text) : undefined;
    } catch {
      // Ignore the error: its message would quote the text, and the client may still be writing its last line.
      return undefined;
    }
  };
  const text = reading.text.trim();
  if (!text.startsWith('['))
    return jsonLines(reading)
      .filter((line) => line.trim())
      .map(parse);
  requireSmallJson(reading);
  return [parse(text)].flat();
}

/** `file` is the log's path, which is needed to find the files beside it. */
export function readMessages(reading: Reading, file: string): Message[] {
  const entries = entriesIn(reading);
  const parsers = Object.values(PROFILES).flatMap(({ history }) => history?.parser(file) ?? []);
  const messageIn = (entry: unknown) =>
    parsers.reduce<TypedMessage | undefined>((found, parse) => found ?? parse(entry), undefined);
  const messages = entries.flatMap((entry) => {
    reading.step();
    const message = messageIn(entry);
    return message && message.at > EARLIEST
      ? {
          at: Math.floor(message.at),
          directory: message.directory.trim() || 'Unknown directory',
          isCommand: isOwnCommand(message.text),
        }
      : [];
  });
  if (messages.length === 0 && entries.length > 0)
    throw badFile(
      reading,
      "it is not a client's log of typed messages.",
      'Name a history.jsonl or logs.json, or no file, to read all that can be found.',
    );
  reading.leftOut.add('lines that are no typed message', entries.length - messages.length);
  reading.leftOut.add('messages dated in the future', messages.filter(({ at }) => at > reading.now).length);
  reading.leftOut.add("the client's own commands, such as /exit", messages.filter(({ isCommand }) => isCommand).length);
  return messages.filter(({ at, isCommand }) => at <= reading.now && !isCommand);
}
