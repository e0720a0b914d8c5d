/** The absolute paths of one installation. */
export interface Install {
  readonly node: string;
  readonly script: string;
  /** The store that setup ran for, unless that is in the usual place. */
  readonly store?: string;
}

export const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/** Other programs are called `todo` too. Ours has `todo-run` beside it, or is a script that names our own. */
const IS_OURS = 'test -e "$(command -v todo)-run" || command -p grep -qsE "todo(-tui|[.]cjs)" "$(command -v todo)"';

function commandWith(words: string, install: Install | undefined, onPath: string): string {
  const ways = install ? [`${quoted(install.node)} ${quoted(install.script)}`, `node ${quoted(install.script)}`] : [];
  const store = install?.store ? `TODO_SETUP_HOME=${quoted(install.store)} ` : '';
  return [...[...ways.map((way) => `${way} ${words} 2>/dev/null`), onPath].map((way) => store + way), 'true'].join(
    ' || ',
  );
}

/**
 * A shell command that runs `todo WORDS` by whichever way still works, and never fails: Gemini blocks every prompt
 * when a hook's program is missing. It holds no shell variable, because Gemini expands those in its settings, and it
 * suits fish, because Codex uses the person's own shell. One with no installation is a project's, and says so.
 */
export function commandFor(words: string, install?: Install): string {
  const onPath = `${IS_OURS} && ${install ? '' : 'TODO_HOOK=project '}todo ${words}`;
  return commandWith(words, install, `/bin/sh -c ${quoted(onPath)} 2>/dev/null`);
}

/** As release 0.1 wrote it. */
const firstCommandFor = (words: string, install?: Install) => commandWith(words, install, `todo ${words} 2>/dev/null`);

const QUOTED = String.raw`'((?:[^']|'\\'')*)'`;
const LEADING_PATHS = new RegExp(`^(?:TODO_SETUP_HOME=${QUOTED} )?${QUOTED} ${QUOTED} `);

export function installIn(command: string): Install | undefined {
  const [store, node, script] = (LEADING_PATHS.exec(command) ?? [])
    .slice(1)
    .map((word?: string) => word?.replaceAll("'\\''", "'"));
  return node && script?.endsWith('/todo.cjs') ? { node, script, store } : undefined;
}

/** Whether setup wrote exactly this, for any installation. */
export const isOurCommand = (command: unknown, words: string): command is string =>
  typeof command === 'string' &&
  [commandFor, firstCommandFor].some((form) => command === form(words, installIn(command)));
