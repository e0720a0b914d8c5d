import * as v from 'valibot';
import { readInstant } from '../format/when.ts';
import { badFile, type Reading } from './batch.ts';
import { jsonLines, requireSmallJson } from './size.ts';

/** An instant as both warriors write it, 20261221T080000Z, or in any other ISO form. */
export const instantSchema = v.pipe(
  v.string(),
  v.transform(readInstant),
  v.number('an instant such as 20261221T080000Z'),
);

/** The parser's own message is left out: it quotes the text, and an agent can name any file here. */
function parsed(reading: Reading, text: string, remedy: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw badFile(reading, `${what} is not JSON, or is cut short.`, remedy);
  }
}

/** A file that is one JSON text. */
export function jsonIn(reading: Reading, remedy: string): unknown {
  requireSmallJson(reading);
  return parsed(reading, reading.text.trim(), remedy, 'it');
}

/** The objects of a JSON array, or of a file with one on each line, each checked against a schema. */
export function recordsIn<S extends v.GenericSchema>(reading: Reading, schema: S, remedy: string): v.InferOutput<S>[] {
  const records = reading.text.trimStart().startsWith('[')
    ? (jsonIn(reading, remedy) as unknown[])
    : jsonLines(reading).flatMap((line, index) =>
        line.trim() ? [parsed(reading, line.trim().replace(/,$/, ''), remedy, `line ${index + 1}`)] : [],
      );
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
