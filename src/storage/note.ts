import fs from 'node:fs';
import * as v from 'valibot';
import { bestEffort } from './disk.ts';

/** A small JSON file that can be done without: undefined if it is missing or not what it should be. */
export const readNote = <S extends v.GenericSchema>(file: string, schema: S): v.InferOutput<S> | undefined =>
  bestEffort(() => v.parse(schema, JSON.parse(fs.readFileSync(file, 'utf8'))));
