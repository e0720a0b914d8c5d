export type AddOnKind = 'start hook' | 'prompt hook' | 'MCP server' | 'plugin';

/** A piece of text that a client sends to the model before the person's first message. */
export interface LoadedText {
  readonly kind: 'instructions' | 'import' | 'skill' | 'command' | 'sub-agent' | 'brief' | 'status hub' | AddOnKind;
  /** A path, or the command that prints it. */
  readonly source: string;
  readonly text: string;
  /** The name of a skill, command, sub-agent or server, or a hook's command. */
  readonly name?: string;
  /** It is not sent to the model, so it costs nothing. */
  readonly hidden?: boolean;
}

/** Tokenisers differ; four bytes to a token is near enough for English and code. */
export const tokensIn = (text: string): number => Math.ceil(Buffer.byteLength(text) / 4);
