export type AddOnKind = 'start hook' | 'prompt hook' | 'MCP server' | 'plugin';

/** Some text that a client sends to the model before the first keystroke. */
export interface Load {
  readonly kind: 'instructions' | 'import' | 'skill' | 'command' | 'sub-agent' | 'brief' | 'status hub' | AddOnKind;
  /** A path, or the command that prints it. */
  readonly source: string;
  readonly text: string;
  /** Of a skill, a command, a sub-agent or a server; of a hook, its command. */
  readonly name?: string;
  /** Kept from the model, and so free. */
  readonly hidden?: boolean;
}

/** Tokenisers differ; four bytes to a token is near enough for English and code. */
export const tokensIn = (text: string): number => Math.ceil(Buffer.byteLength(text) / 4);
