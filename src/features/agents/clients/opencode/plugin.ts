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

/** The mode and the model that a message is for. */
interface Recipient {
  readonly agent?: string;
  readonly model?: { readonly variant?: string };
}

interface Message {
  readonly message: { readonly id: string } & Recipient;
  readonly parts: { readonly id: string; readonly text?: string; readonly synthetic?: boolean }[];
}

/** How a reply of the model ended. */
interface ReplyEnd {
  readonly finish?: string;
  readonly error?: { readonly name: string };
}

/** A session or a message. */
interface Info extends Partial<InSession>, ReplyEnd {
  readonly id?: string;
  readonly role?: string;
  readonly parentID?: string;
  readonly modelID?: string;
  readonly cost?: number;
  readonly tokens?: object;
  readonly time?: { readonly completed?: number };
}

interface BusEvent {
  readonly type: string;
  readonly properties?: Partial<InSession> & {
    readonly info?: Info;
  };
}

interface PluginInput {
  readonly directory: string;
  readonly client: {
    readonly session: { promptAsync(request: { path: { id: string }; body: object }): Promise<unknown> };
  };
}

interface HookAnswer {
  readonly context?: string;
  readonly continue?: string;
}

const byPattern = <T>(rules: string | T) => (typeof rules === 'string' ? { '*': rules } : rules);

/** Appends our rules, because the last match wins. A tool that the person has denied entirely stays denied. */
async function config(settings: Settings): Promise<void> {
  const merged: Exclude<Settings['permission'], string> = { ...byPattern(settings.permission) };
  for (const [tool, rules] of Object.entries(RULES))
    if ((merged[tool] ?? merged['*']) !== 'deny') merged[tool] = { ...byPattern(merged[tool]), ...rules };
  settings.permission = merged;
}

function callHook(command: string, payload: object): Promise<HookAnswer> {
  return new Promise((resolve) => {
    const child = execFile('/bin/sh', ['-c', command], { timeout: 5000 }, (_, printed) => {
      try {
        resolve(JSON.parse(printed));
      } catch {
        resolve({});
      }
    });
    child.stdin?.on('error', () => {}).end(JSON.stringify(payload));
  });
}

const TOOL_MS = 30_000;

export async function TodoTui({ directory, client }: PluginInput) {
  if (!COMMAND) return { config };
  const origin = { cwd: directory, client: 'opencode', unattended: process.argv.slice(2).includes('run') };
  const parents = new Map<string, string>();
  const recipients = new Map<string, Recipient>();
  const replies = new Map<string, ReplyEnd>();
  const toolTimes = new Map<string, number>();
  const [started, briefed] = [new Set<string>(), new Set<string>()];
  const rootSession = (id: string): string => (parents.has(id) ? rootSession(parents.get(id) ?? '') : id);

  // Events are queued so that they arrive in order. Only a prompt makes the agent wait for the queue.
  let last = Promise.resolve<HookAnswer>({});
  function send(event: string, id: string, fields = {}) {
    last = last.then(() => callHook(COMMAND ?? '', { event, session: rootSession(id), ...origin, ...fields }));
    return last;
  }

  async function endTurn(id: string): Promise<void> {
    const { finish, error } = replies.get(id) ?? {};
    replies.delete(id);
    if (error && error.name !== 'MessageAbortedError') return void (await send('failure', id));
    // Esc and a refused tool end a turn too, but with no finished reply. `opencode run` exits after one turn.
    const answer = await send('stop', id, { canContinue: finish === 'stop' && !error && !origin.unattended });
    if (!answer.continue) return;
    // Without these, the turn would fall back to the default mode, which may be allowed more.
    const { agent, model } = recipients.get(id) ?? {};
    const parts = [{ type: 'text', text: answer.continue }];
    await client.session.promptAsync({ path: { id }, body: { agent, model, variant: model?.variant, parts } });
  }

  /** Passes on the figures of a finished reply, and none of its words. */
  function sendUsage({ sessionID, id, modelID, cost, tokens, time }: Info = {}) {
    if (sessionID && modelID && tokens && time?.completed)
      void send('usage', sessionID, { message: { id, modelID, cost, tokens, time } });
  }

  return {
    config,
    async 'chat.message'({ sessionID }: InSession, { message, parts }: Message) {
      if (parents.has(sessionID) || parts.every((part) => part.synthetic)) return;
      const brief = briefed.has(sessionID) ? undefined : await send('start', sessionID);
      briefed.add(sessionID);
      started.add(sessionID);
      recipients.set(sessionID, message);
      const news = await send('prompt', sessionID, { prompt: parts[0]?.text?.slice(0, 200) });
      const text = [brief?.context, news.context].filter(Boolean).join('\n\n');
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
      if (type === 'message.updated') sendUsage(properties?.info);
      if (!started.has(rootSession(id))) return;
      if (type === 'message.updated' && properties?.info?.role === 'assistant') replies.set(id, properties.info);
      if (/^(permission|question)\.asked$/.test(type)) void send(type.replace('.asked', ''), id);
      if (/^(permission|question)\.(replied|rejected)$/.test(type)) void send('tool', id);
      // `opencode run` exits as soon as this returns.
      if (type === 'session.idle' && !parents.has(id)) await endTurn(id);
      // Compaction removed the brief, so send it again with the next message.
      if (type === 'session.compacted') briefed.delete(id);
    },
    async dispose() {
      for (const id of started) await send('end', id);
    },
  };
}
