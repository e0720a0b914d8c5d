// The plugin that `todo setup opencode` installs. It runs inside opencode. Setup prepends COMMAND and RULES to it.
import { execFile } from 'node:child_process';
import type { Rules } from './plugin-file.ts';

/** The shell command that runs `todo hook generic`. Null in the kit's copy, which only adds rules. */
declare const COMMAND: string | null;
declare const RULES: Rules;

interface Settings {
  permission?: string | Record<string, string | Record<string, string>>;
}

interface InSession {
  readonly sessionID: string;
}

interface Message {
  readonly message: { readonly id: string };
  readonly parts: { readonly id: string; readonly synthetic?: boolean }[];
}

interface BusEvent {
  readonly type: string;
  readonly properties?: Partial<InSession> & { readonly info?: { readonly parentID?: string } };
}

const byPattern = <T>(rules: string | T) => (typeof rules === 'string' ? { '*': rules } : rules);

/** Appends our rules, because the last match wins. A tool that the person has denied entirely stays denied. */
async function config(settings: Settings): Promise<void> {
  const merged: Exclude<Settings['permission'], string> = { ...byPattern(settings.permission) };
  for (const [tool, rules] of Object.entries(RULES))
    if ((merged[tool] ?? merged['*']) !== 'deny') merged[tool] = { ...byPattern(merged[tool]), ...rules };
  settings.permission = merged;
}

/** Resolves to the text for the model, if there is any. */
function callHook(command: string, payload: object): Promise<string | undefined> {
  return new Promise((resolve) => {
    const child = execFile('/bin/sh', ['-c', command], { timeout: 5000 }, (_, printed) => {
      try {
        resolve(JSON.parse(printed).context);
      } catch {
        resolve(undefined);
      }
    });
    child.stdin?.on('error', () => {}).end(JSON.stringify(payload));
  });
}

const TOOL_MS = 30_000;

export async function TodoTui({ directory }: { readonly directory: string }) {
  if (!COMMAND) return { config };
  const origin = { cwd: directory, client: 'opencode', unattended: process.argv.slice(2).includes('run') };
  const parents = new Map<string, string>();
  const toolTimes = new Map<string, number>();
  const [started, briefed] = [new Set<string>(), new Set<string>()];
  const rootSession = (id: string): string => (parents.has(id) ? rootSession(parents.get(id) ?? '') : id);

  // Events are queued so that they arrive in order. Only a prompt makes the agent wait for the queue.
  let last = Promise.resolve<string | undefined>(undefined);
  function send(event: string, id: string) {
    last = last.then(() => callHook(COMMAND ?? '', { event, session: rootSession(id), ...origin }));
    return last;
  }

  return {
    config,
    async 'chat.message'({ sessionID }: InSession, { message, parts }: Message) {
      if (parents.has(sessionID) || parts.every((part) => part.synthetic)) return;
      const brief = briefed.has(sessionID) ? undefined : await send('start', sessionID);
      briefed.add(sessionID);
      started.add(sessionID);
      const text = [brief, await send('prompt', sessionID)].filter(Boolean).join('\n\n');
      const part = { id: `${parts.at(-1)?.id}todo`, sessionID, messageID: message.id, type: 'text', text };
      if (text) parts.push({ ...part, synthetic: true });
    },
    async 'tool.execute.after'({ sessionID }: InSession) {
      if (Date.now() - (toolTimes.get(sessionID) ?? 0) < TOOL_MS) return;
      toolTimes.set(sessionID, Date.now());
      void send('tool', sessionID);
    },
    async 'shell.env'({ sessionID }: Partial<InSession>, { env }: { readonly env: Record<string, string> }) {
      if (sessionID) env.TODO_AGENT_SESSION = rootSession(sessionID);
    },
    async event({ event: { type, properties } }: { readonly event: BusEvent }) {
      const id = properties?.sessionID ?? '';
      if (type === 'session.created' && properties?.info?.parentID) parents.set(id, properties.info.parentID);
      if (!started.has(rootSession(id))) return;
      if (/^(permission|question)\.asked$/.test(type)) void send('permission', id);
      if (/^(permission|question)\.(replied|rejected)$/.test(type)) void send('tool', id);
      // `opencode run` exits as soon as this returns.
      if (type === 'session.idle' && !parents.has(id)) await send('stop', id);
      // Compaction removed the brief, so send it again with the next message.
      if (type === 'session.compacted') briefed.delete(id);
    },
    async dispose() {
      for (const id of started) await send('end', id);
    },
  };
}
