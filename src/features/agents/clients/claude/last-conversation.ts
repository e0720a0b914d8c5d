import fs from 'node:fs';
import path from 'node:path';
import type { Host } from '../../../../app/context.ts';
import { projectRoot } from '../../../../app/project.ts';
import { MIB } from '../../../../base/input-limits.ts';
import { bestEffort } from '../../../../base/system/errors.ts';
import { readOpening } from '../../../../base/system/files.ts';
import { namesIn } from '../../audit/load.ts';
import { listAt, valueAt } from '../../config-files/settings.ts';
import { placeOf } from '../../setup/places.ts';

/** What hooks and servers gave a conversation. Only Claude Code's transcripts say who gave what. */
export interface Sent {
  /** By event and command. */
  readonly hooks: Map<string, string>;
  /** The names of a server's tools, and its instructions. A tool's description is sent only when it is wanted. */
  readonly servers: Map<string, string>;
}

export const nothingSent = (): Sent => ({ hooks: new Map(), servers: new Map() });

/** A server's name as it stands in the names of its tools. */
export const serverKey = (name: string): string => name.replace(/[^\w-]/g, '_');

function latestTranscript(host: Host): string | undefined {
  const files = [...new Set([host.cwd, projectRoot(host.cwd)])].flatMap((each) => {
    const directory = path.join(placeOf(host, 'claude').directory, 'projects', each.replace(/[^a-z0-9]/gi, '-'));
    return namesIn(directory).flatMap((name) => (name.endsWith('.jsonl') ? path.join(directory, name) : []));
  });
  const changed = new Map(files.map((file) => [file, bestEffort(() => fs.statSync(file).mtimeMs) ?? 0]));
  return files.sort((a, b) => (changed.get(b) ?? 0) - (changed.get(a) ?? 0))[0];
}

function noteAttachment({ hooks, servers }: Sent, attachment: unknown): void {
  const field = (name: string) => String(valueAt(attachment, name) ?? '');
  const add = (server: string | undefined, text: string) =>
    server && !servers.get(server)?.includes(text) && servers.set(server, `${servers.get(server) ?? ''}${text}\n`);
  if (field('type') === 'hook_success') {
    const printed = bestEffort(() => JSON.parse(field('stdout')));
    const text = String(valueAt(printed, 'hookSpecificOutput', 'additionalContext') ?? field('content'));
    const key = `${field('hookEvent')} ${field('command')}`;
    if (text.length >= (hooks.get(key)?.length ?? 0)) hooks.set(key, text);
  }
  for (const line of listAt(attachment, 'addedLines').map(String)) add(/^mcp__(.+?)__/.exec(line)?.[1], line);
  if (field('type') === 'mcp_instructions_delta')
    for (const block of listAt(attachment, 'addedBlocks').map(String))
      add(serverKey(/^## (.*)/.exec(block)?.[1] ?? ''), block);
}

export function sentLastTime(host: Host): Sent {
  const sent = nothingSent();
  const file = latestTranscript(host);
  for (const line of file ? readOpening(file, 4 * MIB).split('\n') : [])
    if (line.includes('"attachment"'))
      noteAttachment(
        sent,
        valueAt(
          bestEffort(() => JSON.parse(line)),
          'attachment',
        ),
      );
  return sent;
}
