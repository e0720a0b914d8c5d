import { BadInput } from '../../../base/errors/refusal.ts';
import { INPUT_LIMITS, MIB } from '../../../base/input-limits.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { jsonSizeCheck } from '../../../base/text/json-size.ts';
import type { Payload } from '../adapter/adapter.ts';

const NOT_AN_OBJECT = 'is not a JSON object';

/** The payload, or else what is wrong with it. */
function tryParse(bytes: Buffer): Payload | string {
  if (bytes.length === 0) return 'is empty';
  if (bytes.length > INPUT_LIMITS.payloadBytes) return `is larger than ${INPUT_LIMITS.payloadBytes / MIB} MiB`;
  const text = bytes.toString().trim();
  const excess = jsonSizeCheck(INPUT_LIMITS.payloadValues)(text);
  if (excess) return excess;
  return (text.startsWith('{') && bestEffort((): Payload => JSON.parse(text))) || NOT_AN_OBJECT;
}

/** A client may leave stdin open, so stop reading once the payload is complete or over a limit. */
export function isWholePayload(chunks: Buffer[]): boolean {
  const ending = chunks.at(-1)?.subarray(-8).toString().trimEnd();
  return (
    ending?.endsWith('}') === true &&
    tryParse(chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks)) !== NOT_AN_OBJECT
  );
}

/** Errors never quote the payload, because it may hold a prompt and errors are logged. */
export function parsePayload(bytes: Buffer): Payload {
  const payload = tryParse(bytes);
  if (typeof payload !== 'string') return payload;
  throw new BadInput(
    'bad-payload',
    `The payload on stdin ${payload}.`,
    'Hooks are run by a client; install them with: todo setup CLIENT',
  );
}
