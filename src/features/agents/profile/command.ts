/** The absolute paths of one installation. */
export interface Install {
  readonly node: string;
  readonly script: string;
  /** The store that setup ran with, unless that is the default one. */
  readonly store?: string;
}

export const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/** Other programs are also called `todo`. Ours has `todo-run` beside it, or is a wrapper script that mentions ours. */
const IS_OURS = 'test -e "$(command -v todo)-run" || command -p grep -qsE "todo(-tui|[.]cjs)" "$(command -v todo)"';

function commandWith(words: string, install: Install | undefined, onPath: string): string {
  const programs = install
    ? [`${quoted(install.node)} ${quoted(install.script)}`, `node ${quoted(install.script)}`]
    : [];
  const store = install?.store ? `TODO_SETUP_HOME=${quoted(install.store)} ` : '';
  return [
    ...[...programs.map((program) => `${program} ${words} 2>/dev/null`), onPath].map((call) => store + call),
    'true',
  ].join(' || ');
}

/**
 * A shell command that runs `todo WORDS`, trying the installed paths and then PATH. It always exits 0, because Gemini
 * blocks every prompt when a hook's program is missing. It uses no shell variable, because Gemini expands those in its
 * settings. It also works in fish, because Codex uses the person's shell. Without `install` it is a project's hook, and
 * sets TODO_HOOK to say so.
 */
export function commandFor(words: string, install?: Install): string {
  const onPath = `${IS_OURS} && ${install ? '' : 'TODO_HOOK=project '}todo ${words}`;
  return commandWith(words, install, `/bin/sh -c ${quoted(onPath)} 2>/dev/null`);
}

/** The form that release 0.1 installed. It is recognised so that setup can replace or remove it. */
const oldCommandFor = (words: string, install?: Install) => commandWith(words, install, `todo ${words} 2>/dev/null`);

const QUOTED = String.raw`'((?:[^']|'\\'')*)'`;
const LEADING_PATHS = new RegExp(`^(?:TODO_SETUP_HOME=${QUOTED} )?${QUOTED} ${QUOTED} `);

export function installIn(command: string): Install | undefined {
  const [store, node, script] = (LEADING_PATHS.exec(command) ?? [])
    .slice(1)
    .map((word?: string) => word?.replaceAll("'\\''", "'"));
  return node && script?.endsWith('/todo.cjs') ? { node, script, store } : undefined;
}

/** Whether setup wrote exactly this command, for any installation. */
export const isOurCommand = (command: unknown, words: string): command is string =>
  typeof command === 'string' &&
  [commandFor, oldCommandFor].some((form) => command === form(words, installIn(command)));
