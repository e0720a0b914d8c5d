import fs from 'node:fs';
import { errorCode } from '../base/system/errors.ts';
import { sleep } from '../base/system/sleep.ts';
import type { Io } from '../cli/command.ts';

interface PipeBinding {
  readonly Pipe: new (kind: number) => { open(fd: number): number };
  readonly constants: { readonly SOCKET: number };
}

/**
 * Makes a read of stdin return at once when there is nothing to read. Touching `process.stdin` does that too, but
 * loads all of Node's streams and sockets, which costs a hook more than everything else that it does.
 */
function stopBlocking(): void {
  try {
    const { Pipe, constants } = (process as unknown as { binding(name: string): PipeBinding }).binding('pipe_wrap');
    new Pipe(constants.SOCKET).open(0);
  } catch {
    void process.stdin;
  }
}

const CHUNK = 65_536;

export const readInput: Io['input'] = (mostBytes, waitMs, isEnough) => {
  let size = 0;
  const chunks: Buffer[] = [];
  const deadline = Date.now() + waitMs;
  if (fs.fstatSync(0).isCharacterDevice()) return Buffer.alloc(0);
  if (Number.isFinite(waitMs)) stopBlocking();
  for (let buffer = Buffer.allocUnsafe(CHUNK); ; buffer = buffer.length > 0 ? buffer : Buffer.allocUnsafe(CHUNK)) {
    try {
      const length = fs.readSync(0, buffer);
      chunks.push(buffer.subarray(0, length));
      buffer = buffer.subarray(length);
      size += length;
      if (length === 0 || size > mostBytes || isEnough?.(chunks) || Date.now() > deadline + waitMs) break;
    } catch (error) {
      // Whoever waits for all of it must not take a part for the whole.
      if (errorCode(error) !== 'EAGAIN' && !Number.isFinite(waitMs)) throw error;
      if (errorCode(error) !== 'EAGAIN' || Date.now() > deadline) break;
      sleep(1);
    }
  }
  return chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
};
