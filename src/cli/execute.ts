import os from 'node:os';
import type { Context } from '../app/context.ts';
import { errorCode } from '../base/system/errors.ts';
import { safeText } from '../base/text/text.ts';
import type { Receipt } from '../model/records/item.ts';
import type { Io } from './command.ts';

export type Ending = Pick<Receipt, 'status'> & { readonly signal?: NodeJS.Signals };

/** Starts forwarding this process's signals to `send`. */
export type Forward = (send: (signal: NodeJS.Signals) => void) => void;

/** Runs a command for `todo-run`: in this terminal, with no shell. */
export function execute(
  context: Context,
  [program = '', ...args]: readonly string[],
  io: Io,
  forward: Forward,
): Promise<Ending> {
  return new Promise((resolve) => {
    // Use the same statuses as a shell for a command that cannot be started.
    const failed = (error: unknown) => {
      io.err(
        `todo-run: cannot run ${safeText(program)}: ${errorCode(error) === 'ENOENT' ? 'no such command' : errorCode(error)}\n`,
      );
      resolve({ status: errorCode(error) === 'ENOENT' ? 127 : 126 });
    };
    try {
      forward((signal) => child.kill(signal));
      const child = context
        .childProcess()
        .spawn(program, args, { stdio: 'inherit', cwd: context.cwd, env: context.env });
      child.on('error', failed).on('exit', (status, signal) => resolve(signal ? { signal } : { status: status ?? 1 }));
    } catch (error) {
      failed(error);
    }
  });
}

export const statusOf = ({ status, signal }: Ending): number =>
  signal ? 128 + os.constants.signals[signal] : (status ?? 1);
