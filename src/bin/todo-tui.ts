import { constants } from 'node:os';
import type { Console } from '../dashboard/live.ts';
import { runDashboard } from '../dashboard/main.ts';
import { DASHBOARD, fillDemo, GUARDS } from '../features/index.ts';
import { args, exitWith, hostWith, io } from './host.ts';

let isLent = false;

const console: Console = {
  stdin: process.stdin,
  stdout: process.stdout,
  onExit: (cleanUp) => process.prependListener('exit', cleanUp),
  onSignal: (signal, handle) => process.on(signal, handle),
  suspend() {
    // With no listener the signal does what it does by default, to the whole job: npm or a wrapper script too.
    const listeners = process.listeners('SIGTSTP');
    process.removeAllListeners('SIGTSTP');
    process.kill(0, 'SIGTSTP');
    for (const listener of listeners) process.on('SIGTSTP', listener);
  },
  withoutInterrupts(run) {
    isLent = true;
    try {
      return run();
    } finally {
      // Node reports a signal only when its event loop next polls, which is between these two turns at the latest.
      setImmediate(() => setImmediate(() => (isLent = false)));
      // The terminal may have been resized meanwhile.
      process.kill(process.pid, 'SIGWINCH');
    }
  },
};

for (const signal of ['SIGTERM', 'SIGHUP', 'SIGINT', 'SIGQUIT'] as const) {
  process.on(signal, () => {
    if (!(isLent && (signal === 'SIGINT' || signal === 'SIGQUIT'))) process.exit(128 + constants.signals[signal]);
  });
}
// A stopped job hears of no resize, and Node asks the terminal for its size only on this signal.
process.on('SIGCONT', () => process.kill(process.pid, 'SIGWINCH'));
process.on('uncaughtException', (error) => {
  // Last of all, when the screen is the shell's again and the message will stay on it.
  process.on('exit', () =>
    io.err(`todo-tui has stopped on a bug; please report it. Your data is safe.\n${error.stack}\n`),
  );
  process.exit(1);
});

// This is how --pane knows a dashboard that was started by hand. Only on Linux does tmux see the title.
if (process.env.TMUX && process.platform === 'linux') process.title = 'todo-tui';

exitWith(runDashboard(args, hostWith(GUARDS), console, io, { features: DASHBOARD, fillDemo }));
