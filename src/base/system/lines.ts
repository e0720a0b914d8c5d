import fs from 'node:fs';

const CHUNK_BYTES = 1 << 20;

/** Longer lines are pasted images or tool output. Holding one would cost more memory than all the rest. */
const MAX_LINE_BYTES = 32 << 20;

let shared: Buffer | undefined;

/**
 * Reads a file from an offset, in pieces that each end with a line break. Returns the offset after the last whole line,
 * so that a line which is still being written is read next time. A piece is valid only during its call.
 */
export function readWholeLines(file: string, offset: number, onLines: (bytes: Buffer) => void): number {
  const fd = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    shared ??= Buffer.allocUnsafe(CHUNK_BYTES);
    let [buffer, done, position] = [shared, offset, offset];
    for (;;) {
      const length = fs.readSync(fd, buffer, 0, buffer.length, position);
      const bytes = buffer.subarray(0, length);
      const end = bytes.lastIndexOf(10) + 1;
      if (end > 0) {
        onLines(bytes.subarray(position === done ? 0 : bytes.indexOf(10) + 1, end));
        position += end;
        done = position;
      }
      if (length < buffer.length) return done;
      if (end > 0) continue;
      if (buffer.length < MAX_LINE_BYTES) buffer = Buffer.allocUnsafe(2 * buffer.length);
      else position += length;
    }
  } finally {
    fs.closeSync(fd);
  }
}
