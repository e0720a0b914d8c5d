import * as v from 'valibot';
import { readInstant } from '../../base/dates/when.ts';
import { bestEffort } from '../../base/system/errors.ts';
import { badFile, badRecord, type Reading } from './reading.ts';
import { jsonLines, requireSmallJson } from './size.ts';

// Reads records from JSON. The parser's own errors are never shown: they quote the file, and an agent can name any
// file.

/** An ISO instant, including the compact form of Timewarrior and Taskwarrior: 20261221T080000Z. */
export const instantSchema = v.pipe(
  v.string(),
  v.transform(readInstant),
  v.number('an instant such as 20261221T080000Z'),
);

const parsed = (text: string): unknown => bestEffort(() => JSON.parse(text));

export const hasFields = (record: unknown, ...names: string[]): boolean =>
  typeof record === 'object' && record !== null && names.every((name) => name in record);

/** Timewarrior can print a notice before its list. */
const startOfJson = (text: string) => Math.max(0, text.search(/^[ \t]*[[{]/m));

/** Undefined if the file is not JSON. `record` is undefined if it is an empty list. */
export function firstRecordIn(reading: Reading): { record: unknown } | undefined {
  const start = startOfJson(reading.text);
  const body = reading.text.slice(start).trim();
  // After other lines it must be a list of objects, since a note or a table can quote a piece of JSON.
  if (!(start > 0 && /\S/.test(reading.text.slice(0, start)) ? /^\[\s*\{.*\}\s*\]$/s : /^[[{]/).test(body))
    return undefined;
  requireSmallJson(reading);
  // One bad line must not hide what the others are.
  const lines = () => body.split('\n', 20).map((line) => /^\[?(\{.*\})/.exec(line)?.[1] ?? '');
  const json = parsed(body) ?? lines().map(parsed).find(Boolean);
  if (json !== undefined) return { record: Array.isArray(json) ? json[0] : json };
  if (/^(\[\s*)?(\{\s*"|\[\s*\d)/.test(body))
    throw badFile(reading, 'it is not JSON, or is cut short.', 'Make the file again.');
  return undefined;
}

/** Parses a file that is a single JSON value. */
export function jsonIn(reading: Reading, remedy: string): unknown {
  requireSmallJson(reading);
  const json = parsed(reading.text.trim());
  if (json === undefined) throw badFile(reading, 'it is not JSON, or is cut short.', remedy);
  return json;
}

export interface Located<T> {
  readonly value: T;
  /** Such as "line 3". */
  where(): string;
}

/** Parses each line by itself, with or without an array around them, so that a bad line spoils no other. */
function recordsByLine(reading: Reading, first: number, remedy: string): Located<unknown>[] {
  const lines = jsonLines(reading).map((line) => line.trim());
  const isArray = lines[first]?.startsWith('[');
  const records = lines.flatMap((line, index) => {
    const text = line.replace(/^\[|[,\]]$/g, '');
    if (index < first || !text) return [];
    return {
      where: () => `line ${index + 1}`,
      isText: !reading.undecoded.has(index + 1),
      value: text.startsWith('{') ? parsed(text) : undefined,
    };
  });
  if (!records.some(({ value }) => value !== undefined))
    throw badFile(reading, `${records[0]?.where() ?? 'it'} is not JSON, or is cut short.`, remedy);
  const good = records.filter(({ where, isText, value }) => {
    if (!isText) badRecord(reading, `${where()} is not UTF-8 text.`, 'Mend that record, or name the --encoding.');
    else if (value === undefined)
      badRecord(reading, `${where()} is not JSON, or is cut short.`, 'Mend that record where it came from.');
    return isText && value !== undefined;
  });
  if (isArray && !reading.text.trimEnd().endsWith(']'))
    badRecord(reading, 'its list is never closed, so the file may be cut short.', remedy);
  return good;
}

function valuesIn(reading: Reading, remedy: string): Located<unknown>[] {
  const start = startOfJson(reading.text);
  const first = reading.text.slice(0, start).split('\n').length - 1;
  const body = reading.text.slice(start).trim();
  if (!body.startsWith('[') || reading.undecoded.size > 0) return recordsByLine(reading, first, remedy);
  requireSmallJson(reading);
  const list = parsed(body);
  if (!Array.isArray(list)) return recordsByLine(reading, first, remedy);
  let lines: number[] | undefined;
  const whereIs = (index: number) => {
    lines ??= reading.text.split('\n').flatMap((line, at) => (/^[\s[]*\{/.test(line) ? at + 1 : []));
    return lines.length === list.length ? `line ${lines[index]}` : `record ${index + 1}`;
  };
  return list.map((value, index) => ({ value, where: () => whereIs(index) }));
}

/** The objects of a JSON array, or of a file with one on each line, each checked against a schema. */
export function recordsIn<S extends v.GenericSchema>(
  reading: Reading,
  schema: S,
  remedy: string,
): Located<v.InferOutput<S>>[] {
  return valuesIn(reading, remedy).flatMap(({ value, where }) => {
    reading.step();
    const result = v.safeParse(schema, value, { abortEarly: true });
    if (result.success) return { value: result.output, where };
    const [issue] = result.issues;
    const field = v.getDotPath(issue);
    const fault =
      field === null ? 'is not an object' : issue.type === 'object' ? `has no "${field}"` : `has a bad "${field}"`;
    badRecord(reading, `${where()} ${fault}.`, `${remedy}.`);
    return [];
  });
}
