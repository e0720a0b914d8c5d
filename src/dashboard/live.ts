import type { Theme } from '../../components/ui/theme.ts';
import type { Context } from '../app/context.ts';
import { agentCheck } from '../features/agents/view/agent-check.ts';
import { KeyboardWatch } from '../features/time/gaps/keyboard-watch.ts';
import { wakePlugins } from '../features/trackers/plugins/directory.ts';
import { Dashboard } from './dashboard.ts';
import { drawDashboard } from './screen/frames.tsx';
import { preferencesText, savePreferences } from './state/preferences.ts';
import { desktopOf } from './terminal/desktop.ts';
import { readKeys } from './terminal/keyboard.ts';
import { Terminal } from './terminal/terminal.ts';
import { watchStore } from './terminal/watcher.ts';

/** Figures show whole minutes, so this is prompt enough, and keeps an idle dashboard nearly free. */
const TICK_MS = 5000;

const AGENTS_MS = 2000;

const SHARE_MS = 30_000;

const KEYBOARD_MS = 60_000;
/** Late enough not to hold up the first frame. */
const FIRST_KEYBOARD_MS = 1000;

/** The process's side of running in a terminal. */
export interface Console {
  readonly stdin: NodeJS.ReadStream;
  readonly stdout: NodeJS.WriteStream;
  /** Runs however the process ends. */
  onExit(cleanUp: () => void): void;
  onSignal(signal: 'SIGTSTP' | 'SIGCONT', handle: () => void): void;
  /** Stops the job as Ctrl-Z would, and returns when it is continued. */
  suspend(): void;
  /** Runs another program in the terminal. Ctrl-C is then meant for that one alone. */
  withoutInterrupts<T>(run: () => T): T;
}

/** Runs the dashboard until the person quits or the terminal goes away. */
export function runLive(context: Context, theme: Theme, console: Console, hasMouse: boolean): Promise<void> {
  return new Promise((resolve, reject) => {
    const terminal = new Terminal(console.stdin, console.stdout, hasMouse);
    let hasQuit = false;
    const quit = () => {
      hasQuit = true;
      resolve();
    };
    watchStore(context.store, () => dash.reload());
    const desktop = desktopOf(context, {
      write: (codes) => terminal.write(codes),
      lend(run) {
        terminal.leave();
        try {
          return console.withoutInterrupts(run);
        } finally {
          resume();
        }
      },
    });
    const dash = new Dashboard(context, terminal.size, quit, undefined, desktop);

    let saved = preferencesText(dash.ui);
    const remember = () => {
      const text = preferencesText(dash.ui);
      if (text !== saved) savePreferences(context.store, text);
      saved = text;
    };
    const redraw = () => {
      terminal.invalidate();
      dash.set(terminal.size);
      // After the frame for the new size, if there is to be one.
      setImmediate(() => terminal.paint());
    };
    const resume = () => {
      terminal.enter();
      dash.reload();
      redraw();
    };
    const suspend = () => {
      terminal.leave();
      console.suspend();
      resume();
    };

    console.onExit(() => {
      remember();
      terminal.leave();
    });
    console.onSignal('SIGTSTP', suspend);
    console.onSignal('SIGCONT', resume);
    console.stdout.on('resize', redraw).on('error', quit);
    console.stdin.on('end', quit).on('error', quit);
    terminal.enter();
    readKeys(console.stdin, (key) => {
      if (key.name === 'ctrl-z') suspend();
      else if (key.name === 'ctrl-l') redraw();
      else if (!hasQuit) dash.press(frames.aimed(key));
    });
    setInterval(() => {
      dash.tick();
      remember();
    }, TICK_MS);
    const checkAgents = agentCheck(context, dash);
    checkAgents();
    setInterval(checkAgents, AGENTS_MS);
    const keyboard = new KeyboardWatch(context);
    const sample = () => {
      if (dash.model.state.settings.presence !== false) void keyboard.sample();
      setTimeout(sample, KEYBOARD_MS);
    };
    setTimeout(sample, FIRST_KEYBOARD_MS);
    // The watcher does the exchanging. It leaves when nothing is written, so it is called back while this is open.
    const share = () => {
      if (dash.ui.sharing) wakePlugins(context);
      setTimeout(share, SHARE_MS);
    };
    setTimeout(share, FIRST_KEYBOARD_MS);
    const frames = drawDashboard(dash, theme, (rows) => terminal.paint(rows));
    frames.done.catch(reject);
  });
}
