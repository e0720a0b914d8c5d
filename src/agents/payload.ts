import { BadInput } from '../core/refusal.ts';
import type { Payload } from './event.ts';

/** Far above a prompt, or a tool's whole output, which some events carry. */
export const MOST_PAYLOAD_BYTES = 16 * 1024 * 1024;

function tryParse(bytes: Buffer): Payload | undefined {
  try {
    const json: unknown = JSON.parse(bytes.toString().trim());
    return typeof json === 'object' && json !== null && !Array.isArray(json) ? (json as Payload) : undefined;
  } catch {
    return undefined;
  }
}

/** A client may leave stdin open, so reading stops as soon as the payload is whole. */
export function isWholePayload(chunks: Buffer[]): boolean {
  if (chunks.reduce((size, chunk) => size + chunk.length, 0) > MOST_PAYLOAD_BYTES) return true;
  const ending = chunks.at(-1)?.subarray(-8).toString().trimEnd();
  return (
    ending?.endsWith('}') === true &&
    tryParse(chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks)) !== undefined
  );
}

/** No error quotes the payload: it may hold a prompt, and errors are logged. */
export function parsePayload(bytes: Buffer): Payload {
  const payload = bytes.length > MOST_PAYLOAD_BYTES ? undefined : tryParse(bytes);
  if (payload) return payload;
  const cause =
    bytes.length > MOST_PAYLOAD_BYTES
      ? 'is larger than 16 MiB'
      : bytes.length === 0
        ? 'is empty'
        : 'is not a JSON object';
  throw new BadInput(
    'bad-payload',
    `The payload on stdin ${cause}.`,
    'Hooks are run by a client; install them with: todo setup CLIENT',
  );
}
