import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { bestEffort } from '../../base/system/errors.ts';
import { listDirectory, readOpening } from '../../base/system/files.ts';
import { readOptionalJson } from '../../base/system/optional-json.ts';
import { badFile, type Reading } from './batch.ts';
import { jsonLines, requireSmallJson } from './size.ts';

// The clients' logs of typed messages. Only when and where each was sent is kept.

/** Commands that a client answers itself. They are in its log, but no hook hears of them, so they are no beats. */
const OWN_COMMANDS = new Set(
  `about add-dir agents approvals auth bashes bug chat clear compact compress config context copy cost diff docs doctor editor
  effort exit export extensions fast feedback fork help hooks ide keybindings login logout mcp memory model new permissions plugin
  privacy privacy-settings ps quit release-notes rename reset restore resume rewind sandbox settings skills stats status tasks
  terminal-setup theme todos tools upgrade usage vim`.split(/\s+/),
);

const typed = v.optional(v.string());
const texts = v.object({ display: typed, text: typed, message: typed });

function isOwnCommand(entry: unknown): boolean {
  const text = v.is(texts, entry) ? (entry.display ?? entry.text ?? entry.message ?? '') : '';
  return OWN_COMMANDS.has(/^\s*\/([\w-]+)(?:\s|$)/.exec(text)?.[1] ?? '');
}

/** No client is older than 2020, so an earlier stamp is in some other unit. */
const EARLIEST = Date.UTC(2020, 0) / 1000;

export interface Message {
  readonly at: number;
  readonly directory: string;
}

const claudeLine = v.object({ timestamp: v.number(), project: v.string() });
const codexLine = v.object({ ts: v.number(), session_id: v.string() });
const geminiEntry = v.object({ timestamp: v.string(), sessionId: v.string(), type: v.optional(v.literal('user')) });

/** The directory in which a client keeps the person's own files. */
export type ClientDirectory = (client: 'claude' | 'codex' | 'gemini') => string;

/** Where each client keeps its log. */
export function historyFiles(directoryOf: ClientDirectory): string[] {
  const gemini = path.join(directoryOf('gemini'), 'tmp');
  return [
    path.join(directoryOf('claude'), 'history.jsonl'),
    path.join(directoryOf('codex'), 'history.jsonl'),
    ...listDirectory(gemini).map((project) => path.join(gemini, project, 'logs.json')),
  ].filter((file) => fs.existsSync(file));
}

/** Codex's log names only the session. Its directory is at the top of that session's transcript. */
function codexDirectories(file: string): Map<string, string> {
  const directories = new Map<string, string>();
  const transcripts = ['sessions', 'archived_sessions']
    .map((name) => path.join(path.dirname(file), name))
    .filter((root) => fs.existsSync(root))
    .flatMap((root) =>
      fs.readdirSync(root, { recursive: true, encoding: 'utf8' }).map((name) => path.join(root, name)),
    );
  for (const name of transcripts) {
    const id = /rollout-[\d-]{10}T[\d-]{8}-(.+)\.jsonl$/.exec(name)?.[1];
    if (!id) continue;
    bestEffort(() => {
      const opening = readOpening(name, 8192);
      directories.set(id, JSON.parse(/"cwd":\s*("(?:[^"\\]|\\.)*")/.exec(opening)?.[1] ?? ''));
    });
  }
  return directories;
}

/** Gemini's log lies in a directory named for the project, and a list two levels up says which that is. */
function geminiDirectory(file: string): string {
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

function entriesIn(reading: Reading): unknown[] {
  const parse = (text: string) => {
    try {
      // A failed parse is slow, and a file that is no log has one on every line.
      return /^\s*[[{]/.test(text) ? JSON.parse(text) : undefined;
    } catch {
      // A parser's message would quote the text, and a client may be half way through its last line.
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

/** `file` is where the log lies, so that what is beside it can be found. */
export function readMessages(reading: Reading, file: string): Message[] {
  const entries = entriesIn(reading);
  let codex: Map<string, string> | undefined;
  let gemini: string | undefined;
  const messageIn = (entry: unknown): Message | undefined => {
    if (v.is(claudeLine, entry)) return { at: entry.timestamp / 1000, directory: entry.project };
    if (v.is(codexLine, entry)) {
      codex ??= codexDirectories(file);
      return { at: entry.ts, directory: codex.get(entry.session_id) ?? 'Codex' };
    }
    if (!v.is(geminiEntry, entry)) return undefined;
    gemini ??= geminiDirectory(file);
    return { at: Date.parse(entry.timestamp) / 1000, directory: gemini };
  };
  const messages = entries.flatMap((entry) => {
    reading.step();
    const message = messageIn(entry);
    return message && message.at > EARLIEST
      ? {
          at: Math.floor(message.at),
          directory: message.directory.trim() || 'Unknown directory',
          isCommand: isOwnCommand(entry),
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
