import path from 'node:path';
import type { Context } from '../../app/context.ts';
import { Refusal } from '../../base/errors/refusal.ts';

const COLUMNS = 40;
/** A pane option of tmux. It holds the store that the pane's dashboard shows. */
const MARK = '@todo-tui';
/** A new pane has the environment of the tmux server, which may differ from the shell's in these. */
const PASSED = /^(HOME|PATH|TZ|LANG|LC_\w+|XDG_\w+|NO_COLOR|VISUAL|EDITOR|TODO_(NOW|ASCII))$/;

function tmux({ env, childProcess }: Context, ...args: string[]): string {
  // To tmux, an argument that ends in a semicolon ends the command.
  const literal = args.map((arg) => arg.replace(/;$/, '\\;'));
  const { status, stdout, stderr, error } = childProcess().spawnSync('tmux', ['-u', ...literal], {
    env,
    encoding: 'utf8',
    timeout: 5000,
  });
  if (status === 0) return stdout.trimEnd();
  throw new Refusal(
    'no-pane',
    `tmux failed: ${error?.message ?? stderr.trim()}.`,
    'Check that tmux is 3.2 or later, and still running.',
  );
}

/** The options that give a new pane this process's directory, environment and store. */
function placeOptions({ env, store, cwd }: Context, more: readonly string[] = []): string[] {
  const passed = Object.entries(env).flatMap(([name, value]) => (PASSED.test(name) ? `${name}=${value}` : []));
  const variables = [...passed, `TODO_HOME=${store.path()}`, ...more];
  return ['-c', cwd.replaceAll('#', '##'), ...variables.flatMap((variable) => ['-e', variable])];
}

/** A window closes with its command, and would take the reason for a failure with it. */
const HOLD_ON_FAILURE = '"$@" || { printf "\\nPress Enter to close this window."; read -r line; }';

/** Runs a command in a new tmux window, and goes there. The variables in `cleared` are empty in it. */
export function openWindow(
  context: Context,
  name: string,
  command: readonly string[],
  cleared: readonly string[],
): void {
  const options = placeOptions(
    context,
    cleared.map((variable) => `${variable}=`),
  );
  tmux(
    context,
    'new-window',
    '-n',
    name.replaceAll('#', '##'),
    ...options,
    '/bin/sh',
    '-c',
    HOLD_ON_FAILURE,
    'sh',
    ...command,
  );
}

/** Goes to the dashboard in this tmux window, or opens one at its side with these flags. */
export function openPane(context: Context, flags: readonly string[]): void {
  const { env, store, node, programs } = context;
  if (!env.TMUX)
    throw new Refusal('no-pane', '--pane works only inside tmux.', 'Start tmux first, or run todo-tui without --pane.');
  const here = env.TMUX_PANE ? ['-t', env.TMUX_PANE] : [];
  const shown = flags.includes('--demo') ? 'demo' : store.path();
  const panes = tmux(
    context,
    'list-panes',
    ...here,
    '-F',
    `#{pane_id} #{pane_dead} #{?${MARK},#{${MARK}},#{pane_current_command}}`,
  );
  // A dashboard that was started by hand has no mark, and is found by its name. This process has that name too.
  const isDashboard = (id: string, line: string) =>
    line === `${id} 0 ${shown}` || (line === `${id} 0 todo-tui` && id !== env.TMUX_PANE && shown !== 'demo');
  for (const line of panes.split('\n')) {
    const [id = ''] = line.split(' ');
    if (!isDashboard(id, line)) continue;
    tmux(context, 'select-pane', '-t', id);
    return;
  }
  const id = tmux(
    context,
    ...['split-window', ...here, '-hf', '-l', String(COLUMNS), '-PF', '#{pane_id}'],
    ...placeOptions(context),
    ...[node, path.join(programs, 'todo-tui.mjs'), ...flags],
  );
  tmux(context, 'set-option', '-p', '-t', id, MARK, shown);
}
