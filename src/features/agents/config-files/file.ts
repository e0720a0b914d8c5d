import fs from 'node:fs';
import { Refusal } from '../../../base/errors/refusal.ts';
import { systemFault } from '../../../base/system/system-error.ts';

/** Turns a system error on a settings file into a refusal with a remedy. */
export function explainingErrors<T>(file: string, action: () => T, remedy = 'Nothing was changed.'): T {
  try {
    return action();
  } catch (error) {
    const fault = systemFault(error);
    if (!fault) throw error;
    throw new Refusal('settings-io', `Cannot use ${file}: ${fault.cause}.`, `${remedy} Check that path and try again.`);
  }
}

export const invalidFile = (file: string, fault: string): Refusal =>
  new Refusal('bad-settings', `${file} ${fault}.`, 'Nothing was changed. Mend that file and try again.');

/** Reads UTF-8, keeping any byte order mark. Other encodings are refused, because rewriting would corrupt them. */
export function readText(file: string): string {
  const bytes = explainingErrors(file, () => fs.readFileSync(file));
  const text = bytes.toString();
  if (text.includes('\0') || !bytes.equals(Buffer.from(text))) throw invalidFile(file, 'is not UTF-8 text');
  return text;
}

export const withoutBom = (text: string): string => text.replace(/^\uFEFF/, '');

export const spliced = (text: string, start: number, end: number, insert = ''): string =>
  text.slice(0, start) + insert + text.slice(end);
