import path from 'node:path';
import type { Context } from '../../../app/context.ts';
import { joinedOf, statusOf } from '../membership.ts';

/** Writes are sent in batches: wait `SETTLE_MS` for more, and leave at least `LEAST_APART_MS` between exchanges. */
const SETTLE_MS = 2000;
const LEAST_APART_MS = 20_000;
const MOST_APART_MS = 60_000;

/** Starts the watcher's exchanges. Each is a separate process, so that the watcher never loads the document. */
export class Schedule {
  isRunning = false;
  private startedMs = 0;
  private changedMs?: number;

  constructor(
    private readonly context: Context,
    private readonly onEnd: () => void,
  ) {}

  /** Starts an exchange if one is due. Returns whether the store is shared. */
  check(rev: number): boolean {
    const { context } = this;
    const joined = joinedOf(context);
    if (!joined || this.isRunning) return joined !== undefined;
    const [status, now] = [statusOf(joined), Date.now()];
    const age = Math.min(Math.abs(now - status.triedMs), now - this.startedMs);
    this.changedMs = rev === status.rev || status.failure ? undefined : (this.changedMs ?? now);
    if (age < MOST_APART_MS && (age < LEAST_APART_MS || now - (this.changedMs ?? now) < SETTLE_MS)) return true;
    [this.isRunning, this.startedMs, this.changedMs] = [true, now, undefined];
    const ended = () => {
      this.isRunning = false;
      this.onEnd();
    };
    context
      .childProcess()
      .spawn(context.node, [path.join(context.programs, 'todo-sync.cjs'), 'exchange'], {
        env: context.env,
        stdio: 'ignore',
      })
      .on('error', ended)
      .on('exit', ended);
    return true;
  }
}
