import { parse, TomlError } from 'smol-toml';
import { invalidFile } from './file.ts';

export function parseToml(file: string, text: string): Record<string, unknown> {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (error instanceof TomlError) throw invalidFile(file, `is not valid TOML on line ${error.line}`);
    throw error;
  }
}
