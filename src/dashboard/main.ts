import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Theme } from '../../components/ui/theme.ts';
import { type Context, createContext, type Host } from '../app/context.ts';
import { BadInput, Refusal } from '../base/errors/refusal.ts';
import { FLAG, readOptions } from '../base/options.ts';
import { wantsAscii } from '../base/text/ascii.ts';
import { safeText } from '../base/text/text.ts';
import { VERSION } from '../base/version.ts';
import { hintOf } from '../format/remedy.ts';
import { Dashboard } from './dashboard.ts';
import { type Console, runLive } from './live.ts';
import { Frames } from './screen/frames.tsx';
import { loadData } from './state/data.ts';
import { layoutOf } from './state/layout.ts';
import type { DashboardFeature, UiState } from './state/types.ts';
import { openPane } from './terminal/pane.ts';

const USAGE = `Usage: todo-tui [options]

The dashboard for tasks and time. In it, : finds any action and ? lists the keys.

Options:
  --session <id>  let every key act for this session, so that none asks
  --pane          open as a side pane of this tmux window, or go to that pane
  --no-mouse      leave the mouse to the terminal
  --demo          look around in a throwaway store; your own is not touched
  --once          print one frame and exit, as happens when stdout is a pipe
  --ascii         draw with ASCII only; so does TODO_ASCII=1
  -V, --version   print the version
  -h, --help      print this

Examples:
  todo-tui --demo
  todo-tui --pane
  COLUMNS=40 LINES=30 todo-tui --once
`;

/** What the features supply. */
export interface Parts {
  readonly features: readonly DashboardFeature[];
  fillDemo(context: Context): void;
}

const OPTIONS = { demo: FLAG, once: FLAG, ascii: FLAG, pane: FLAG, 'no-mouse': FLAG };

function demoContext(host: Host, session: string | undefined, console: Console, fillDemo: Parts['fillDemo']): Context {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'todo-demo-'));
  console.onExit(() => fs.rmSync(home, { recursive: true, force: true }));
  const context = createContext({ ...host, env: { ...host.env, TODO_HOME: home, XDG_CONFIG_HOME: home } }, session);
  fillDemo(context);
  return { ...context, isDemo: true };
}

/** The most rows or columns of a snapshot. */
const MOST_CELLS = 1000;

/** How many blank rows can be cut from the main pane. One stays. */
function unusedRows(rows: readonly string[], ui: UiState): number {
  const { top, main } = layoutOf(ui);
  const body = rows.slice(top.height, top.height + main.height);
  return Math.max(0, body.length - body.findLastIndex((row) => /[^\s│|]/.test(row)) - 2);
}

async function snapshot(context: Context, theme: Theme, { stdout }: Console, { features }: Parts): Promise<string> {
  // A store that cannot be read is an error here: there is no last view to keep.
  loadData(context.store, context.now());
  const fromEnv = (name: string) =>
    Math.min(MOST_CELLS, Math.max(0, Number.parseInt(context.env[name] ?? '', 10))) || undefined;
  const dash = new Dashboard(context, {
    features,
    size: { columns: fromEnv('COLUMNS') ?? (stdout.columns || 80), rows: 24 },
  });
  for (const { run, isLiveOnly } of dash.jobs) if (!isLiveOnly) run();
  const given = fromEnv('LINES') ?? stdout.rows;
  dash.set({ rows: given || MOST_CELLS });
  const frames = new Frames({ dash, theme });
  if (!given) dash.set({ rows: Math.max(24, MOST_CELLS - unusedRows(frames.current(), dash.ui)) });
  const rows = frames.current();
  await frames.close();
  return `${rows.join('\n')}\n`;
}

export interface Printer {
  out(text: string): void;
  err(text: string): void;
}

/** Returns the exit code. */
export async function runDashboard(
  args: string[],
  host: Host,
  console: Console,
  printer: Printer,
  parts: Parts,
): Promise<number> {
  try {
    const options = readOptions(args, OPTIONS, 'See: todo-tui --help');
    if (options.help || options.version) {
      printer.out(options.help ? USAGE : `${VERSION}\n`);
      return 0;
    }
    if (options.pane) {
      if (options.once) throw new BadInput('usage', '--pane and --once do not go together.', 'Leave one out.');
      const flags = Object.entries(options).map(([name, value]) =>
        value === true ? `--${name}` : `--${name}=${value}`,
      );
      openPane(
        createContext(host, options.session),
        flags.filter((flag) => flag !== '--pane'),
      );
      return 0;
    }
    const { env } = host;
    const isScreen = console.stdout.isTTY && env.TERM !== 'dumb';
    const theme: Theme = {
      styles: !isScreen ? 'none' : env.NO_COLOR ? 'mono' : 'colour',
      ascii: options.ascii ?? wantsAscii(env),
    };
    const context = options.demo
      ? demoContext(host, options.session, console, parts.fillDemo)
      : createContext(host, options.session);
    if (options.once || !isScreen || !console.stdin.isTTY) printer.out(await snapshot(context, theme, console, parts));
    else await runLive(context, console, { features: parts.features, theme, hasMouse: !options['no-mouse'] });
    return 0;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    printer.err(`${safeText(error.message)}\n${safeText(hintOf(error))}\n`);
    return error instanceof BadInput ? 2 : 1;
  }
}
