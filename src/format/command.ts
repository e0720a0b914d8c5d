import { join, split } from 'shlex';
import { BadInput } from '../base/errors/refusal.ts';
import type { Item } from '../model/records/item.ts';
import { requiredText } from '../model/records/limits.ts';

const QUOTED = /\\.|'[^']*'|"(?:[^"\\]|\\.)*"/gs;
/** Syntax that needs a shell. `todo-run` uses none, so the item could never be proven, and an agent may not edit it. */
const SHELL_SYNTAX = /^\w+=|[|&;<>]+/;

/** Splits a command into words, as a shell would. */
export function parseCommand(text: string): string[] {
  const line = requiredText('command', text);
  let words: string[];
  try {
    words = split(line);
  } catch {
    throw new BadInput(
      'bad-command',
      'That command has a quote or a backslash that is never closed.',
      'Write it as you would in a shell.',
    );
  }
  const operator = SHELL_SYNTAX.exec(line.replace(QUOTED, ' '))?.[0];
  if (operator)
    throw new BadInput(
      'bad-command',
      `todo-run uses no shell, so "${operator}" would be ordinary text.`,
      `Name the shell: --expect "sh -c 'a && b'"`,
    );
  return words;
}

/** The command line that proves an action. The hook allows only this exact spelling, so always print it with this. */
export const runLineOf = ({ id, expect = [] }: Pick<Item, 'id' | 'expect'>): string =>
  `todo-run --item i${id} -- ${join(expect)}`;
