import fs from 'node:fs';
import path from 'node:path';
import { instant } from './instants.ts';
import type { Sandbox } from './sandbox.ts';

export const stamp = (time: string, ms = 500): string => new Date(instant(time) * 1000 + ms).toISOString();

/** Appends rows to a file under the home directory. Text is appended as it is. Returns the file's path. */
export function append(box: Sandbox, name: string, ...rows: (object | string)[]): string {
  const file = path.join(box.home, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.appendFileSync(file, rows.map((row) => (typeof row === 'string' ? row : `${JSON.stringify(row)}\n`)).join(''));
  return file;
}

/** A row of Claude Code's. `usage` is the input tokens, or all its figures. Sonnet's input costs $3 a million. */
export const reply = (session: string, id: string, time: string, usage: number | object, more = {}) => {
  const { model = 'claude-sonnet-4-5', ...fields }: { model?: string } = more;
  return {
    type: 'assistant',
    timestamp: stamp(time),
    sessionId: session,
    message: {
      id,
      model,
      content: [{ type: 'text', text: 'private words' }],
      usage: typeof usage === 'number' ? { input_tokens: usage } : usage,
    },
    ...fields,
  };
};

export const claudeFile = (session: string): string => `.claude/projects/p/${session}.jsonl`;

/** Appends one request to a conversation of Claude Code's. */
export const spend = (box: Sandbox, session: string, time: string, usage: number | object, more = {}): string =>
  append(box, claudeFile(session), reply(session, `${session} ${time}`, time, usage, more));

/** The input tokens of all time, by the title of each task that has any, and under "none" those with no task. */
export async function inputs(box: Sandbox): Promise<Record<string, number>> {
  const { tasks, unassigned } = await box.json('cost all');
  const lines = [...tasks, { ...unassigned, title: 'none' }].filter(({ tokens }) => tokens.input > 0);
  return Object.fromEntries(lines.map(({ title, tokens }) => [title, tokens.input]));
}
