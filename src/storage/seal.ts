// Checking every field of the head costs a hook a fifth of its own time, and more as the head grows. So the head ends
// with a checksum of its text, and is checked only when that shows that someone else has been at it.

const MARK = ',\n"seal": ';

/** Four bytes a step, because it runs once, before anything is compiled. It notices accidents and resists no one. */
function checksum(bytes: Uint8Array): number {
  const words = new Int32Array(Math.ceil(bytes.length / 4));
  new Uint8Array(words.buffer).set(bytes);
  let sum = bytes.length;
  for (let index = 0; index < words.length; index++)
    sum = Math.imul(sum ^ (sum >>> 15) ^ (words[index] as number), 0x2c1b3c6d);
  return sum >>> 0;
}

const endingFor = (body: Uint8Array) => `${MARK}${checksum(body)}\n}\n`;

/** Closes a JSON object whose last brace is still missing. */
export const sealed = (body: string): string => body + endingFor(Buffer.from(body));

export function isSealed(bytes: Buffer): boolean {
  const tail = bytes.toString('utf8', Math.max(0, bytes.length - 32));
  const ending = tail.slice(tail.lastIndexOf(MARK));
  return ending === endingFor(bytes.subarray(0, bytes.length - ending.length));
}
