import { createRequire } from 'node:module';
import { isatty } from 'node:tty';
import { type Forward, statusOf } from '../cli/execute.ts';
import { GUARDS } from '../features/index.ts';
import { runWithReceipt } from '../features/proof/commands/run.ts';
import { args, hostWith, io } from './host.ts';

const SIGNALS = ['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP', 'SIGUSR1', 'SIGUSR2'] as const;

const forward: Forward = (send) => {
  for (const signal of SIGNALS) {
    // A terminal sends Ctrl-C and Ctrl-\ to the command itself, and twice means "force it" to many programs.
    const arrivesAnyway = isatty(0) && (signal === 'SIGINT' || signal === 'SIGQUIT');
    process.on(signal, () => arrivesAnyway || send(signal));
  }
};

const ownArgs = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
const has = (option: RegExp) => ownArgs.some((arg) => option.test(arg));
const wantsAgent = has(/^--(agent|task|worktree|resume)(=|$)/) && !has(/^(-h|--help|-V|--version)$/);

const agentBundle = (): typeof import('./todo-agent.ts') =>
  createRequire(`${import.meta.dirname}/`)('./todo-agent.cjs');

const ended = wantsAgent ? agentBundle().run(forward) : runWithReceipt(args, hostWith(GUARDS), io, forward);

void ended.then((ending) => {
  // It ends by the same signal, so that whoever waits sees what they would have seen. Not by one that dumps core.
  if (ending.signal && ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL'].includes(ending.signal)) {
    process.removeAllListeners(ending.signal);
    process.kill(process.pid, ending.signal);
  }
  process.exit(statusOf(ending));
});
