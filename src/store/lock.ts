import fs from 'node:fs';
import path from 'node:path';
import { Refusal } from '../base/errors/refusal.ts';
import { bestEffort, errorCode, ifPresent } from '../base/system/errors.ts';
import { listDirectory, randomName } from '../base/system/files.ts';
import { sleep } from '../base/system/sleep.ts';

// The lock is a directory that contains its owner's draft of the next head. Renaming the draft onto the head commits
// and unlocks in one step. So a writer whose draft was removed cannot commit, and a waiter that wrongly takes the owner
// for dead only makes that owner retry.

export const DRAFT_PREFIX = 'draft-';
const ABANDONED_MS = 3000;
/** An owner in a sandbox has its own process ids and can look dead, so even a dead one gets this long. */
const DEAD_MS = 250;
const TOUCH_MS = 50;

export interface Writer {
  readonly pid: number;
  isAlive(pid: number): boolean;
}

export class LockLost extends Error {}

function isAbandoned(draft: string, writer: Writer, abandonedMs = ABANDONED_MS): boolean {
  const touched = ifPresent(() => fs.lstatSync(draft))?.mtimeMs ?? Date.now();
  const age = Math.abs(Date.now() - touched);
  return age > abandonedMs || (age > DEAD_MS && !writer.isAlive(Number.parseInt(path.basename(draft), 10)));
}

const draftsIn = (lock: string) => listDirectory(lock).map((name) => path.join(lock, name));

function clearIfAbandoned(lock: string, writer: Writer, abandonedMs: number): void {
  for (const draft of draftsIn(lock))
    if (isAbandoned(draft, writer, abandonedMs)) fs.rmSync(draft, { force: true, recursive: true });
}

/** Whether a live process holds a directory's lock right now. */
export const isLocked = (directory: string, writer: Writer): boolean =>
  draftsIn(path.join(directory, 'lock')).some(
    (draft) => writer.isAlive(Number.parseInt(path.basename(draft), 10)) && !isAbandoned(draft, writer),
  );

export const busy = (directory: string): Refusal =>
  new Refusal('busy', `The store in ${directory} stayed locked by other writers.`, 'Nothing was changed. Try again.');

export class Lock {
  private readonly lock: string;
  private readonly name: string;
  private readonly own: string;
  private fd?: number;
  private held = false;
  private touchedAt = Date.now();

  constructor(
    private readonly directory: string,
    private readonly writer: Writer,
    /** How long a live owner may go without touching its draft. */
    private readonly abandonedMs = ABANDONED_MS,
  ) {
    this.name = `${writer.pid}-${randomName()}`;
    this.lock = path.join(directory, 'lock');
    this.own = path.join(directory, DRAFT_PREFIX + this.name);
  }

  /** `deadline` is compared with `Date.now()`. Always call `release`, even if this throws. */
  acquire(deadline: number): void {
    fs.mkdirSync(this.own, { recursive: true, mode: 0o700 });
    this.fd = fs.openSync(path.join(this.own, this.name), 'wx', 0o600);
    for (let tries = 1; ; tries++) {
      try {
        fs.renameSync(this.own, this.lock);
        this.held = true;
        return;
      } catch (error) {
        if (errorCode(error) !== 'ENOTEMPTY' && errorCode(error) !== 'EEXIST') throw error;
      }
      if (Date.now() > deadline) throw busy(this.directory);
      clearIfAbandoned(this.lock, this.writer, this.abandonedMs);
      sleep(1 + Math.random() * Math.min(2 * tries, 20));
      this.touch();
    }
  }

  /** False once a waiter has removed the draft as abandoned. */
  get isHeld(): boolean {
    return fs.existsSync(path.join(this.lock, this.name));
  }

  /** Shows waiters that a long write is still going. Cheap enough to call in a loop. */
  readonly touch = (): void => {
    const now = Date.now();
    if (this.fd === undefined || Math.abs(now - this.touchedAt) < TOUCH_MS) return;
    this.touchedAt = now;
    fs.futimesSync(this.fd, now / 1000, now / 1000);
  };

  commit(target: string, text: string, mode: number, mustFlush = true): void {
    if (this.fd === undefined) throw new LockLost();
    fs.fchmodSync(this.fd, mode);
    fs.writeFileSync(this.fd, text);
    if (mustFlush) fs.fsyncSync(this.fd);
    try {
      fs.renameSync(path.join(this.lock, this.name), target);
    } catch (error) {
      throw errorCode(error) === 'ENOENT' ? new LockLost() : error;
    }
  }

  release(): void {
    const { fd } = this;
    const holder = this.held ? this.lock : this.own;
    this.fd = undefined;
    if (fd !== undefined) bestEffort(() => fs.closeSync(fd));
    const draft = path.join(holder, this.name);
    bestEffort(() => fs.existsSync(draft) && fs.unlinkSync(draft));
    // This fails, as it should, if the next writer already holds the lock.
    bestEffort(() => fs.rmdirSync(holder));
  }
}
