import buffer from 'node:buffer';
import { BadInput, Refusal } from '../../base/errors/refusal.ts';
import { bestEffort } from '../../base/system/errors.ts';
import type { Reading } from './reading.ts';

const ENCODING_HINT =
  'Save it as UTF-8 (a workbook as .xlsx or CSV), or name its encoding, as in --encoding windows-1252 or --encoding utf-16.';

function undecodedLines(bytes: Buffer): Set<number> {
  const lines = new Set<number>();
  for (let [start, line] = [0, 1]; start < bytes.length; line++) {
    const end = bytes.indexOf('\n', start) + 1 || bytes.length;
    if (!buffer.isUtf8(bytes.subarray(start, end))) lines.add(line);
    start = end;
  }
  return lines;
}

export const notText = (name: string, encoding?: string): Refusal =>
  new Refusal('bad-file', `${name} is not ${encoding ?? 'UTF-8'} text.`, ENCODING_HINT);

/** Lines that are not valid UTF-8 are listed in `undecoded`, since some readers can go on without them. */
export function decode(name: string, bytes: Buffer, encoding: string | undefined): Pick<Reading, 'text' | 'undecoded'> {
  const decoder = bestEffort(() => new TextDecoder(encoding, { fatal: true }));
  if (!decoder)
    throw new BadInput('usage', `"${encoding}" is not an encoding.`, 'For example: windows-1252, utf-16 or shift_jis');
  // Unless it streams, Node 20 reads windows-1252 as Latin-1, which has no € and no dashes.
  const text = bestEffort(() => decoder.decode(bytes, { stream: true }) + decoder.decode());
  if (text !== undefined && !text.includes('\0')) return { text, undecoded: new Set() };
  if (encoding === undefined && !bytes.includes(0))
    return { text: new TextDecoder().decode(bytes), undecoded: undecodedLines(bytes) };
  throw notText(name, encoding);
}
