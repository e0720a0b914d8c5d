// Every file of the store has a checksum. A data file has it in its name, and any other file ends with it, as its seal.
// The seal also saves time: the head's fields are validated only when its seal shows that it was changed from outside.

const MARK = ',\n"seal": ';

/** A checksum that any change to one 32-bit word alters. Node's own take longer to load than a hook takes to run. */
export function checksum(bytes: Uint8Array): number {
  const words = new Int32Array(Math.ceil(bytes.length / 4));
  new Uint8Array(words.buffer).set(bytes);
  let sum = bytes.length;
  for (let index = 0; index < words.length; index++)
    sum = Math.imul(sum ^ (sum >>> 15) ^ (words[index] as number), 0x2c1b3c6d);
  return sum >>> 0;
}

const endingFor = (body: Uint8Array) => `${MARK}${checksum(body)}\n}\n`;

/** Adds the seal and the closing brace to the text of a JSON object. */
export const sealed = (body: string): string => body + endingFor(Buffer.from(body));

export const sealedJson = (value: object): string => sealed(JSON.stringify(value).slice(0, -1));

export function isSealed(bytes: Buffer): boolean {
  const tail = bytes.toString('utf8', Math.max(0, bytes.length - 32));
  const ending = tail.slice(tail.lastIndexOf(MARK));
  return ending === endingFor(bytes.subarray(0, bytes.length - ending.length));
}
