import fs from 'node:fs';
import type { Host } from '../app/context.ts';
import { Refusal } from '../base/errors/refusal.ts';
import { bestEffort, errorCode, ifPresent } from '../base/system/errors.ts';
import { sleep } from '../base/system/sleep.ts';
import { systemFault } from '../base/system/system-error.ts';
import type { Io } from '../cli/command.ts';
import { HOOK_ADAPTERS } from '../features/agents/clients/index.ts';
import { readInput } from './stdin.ts';

// Node's own modules are fetched when first needed: each costs a beat a millisecond or more.

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

export const hostWith = (guards: Host['guards']): Host => ({
  env: process.env,
  cwd: ifPresent(() => process.cwd()) ?? '/',
  userHome: process.env.HOME || process.getBuiltinModule('node:os').homedir(),
  node: process.execPath,
  programs: import.meta.dirname,
  pid: process.pid,
  isAlive,
  guards,
  clients: HOOK_ADAPTERS,
  milliseconds: () => ({ started: Math.round(Date.now() - process.uptime() * 1000), now: Date.now() }),
  signal: (pid, signal) => process.kill(pid, signal),
  childProcess: () => process.getBuiltinModule('node:child_process'),
  crypto: () => process.getBuiltinModule('node:crypto'),
});

/** Writes all of it before returning, however slow the reader, and stops quietly if the reader has gone. */
function writeAll(fd: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += fs.writeSync(fd, bytes, written);
    } catch (error) {
      if (errorCode(error) === 'EPIPE') return;
      if (errorCode(error) !== 'EAGAIN') throw error;
      sleep(2);
    }
  }
}

function print(text: string): void {
  try {
    writeAll(1, text);
  } catch (error) {
    // A command prints only once its work is done.
    throw new Refusal(
      'not-printed',
      `The command is done and any change was made, but its output was lost: ${systemFault(error)?.cause}.`,
      'Do not repeat a change. Free some space, or send the output elsewhere.',
    );
  }
}

export const io: Io = {
  input: readInput,
  out: print,
  // There is nowhere left to say that this failed.
  err: (text) => bestEffort(() => writeAll(2, text)),
  isInteractive: () => [0, 1].every((fd) => process.getBuiltinModule('node:tty').isatty(fd)),
};

export const args = process.argv.slice(2);

export function exitWith(code: Promise<number>): void {
  void code.then((value) => process.exit(value));
}
