import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { headFields, settingsFields } from '../../src/model/records/head.ts';
import { ALLOCATION_FIELDS, ITEM_FIELDS } from '../../src/model/records/item.ts';
import { sessionFields } from '../../src/model/records/session.ts';
import type { Field, Fields, Shape } from '../../src/model/records/shapes.ts';
import { TASK_FIELDS } from '../../src/model/records/task.ts';
import { CLOCK_FIELDS, GAP_FIELDS, PERIOD_FIELDS, UNASSIGNED_FIELDS } from '../../src/model/records/time.ts';

// Fills in the table after each `<!-- fields: Record -->` in the manual, from the record's table of fields and the
// comments in its interface. json.md gets the fields that `--json` prints, and store.md gets the others.

const REGENERATE = 'npm run generate';
const ROOT = path.resolve(import.meta.dirname, '../..');
const RECORDS = path.join(ROOT, 'src/model/records');

const TABLES: Record<string, Fields> = {
  Head: headFields(),
  Settings: settingsFields(),
  Session: sessionFields(),
  Unassigned: UNASSIGNED_FIELDS,
  Task: TASK_FIELDS,
  Item: ITEM_FIELDS,
  Allocation: ALLOCATION_FIELDS,
  Period: PERIOD_FIELDS,
  Gap: GAP_FIELDS,
  Clock: CLOCK_FIELDS,
};

/** A record with more fields than this is not spelled out inside another's table. */
const MAX_INLINE_FIELDS = 8;

const source = fs
  .readdirSync(RECORDS)
  .map((name) => fs.readFileSync(path.join(RECORDS, name), 'utf8'))
  .join('');

/** The comment on each field of an interface, and of those that it extends. */
function commentsOf(name: string): Record<string, string> {
  const declaration = new RegExp(String.raw`^export interface ${name}(?: extends (.*))? \{\n([\s\S]*?)^\}`, 'm');
  const [, parents, body = ''] = declaration.exec(source) ?? [];
  const own = [...body.matchAll(/^ {2}\/\*\*((?:(?!\*\/)[\s\S])*)\*\/\n {2}readonly (\w+)/gm)].map(
    ([, text, field]) => [field, text.replace(/\s*\n\s*\*?\s*/g, ' ').trim()],
  );
  return Object.assign({}, ...(parents?.split(', ').map(commentsOf) ?? []), Object.fromEntries(own));
}

interface Page {
  readonly file: string;
  /** Whether a field gets a row in its record's table. */
  hasRow(field: Field): boolean;
  /** Whether a field of a nested record is shown. */
  shows(field: Field): boolean;
  isOptional(field: Field): boolean;
  isNullable(field: Field): boolean;
}

const STORE_PAGE: Page = {
  file: 'store.md',
  hasRow: ({ json }) => !json,
  shows: () => true,
  isOptional: ({ unset }) => unset === 'absent' || unset === 'absent-or-null',
  isNullable: ({ unset }) => unset === 'null' || unset === 'absent-or-null',
};

const JSON_PAGE: Page = {
  file: 'json.md',
  hasRow: ({ json }) => json !== undefined,
  shows: ({ json }) => json !== undefined,
  isOptional: ({ unset, json, byDefault }) => unset === 'absent' && json === 'if-set' && byDefault === undefined,
  isNullable: ({ json }) => json === 'or-null',
};

const nameOf = (page: Page, [name, field]: [string, Field]) => name + (page.isOptional(field) ? '?' : '');

/** Such as `[{start, end}]`. Undefined for a plain value, and for a record that is too large. */
function outlineOf(page: Page, shape: Shape): string | undefined {
  if (shape.is === 'text') return shape.oneOf?.join(' \\| ');
  if (shape.is === 'list') return outlineOf(page, shape.of)?.replace(/.+/, '[$&]');
  if (shape.is !== 'record') return undefined;
  const fields = Object.entries(shape.fields).filter(([, field]) => page.shows(field));
  const own = Object.entries(TABLES).find(([, table]) => `${Object.keys(table)}` === `${Object.keys(shape.fields)}`);
  if (own) return own[0];
  return fields.length > MAX_INLINE_FIELDS ? undefined : `{${fields.map((each) => nameOf(page, each)).join(', ')}}`;
}

/** Pads the columns, as the formatter would. */
function markdownTable([heading, ...rows]: string[][]): string {
  const widths = heading.map((_, column) => Math.max(...[heading, ...rows].map((row) => row[column].length)));
  return [heading, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

/** Unassigned time extends a clock, whose fields are not repeated. */
const rowsOf = (page: Page, record: string) =>
  Object.entries(TABLES[record]).filter(
    ([name, field]) => page.hasRow(field) && (record !== 'Unassigned' || !(name in CLOCK_FIELDS)),
  );

/** A row for each field that has something to say, after one row that lists the obvious ones. */
function tableOf(page: Page, record: string): string {
  const comments = commentsOf(record);
  const rows = rowsOf(page, record).map(([name, field]) => {
    const outline = outlineOf(page, field.shape);
    const meaning = [comments[name], outline && `\`${outline}\``, page.isNullable(field) && 'May be `null`.'];
    return { name: `\`${nameOf(page, [name, field])}\``, meaning: meaning.filter(Boolean).join(' ') };
  });
  const obvious = rows.filter(({ meaning }) => !meaning).map(({ name }) => name);
  return markdownTable([
    [record, 'Meaning'],
    ...(obvious.length > 0 ? [[obvious.join(', '), '']] : []),
    ...rows.filter(({ meaning }) => meaning).map(({ name, meaning }) => [name, meaning]),
  ]);
}

test.each([STORE_PAGE, JSON_PAGE])(
  `$file has the tables of fields; regenerate it with: ${REGENERATE}`,
  async (page) => {
    const file = path.join(ROOT, 'docs/reference', page.file);
    const text = fs.readFileSync(file, 'utf8');
    const marker = /^(<!-- fields: (\w+) -->\n)(?:\|.*\n)*/gm;
    const documented = [...text.matchAll(marker)].map(([, , record]) => record);
    const needed = Object.keys(TABLES).filter((record) => rowsOf(page, record).length > 0);
    expect(documented.sort()).toEqual(needed.sort());
    await expect(text.replace(marker, (_, line, record) => `${line}${tableOf(page, record)}\n`)).toMatchFileSnapshot(
      file,
    );
  },
);
