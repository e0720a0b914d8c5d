import path from 'node:path';
import { firstRecordIn } from './json-records.ts';
import { READERS } from './readers/index.ts';
import type { Reader, ReaderInput } from './readers/reader.ts';
import { badFile } from './reading.ts';

async function recognising(readers: readonly Reader[], input: ReaderInput): Promise<Reader[]> {
  const answers = await Promise.all(readers.map(({ recognises }) => recognises?.(input.open(), input)));
  return readers.filter((_, index) => answers[index]);
}

/** Picks the reader by the file's name, or else by what it holds. */
export async function detectReader(input: ReaderInput): Promise<Reader> {
  const file = input.openBytes();
  const named = READERS.filter(({ fileName }) => fileName?.test(path.basename(file.file ?? '')));
  if (named[0]) return (named.length > 1 && (await recognising(named, input))[0]) || named[0];
  const signed = READERS.find(
    ({ signature }) => signature && file.bytes.subarray(0, signature.length).includes(signature),
  );
  if (signed) return signed;
  const json = file.bytes.includes(0) && !input.options.encoding ? { record: null } : firstRecordIn(input.open());
  if (json && json.record === undefined) throw badFile(file, 'its list is empty.', 'Check the command that made it.');
  const found = json ? READERS.filter((each) => each.recognisesJson?.(json.record)) : await recognising(READERS, input);
  if (found[0] && found.length === 1) return found[0];
  const names = (found.length > 0 ? found : READERS).map(({ name }) => name).join(', ');
  throw badFile(
    file,
    found.length > 0 ? 'it could be read in several ways.' : 'neither its name nor its contents show what it is.',
    `Name its source, as in todo import SOURCE FILE. Pick from ${names}.`,
  );
}
