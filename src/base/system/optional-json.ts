import fs from 'node:fs';
import * as v from 'valibot';
import { bestEffort } from './errors.ts';

/** A small JSON file that can be done without: undefined if it is missing or not what it should be. */
export const readOptionalJson = <S extends v.GenericSchema>(file: string, schema: S): v.InferOutput<S> | undefined =>
  bestEffort(() => v.parse(schema, JSON.parse(fs.readFileSync(file, 'utf8'))));
