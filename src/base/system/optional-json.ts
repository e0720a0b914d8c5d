import fs from 'node:fs';
import * as v from 'valibot';
import { bestEffort } from './errors.ts';

/** Reads a small, optional JSON file. Undefined if it is missing or invalid. */
export const readOptionalJson = <S extends v.GenericSchema>(file: string, schema: S): v.InferOutput<S> | undefined =>
  bestEffort(() => v.parse(schema, JSON.parse(fs.readFileSync(file, 'utf8'))));
