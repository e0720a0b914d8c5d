import { split } from 'shlex';
import { requiredText } from '../core/limits.ts';
import { BadInput } from '../core/refusal.ts';

const OPERATOR = /^(&&|\|\|?|;|\d?>>?|<|2>&1)$/;

/** A command as the words that a shell would make of it. */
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
  const operator = words.find((word) => OPERATOR.test(word) && line.split(/\s+/).includes(word));
  if (operator)
    throw new BadInput(
      'bad-command',
      `todo-run uses no shell, so "${operator}" would be an ordinary word.`,
      `Name the shell: --expect "sh -c 'a && b'"`,
    );
  return words;
}
