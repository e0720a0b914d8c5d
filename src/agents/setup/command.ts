/** The absolute paths of one installation. */
export interface Install {
  readonly node: string;
  readonly script: string;
}

export const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/**
 * A shell command that runs `todo WORDS` by whichever way still works, and never fails: Gemini blocks every prompt
 * when a hook's program is missing. It holds no shell variable, because Gemini expands those in its settings.
 */
export function commandFor(words: string, install?: Install): string {
  const ways = install ? [`${quoted(install.node)} ${quoted(install.script)}`, `node ${quoted(install.script)}`] : [];
  return [...[...ways, 'todo'].map((way) => `${way} ${words} 2>/dev/null`), 'true'].join(' || ');
}

const QUOTED = String.raw`'((?:[^']|'\\'')*)'`;
const LEADING_PATHS = new RegExp(`^${QUOTED} ${QUOTED} `);

export function installIn(command: string): Install | undefined {
  const [node, script] = (LEADING_PATHS.exec(command) ?? []).slice(1).map((word) => word.replaceAll("'\\''", "'"));
  return node && script?.endsWith('/todo.cjs') ? { node, script } : undefined;
}

/** Whether setup wrote exactly this, for any installation. */
export const isOurCommand = (command: unknown, words: string): command is string =>
  typeof command === 'string' && command === commandFor(words, installIn(command));
