import * as v from 'valibot';
import { readInstant } from '../format/when.ts';
import { badFile, type Reading } from './batch.ts';

/** An instant as both warriors write it, 20261221T080000Z, or in any other ISO form. */
export const instantSchema = v.pipe(
  v.string(),
  v.transform(readInstant),
  v.number('an instant such as 20261221T080000Z'),
);

/** The objects of a JSON array, or of a file with one on each line, each checked against a schema. */
export function recordsIn<S extends v.GenericSchema>(reading: Reading, schema: S, remedy: string): v.InferOutput<S>[] {
  const text = reading.text.trim();
  let records: unknown[];
  try {
    const isArray = text.startsWith('[');
    records = isArray
      ? JSON.parse(text)
      : text
          .split('\n')
          .filter((line) => line.trim())
          .map((line) => JSON.parse(line.trim().replace(/,$/, '')));
  } catch (error) {
    throw badFile(reading, `it is not JSON (${(error as Error).message}).`, remedy);
  }
  return records.map((record, index) => {
    reading.step();
    const result = v.safeParse(schema, record, { abortEarly: true });
    if (result.success) return result.output;
    const [issue] = result.issues;
    const field = v.getDotPath(issue);
    const isMissing = field !== null && issue.type === 'object';
    throw badFile(
      reading,
      `record ${index + 1} ${field === null ? 'is not an object' : isMissing ? `has no "${field}"` : `has a bad "${field}"`}.`,
      remedy,
    );
  });
}
