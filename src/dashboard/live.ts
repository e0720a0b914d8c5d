import type { Theme } from '../../components/ui/theme.ts';
import type { Context } from '../app/context.ts';
import { Dashboard, TICK_SECONDS } from './dashboard.ts';
import { Frames } from './screen/frames.tsx';
import { preferencesText, savePreferences } from './state/preferences.ts';
import type { DashboardFeature } from './state/types.ts';
import { desktopOf } from './terminal/desktop.ts';
import type { Key } from './terminal/keyboard.ts';
import { Terminal } from './terminal/terminal.ts';
import { watchStore } from './terminal/watcher.ts';

/** Late enough not to hold up the first frame. */
const FIRST_JOBS_MS = 100;

/** What the live dashboard needs from its process. */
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
export function runLive(
  context: Context,
  console: Console,
  { features, theme, hasMouse }: { features: readonly DashboardFeature[]; theme: Theme; hasMouse: boolean },
): Promise<void> {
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
    const dash = new Dashboard(context, { features, size: terminal.size, desktop, onQuit: quit });

    let saved = preferencesText(dash.ui);
    const remember = () => {
      const text = preferencesText(dash.ui);
      if (text !== saved) savePreferences(context.store, text);
      saved = text;
    };
    const redraw = () => {
      terminal.invalidate();
      dash.set(terminal.size);
      // This runs after React has drawn the new size, and repaints even if nothing has changed.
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
    setInterval(() => {
      dash.tick();
      remember();
    }, TICK_SECONDS * 1000);
    setTimeout(() => {
      for (const { seconds, run } of dash.jobs) {
        run();
        setInterval(run, seconds * 1000);
      }
    }, FIRST_JOBS_MS);
    const onKey = (key: Key) => {
      if (key.name === 'ctrl-z') suspend();
      else if (key.name === 'ctrl-l') redraw();
      else if (!hasQuit) dash.press(key);
    };
    const frames = new Frames({ dash, theme, onKey, stdin: console.stdin, onFrame: (rows) => terminal.paint(rows) });
    frames.done.catch(reject);
  });
}
