import { listSome } from '../../../base/errors/refusal.ts';
import { badFile, type OpenFile } from '../reading.ts';
import { cellsOf } from './cells.ts';
import type { Columns } from './columns.ts';
import type { Row } from './grid.ts';

export function rowsOfPerson(
  file: OpenFile,
  columns: Columns,
  rows: readonly Row[],
  person: string | undefined,
): readonly Row[] {
  const nameOf = (row: Row) => cellsOf(columns, row)('person');
  const keyOf = (name: string) => name.trim().normalize().toLowerCase();
  const people = new Map(rows.map(nameOf).flatMap((name) => (name ? [[keyOf(name), name] as const] : [])));
  if (person === undefined ? people.size < 2 : people.has(keyOf(person)))
    return rows.filter((row) => person === undefined || keyOf(nameOf(row)) === keyOf(person));
  const names = listSome(
    [...people.values()].map((name) => `"${name}"`),
    30,
  );
  if (people.size === 0) throw badFile(file, 'it names no people.', 'Leave out --person, or add --map person=NAME');
  throw badFile(
    file,
    person === undefined
      ? `its rows are those of several people: ${names}.`
      : `it has no rows of "${person}", only of ${names}.`,
    columns.task
      ? 'Say which is you: --person NAME'
      : `Say which is you: --person NAME. If they are tasks: --map "task=${columns.person?.heading}"`,
  );
}
