import fs from 'node:fs';
import { errorCode } from '../base/system/errors.ts';
import { sleep } from '../base/system/sleep.ts';
import type { Io } from '../cli/command.ts';

const CHUNK = 65_536;

export const readInput: Io['input'] = (mostBytes, waitMs, isEnough) => {
  let size = 0;
  const chunks: Buffer[] = [];
  const deadline = Date.now() + waitMs;
  const stats = fs.fstatSync(0);
  if (stats.isCharacterDevice()) return Buffer.alloc(0);
  // Creating `process.stdin` makes a pipe or socket non-blocking, so that a read fails with EAGAIN instead of hanging.
  if (Number.isFinite(waitMs) && !stats.isFile()) void process.stdin;
  for (let buffer = Buffer.allocUnsafe(CHUNK); ; buffer = buffer.length > 0 ? buffer : Buffer.allocUnsafe(CHUNK)) {
    try {
      const length = fs.readSync(0, buffer);
      chunks.push(buffer.subarray(0, length));
      buffer = buffer.subarray(length);
      size += length;
      if (length === 0 || size > mostBytes || isEnough?.(chunks) || Date.now() > deadline + waitMs) break;
    } catch (error) {
      // With no timeout, throw rather than return partial input.
      if (errorCode(error) !== 'EAGAIN' && !Number.isFinite(waitMs)) throw error;
      if (errorCode(error) !== 'EAGAIN' || Date.now() > deadline) break;
      sleep(1);
    }
  }
  return chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
};
