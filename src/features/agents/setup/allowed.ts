export const ALLOWED_TOPIC = 'allow rules';

const TASK_VERBS = 'add ls next show find current bind unbind pause resume close edit ledger'.split(' ');

/** What an agent may run unasked. Crediting a gap, editing time and removing a task are for the person's word. */
export const ALLOWED_COMMANDS: readonly string[] = [
  ...TASK_VERBS.map((verb) => `task ${verb}`),
  'item',
  'gap ls',
  'report',
  'brief',
  'guide',
].map((words) => `todo ${words}`);

/** Bare words and quoted text, with nothing in them that a shell would act on. */
const PLAIN_WORDS = /^(?: +(?:[\w.,:=@%+/-]+|'[^']*'|"[^"$`\\!]*"))* *$/;

export const isPlainAllowedCall = (line: string): boolean =>
  line === 'todo handoff' ||
  (line.length < 20_000 &&
    ALLOWED_COMMANDS.some((command) => line.startsWith(command) && PLAIN_WORDS.test(line.slice(command.length))));

/** Codex runs whatever its sandbox permits without asking, and the store is open to it. These have to be named. */
export const ASKED_COMMANDS: readonly string[] = [
  ...['mv', 'reopen', 'rm', 'allow', 'revise', 'hold'].map((verb) => `task ${verb}`),
  ...['credit', 'discard'].map((verb) => `gap ${verb}`),
  ...['add', 'set', 'edit', 'split', 'rm', 'note'].map((verb) => `time ${verb}`),
  'beat',
  'undo',
  'redo',
  'config set',
  'restore',
  'backup',
  'import',
  // These print rates and amounts.
  'terms',
  'invoice',
  'export',
].map((words) => `todo ${words}`);
