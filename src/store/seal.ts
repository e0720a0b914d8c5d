// Every file of the store has a checksum. One that is written once has it in its name. Any other ends with it, as its
// seal. For the head that also saves time: its fields are checked only when the seal shows that someone has been at it.

const MARK = ',\n"seal": ';

/** Any change to one word changes it. Node's own checksums take longer to load than a hook takes to run. */
export function checksum(bytes: Uint8Array): number {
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

export const sealedJson = (value: object): string => sealed(JSON.stringify(value).slice(0, -1));

export function isSealed(bytes: Buffer): boolean {
  const tail = bytes.toString('utf8', Math.max(0, bytes.length - 32));
  const ending = tail.slice(tail.lastIndexOf(MARK));
  return ending === endingFor(bytes.subarray(0, bytes.length - ending.length));
}
