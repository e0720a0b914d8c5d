import fs from 'node:fs';
import path from 'node:path';
import type { Host } from '../../../app/context.ts';
import { projectRoot } from '../../../app/project.ts';
import { withoutBom } from '../config-files/file.ts';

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

/** What a client would get from a path: nothing if it cannot be read, whatever the reason. */
export function textAt(file: string): string | undefined {
  try {
    return fs.statSync(file).isFile() ? withoutBom(fs.readFileSync(file, 'utf8')) : undefined;
  } catch {
    return undefined;
  }
}

export function namesIn(directory: string, recursive = false): string[] {
  try {
    return fs.readdirSync(directory, { recursive, encoding: 'utf8' }).sort();
  } catch {
    return [];
  }
}

/** From `top` down to `directory`. */
export const lineage = (directory: string, top: string): string[] =>
  directory === top || directory === path.dirname(directory)
    ? [directory]
    : [...lineage(path.dirname(directory), top), directory];

export const projectDirectories = ({ cwd }: Host): string[] => lineage(cwd, projectRoot(cwd));

/** The files of these names that exist in these directories. */
export const within = (directories: readonly string[], names: readonly string[]): string[] =>
  directories
    .flatMap((directory) => names.map((name) => path.join(directory, name)))
    .filter((file) => textAt(file) !== undefined);

/** Tokenisers differ; four bytes to a token is near enough for English and code. */
export const tokensIn = (text: string): number => Math.ceil(Buffer.byteLength(text) / 4);
