import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import type { Sandbox } from './sandbox.ts';

export const PAYLOADS = path.resolve(import.meta.dirname, '../fixtures/payloads');

const PROMPTS = {
  claude: 'UserPromptSubmit',
  codex: 'UserPromptSubmit',
  gemini: 'BeforeAgent',
  copilot: 'UserPromptSubmit',
};
const STOPS = { claude: 'Stop', codex: 'Stop', gemini: 'AfterAgent', copilot: 'Stop' };
export const CLIENT_NAMES = ['claude', 'codex', 'gemini'] as const;

/** One conversation, played by replaying payloads captured from the real client. */
export class Conversation {
  constructor(
    readonly box: Sandbox,
    readonly client: keyof typeof PROMPTS,
    readonly id = 's1',
    readonly env: Record<string, string> = {},
  ) {}

  at(time: string | number): this {
    this.box.at(time);
    return this;
  }

  payload(name: string, fields = {}): string {
    const captured = JSON.parse(fs.readFileSync(path.join(PAYLOADS, this.client, `${name}.json`), 'utf8'));
    return JSON.stringify({ ...captured, session_id: this.id, cwd: this.box.home, ...fields });
  }

  /** What the hook printed, parsed; undefined for silence. */
  async send(name: string, fields = {}) {
    const { code, out, err } = await this.box.todo(`hook ${this.client}`, this.env, this.payload(name, fields));
    expect({ code, err }).toEqual({ code: 0, err: '' });
    return out ? JSON.parse(out) : undefined;
  }

  /** The text that an event adds to the conversation. */
  async hears(name: string, fields = {}): Promise<string> {
    const answer = await this.send(name, fields);
    return (this.client === 'copilot' ? answer : answer?.hookSpecificOutput)?.additionalContext ?? '';
  }

  start = (fields = {}) => this.hears('SessionStart', fields);
  prompt = (fields = {}) => this.hears(PROMPTS[this.client], fields);
  stop = (fields = {}) => this.send(STOPS[this.client], fields);

  /** A message whose turn runs to its end. */
  async turn(fields = {}): Promise<string> {
    const heard = await this.prompt(fields);
    await this.stop();
    return heard;
  }

  /** Ends a turn, and returns the words that send the agent on. */
  async sentOn(): Promise<string | undefined> {
    const answer = await this.stop();
    return this.client === 'claude' ? answer?.hookSpecificOutput.additionalContext : answer?.reason;
  }

  /** Commands that the agent runs itself. */
  runs(...lines: string[]): Promise<string> {
    return this.box.ok(...lines.map((line) => `--session ${this.id} ${line}`));
  }
}
