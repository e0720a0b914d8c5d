import fs from 'node:fs';
import path from 'node:path';
import { MIB } from '../../../../base/input-limits.ts';
import { bestEffort } from '../../../../base/system/errors.ts';
import { readStart } from '../../../../base/system/files.ts';
import { listAt, valueAt } from '../../config-files/settings.ts';
import type { AuditSearch, SentText } from '../../profile/audit.ts';
import { parseRow } from '../../profile/logs.ts';
import { namesIn } from '../../profile/search.ts';

interface Sent {
  /** By event and command. */
  readonly hooks: Map<string, string>;
  /** Each server's tool names and instructions. Tool descriptions are left out: they are sent only on demand. */
  readonly servers: Map<string, string>;
}

/** A server's name as it is spelled in its tools' names. */
const serverKey = (name: string): string => name.replace(/[^\w-]/g, '_');

function latestTranscript({ host, root, userDirectory }: AuditSearch): string | undefined {
  const files = [...new Set([host.cwd, root])].flatMap((each) => {
    const directory = path.join(userDirectory, 'projects', each.replace(/[^a-z0-9]/gi, '-'));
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

/** Reads what hooks and servers sent from the start of the latest transcript in this project. */
export function sentLastTime(search: AuditSearch): SentText {
  const sent: Sent = { hooks: new Map(), servers: new Map() };
  const file = latestTranscript(search);
  for (const line of file ? readStart(file, 4 * MIB).split('\n') : [])
    if (line.includes('"attachment"')) noteAttachment(sent, parseRow(line).attachment);
  return {
    fromHook: (event, command) => sent.hooks.get(`${event} ${command}`),
    fromServer(name, isInPlugin) {
      const key = serverKey(name);
      const matches = (each: string) =>
        isInPlugin ? each.startsWith('plugin_') && each.endsWith(`_${key}`) : each === key;
      return [...sent.servers].find(([each]) => matches(each))?.[1];
    },
  };
}
