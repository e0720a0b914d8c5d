import { ALLOWED_COMMANDS } from '../permissions.generated.ts';

export const ALLOWED_TOPIC = 'allow rules';

/** Bare words and quoted text, with nothing in them that a shell would act on. */
const PLAIN_WORDS = /^(?: +(?:[\w.,:=@%+/-]+|'[^']*'|"[^"$`\\!]*"))* *$/;

export const isPlainAllowedCall = (line: string): boolean =>
  line === 'todo handoff' ||
  (line.length < 20_000 &&
    ALLOWED_COMMANDS.some((command) => line.startsWith(command) && PLAIN_WORDS.test(line.slice(command.length))));
